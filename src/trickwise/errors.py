"""Everything that Trickwise raises on purpose.

An `InputError` is the user's to fix, and a front end shows it without a traceback.
"""

__all__ = [
    "Cancelled",
    "ImpossibleError",
    "InputError",
    "LimitError",
    "ParseError",
    "SolverError",
    "TrickwiseWarning",
]

_CONTEXT = 40  # characters quoted on each side of a fault


class InputError(ValueError):
    """Bad input. `field` names the argument at fault, where that is known."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field


class ParseError(InputError):
    """A text that cannot be read. The message quotes it and points at `position`."""

    def __init__(self, reason: str, text: str, position: int, field: str | None = None) -> None:
        super().__init__(point_at(reason, text, position), field)
        self.reason = reason
        self.text = text
        self.position = position

    def __reduce__(self) -> tuple[type["ParseError"], tuple[str, str, int, str | None]]:
        return type(self), (self.reason, self.text, self.position, self.field)


class ImpossibleError(InputError):
    """A setting that is proved to match no deal."""


class LimitError(InputError):
    """A request past one of the limits on size or effort."""


class SolverError(RuntimeError):
    """Solving failed through no fault of the input."""


class Cancelled(Exception):
    """The work was stopped through its `Progress`."""


class TrickwiseWarning(UserWarning):
    """The work went on, but the user should know something about it."""


def point_at(reason: str, text: str, position: int) -> str:
    """`reason`, then the line of `text` that holds `position`, with a caret under it."""
    line_start = text.rfind("\n", 0, position) + 1
    line_end = text.find("\n", position)
    line_end = len(text) if line_end < 0 else line_end
    start, end = max(line_start, position - _CONTEXT), min(line_end, position + _CONTEXT)
    before = ("…" if start > line_start else "") + text[start:position]
    after = text[position:end] + ("…" if end < line_end else "")
    quoted = "".join(c if c.isprintable() else " " for c in before + after)
    line = text.count("\n", 0, position) + 1
    place = f"line {line}: " if "\n" in text else ""
    return f"{place}{reason}\n    {quoted}\n    {' ' * len(before)}^"
