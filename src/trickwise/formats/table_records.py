"""What happened at the table: the players, the auction, the play and what was said about them."""

import re
from dataclasses import dataclass, field, replace

from trickwise.cards.contracts import Contract
from trickwise.cards.deals import Hand
from trickwise.cards.names import Seat, Strain
from trickwise.cards.play import Card, players_of
from trickwise.errors import InputError

_BIDS = [f"{level}{strain}" for level in range(1, 8) for strain in ("C", "D", "H", "S", "NT")]
_CALL_NAMES = {"P": "Pass", "PASS": "Pass", "D": "X", "DBL": "X", "R": "XX", "RDBL": "XX"}
PLACES_OF_COMMENTS = "where each comment stood in the auction or the play"
_UNFIT_PLAY = "any play or claim that does not fit the auction and the cards"


@dataclass(frozen=True)
class Call:
    text: str  # such as "3NT", "Pass", "X" or "XX"
    is_alerted: bool = False
    explanation: str = ""


@dataclass
class TableRecord:
    """`play` goes as far as it can be read, whether or not it is legal. `faults` says what could
    not be read, and `left_out` names the kinds of thing that are not here."""

    dealer: Seat
    players: dict[Seat, str] = field(default_factory=dict)
    calls: list[Call] = field(default_factory=list)
    contract: Contract | None = None  # if the auction is over
    play: list[Card] = field(default_factory=list)
    is_play_broken: bool = False  # whether more followed that could not be read
    claim: int | None = None  # declarer's tricks in all
    commentary: list[str] = field(default_factory=list)
    places: list[int] = field(default_factory=list)  # the calls and cards before each, if known
    opener: Seat | None = None  # in a set on a theme, where the dealer's hand was described
    tags: dict[str, str] = field(default_factory=dict)  # PBN's others, each as its whole text
    faults: list[str] = field(default_factory=list)
    left_out: set[str] = field(default_factory=set)

    @property
    def declarers_tricks(self) -> int | None:
        if self.claim is not None or not self.contract or len(self.play) < 52:
            return self.claim
        winners = players_of(self.play, self.contract)[4::4]
        return sum(seat.side == self.contract.declarer.side for seat in winners)

    def take_auction(self, calls: list[Call]) -> None:
        try:
            self.contract, self.calls = final_contract(calls, self.dealer), calls
        except InputError as error:
            self.refuse_auction(str(error))

    def refuse_auction(self, reason: str) -> None:
        self.faults.append(reason)
        self.left_out.add("any auction that is not legal")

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
        if self.contract is None or self.contract.is_passed_out:
            is_fit, self.claim = not self.play and self.claim is None, None
        else:
            held = zip(self.play, players_of(self.play, self.contract), strict=False)
            is_fit = all(hands[seat][card // 13] >> card % 13 & 1 for card, seat in held)
        if self.is_play_broken or not is_fit or len(set(self.play)) < len(self.play):
            self.play = []
            self.faults = self.faults or ["Its play does not fit its cards and its contract."]
            self.left_out.add(_UNFIT_PLAY)


def read_call(written: str) -> str:
    """As `Call.text`, if it is a call."""
    written = written.upper()
    return written + "T" if written.endswith("N") else _CALL_NAMES.get(written, written)


def final_contract(calls: list[Call], dealer: Seat) -> Contract | None:
    """None if the auction is not over. An illegal call is an error."""
    contract, highest, passes = Contract(0), -1, -1
    first_to_name: dict[tuple[int, Strain], Seat] = {}
    for turn, call in enumerate(calls):
        seat = Seat((dealer + turn) % 4)
        is_ours = seat.side == contract.declarer.side
        if passes == 3:
            raise InputError("The auction goes on after its last pass.")
        passes = passes + 1 if call.text == "Pass" else 0
        if call.text in _BIDS[highest + 1 :]:
            highest, bid = _BIDS.index(call.text), Contract.parse(call.text)
            declarer = first_to_name.setdefault((seat.side, bid.strain), seat)
            contract = Contract(bid.level, bid.strain, declarer)
        elif contract.level and (call.text, contract.doubled, is_ours) in (
            ("X", 0, False),
            ("XX", 1, True),
        ):
            contract = replace(contract, doubled=contract.doubled + 1)
        elif call.text != "Pass":
            raise InputError(f"{seat.title} cannot call {call.text[:20]} in this auction.")
    return contract if passes == 3 else None
