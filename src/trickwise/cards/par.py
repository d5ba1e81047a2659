"""Double-dummy par: the result when both sides bid knowing every card.

The auction is a small game over the 35 bids, solved backwards. A contract that fails is doubled.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.contracts import Contract
from trickwise.cards.names import Seat, Side, Strain, Vul
from trickwise.cards.scoring import declarer_score

_BIDS = [(level, Strain(strain)) for level in range(1, 8) for strain in (3, 2, 1, 0, 4)]
_SIDES = tuple(Side)  # quicker to go through

# Who named a strain first for a side, and so must declare it. Otherwise either partner may.
Named = Mapping[tuple[Strain, Side], Seat]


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

    def as_json(self) -> str:
        return str(self)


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


def _declarers(strain: Strain, side: Side, named: Named) -> tuple[Seat, ...]:
    return (named[strain, side],) if (strain, side) in named else side.seats


class _Game:
    """For each side and bid: its score if the bid is `left_in`, and the most that it can be sure
    of by bidding `higher` than that."""

    def __init__(self, table: NDArray[np.int8], vul: Vul, named: Named) -> None:
        self.tricks, self.named = table.tolist(), named
        self.left_in = []
        for side in Side:
            taken = [self.tricks[strain][self.declarer(strain, side)] for strain in Strain]
            vulnerable = vul.covers(side)
            self.left_in.append(
                [_score(bid, taken[_BIDS[bid][1]], vulnerable) for bid in range(35)]
            )
        self.higher = [[-np.inf] * 35 for _ in Side]
        for bid in range(34, 0, -1):
            for side in _SIDES:
                self.higher[side][bid - 1] = max(self.higher[side][bid], self.worth(side, bid))

    def declarer(self, strain: Strain, side: Side) -> Seat:
        return max(_declarers(strain, side, self.named), key=self.tricks[strain].__getitem__)

    def worth(self, side: int, bid: int) -> float:
        return min(self.left_in[side][bid], -self.higher[1 - side][bid])

    def outbid(self, side: Side, bid: int) -> Contract:
        """Where the auction ends once this side has chosen to go higher than `bid`."""
        best = self.higher[side][bid]
        choices = [one for one in range(bid + 1, 35) if self.worth(side, one) == best]
        for choice in choices:
            if self.left_in[side][choice] == best:
                level, strain = _BIDS[choice]
                declarer = self.declarer(strain, side)
                fails = self.tricks[strain][declarer] < level + 6
                return Contract(level, strain, declarer, int(fails))
        return self.outbid(side.other, choices[0])


def par(table: NDArray[np.int8], vul: Vul, dealer: Seat) -> Par:
    """`table` is `(5, 4)`: the tricks by strain and declarer."""
    game = _Game(table, vul, {})
    tricks, left_in, higher = game.tricks, game.left_in, game.higher

    def score(bid: int, declarer: Seat) -> int:
        return _score(bid, tricks[_BIDS[bid][1]][declarer], vul.covers(declarer.side))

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


def needed_after(start: Contract, named: Named) -> list[tuple[Strain, Seat]]:
    """The results that `par_after` depends on."""
    named = {**named, (start.strain, start.declarer.side): start.declarer}
    strains = {strain for _, strain in _BIDS[_BIDS.index((start.level, start.strain)) + 1 :]}
    higher = [(one, seat) for one in strains for s in Side for seat in _declarers(one, s, named)]
    return sorted({(start.strain, start.declarer), *higher})


def par_after(start: Contract, table: NDArray[np.int8], vul: Vul, named: Named) -> Contract:
    """Where the auction ends if `start` has been bid, and both sides go on perfectly. Either of
    them may bid higher, and does so only to gain by it."""
    side, bid = start.declarer.side, _BIDS.index((start.level, start.strain))
    game = _Game(table, vul, {**named, (start.strain, side): start.declarer})
    taken = game.tricks[start.strain][start.declarer]
    if taken < start.tricks_needed:
        standing = replace(start, doubled=max(start.doubled, 1))
    else:
        standing = replace(start, doubled=2 if start.doubled else 0)
    # Whoever did not make the last call has the first chance to bid on, and so is weighed last.
    end, score = standing, float(declarer_score(standing, taken, vul.covers(side)))
    for bidder in (side.other, side) if start.doubled == 1 else (side, side.other):
        sign = 1 if bidder == side else -1
        if game.higher[bidder][bid] > sign * score:
            end, score = game.outbid(bidder, bid), sign * game.higher[bidder][bid]
    return end
