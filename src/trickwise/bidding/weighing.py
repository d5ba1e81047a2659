"""How likely each deal is, given the calls: the fitted model, bent to a system's rules.

The model knows how experts bid, whatever their systems. Where a rule says otherwise, the rule wins:

- At the opening, a hand chooses among only those calls that the rules give it.
- A notrump bid with another range is the same bid with some points moved between the partners. So
  13 points opposite a weak notrump bid as 10 do opposite a strong one.
- Any other call whose rule is far from the experts' use says what its rule does, and no more. The
  model then misreads the auction, so that side's later calls count for half, and its contract more.
"""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from trickwise.bidding.phrases import phrase
from trickwise.bidding.reading import ReadCall, Reading, choices_at
from trickwise.bidding.system import Meaning
from trickwise.cards.auction import Auction, Call
from trickwise.cards.contracts import Contract
from trickwise.cards.deals import DealArray
from trickwise.cards.names import Seat, Side, Strain
from trickwise.conditions.hand_sets import ANY_HAND, MOST_POINTS, HandSet, chances, common
from trickwise.conditions.weights import Logs, Weights
from trickwise.judgement.contracts import kind_of, traits
from trickwise.judgement.model import Hands, Judge, Model, described, fitted_model, judges

_AGREEMENT = 0.3  # the least share of the experts' hands for a call that its rule must allow
_BETTER_MOVED = 1.3  # how many times that share must grow for points to be moved
_NARROW = 5  # the most counts of points in a range that can be moved
_MISREAD = 0.5  # how much a call counts once the model has lost the thread
_WORTH_JUDGING = 3e-6  # the least share of a seat's hands for a shape with some points
_SECONDS_A_CALL = 1e-6  # for one hand


@dataclass(frozen=True)
class _Judged:
    judge: Judge
    call: Call
    more_points: int
    power: float


@dataclass
class _SeatsCalls:
    calls: list[_Judged] = field(default_factory=list)
    # By shape and points: all of their weight, and the part that comes from the opening's rules.
    rough: Logs = field(default_factory=lambda: np.zeros(ANY_HAND.shape))
    opening: Logs = field(default_factory=lambda: np.zeros(ANY_HAND.shape))
    likely: NDArray[np.float64] = field(default_factory=chances)
    more_points: int = 0


