"""A position in a text, shared by the parsers so that each can hand over to another."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from trickwise.errors import Mistake, ParseError, collecting_warnings, point_at, warn

_BLANKS = re.compile(r"(?:[\s\ufeff\x1a]+|(?:#|//)[^\n]*|/\*.*?\*/)*+", re.DOTALL)
WORD = r"[A-Za-z_][A-Za-z0-9_]*"
END_OF_WORD = r"(?![A-Za-z0-9_])"
LARGEST = 2**31 - 1
_MOST_WARNINGS = 5  # about one text

_compiled = cache(re.compile)


@contextmanager
def warning_only_if_read() -> Iterator[None]:
    """Hold warnings back, since those about a text with an error in it would mislead."""
    with collecting_warnings() as warnings:
        yield
    for warning in warnings:
        warn(warning)


class Scanner:
    """If it is `literal`, a likely mistake keeps the grammar's meaning, and gets a warning."""

    def __init__(self, text: str, position: int = 0, literal: bool = False) -> None:
        self.text = text
        self.literal = literal
        self._mistake: Mistake | None = None
        self.position = position
        self.taken_to = position  # the end of what was last taken, without the blanks after it
        self.warned: set[str] = set()

    @property
    def here(self) -> str:
        """The next character, or nothing at the end."""
        return self.text[self.position : self.position + 1]

    def take_here(self, pattern: str) -> str | None:
        """Pass over `pattern` if it starts at this very character."""
        match = _compiled(pattern).match(self.text, self.position)
        if not match:
            return None
        self.position = self.taken_to = match.end()
        return str(match.group())

    def skip(self) -> int:
        """Pass over spaces and comments, and give the position after them."""
        match = _BLANKS.match(self.text, self.position)
        assert match
        self.position = match.end()
        if self.text.startswith("/*", self.position):
            raise self.error("This comment is never closed with */.")
        return self.position

    def take(self, pattern: str) -> str | None:
        self.skip()
        return self.take_here(pattern)

    def peek(self, pattern: str) -> str | None:
        match = _compiled(pattern).match(self.text, self.skip())
        return str(match.group()) if match else None

    def expect(self, pattern: str, wanted: str) -> str:
        found = self.take(pattern)
        if found is None:
            raise self.error(f"Expected {wanted}.")
        return found

    def integer(self, wanted: str = "a number") -> int:
        start = self.skip()
        digits = self.expect(r"-?[0-9]+", wanted)
        if self.take_here(r"\.[0-9]"):
            raise self.error("Only whole numbers can be used. Scale both sides up.", start)
        if len(digits) > 20 or abs(int(digits)) > LARGEST:
            raise self.error(f"This number is past the limit of {LARGEST:,}.", start)
        return int(digits)

    def number(self) -> float:
        """A whole number, or one that ends in a half."""
        if half := self.take(r"-?[0-9]{1,8}(?:\.50*(?![0-9])|½)"):
            return float(half.replace("½", ".5"))
        if self.peek(r"-?[0-9]+\.[0-9]"):
            raise self.error("Only whole numbers and halves can be used. Scale both sides up.")
        return self.integer()

    def error(self, reason: str, position: int | None = None) -> ParseError:
        return ParseError(reason, self.text, self.position if position is None else position)

    def object_to(self, reason: str, position: int) -> None:
        """Note a likely mistake. It is refused by `finish`, since a plain error says more."""
        if self.literal:
            self.warn(reason, position)
        else:
            self._mistake = self._mistake or Mistake(reason, self.text, position)

    def finish(self) -> None:
        """Once the whole text has been read."""
        if self._mistake:
            raise self._mistake

    def warn(self, reason: str, position: int) -> None:
        """Each reason is given once, and a text that is full of them gets only the first few."""
        if reason in self.warned or len(self.warned) > _MOST_WARNINGS:
            return
        self.warned.add(reason)
        if len(self.warned) > _MOST_WARNINGS:
            reason = "There are more warnings, which will be shown once these are dealt with."
        warn(point_at(reason, self.text, position))
