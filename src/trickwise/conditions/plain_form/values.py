"""What a word or a group of words stands for: an amount, some suits, some cards."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

LONG_SUIT = 8  # a number from here up is more likely to be points than a length


class Token(NamedTuple):
    kind: str  # what patterns call it
    value: object
    start: int
    end: int


@dataclass(frozen=True)
class Amount:
    spans: tuple[tuple[int, int | None], ...]  # alternatives, each a least and a most
    bare: bool = False  # just a number, which `no` takes as that many or more
    strict: bool = False  # it was written with `over` or `under`, and has moved on by 1

    def __contains__(self, number: int) -> bool:
        return any(
            least <= number and (most is None or number <= most) for least, most in self.spans
        )

    @property
    def least(self) -> int:
        return self.spans[0][0]

    @property
    def most(self) -> int | None:
        return self.spans[-1][1]

    @property
    def largest(self) -> int:
        """The largest number that it names."""
        return self.most or self.spans[-1][0]

    @property
    def number(self) -> int | None:
        return self.least if self.bare else None


def between(least: int, most: int | None) -> Amount:
    return Amount(((least, most),))


@dataclass(frozen=True)
class Suits:
    """`a major` is either, `both majors` each, `spades and hearts` listed, and `majors` plural."""

    members: tuple[int, ...]
    taken: Literal["either", "each", "listed", "plural"] = "either"


@dataclass(frozen=True)
class Cards:
    ranks: tuple[int, ...]
    small: int = 0  # how many x's
    either: bool = False


@dataclass(frozen=True)
class Pair:
    """The lengths of two suits: at least 5-4, exactly 5-4, or 5=4, which is in order too."""

    first: int
    second: int
    exact: bool = False
    in_order: bool = False
