"""A contract, and how it is written."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

from trickwise.cards.names import Seat, Strain
from trickwise.errors import InputError, ParseError

_STRAINS = {sign: strain for strain in Strain for sign in (strain.letters[0], strain.symbol)}
_STRAIN = r"SPADES?|HEARTS?|DIAMONDS?|CLUBS?|NO[ -]?TRUMPS?|NT|[NSHDC♠♥♦♣]"
_DOUBLED = r"XX?|\*\*?|(?:RE)?DOUBLED|R?DBL"
# Every part is optional, so that the match stops at the first fault.
_CONTRACT = re.compile(
    rf"\s*(?:(?P<level>[1-7])\s*(?:(?P<strain>{_STRAIN})\ufe0f?(?:\s*(?P<doubled>{_DOUBLED}))?"
    r"(?:\s*+(?:[-–]|BY)?\s*+(?P<declarer>NORTH|EAST|SOUTH|WEST|[NESW])"
    rf"(?(doubled)|(?:\s*(?P<doubled_last>{_DOUBLED}))?))?)?)?\s*",
    re.IGNORECASE | re.ASCII,
)


def _doubling(written: str) -> int:
    if not written:
        return 0
    return 2 if written.upper().startswith(("XX", "**", "R")) else 1


@dataclass(frozen=True)
class Contract:
    """Level 0 is a deal that is passed out. `doubled` is 1 for doubled and 2 for redoubled."""

    level: int
    strain: Strain = Strain.NOTRUMP
    declarer: Seat = Seat.SOUTH
    doubled: int = 0
    # Whether South declares only because nothing said who does.
    is_declarer_assumed: bool = field(default=False, compare=False, repr=False)

    @classmethod
    def parse(
        cls,
        text: str,
        field: str | None = None,
        usual_declarer: Callable[[Strain], Seat] | None = None,
    ) -> Self:
        """Read `4H`, `3NT-N`, `4SN`, `5cx by west`, `4S doubled` or `pass`."""
        if not isinstance(text, str):
            raise InputError(f"A contract is a text such as '4H', not {text!r}.", field)
        if text.strip().lower() == "pass":
            return cls(0)
        match = _CONTRACT.match(text)
        assert match
        if not match["level"]:
            reason = "A contract starts with a level from 1 to 7."
        elif not match["strain"]:
            reason = "The level is followed by a strain: C, D, H, S or NT."
        elif match.end() < len(text):
            reason = "This part of the contract is not understood."
        else:
            strain = _STRAINS[match["strain"][0].upper()]
            named, usual = match["declarer"], usual_declarer and usual_declarer(strain)
            declarer = Seat.parse(named) if named else Seat.SOUTH if usual is None else usual
            doubled = _doubling(match["doubled"] or match["doubled_last"] or "")
            return cls(int(match["level"]), strain, declarer, doubled, not named and usual is None)
        raise ParseError(
            f"{reason} Write 4H, 3NT-N, 5CX by west or pass.", text, match.end(), field
        )

    @property
    def is_passed_out(self) -> bool:
        return self.level == 0

    @property
    def leader(self) -> Seat:
        return self.declarer.left

    @property
    def has_level(self) -> bool:
        return True

    @property
    def tricks_needed(self) -> int:
        return self.level + 6

    @property
    def rank(self) -> tuple[int, int]:
        """A higher bid has a higher rank."""
        return self.level, 1 if self.strain == Strain.NOTRUMP else -self.strain

    def __str__(self) -> str:
        if self.is_passed_out:
            return "Pass"
        declarer = "" if self.declarer == Seat.SOUTH else f"-{self.declarer.letter}"
        return f"{self.level}{self.strain.letters}{'X' * self.doubled}{declarer}"

    @property
    def in_full(self) -> str:
        """With its declarer, even if that is South."""
        return f"{self}-S" if self.declarer == Seat.SOUTH and self.level else str(self)

    @property
    def english(self) -> str:
        if self.is_passed_out:
            return "passed out"
        doubled = ("", " doubled", " redoubled")[self.doubled]
        return f"{self.level}{self.strain.symbol}{doubled} by {self.declarer.title}"


PASSED_OUT = Contract(0)
