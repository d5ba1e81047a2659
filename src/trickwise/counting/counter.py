"""Counts the deals that match a condition, exactly.

Each half of the pack becomes a matrix: for each class of lengths, and each amount that it adds to
the sums, the number of layouts. A half has at most 4²⁶ layouts, which a float holds exactly, so
matrix products can join the two. The condition is then worked out once for each kind of shape and
each kind of total, instead of once a deal.
"""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from trickwise.conditions import algebra
from trickwise.conditions.formula import ByHolding, Formula, Shape
from trickwise.counting import costs
from trickwise.counting.box import box_of
from trickwise.counting.breakdown import break_down
from trickwise.counting.budget import Budget, TooHard
from trickwise.counting.classes import Indices, Weights, classify, one_blas_thread, weigh
from trickwise.counting.groups import group_seats, outcomes
from trickwise.counting.halves import Half, halve
from trickwise.counting.join import HalfMatrix, join
from trickwise.counting.suits import Amounts, NoDeals, Suits, SuitTable, tabulate

MOST_CELLS = 400_000


@dataclass(frozen=True)
class Count:
    cells: dict[tuple[int, ...], int]  # by the keys' values
    outcomes: int  # of how many: hands, pairs of hands, or as much of a deal as matters

    @property
    def total(self) -> int:
        return sum(self.cells.values())


def count(condition: Formula, keys: Sequence[Formula], budget: Budget) -> Count:
    """The matching deals for each value of the keys. Raises `TooHard` past the budget."""
    if not all(formula.is_countable for formula in (condition, *keys)):
        raise TooHard
    budget.spend(costs.breaking_down(len(condition.steps)))
    box = box_of(condition)
    # The box holds single shapes and single suits in full, and `tabulate` and `halve` enforce them.
    rest = [
        part
        for part in algebra.conjuncts(condition)
        if not (isinstance(part, ByHolding | Shape) or part.is_local)
    ]
    breakdown = break_down([algebra.all_of(rest), *keys])
    groups = group_seats(box, breakdown.roots)
    cells: Counter[tuple[int, ...]] = Counter()
    with suppress(NoDeals), one_blas_thread():
        suits = tabulate(box, groups, breakdown.sums, budget, costs.MOST_ROWS_TO_COUNT)
        halves = halve(
            box, groups, suits.tables, budget, breakdown.shape_tables, breakdown.length_sums
        )
        majors, minors = (
            _half_matrix(suits, half, side, budget)
            for side, half in enumerate((halves.majors, halves.minors))
        )
        for key, deals in join(breakdown, suits, halves, majors, minors, budget):
            cells[key] += deals
            if len(cells) > MOST_CELLS:
                raise TooHard
    return Count({key: cells[key] for key in sorted(cells) if cells[key]}, outcomes(groups))


def _half_matrix(suits: Suits, half: Half, side: int, budget: Budget) -> HalfMatrix:
    upper, lower = suits.tables[2 * side : 2 * side + 2]
    pairs, added = _pair_amounts(suits, side, budget)
    column, distinct = classify(added.T, len(added))
    product = _SuitProduct(upper, lower, half, pairs, column, len(distinct))
    if costs.is_half_quicker_at_once(len(half.splits[0]) * len(pairs), half.size):
        return HalfMatrix(added[distinct], product.at_once(budget))
    return HalfMatrix(added[distinct], product.by_class(budget))


def _pair_amounts(suits: Suits, side: int, budget: Budget) -> tuple[Indices, Amounts]:
    """The pairs of the two suits' amounts that can meet the bounds, and what each pair adds."""
    upper, lower = suits.tables[2 * side : 2 * side + 2]
    grid, sums = len(upper.amounts) * len(lower.amounts), len(suits.sums)
    budget.spend(costs.pairing_amounts(grid, sums), entries=grid * sums)
    added = (upper.amounts[:, None] + lower.amounts).reshape(grid, sums)
    others = sum(suits.tables[suit].amounts.max(axis=0) for suit in range(4) if suit // 2 != side)
    pairs = np.flatnonzero(((added <= suits.most) & (added + others >= suits.least)).all(axis=1))
    if not len(pairs):
        raise NoDeals
    return pairs, np.minimum(added[pairs], suits.caps)


@dataclass(frozen=True)
class _SuitProduct:
    """Two ways to multiply two suits' matrices into their half's `(classes, width)` matrix."""

    upper: SuitTable
    lower: SuitTable
    half: Half
    pairs: Indices  # of the two suits' amounts, as places in their flattened grid
    column: Indices  # for each pair
    width: int

    def at_once(self, budget: Budget) -> Weights:
        (one, two), classes = self.half.splits, self.half.size
        budget.spend(costs.half_at_once(len(one) * len(self.pairs)))
        first, second = np.divmod(self.pairs, len(self.lower.amounts))
        weights = self.upper.matrix[:, first][one] * self.lower.matrix[:, second][two]
        cells = self.half.member_classes[:, None] * self.width + self.column
        return weigh(cells.ravel(), weights.ravel(), classes * self.width).reshape(-1, self.width)

    def by_class(self, budget: Budget) -> Weights:
        (one, two), classes = self.half.splits, self.half.size
        grid = len(self.upper.amounts) * len(self.lower.amounts)
        budget.spend(costs.half_by_class(len(one), classes, grid), entries=classes * self.width)
        matrix = np.empty((classes, self.width))
        for row, (start, end) in enumerate(pairwise(self.half.starts.tolist())):
            products = self.upper.matrix[one[start:end]].T @ self.lower.matrix[two[start:end]]
            matrix[row] = weigh(self.column, products.take(self.pairs), self.width)
        return matrix
