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
from trickwise.counting.box import Box, box_of
from trickwise.counting.layouts import CHOOSE
from trickwise.counting.suits import NoDeals
from trickwise.dealing.proposal import PlainShuffle, Proposal, propose

_MOST_ENTRIES = 6_000_000
_MOST_BRANCHES = 200
_WIDEST_CUT = 6
_SHAPE_CHANCES = CHOOSE[13, SHAPES].prod(axis=1) / comb(52, 13)


@dataclass(eq=False)
class _Branch:
    condition: Formula
    proposal: Proposal
    boxed: bool = True  # whether its own box has been tried
    offered: int = 0
    kept: int = 0
    rejected: DealArray = field(default_factory=no_deals)  # a sample, to show what to cut
    tried: set[Formula] = field(default_factory=set)
    settled: bool = False

    @property
    def waste(self) -> float:
        return 0 if self.settled else self.proposal.mass * (1 - self.kept / max(self.offered, 1))


class Mixture:
    """Work is counted in seconds, as estimated from sizes: a seed must not depend on the clock."""

    def __init__(self, condition: Formula, predealt: Formula) -> None:
        shuffle = PlainShuffle() if predealt == algebra.TRUE else propose(box_of(predealt))
        self.branches = [_Branch(condition, shuffle, boxed=False)]
        self._shuffle_mass = shuffle.mass
        self.drawing = 0.0
        self.building = 0.0
        self._test_cost = 2e-9 * len(condition.steps)
        self._box_cost = 2e-5 * len(condition.steps)

    @property
    def mass(self) -> float:
        """The chance that a shuffle, of the cards that are not predealt, is one of our draws."""
        return min(sum(branch.proposal.mass for branch in self.branches) / self._shuffle_mass, 1)

    @property
    def largest_batch(self) -> int:
        return min(max(int(0.1 / self._test_cost), 256), 1 << 15) * min(len(self.branches), 4)

    def draw(self, rng: np.random.Generator, count: int) -> DealArray:
        """The matching deals among `count` draws, in random order."""
        masses = np.array([branch.proposal.mass for branch in self.branches])
        found = [no_deals()]
        for branch, draws in zip(
            self.branches, rng.multinomial(count, masses / masses.sum()), strict=True
        ):
            if not draws:
                continue
            deals = branch.proposal.draw(rng, draws)
            kept = matching(branch.condition, deals)
            found.append(deals.take(kept, axis=0) if len(kept) < len(deals) else deals)
            branch.offered += len(deals)
            branch.kept += len(kept)
            if len(branch.rejected) < 200:
                rejected = np.delete(deals[:400], kept[kept < 400], axis=0)
                branch.rejected = np.concatenate([branch.rejected, rejected])
            self.drawing += 1e-3 + 3e-7 * draws + (4e-7 + self._test_cost) * len(deals)
        deals = np.concatenate(found)
        return deals[rng.permutation(len(deals))] if len(self.branches) > 1 else deals

    def improve(self) -> None:
        """Tighten the most wasteful branch, if drawing has by now cost enough to justify it.
        Raises `NoDeals` when no branch is left."""
        branch = max(self.branches, key=lambda branch: branch.waste)
        wasted = branch.waste / branch.proposal.mass
        # The more of a branch that is wasted, the more that a cut is likely to save.
        if wasted < 0.6 or self.drawing < self.building * (0.1 if wasted > 0.98 else 3):
            return
        entries = sum(one.proposal.entries for one in self.branches)
        if entries > _MOST_ENTRIES or len(self.branches) > _MOST_BRANCHES:
            return
        pieces = self._built(_cut(branch) if branch.boxed else [branch.condition], branch)
        branch.boxed = True
        if pieces is not None:
            self.branches.remove(branch)
            self.branches += pieces
        if not self.branches:
            raise NoDeals

    def _built(self, conditions: list[Formula] | None, parent: _Branch) -> list[_Branch] | None:
        """Branches to take the parent's place, unless they would be no better."""
        if conditions is None:
            parent.settled = True
            return None
        pieces = []
        for condition in conditions:
            self.building += 5e-3 + self._box_cost
            with suppress(NoDeals):
                pieces.append(_Branch(condition, propose(_box_to_draw_from(condition))))
        self.building += 3e-7 * sum(piece.proposal.entries for piece in pieces)
        # Plain shuffles are the quicker draw. A cut that gains nothing may lead to one that does.
        gain = 0.5 if isinstance(parent.proposal, PlainShuffle) else 1.1
        mass = sum(piece.proposal.mass for piece in pieces)
        others = sum(one.proposal.mass for one in self.branches if one is not parent)
        better = mass < gain * parent.proposal.mass and others + mass <= self._shuffle_mass
        return pieces if better else None


def _box_to_draw_from(condition: Formula) -> Box:
    box = box_of(condition)
    # A good suit in any of several needs no cut: their number is a sum, and can be tilted.
    for part in algebra.conjuncts(condition):
        if part.kind == "or" and not part.is_local and all(one.is_local for one in part.operands):
            options = len(part.operands)
            total = Compound("+", part.operands, [1] * options + [0])
            box = box.narrowed(Box(bounds={total: (1, options)}))

    # A seat that rules out only a few shapes is better left with the rest: its tables would cost
    # ten times as much, and save few draws.
    named = {seat for seat, _ in box.holdings}.union(*(total.seats for total in box.bounds))
    is_loose = [seat not in named and box.shapes[seat] @ _SHAPE_CHANCES > 0.85 for seat in range(4)]
    return replace(box, shapes=box.shapes | np.array(is_loose)[:, None])


def _cut(branch: _Branch) -> list[Formula] | None:
    """The branch's condition, cut at the part with alternatives that rejects the most."""
    parts = algebra.conjuncts(branch.condition)
    choices = [part for part in parts if part not in branch.tried and _has_alternatives(part)][:50]
    failures = {part: int((evaluate(part, branch.rejected) == 0).sum()) for part in choices}
    worst = max(choices, key=failures.__getitem__, default=None)
    if worst is None or failures[worst] <= len(branch.rejected) // 10:
        return None
    branch.tried.add(worst)
    others = [part for part in parts if part != worst]
    return [algebra.all_of([*others, case]) for case in _cases(worst)]


def _awkward_part(condition: Formula) -> Formula | None:
    """In a range on a sum, a part with few values that keeps the sum from being tilted."""
    if condition.kind != "within" or condition.operands[0].kind != "+":
        return None
    parts = condition.operands[0].operands
    return next((p for p in parts if not p.is_local and p.high - p.low <= 30), None)


def _has_alternatives(condition: Formula) -> bool:
    return condition.kind == "or" or _awkward_part(condition) is not None


def _cases(condition: Formula) -> Iterator[Formula]:
    """Conditions that share no deal, and together mean the same as this one."""
    part = _awkward_part(condition)
    if part is None:
        options = condition.operands
        size = -(-len(options) // _WIDEST_CUT)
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
