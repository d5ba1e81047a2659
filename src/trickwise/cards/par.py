"""Double-dummy par: the result when both sides bid knowing every card.

The auction is a small game over the 35 bids, solved backwards. A contract that fails is doubled.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.contracts import Contract
from trickwise.cards.names import Seat, Side, Strain, Vul
from trickwise.cards.scoring import declarer_score

__all__ = ["Par", "ParContract"]

_BIDS = [(level, Strain(strain)) for level in range(1, 8) for strain in (3, 2, 1, 0, 4)]


@dataclass(frozen=True)
class ParContract:
    level: int
    strain: Strain
    declarers: str  # such as "N", or "NS" if either will do
    overtricks: int  # negative for a sacrifice, which is doubled

    @property
    def english(self) -> str:
        by = f"by {'–'.join(Seat.parse(letter).title for letter in self.declarers)}"
        if self.overtricks < 0:
            return f"{self.level}{self.strain.symbol} {by}, doubled, {-self.overtricks} down"
        return f"{self.level}{self.strain.symbol} {by}, making {self.level + self.overtricks}"

    def __str__(self) -> str:
        result = f"{self.overtricks:+}" if self.overtricks else ""
        doubled = "X" if self.overtricks < 0 else ""
        return f"{self.level}{self.strain.letters}{doubled}-{self.declarers}{result}"


@dataclass(frozen=True)
class Par:
    score: int  # for North–South
    contracts: tuple[ParContract, ...]  # none if the deal is passed out


@cache
def _score(bid: int, tricks: int, vulnerable: bool) -> int:
    level, strain = _BIDS[bid]
    return declarer_score(
        Contract(level, strain, doubled=int(tricks < level + 6)), tricks, vulnerable
    )


def par(table: NDArray[np.int8], vul: Vul, dealer: Seat) -> Par:
    """`table` is `(5, 4)`: the tricks by strain and declarer."""
    tricks = table.tolist()

    def score(bid: int, *declarers: Seat) -> int:
        taken = max(tricks[_BIDS[bid][1]][seat] for seat in declarers)
        return _score(bid, taken, vul.covers(declarers[0].side))

    # For each side and bid: its score if the bid is left in, and the most that it can be sure of
    # by bidding higher than that.
    left_in = [[score(bid, *side.seats) for bid in range(35)] for side in Side]
    higher = [[-np.inf] * 35 for _ in Side]
    for bid in range(34, 0, -1):
        for side in Side:
            worth = min(left_in[side][bid], -higher[side.other][bid])
            higher[side][bid - 1] = max(higher[side][bid], worth)

    # Each seat in turn opens, and so declares that bid, or passes. The last is worked out first.
    value = 0.0
    for seat in (Seat((dealer + turn) % 4) for turn in (3, 2, 1, 0)):
        openings = (min(score(bid, seat), -higher[seat.side.other][bid]) for bid in range(35))
        value = max(-value, *openings)
    if not value:
        return Par(0, ())

    winners, gain = (dealer.side if value > 0 else dealer.side.other), int(abs(value))
    theirs = left_in[winners.other]
    bids = [
        (bid, winners)
        for bid in range(35)
        if left_in[winners][bid] == gain and all(saved <= -gain for saved in theirs[bid + 1 :])
    ]
    # A sacrifice is par only if it outbids every contract that would pay the winners more.
    richer = max((bid for bid in range(35) if left_in[winners][bid] > gain), default=35)
    bids += [(bid, winners.other) for bid in range(richer + 1, 35) if theirs[bid] == -gain]

    if not bids:  # the losers get in first with the very bid that the winners want
        bids = [(bid, winners.other) for bid in range(35) if theirs[bid] == -gain][-1:]

    lowest: dict[tuple[Strain, Side], ParContract] = {}
    for bid, side in bids:
        level, strain = _BIDS[bid]
        taken = max(tricks[strain][seat] for seat in side.seats)
        declarers = "".join(seat.letter for seat in side.seats if tricks[strain][seat] == taken)
        lowest.setdefault((strain, side), ParContract(level, strain, declarers, taken - level - 6))
    return Par(gain if winners == Side.NS else -gain, tuple(lowest.values()))
