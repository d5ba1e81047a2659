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
from trickwise.conditions.formula import Formula, Look, Shape
from trickwise.counting.box import box_of
from trickwise.counting.budget import Budget, TooHard
from trickwise.counting.classes import (
    classify,
    one_blas_thread,
    weigh,
)
from trickwise.counting.groups import group_seats, outcomes
from trickwise.counting.halves import Half, halve
from trickwise.counting.join import AT_ONCE, HalfMatrix, join
from trickwise.counting.plan import make_plan
from trickwise.counting.suits import NoDeals, Suits, tabulate

MOST_CELLS = 400_000
_MOST_ROWS = 2_500_000


@dataclass(frozen=True)
class Count:
    cells: dict[tuple[int, ...], int]  # by the keys' values
    outcomes: int  # of how many: hands, pairs of hands, or as much of a deal as matters

    @property
    def total(self) -> int:
        return sum(self.cells.values())


def count(condition: Formula, keys: Sequence[Formula], budget: Budget) -> Count:
    """The matching deals for each value of the keys. Raises `TooHard` past the budget."""
    if any(formula.solves for formula in (condition, *keys)):
        raise TooHard
    budget.spend(5e4 * len(condition.steps))
    box = box_of(condition)
    # The box holds single shapes and single suits in full, and `tabulate` and `halve` enforce them.
    rest = [
        part
        for part in algebra.conjuncts(condition)
        if not (isinstance(part, Look | Shape) or part.is_local)
    ]
    plan = make_plan([algebra.all_of(rest), *keys])
    groups = group_seats(box, plan.roots)
    cells: Counter[tuple[int, ...]] = Counter()
    with suppress(NoDeals), one_blas_thread():
        suits = tabulate(box, groups, plan.sums, budget, _MOST_ROWS)
        halves = halve(box, groups, suits.tables, budget, plan.shape_tables, plan.length_sums)
        majors, minors = (
            _half_matrix(suits, half, side, budget)
            for side, half in enumerate((halves.majors, halves.minors))
        )
        for key, deals in join(plan, suits, halves, majors, minors, budget):
            cells[key] += deals
            if len(cells) > MOST_CELLS:
                raise TooHard
    return Count({key: cells[key] for key in sorted(cells) if cells[key]}, outcomes(groups))


def _half_matrix(suits: Suits, half: Half, side: int, budget: Budget) -> HalfMatrix:
    upper, lower = suits.tables[2 * side : 2 * side + 2]
    grid = len(upper.amounts) * len(lower.amounts)
    budget.spend(grid * 30 * (1 + len(suits.sums)), grid * len(suits.sums))
    added = (upper.amounts[:, None] + lower.amounts).reshape(grid, len(suits.sums))
    others = sum(suits.tables[suit].amounts.max(axis=0) for suit in range(4) if suit // 2 != side)
    hopeful = np.flatnonzero(((added <= suits.most) & (added + others >= suits.least)).all(axis=1))
    if not len(hopeful):
        raise NoDeals
    added = np.minimum(added[hopeful], suits.caps)
    column, distinct = classify(added.T, len(added))
    width, (one, two) = len(distinct), half.splits

    if len(one) * len(hopeful) < 2000 * half.size and len(one) * len(hopeful) < 4 * AT_ONCE:
        first, second = np.divmod(hopeful, len(lower.amounts))
        weights = upper.matrix[:, first][one] * lower.matrix[:, second][two]
        cells = half.member_classes[:, None] * width + column
        budget.spend(10 * weights.size)
        return HalfMatrix(
            added[distinct],
            weigh(cells.ravel(), weights.ravel(), half.size * width).reshape(-1, width),
        )

    budget.spend(len(one) * grid / 8 + half.size * (15_000 + 5 * grid), half.size * width)
    matrix = np.empty((half.size, width))
    for row, (start, end) in enumerate(pairwise(half.starts.tolist())):
        products = upper.matrix[one[start:end]].T @ lower.matrix[two[start:end]]
        matrix[row] = weigh(column, products.take(hopeful), width)
    return HalfMatrix(added[distinct], matrix)
