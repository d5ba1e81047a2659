"""What a deal file holds, whatever its format."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

import numpy as np

from trickwise.cards.deals import DealArray, Hand, complete_deal, parse_hand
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
    lin: str = ""  # its fields, as LIN has them; the auction and play are read on demand
    tricks: bytes = b""  # that its line states, as in `stated_tricks`

    @property
    def size(self) -> int:
        """The cards in each hand, which are under 13 in an ending."""
        return sum(map(int.bit_count, self.hands[0]))

    @property
    def was_bid(self) -> bool:
        """As far as its `lin` tells."""
        return "mb|" in self.lin.lower()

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
    unit: str = "line"  # that the places of faults are counted in

    @contextmanager
    def board_at(self, line: int) -> Iterator[None]:
        """Read one board inside this. If it is damaged, that is noted and reading goes on."""
        try:
            yield
        except InputError as error:
            self.skip(line, str(error))

    def skip(self, line: int, reason: str) -> None:
        self.skipped.append(f"{self.unit} {line}: {reason}")

    def doubt(self, line: int, reason: str) -> None:
        self.doubts.append(f"line {line}: {reason}")


@dataclass(frozen=True)
class Schedule:
    """Each board's dealer and vulnerability: these, or else Law 2's for the board's number.

    With an `opener`, each deal is turned so that this seat's hand is the dealer's.
    """

    dealer: Seat | None = None
    vul: Vul | None = None
    opener: Seat | None = None
    does_vul_turn: bool = False
    first: int = 1  # the first board's number

    def of(self, number: int) -> tuple[Seat, Vul]:
        vul = self.vul or _VULNERABILITY[(number - 1 + (number - 1) // 4) % 4]
        return self._dealer(number), vul.turned(self.turns(number)) if self.does_vul_turn else vul

    def vul_as_dealt(self, number: int) -> Vul:
        """A board's vulnerability, for its hands as they sat before they were turned."""
        return self.of(number)[1].turned(-self.turns(number))

    def english(self, number: int) -> str:
        dealer, vul = self.of(number)
        return f"{dealer.title} deals, {vul.english}"

    def turns(self, number: int) -> int:
        """The seats that a board's hands move by, clockwise."""
        return 0 if self.opener is None else (self._dealer(number) - self.opener) % 4

    def turned(self, deals: DealArray, first: int) -> DealArray:
        """Boards numbered from `first`."""
        if self.opener is None:
            return deals
        turned = deals.copy()
        for index in range(4):
            turned[index::4] = np.roll(deals[index::4], self.turns(first + index), axis=1)
        return turned

    def _dealer(self, number: int) -> Seat:
        return Seat((number - 1) % 4) if self.dealer is None else self.dealer


LAW_2 = Schedule()


class Conditions(NamedTuple):
    """`assumed` says how the "dealer", the "vul" and the "seats" were settled, if not given."""

    dealer: Seat
    vul: Vul
    assumed: dict[str, str]


def conditions_of(
    board: Board, number: int | None, dealer: Seat | None = None, vul: Vul | None = None
) -> Conditions:
    """`dealer` and `vul` override the board's. What neither gives, Law 2 does by the `number`."""
    assumed = {}
    usual_dealer, usual_vul = LAW_2.of(number or 1)
    dealer, vul = board.dealer if dealer is None else dealer, vul or board.vul
    if dealer is None:
        dealer, assumed["dealer"] = usual_dealer, "Law 2" if number else "default"
    if vul is None:
        vul, assumed["vul"] = usual_vul, "Law 2" if number else "default"
    if board.size < 13:  # they count only towards par
        assumed.clear()
    if board.seating != "named":
        assumed["seats"] = board.seating
    return Conditions(dealer, vul, assumed)


def places_of(boards: Sequence[Board]) -> list[int]:
    """From 1. The rooms of one board share a place."""
    is_new = (
        before.room == board.room or (before.label, before.hands) != (board.label, board.hands)
        for before, board in pairwise([boards[0], *boards])
    )
    return list(accumulate(map(int, is_new)))


def numbers_of(boards: Sequence[Board]) -> list[int | None]:
    """For Law 2: each board's own, or else its place in the set. A lone deal has none, and nor has
    one that was bid, since that would move its calls to other seats."""
    return [
        board.number or (place if len(boards) > 1 and not board.was_bid else None)
        for board, place in zip(boards, places_of(boards), strict=True)
    ]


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
