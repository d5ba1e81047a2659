"""What a deal file holds, whatever its format."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from trickwise.cards.deals import Hand, complete_deal, parse_hand
from trickwise.cards.names import Seat, Vul
from trickwise.errors import InputError

Seating = Literal["named", "order", "layout"]  # what told whose hand is whose

_VULNERABILITY = (Vul.NONE, Vul.NS, Vul.EW, Vul.BOTH)


@dataclass(frozen=True, slots=True)
class Board:
    """A dealer or a vulnerability that the file does not give is None."""

    hands: list[Hand]
    label: str = ""
    dealer: Seat | None = None
    vul: Vul | None = None
    room: str = ""  # such as "open"
    seating: Seating = "named"
    lin: str = ""  # its fields, if it came from LIN; the auction and play are read on demand

    @property
    def size(self) -> int:
        """The cards in each hand, which are under 13 in an ending."""
        return sum(map(int.bit_count, self.hands[0]))

    @property
    def number(self) -> int | None:
        """The label, if it is a board's number. A spreadsheet may have made 4 into 4.0."""
        digits = re.sub(r"^(?:board)?[\s#]*|,0{1,2}$", "", self.label.lower())
        try:
            number = float(digits)
        except ValueError:
            return None
        return int(number) if 1 <= number < 1e15 and number.is_integer() else None


@dataclass
class Reading:
    boards: list[Board] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # a line number and a reason for each
    doubts: list[str] = field(default_factory=list)  # the same, for lines that were not used
    left_out: set[str] = field(default_factory=set)  # the kinds of thing that no board holds

    @contextmanager
    def board_at(self, line: int) -> Iterator[None]:
        """Read one board inside this. If it is damaged, that is noted and reading goes on."""
        try:
            yield
        except InputError as error:
            self.skip(line, str(error))

    def skip(self, line: int, reason: str) -> None:
        self.skipped.append(f"line {line}: {reason}")

    def doubt(self, line: int, reason: str) -> None:
        self.doubts.append(f"line {line}: {reason}")


@dataclass(frozen=True)
class Schedule:
    """Each board's dealer and vulnerability: these, or else Law 2's for the board's number."""

    dealer: Seat | None = None
    vul: Vul | None = None

    def of(self, number: int) -> tuple[Seat, Vul]:
        dealer = Seat((number - 1) % 4) if self.dealer is None else self.dealer
        return dealer, self.vul or _VULNERABILITY[(number - 1 + (number - 1) // 4) % 4]


LAW_2 = Schedule()


def parse_deal_line(text: str) -> list[Hand]:
    """`E:east south west north`, with `-` for an unknown hand. With no seat, North is first."""
    seat, colon, rest = text.rpartition(":")
    first, words = Seat.parse(seat[:20]) if colon else Seat.NORTH, rest.split()
    if len(words) not in (3, 4):
        raise InputError(
            f"A deal has four hands with spaces between them, and {text[:80]!r} has {len(words)}."
        )
    hands = [None if word in ("-", "?") else parse_hand(word) for word in [*words, "-"][:4]]
    return complete_deal(hands[-first:] + hands[:-first])
