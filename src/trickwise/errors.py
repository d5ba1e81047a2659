"""Everything that Trickwise raises on purpose.

An `InputError` is the user's to fix, and a front end shows it without a traceback.
"""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from numbers import Integral

_CONTEXT = 40  # characters quoted on each side of a fault
# The lists that are gathering warnings, and whether Python is to show them too.
_listeners: ContextVar[tuple[tuple[list[str], ...], bool]] = ContextVar(
    "warnings", default=((), True)
)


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


class Mistake(ParseError):
    """A text that the grammar allows, but that is hardly ever what its writer meant."""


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


def warn(message: str, was_shown: bool = False) -> None:
    lists, is_shown = _listeners.get()
    for collected in lists:
        if message not in collected:
            collected.append(message)
    if is_shown and not was_shown:
        warnings.warn(message, TrickwiseWarning, stacklevel=2)


@contextmanager
def collecting_warnings(
    so_far: list[str] | None = None, *, passing_on: bool = False
) -> Iterator[list[str]]:
    """Gather this thread's warnings in a list, which the `warnings` module cannot do. They go no
    further, unless `passing_on`."""
    collected = [] if so_far is None else so_far
    lists, is_shown = _listeners.get() if passing_on else ((), False)
    token = _listeners.set(((*lists, collected), is_shown))
    try:
        yield collected
    finally:
        _listeners.reset(token)


@contextmanager
def blaming(field: str, place: str = "") -> Iterator[None]:
    """Lay any bad input found inside to `field`, and start its message with `place`."""
    try:
        yield
    except InputError as error:
        error.field = field
        if place:
            error.args = (f"{place}: {error}",)
        raise


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence that offers the nearest choice, with a space before it, or nothing."""
    import difflib  # only a mistake needs it

    by_lower_case = {choice.lower(): choice for choice in choices}
    nearest = difflib.get_close_matches(word.lower()[:100], by_lower_case, n=1)
    return f" Did you mean '{by_lower_case[nearest[0]]}'?" if nearest else ""


def check_count(value: int, field: str, least: int, most: int) -> None:
    """Refuse an argument that is not a whole number in its range."""
    if isinstance(value, bool) or not isinstance(value, Integral) or value < least:
        raise InputError(f"'{field}' must be a whole number from {least} up, not {value!r}.", field)
    if value > most:
        raise LimitError(f"{value:,} is over the limit of {most:,} for '{field}'.", field)


def printable(text: str) -> str:
    """A user's text, with nothing in it that a terminal would obey."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def point_at(reason: str, text: str, position: int) -> str:
    """`reason`, then the line of `text` that holds `position`, with a caret under it."""
    line_start = text.rfind("\n", 0, position) + 1
    line_end = text.find("\n", position)
    line_end = len(text) if line_end < 0 else line_end
    start, end = max(line_start, position - _CONTEXT), min(line_end, position + _CONTEXT)
    before = ("…" if start > line_start else "") + text[start:position]
    after = text[position:end] + ("…" if end < line_end else "")
    quoted = printable(before + after)
    line = text.count("\n", 0, position) + 1
    place = f"line {line}: " if "\n" in text else ""
    return f"{place}{reason}\n    {quoted}\n    {' ' * len(before)}^"
