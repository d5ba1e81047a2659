"""A position in a text, shared by the parsers so that each can hand over to another."""

import re
from functools import cache

from trickwise.errors import ParseError, point_at, warn

_BLANKS = re.compile(r"(?:[\s\ufeff\x1a]+|(?:#|//)[^\n]*|/\*.*?\*/)*+", re.DOTALL)
WORD = r"[A-Za-z_][A-Za-z0-9_]*"
END_OF_WORD = r"(?![A-Za-z0-9_])"
LARGEST = 2**31 - 1

_compiled = cache(re.compile)


class Scanner:
    def __init__(self, text: str, position: int = 0) -> None:
        self.text = text
        self.position = position

    @property
    def here(self) -> str:
        """The next character, or nothing at the end."""
        return self.text[self.position : self.position + 1]

    def take_here(self, pattern: str) -> str | None:
        """Pass over `pattern` if it starts at this very character."""
        match = _compiled(pattern).match(self.text, self.position)
        if not match:
            return None
        self.position = match.end()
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
        start = self.skip()
        found = self.take_here(pattern)
        self.position = start
        return found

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

    def error(self, reason: str, position: int | None = None) -> ParseError:
        return ParseError(reason, self.text, self.position if position is None else position)

    def warn(self, reason: str, position: int) -> None:
        warn(point_at(reason, self.text, position))
