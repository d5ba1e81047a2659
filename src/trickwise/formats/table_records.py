"""What happened at the table: the players, the auction, the play and what was said about them."""

import re
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from trickwise.cards.contracts import PASSED_OUT, Contract
from trickwise.cards.deals import Hand
from trickwise.cards.names import Seat, Strain
from trickwise.cards.play import Card, players_of, trick_winner
from trickwise.errors import InputError

_RISING = (Strain.CLUBS, Strain.DIAMONDS, Strain.HEARTS, Strain.SPADES, Strain.NOTRUMP)
_BIDS = [f"{level}{strain.letters}" for level in range(1, 8) for strain in _RISING]
_RANKS = {bid: rank for rank, bid in enumerate(_BIDS)}
_CALL_NAMES = {"P": "Pass", "PASS": "Pass", "D": "X", "DBL": "X", "R": "XX", "RDBL": "XX"}
_JUDGEMENTS = ("!", "?", "!!", "??", "!?", "?!")
_UNFIT_PLAY = "any play or claim that does not fit the auction and the cards"
PLACES_OF_COMMENTS = "where each comment stood in the auction or the play"
LOST_TURN = "^S"


class Call(NamedTuple):
    text: str  # such as "3NT", "Pass", "X" or "XX", or `LOST_TURN`
    is_alerted: bool = False
    explanation: str = ""
    marks: str = ""  # as PBN has them, such as "$1" for a good call
    is_insufficient: bool = False  # and accepted


PASS = Call("Pass")


class Remark(NamedTuple):
    """On a card."""

    note: str = ""
    marks: str = ""
    irregularity: str = ""  # "^L" for a lead out of turn, or "^R" for a revoke


@dataclass(slots=True)
class TableRecord:
    """`play` goes as far as it can be followed, whether or not it is legal. `faults` says what
    could not be read, and `left_out` names the kinds of thing that are not here."""

    dealer: Seat
    players: dict[Seat, str] = field(default_factory=dict)
    teams: tuple[str, ...] = ()  # the one that sits North–South in the open room, and the other
    calls: list[Call] = field(default_factory=list)
    contract: Contract | None = None  # if the auction is over
    is_as_bid: bool = True  # whether regular calls lead to that
    is_swapped: bool = False  # whether declarer and dummy changed places
    play: list[Card] = field(default_factory=list)
    remarks: dict[Card, Remark] = field(default_factory=dict)
    # By trick, and from the leader's seat on, once they have been read so or are to be written.
    columns: list[Card | None] = field(default_factory=list)
    stop: str = ""  # why `play` goes less far than those
    is_play_broken: bool = False  # whether more followed that could not be read
    is_to_resume: bool = False
    claim: int | None = None  # declarer's tricks in all
    commentary: list[str] = field(default_factory=list)
    places: list[int] = field(default_factory=list)  # the calls and cards before each, if known
    opener: Seat | None = None  # in a set on a theme, where the dealer's hand was described
    tags: dict[str, str] = field(default_factory=dict)  # PBN's others, each as its whole text
    faults: list[str] = field(default_factory=list)
    left_out: set[str] = field(default_factory=set)

    @property
    def is_auction_regular(self) -> bool:
        return not any(call.is_insufficient or call.text == LOST_TURN for call in self.calls)

    @property
    def tricks_so_far(self) -> int:
        """Declarer's."""
        assert self.contract
        side = self.contract.declarer % 2
        return sum(seat % 2 == side for seat in players_of(self.play, self.contract)[4::4])

    @property
    def declarers_tricks(self) -> int | None:
        if self.claim is not None or not self.contract or len(self.play) < 52:
            return self.claim
        return self.tricks_so_far

    def take_auction(self, calls: list[Call]) -> None:
        """Passes after the last are spare."""
        try:
            self.contract, length = _outcome(calls, self.dealer)
        except InputError as error:
            self.refuse_auction(str(error))
        else:
            self.calls = calls[:length]
            self.is_as_bid = self.is_auction_regular

    def refuse_auction(self, reason: str) -> None:
        self.faults.append(reason)
        self.left_out.add("any auction that is not legal")

    def take_contract(self, stated: Contract, source: str) -> None:
        """It stands for the auction if that is missing, and overrules it if they differ."""
        if self.contract and self.contract != stated:
            self.faults.append(
                f"The auction ends in {self.contract.english}, but {source} {stated.english}, "
                "which is the one used."
            )
        self.is_as_bid &= self.contract == stated
        self.contract = stated

    def refuse_contract(self, written: str) -> None:
        self.faults.append(f"The contract {written[:20]!r} or its declarer is unclear.")
        self.left_out.add("any contract that is not understood")

    def break_play(self, written: str) -> None:
        trick = len(self.play) // 4 + 1
        self.faults.append(f"At trick {trick}, {written[:12]!r} is not a card.")
        self.is_play_broken = True

    def take_claim(self, written: str) -> None:
        if re.fullmatch("0?[0-9]|1[0-3]", written):
            self.claim = int(written)
        else:
            self.faults.append(f"The result {written[:20]!r} is not a number of tricks.")
            self.left_out.add(_UNFIT_PLAY)

    def drop_unfit_play(self, hands: list[Hand]) -> None:
        """For writing, each card must come once, and from its own seat. A revoke can stand."""
        if not (self.play or self.columns or self.is_play_broken or self.claim is not None):
            return
        if self.contract is None or self.contract.is_passed_out:
            self.claim = None
        elif not self.is_play_broken:
            self.columns = self.columns or _columns(self.play, self.contract)
            if _are_held(self.columns, self.contract.leader, hands):
                return
        self.is_play_broken |= bool(self.play or self.columns)
        self.play, self.columns, self.remarks = [], [], {}
        self.faults = self.faults or ["Its play does not fit its cards and its contract."]
        self.left_out.add(_UNFIT_PLAY)


