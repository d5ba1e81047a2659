"""Counts the deals that match a condition, exactly.

Each half of the pack becomes a matrix: for each class of lengths, and each amount that it adds to
the sums, the number of layouts. A half has at most 4²⁶ layouts, which a float holds exactly, so
matrix products can join the two. The condition is then worked out once for each kind of shape and
each kind of total, instead of once a deal.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from trickwise.conditions import algebra
from trickwise.conditions.formula import Formula, Look, Shape, Values, work_out
from trickwise.conditions.matching import evaluate
from trickwise.conditions.tree import bottom_up
from trickwise.counting.box import box_of
from trickwise.counting.budget import Budget, TooHard
from trickwise.counting.classes import (
    Indices,
    Weights,
    classify,
    exact_dot,
    exact_products,
    exact_sums,
    one_blas_thread,
    sort_classes,
    weigh,
)
from trickwise.counting.groups import group_seats, outcomes
from trickwise.counting.halves import Half, Halves, halve
from trickwise.counting.plan import Plan, make_plan
from trickwise.counting.suits import Amounts, NoDeals, Suits, tabulate

_MOST_ROWS = 2_500_000
_AT_ONCE = 2_000_000  # entries in a working array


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
    # The box sees to single shapes and single suits in full.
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
        for key, deals in _Join(plan, suits, halves, budget).counts():
            cells[key] += deals
    return Count({key: cells[key] for key in sorted(cells) if cells[key]}, outcomes(groups))


def _half_matrix(suits: Suits, half: Half, side: int, budget: Budget) -> tuple[Amounts, Weights]:
    """The amounts that this half can add, and its layouts by class and amount."""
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

    if len(one) * len(hopeful) < 2000 * half.size and len(one) * len(hopeful) < 4 * _AT_ONCE:
        first, second = np.divmod(hopeful, len(lower.amounts))
        weights = upper.matrix[:, first][one] * lower.matrix[:, second][two]
        cells = half.member_classes[:, None] * width + column
        budget.spend(10 * weights.size)
        return added[distinct], weigh(cells.ravel(), weights.ravel(), half.size * width).reshape(
            -1, width
        )

    budget.spend(len(one) * grid / 8 + half.size * (15_000 + 5 * grid), half.size * width)
    matrix = np.empty((half.size, width))
    for row, (start, end) in enumerate(pairwise(half.starts.tolist())):
        products = upper.matrix[one[start:end]].T @ lower.matrix[two[start:end]]
        matrix[row] = weigh(column, products.take(hopeful), width)
    return added[distinct], matrix


class _Join:
    def __init__(self, plan: Plan, suits: Suits, halves: Halves, budget: Budget) -> None:
        self.plan, self.halves, self.budget = plan, halves, budget
        major_amounts, self.majors = _half_matrix(suits, halves.majors, 0, budget)
        minor_amounts, self.minors = _half_matrix(suits, halves.minors, 1, budget)

        # Pairs of amounts are of one kind if the formulas cannot tell their totals apart.
        self.grid = len(major_amounts) * len(minor_amounts)
        steps = bottom_up(plan.by_sums, lambda step: () if step in plan.sums else step.operands)
        budget.spend(self.grid * (40 + 10 * len(steps)), self.grid * (1 + len(steps) / 8))
        totals = {
            total: np.add.outer(
                (major_amounts[:, index] + suits.offsets[index]).astype(np.int32),
                minor_amounts[:, index].astype(np.int32),
            ).ravel()
            for index, total in enumerate(suits.sums)
            if total in plan.sums
        }
        values = work_out(steps, totals.__getitem__, totals)
        self.kind, examples = classify((values[part] for part in plan.by_sums), self.grid)
        self.by_sums = {part: values[part][examples] for part in plan.by_sums}
        self.by_kind, self.kind_starts = sort_classes(self.kind, len(examples))
        known = {*plan.by_sums, *plan.by_lengths}
        self.steps = bottom_up(plan.roots, lambda step: () if step in known else step.operands)

    def counts(self) -> Iterator[tuple[tuple[int, ...], int]]:
        by_lengths = self.plan.by_lengths
        cost = 80 + 6 * sum(len(part.steps) for part in by_lengths)
        self.budget.spend(cost * int(self.halves.count.sum()))
        for majors, minors in self.halves.pairs():
            examples = self.halves.examples(majors, minors)
            values = {part: evaluate(part, examples) for part in by_lengths}
            kind, distinct = classify(values.values(), len(majors))
            order, starts = sort_classes(kind, len(distinct))
            self.budget.spend(
                len(distinct) * (2e4 + len(self.steps) * (3000 + 3 * len(self.kind_starts)))
            )
            for example, (start, end) in zip(distinct, pairwise(starts), strict=True):
                shape = {part: np.asarray(values[part][example]) for part in by_lengths}
                yield from self._of_one_kind(
                    shape, majors[order[start:end]], minors[order[start:end]]
                )

    def _of_one_kind(
        self, shape: dict[Formula, Values], majors: Indices, minors: Indices
    ) -> Iterator[tuple[tuple[int, ...], int]]:
        """The counts from these pairs of classes, whose lengths all give the values in `shape`."""
        known = shape | self.by_sums
        values = work_out(self.steps, known.__getitem__, known)
        kinds = len(self.kind_starts) - 1
        matches, *keys = (np.broadcast_to(values[root], kinds) for root in self.plan.roots)
        wanted = np.flatnonzero(matches)
        if not len(wanted):
            return
        starts = np.flatnonzero(np.diff(majors, prepend=-1))
        self.budget.spend(3 * len(minors) * self.minors.shape[1] + 1000 * len(wanted))
        ours, partners = self.majors[majors[starts]], self._partners(minors, starts)
        if not keys:  # one total is wanted, so the amounts can be summed out at once
            self.budget.spend(self.grid * (len(starts) / 12 + 4) + 20 * ours.size + 1e5)
            matched = (
                partners @ matches.astype(np.float64).take(self.kind).reshape(ours.shape[1], -1).T
            )
            yield (), exact_dot(ours.ravel(), matched.ravel())
            return
        totals = np.zeros(len(wanted), dtype=object)
        for shift, product in exact_products(ours, partners):
            self.budget.spend(self.grid * (len(starts) / 12 + 15) + 3e4)
            totals += exact_sums(product.take(self.by_kind), self.kind_starts[:-1])[wanted] << shift
        columns = np.array([key[wanted] for key in keys], dtype=np.int64).reshape(
            len(keys), len(wanted)
        )
        yield from zip(map(tuple, columns.T.tolist()), totals.tolist(), strict=True)

    def _partners(self, minors: Indices, starts: Indices) -> Weights:
        """For each run of `minors`, the sum of their rows."""
        piece = starts * self.minors.shape[1] // _AT_ONCE
        runs = np.split(starts, np.flatnonzero(np.diff(piece)) + 1)
        ends = [*(run[0] for run in runs[1:]), len(minors)]
        return np.concatenate(
            [
                np.add.reduceat(self.minors[minors[run[0] : end]], run - run[0])
                for run, end in zip(runs, ends, strict=True)
            ]
        )
