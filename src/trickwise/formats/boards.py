"""What a deal file holds, whatever its format."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple, Protocol

import numpy as np

from trickwise.cards.deals import DealArray, Hand
from trickwise.cards.names import Seat, Vul
from trickwise.errors import InputError
from trickwise.formats.hands import NO_CARDS
from trickwise.formats.table_records import TableRecord

Seating = Literal["named", "order", "layout"]  # what told whose hand is whose

_VULNERABILITY = (Vul.NONE, Vul.NS, Vul.EW, Vul.BOTH)


class Account(Protocol):
    """A file's own words on what happened at the table. They take less room than a record."""

    def record(self, board: "Board", dealer: Seat) -> TableRecord: ...


@dataclass(slots=True)
class Board:
    """A dealer or a vulnerability that the file does not give is None."""

    hands: list[Hand]
    has_x: bool = False  # whether some small cards were not named
    label: str = ""
    dealer: Seat | None = None
    vul: Vul | None = None
    room: str = ""  # such as "open"
    seating: Seating = "named"
    account: Account | None = None
    was_bid: bool = False  # with calls that start from its dealer, whoever that is taken to be
    is_link: bool = False  # whose number settles nothing
    tricks: bytes = b""  # that its line states, as in `stated_tricks`
    line: int = 0
    lost: int = 0  # the boards before it in its file that were skipped

    @property
    def size(self) -> int:
        """The cards in each hand, which are under 13 in an ending."""
        return sum(map(int.bit_count, self.hands[0]))

    @property
    def lacks_hands(self) -> bool:
        return NO_CARDS in self.hands

    def record(self, dealer: Seat) -> TableRecord:
        """`dealer` serves if its own is not given."""
        dealer = dealer if self.dealer is None else self.dealer
        record = self.account.record(self, dealer) if self.account else TableRecord(dealer)
        if self.has_x:
            record.left_out.add("which cards were written x, and are now the lowest ones")
        return record

    @property
    def number(self) -> int | None:
        """The label, if it is a board's number. A spreadsheet may have made 4 into 4.0."""
        if self.label.isdecimal() and len(self.label) < 15:
            return int(self.label) or None
        digits = re.sub(r"^(?:board)?[\s#]*|,0{1,2}$", "", self.label.lower())
        try:
            number = float(digits)
        except ValueError:
            return None
        return int(number) if 1 <= number < 1e15 and number.is_integer() else None


@dataclass
class Reading:
    boards: list[Board] = field(default_factory=list)
    skipped: list[tuple[int, str]] = field(default_factory=list)  # each one's line, and its fault
    doubts: list[str] = field(default_factory=list)  # a line that was not used, and why
    left_out: set[str] = field(default_factory=set)  # the kinds of thing that no board holds
    unit: str = "line"  # that the places of faults are counted in
    lost: int = 0  # of the skipped, those that were surely boards

    @contextmanager
    def board_at(self, line: int, label: str = "") -> Iterator[None]:
        """Add one board inside this. If it is damaged, that is noted and reading goes on."""
        try:
            yield
        except InputError as error:
            self.skip(line, str(error), label)
            self.lost += 1
        else:
            self.boards[-1].line, self.boards[-1].lost = line, self.lost

    def skip(self, line: int, reason: str, label: str = "") -> None:
        self.skipped.append((line, f"{self.unit} {line}: {_of_board(label)}{reason}"))

    def doubt(self, line: int, reason: str, label: str = "") -> None:
        self.doubts.append(f"{self.unit} {line}: {_of_board(label)}{reason}")

    def skip_those_that_lack_hands(self) -> None:
        whole: list[Board] = []
        for place, board in enumerate(self.boards):
            if board.lacks_hands:
                known = " and ".join(f"{s.title}'s" for s in Seat if any(board.hands[s]))
                given = f"Only {known} cards are given" if known else "No cards are given"
                self.skip(board.line, f"{given}. This needs the other hands too.", board.label)
                self.lost += 1
            else:
                board.lost += place - len(whole)
                whole.append(board)
        self.boards = whole


def _of_board(label: str) -> str:
    return label and f"Board {label[:20]}: "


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
        return Seat.NORTH.moved(number - 1) if self.dealer is None else self.dealer


LAW_2 = Schedule()


class Conditions(NamedTuple):
    """`assumed` says how the "dealer", "vul", "seats" and "spots" were settled, if not given."""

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
    if board.has_x:
        assumed["spots"] = "lowest"
    return Conditions(dealer, vul, assumed)


def is_other_room(before: Board, board: Board) -> bool:
    return before.room != board.room and (before.label, before.hands) == (board.label, board.hands)


def places_of(boards: Sequence[Board], with_gaps: bool = True) -> list[int]:
    """From 1. The rooms of one board share a place. `with_gaps`, a skipped board keeps its own."""
    steps = (
        (not is_other_room(before, board)) + with_gaps * max(board.lost - before.lost, 0)
        for before, board in pairwise(boards)
    )
    return list(accumulate(steps, initial=1 + with_gaps * boards[0].lost))


def number_for_law_2(board: Board, place: int | None) -> int | None:
    """Its own, or else its place. A link has none, as on BBO. Nor has a board that was bid and not
    numbered, since that would move its calls to other seats."""
    return None if board.is_link else board.number or (None if board.was_bid else place)


def numbers_of(boards: Sequence[Board]) -> list[int | None]:
    """For Law 2. A lone deal has no place."""
    return [
        number_for_law_2(board, place if len(boards) + board.lost > 1 else None)
        for board, place in zip(boards, places_of(boards), strict=True)
    ]