def _columns(play: list[Card], contract: Contract) -> list[Card | None]:
    columns: list[Card | None] = []
    first = leader = contract.leader
    for start in range(0, len(play), 4):
        trick = play[start : start + 4]
        row, shift = [*trick, None, None, None][:4], (first - leader) % 4
        columns += row[shift:] + row[:shift]
        leader = trick_winner(leader, trick, contract.strain)
    return columns


def _are_held(columns: list[Card | None], leader: Seat, hands: list[Hand]) -> bool:
    """Each once. A hand that is not known may hold anything."""
    for column in range(4):
        spades, hearts, diamonds, clubs = hands[(leader + column) % 4]
        held = spades | hearts << 13 | diamonds << 26 | clubs << 39 or -1
        for card in columns[column::4]:
            if card is not None:
                if not held >> card & 1:
                    return False
                held ^= 1 << card
    return True


@lru_cache(maxsize=256)
def read_call(written: str) -> Call:
    """Whether or not it is one."""
    written = written.upper()
    return Call(written + "T" if written.endswith("N") else _CALL_NAMES.get(written, written))


def all_pass(calls: list[Call]) -> list[Call]:
    """The passes that would end the auction."""
    passes = next((n for n, call in enumerate(calls[::-1]) if call.text != "Pass"), None)
    return [PASS] * (4 - len(calls) if passes is None else 3 - passes)


def mark_of(written: str, is_card: bool = False) -> str:
    """PBN's number for such as `!` or `??`. They praise or blame, and alert nothing."""
    if written not in _JUDGEMENTS:
        return written if written.startswith("$") else ""
    return f"${_JUDGEMENTS.index(written) + 1 + 6 * is_card}"


@cache
def _contract(rank: int, declarer: int, doubled: int) -> Contract:
    if rank < 0:
        return PASSED_OUT
    return Contract(rank // 5 + 1, _RISING[rank % 5], Seat(declarer), doubled)


def _outcome(calls: list[Call], dealer: Seat) -> tuple[Contract | None, int]:
    """The contract, if the auction is over, and its length. An illegal call is an error."""
    highest, passes, doubled, declarer = -1, -1, 0, 0
    first_to_name: dict[tuple[int, int], int] = {}
    for turn, call in enumerate(calls):
        seat, rank = (dealer + turn) % 4, _RANKS.get(call.text, -1)
        if call.text == "Pass":
            if (passes := passes + 1) < 3:
                continue
            if any(spare.text != "Pass" for spare in calls[turn:]):
                raise InputError("The auction goes on after its last pass.")
            return _contract(highest, declarer, doubled), turn + 1
        if rank > highest or (rank >= 0 and call.is_insufficient):
            highest, doubled = rank, 0
            declarer = first_to_name.setdefault((seat % 2, rank % 5), seat)
        elif highest >= 0 and (call.text, doubled, (seat - declarer) % 2) in (
            ("X", 0, 1),
            ("XX", 1, 0),
        ):
            doubled += 1
        elif call.text == LOST_TURN:
            continue
        else:
            raise InputError(f"{Seat(seat).title} cannot call {call.text[:20]} in this auction.")
        passes = 0
    return None, len(calls)
