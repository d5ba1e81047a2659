"""Drawing for a condition with alternatives.

The condition is cut into branches that no deal can share, each with a proposal of its own. A draw
picks a branch in proportion to its mass and is kept if it matches that branch, so every matching
deal has the same chance. Cutting costs time, so it is done only as the waste comes to justify it.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import comb

import numpy as np

from trickwise.cards.deals import DealArray, no_deals
from trickwise.cards.shapes import SHAPES
from trickwise.conditions import algebra
from trickwise.conditions.formula import Compound, Formula
from trickwise.conditions.matching import evaluate, matching
from trickwise.counting import costs
from trickwise.counting.box import Box, box_of
from trickwise.counting.breakdown import any_as_sum
from trickwise.counting.classes import Indices
from trickwise.counting.layouts import CHOOSE
from trickwise.counting.suits import NoDeals
from trickwise.dealing.proposal import PlainShuffle, Proposal, propose

_SHAPE_CHANCES = CHOOSE[13, SHAPES].prod(axis=1) / comb(52, 13)


@dataclass(eq=False)
class _Branch:
    condition: Formula
    proposal: Proposal
    boxed: bool = True  # whether its own box has been tried
    offered: int = 0
    kept: int = 0
    rejected: DealArray = field(default_factory=no_deals)  # a sample, to show what to cut
    tried: set[Formula] = field(default_factory=set)  # the parts at which it has been cut
    is_final: bool = False  # nothing is left that is worth cutting

    @property
    def waste(self) -> float:
        return 0 if self.is_final else self.proposal.mass * (1 - self.kept / max(self.offered, 1))

    def record(self, deals: DealArray, kept: Indices) -> None:
        self.offered += len(deals)
        self.kept += len(kept)
        if len(self.rejected) < costs.REJECTS_KEPT:
            first = deals[: costs.REJECTS_SOUGHT]
            rejected = np.delete(first, kept[kept < len(first)], axis=0)
            self.rejected = np.concatenate([self.rejected, rejected])


class Mixture:
    """`drawing` and `building` are its work so far, in the cost model's estimated seconds."""

    def __init__(self, condition: Formula, predealt: Formula) -> None:
        shuffle = PlainShuffle() if predealt == algebra.TRUE else propose(box_of(predealt))
        self.branches = [_Branch(condition, shuffle, boxed=False)]
        self._shuffle_mass = shuffle.mass
        self.drawing = 0.0
        self.building = 0.0
        self._steps = len(condition.steps)

    @property
    def mass(self) -> float:
        """The chance that a shuffle, of the cards that are not predealt, is one of our draws."""
        return min(sum(branch.proposal.mass for branch in self.branches) / self._shuffle_mass, 1)

    @property
    def largest_batch(self) -> int:
        return costs.largest_batch(self._steps, len(self.branches))

    def draw(self, rng: np.random.Generator, count: int) -> DealArray:
        """The matching deals among `count` draws, in random order."""
        masses = np.array([branch.proposal.mass for branch in self.branches])
        found = [no_deals()]
        shares = rng.multinomial(count, masses / masses.sum()).tolist()
        for branch, draws in zip(self.branches, shares, strict=True):
            if not draws:
                continue
            deals = branch.proposal.draw(rng, draws)
            kept = matching(branch.condition, deals)
            found.append(deals.take(kept, axis=0) if len(kept) < len(deals) else deals)
            branch.record(deals, kept)
            self.drawing += costs.drawing(draws, len(deals), self._steps)
        deals = np.concatenate(found)
        return deals[rng.permutation(len(deals))] if len(self.branches) > 1 else deals

    def improve(self) -> None:
        """Tighten the most wasteful branch, if drawing has by now cost enough to justify it.
        Raises `NoDeals` when no branch is left."""
        branch = max(self.branches, key=lambda branch: branch.waste)
        if not costs.is_time_to_cut(
            branch.waste / branch.proposal.mass, self.drawing, self.building
        ):
            return
        entries = sum(one.proposal.entries for one in self.branches)
        if entries > costs.MOST_MIXTURE_ENTRIES or len(self.branches) > costs.MOST_BRANCHES:
            return
        conditions = _cut(branch) if branch.boxed else [branch.condition]
        if conditions is None:
            branch.is_final = True
            return
        pieces = self._build(conditions)
        branch.boxed = True
        if self._are_better(pieces, branch):
            self.branches.remove(branch)
            self.branches += pieces
        if not self.branches:
            raise NoDeals

    def _build(self, conditions: list[Formula]) -> list[_Branch]:
        """A branch for each condition that is not plainly impossible."""
        pieces = []
        for condition in conditions:
            self.building += costs.boxing(self._steps)
            with suppress(NoDeals):
                pieces.append(_Branch(condition, propose(_box_to_draw_from(condition))))
        self.building += costs.building(sum(piece.proposal.entries for piece in pieces))
        return pieces

    def _are_better(self, pieces: list[_Branch], parent: _Branch) -> bool:
        mass = sum(piece.proposal.mass for piece in pieces)
        others = sum(one.proposal.mass for one in self.branches if one is not parent)
        return others + mass <= self._shuffle_mass and costs.is_worth_replacing(
            parent.proposal.mass, mass, isinstance(parent.proposal, PlainShuffle)
        )