@dataclass(frozen=True, eq=False)
class AuctionWeights:
    """Of the calls of some `seats`. The contract counts if declarer's side is among the `tied`."""

    reading: Reading
    seats: frozenset[int]
    tied: Collection[Side]
    model: Model = field(default_factory=fitted_model)

    def over(self, earlier: Weights) -> "AuctionWeights":
        assert isinstance(earlier, AuctionWeights)
        tied = {*self.tied, *earlier.tied}
        return AuctionWeights(self.reading, self.seats | earlier.seats, tied, self.model)

    @cached_property
    def _judges(self) -> list[Judge]:
        return judges(self.model, self.reading.auction, self.reading.vul)

    @cached_property
    def _walked(self) -> tuple[list[_SeatsCalls], set[Side]]:
        """Each seat's calls, and the sides whose auction the model misreads."""
        seats, misread = [_SeatsCalls() for _ in Seat], set[Side]()
        # A seat that does not count may still have a rule that its partner goes by.
        ruled = {one.seat for one in self.reading.calls if one.meaning.source != "natural"}
        needed = self.seats | {seat for seat in ruled if seat.partner in self.seats}
        for index, one in enumerate(self.reading.calls):
            if one.seat in needed and not self._judge(index, one, seats, one.seat.side in misread):
                misread.add(one.seat.side)
        return seats, misread

    def _judge(self, index: int, one: ReadCall, seats: list[_SeatsCalls], is_misread: bool) -> bool:
        """Adds the call to its seat's. It says whether the model reads the call rightly."""
        mine, judge, call = seats[one.seat], self._judges[index], one.call
        is_first = not mine.calls or (call.level > 0 and not any(c.call.level for c in mine.calls))
        least = _WORTH_JUDGING * (0.01 if is_first and call.level > 1 else 1)
        cells = np.nonzero(mine.likely > least * mine.likely.sum())
        hands, prior, allowed = Hands(cells[0], cells[1]), mine.likely[cells], _allowed(one.meaning)
        every, row = judge.chances(hands, mine.more_points), judge.calls.index(call)
        is_allowed = allowed[cells]
        is_read = not one.meaning.is_artificial
        if call.strain == Strain.NOTRUMP and (moved := _moved(judge, call, allowed, mine)):
            again = judge.chances(hands, mine.more_points + moved)
            if np.average(is_allowed, weights=prior * again[row]) >= _AGREEMENT:
                mine.more_points += moved
                seats[one.seat.partner].more_points -= moved
                every, is_read = again, True
        is_read &= bool(np.average(is_allowed, weights=prior * every[row]) >= _AGREEMENT)
        chance = every[row]
        if is_read:
            power = _MISREAD if is_misread else 1.0
            mine.calls.append(_Judged(judge, call, mine.more_points, power))
            if one.meaning.source == "system" and not self._before(index).bids:
                is_open = self._openings(index, judge, cells)
                is_open[row] = True
                mine.opening[cells] -= np.log(bonus := (every * is_open).sum(axis=0))
                chance = chance / bonus
            rough = np.full(ANY_HAND.shape, np.average(chance, weights=prior))
            rough[cells] = chance
            mine.rough += power * np.log(rough)
            mine.likely = mine.likely * rough**power
        if (mine.likely * allowed).any():
            mine.likely = mine.likely * allowed
        return is_read or not (call.level or one.meaning.is_artificial)

    def _before(self, index: int) -> Auction:
        return Auction(self.reading.auction.dealer, self.reading.auction.calls[:index])

    def _openings(self, index: int, judge: Judge, cells: tuple[NDArray[np.intp], ...]) -> Logs:
        """`(calls, cells)`: whether each call is usual by the rules."""
        before = self._before(index)
        choices = choices_at(before, self.reading.vul, self.reading.systems[before.turn.side])
        meanings = (choices.meaning(call) for call in judge.calls)
        return np.array([_allowed(one and one.usual())[cells] for one in meanings])

    @cached_property
    def by_cell(self) -> Logs:
        return np.array([self._walked[0][seat].rough * (seat in self.seats) for seat in Seat])

    @property
    def cost(self) -> float:
        return _SECONDS_A_CALL * sum(len(self._walked[0][seat].calls) for seat in self.seats)

    def of_calls(self, deals: DealArray) -> Logs:
        logs = np.zeros(len(deals))
        for seat in sorted(self.seats) if len(deals) else ():
            mine, held = self._walked[0][seat], deals[:, seat]
            hands = described(held[:1] if (held == held[0]).all() else held)
            logs += mine.opening[hands.shapes, hands.points]
            for one in mine.calls:
                logs += one.power * np.log(one.judge.chance_of(one.call, hands, one.more_points))
        return logs

    @cached_property
    def _contract(self) -> Contract | None:
        """That of an unfinished auction counts if it is a game that is likely to be played."""
        auction = self.reading.auction
        contract = auction.closed().contract
        if not contract or contract.is_passed_out or contract.declarer.side not in self.tied:
            return None
        is_game = contract.level >= (4, 4, 5, 5, 3)[contract.strain]
        is_reached = auction.is_finished or (is_game and self._judges[-1].is_over > 0.5)
        return contract if is_reached else None

    def of_contract(self, deals: DealArray) -> Logs:
        if (contract := self._contract) is None:
            return np.zeros(len(deals))
        worth = self.model.parameters["contract"][kind_of(contract)]
        if contract.declarer.side in self._walked[1]:
            alone = self.model.parameters["contract_alone"][kind_of(contract)]
            worth = _MISREAD * worth + (1 - _MISREAD) * alone
        return np.asarray(traits(deals, contract) @ worth)


def _moved(judge: Judge, call: Call, allowed: HandSet, mine: _SeatsCalls) -> int:
    """The points by which the experts' hands for these calls are stronger than a narrow rule's."""
    if allowed.any(axis=0).sum() > _NARROW:
        return 0
    likely = chances() * np.exp(mine.rough - mine.opening)
    shapes, points = np.nonzero(likely > _WORTH_JUDGING * likely.sum())
    shares = likely[shapes, points] * judge.chance_of(call, Hands(shapes, points), mine.more_points)

    def fit(moved: int) -> float:
        is_allowed = allowed[shapes, (points - moved).clip(0, MOST_POINTS)]
        return float(shares @ is_allowed) / (_BETTER_MOVED if moved else 1)

    return max(sorted(range(-6, 7), key=abs), key=fit)


def _allowed(meaning: Meaning | None) -> HandSet:
    return common(*(phrase(text).may for text in meaning.phrases)) if meaning else ANY_HAND
