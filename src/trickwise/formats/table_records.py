"""What happened at the table: the players, the auction, the play and what was said about them."""

from dataclasses import dataclass, field, replace

from trickwise.cards.contracts import Contract
from trickwise.cards.deals import Hand
from trickwise.cards.names import RANKS, SUIT_LETTERS, Seat, Strain
from trickwise.errors import InputError

_BIDS = [f"{level}{strain}" for level in range(1, 8) for strain in ("C", "D", "H", "S", "NT")]

Trick = dict[Seat, str]  # cards such as "SA", in the order played


@dataclass(frozen=True)
class Call:
    text: str  # such as "3NT", "Pass", "X" or "XX"
    is_alerted: bool = False
    explanation: str = ""


@dataclass
class TableRecord:
    dealer: Seat
    players: dict[Seat, str] = field(default_factory=dict)
    calls: list[Call] = field(default_factory=list)
    contract: Contract | None = None  # if the auction is over
    tricks: list[Trick] = field(default_factory=list)
    claim: int | None = None  # declarer's tricks in all
    commentary: list[str] = field(default_factory=list)

    @property
    def declarers_tricks(self) -> int | None:
        if self.claim is not None or not self.contract or sum(map(len, self.tricks)) < 52:
            return self.claim
        side, strain = self.contract.declarer.side, self.contract.strain
        return sum(_winner(trick, strain).side == side for trick in self.tricks)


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
            raise InputError(f"{seat.title} cannot call {call.text} here.")
    return contract if passes == 3 else None


def played_tricks(cards: list[str], hands: list[Hand], contract: Contract) -> list[Trick]:
    """Cards in the order played. One that the seat on turn does not hold is an error."""
    tricks: list[Trick] = []
    seat = contract.declarer.left
    for turn, card in enumerate(cards):
        if card in cards[:turn] or not hands[seat][_suit(card)] >> RANKS.index(card[1]) & 1:
            raise InputError(f"{seat.title} does not hold {card}.")
        if turn % 4 == 0:
            tricks.append({})
        tricks[-1][seat] = card
        seat = _winner(tricks[-1], contract.strain) if turn % 4 == 3 else seat.left
    return tricks


def _suit(card: str) -> int:
    return SUIT_LETTERS.index(card[0])


def _winner(trick: Trick, trumps: Strain) -> Seat:
    led = _suit(next(iter(trick.values())))

    def strength(seat: Seat) -> tuple[bool, bool, int]:
        card = trick[seat]
        return _suit(card) == trumps, _suit(card) == led, RANKS.index(card[1])

    return max(trick, key=strength)