def _box_to_draw_from(condition: Formula) -> Box:
    box = box_of(condition)
    # A good suit in any of several needs no cut: their number is a sum, and can be tilted.
    for part in algebra.conjuncts(condition):
        if part.kind == "or" and not part.is_local and all(one.is_local for one in part.operands):
            box = box.narrowed(box_of(any_as_sum(part.operands)))

    # A seat that rules out only a few shapes is left with the rest.
    named = {seat for seat, _ in box.holdings}.union(*(total.seats for total in box.bounds))
    is_loose = [
        seat not in named and box.shapes[seat] @ _SHAPE_CHANCES > costs.LOOSE_SHAPES
        for seat in range(4)
    ]
    return replace(box, shapes=box.shapes | np.array(is_loose)[:, None])


def _cut(branch: _Branch) -> list[Formula] | None:
    """The branch's condition, cut at the part with alternatives that rejects the most."""
    parts = algebra.conjuncts(branch.condition)
    untried = [part for part in parts if part not in branch.tried and _has_alternatives(part)]
    failures = {
        part: int((evaluate(part, branch.rejected) == 0).sum())
        for part in untried[: costs.MOST_CUTS_TRIED]
    }
    worst = max(failures, key=failures.__getitem__, default=None)
    if worst is None or not costs.is_worth_cutting(failures[worst], len(branch.rejected)):
        return None
    branch.tried.add(worst)
    others = [part for part in parts if part != worst]
    return [algebra.all_of([*others, case]) for case in _cases(worst)]


def _untiltable_part(condition: Formula) -> Formula | None:
    """In a range on a sum, a part with few values that keeps the sum from being tilted."""
    if condition.kind != "within" or condition.operands[0].kind != "+":
        return None
    parts = (part for part in condition.operands[0].operands if not part.is_local)
    return next((part for part in parts if part.high - part.low <= costs.WIDEST_PART), None)


def _has_alternatives(condition: Formula) -> bool:
    return condition.kind == "or" or _untiltable_part(condition) is not None


def _cases(condition: Formula) -> Iterator[Formula]:
    """Conditions that share no deal, and together mean the same as this one."""
    part = _untiltable_part(condition)
    if part is None:
        options = condition.operands
        size = -(-len(options) // costs.WIDEST_CUT)
        for start in range(0, len(options), size):
            earlier = algebra.any_of(options[:start])
            yield algebra.all_of(
                [algebra.any_of(options[start : start + size]), algebra.negate(earlier)]
            )
        return
    assert isinstance(condition, Compound)
    weighted, constant = algebra.weighted_parts(condition.operands[0])
    weight = next(weight for weight, one in weighted if one == part)
    rest = [(weight, one) for weight, one in weighted if one != part]
    for value in range(part.low, part.high + 1):
        total = algebra.add(rest, constant + weight * value)
        yield algebra.all_of(
            [algebra.within(part, value, value), algebra.within(total, *condition.numbers)]
        )
