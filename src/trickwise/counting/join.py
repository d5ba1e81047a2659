"""Joins the two halves of the pack.

Pairs of classes are of one kind if the formulas cannot tell their lengths apart, and pairs of
amounts if they cannot tell their totals apart. Each kind of shape then takes one matrix product.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from trickwise.conditions.formula import Formula, Values, work_out
from trickwise.conditions.matching import evaluate
from trickwise.conditions.tree import bottom_up
from trickwise.counting import costs
from trickwise.counting.breakdown import Breakdown
from trickwise.counting.budget import Budget
from trickwise.counting.classes import (
    BigIntegers,
    Indices,
    Weights,
    classify,
    exact_dot,
    exact_products,
    exact_run_dots,
    exact_sums,
    sort_classes,
)
from trickwise.counting.halves import Halves
from trickwise.counting.suits import Amounts, Suits

Counts = Iterator[tuple[tuple[int, ...], int]]


@dataclass(frozen=True)
class HalfMatrix:
    amounts: Amounts  # (A, sums): what the half can add to the sums
    layouts: Weights  # (classes, A)


def join(
    breakdown: Breakdown,
    suits: Suits,
    halves: Halves,
    majors: HalfMatrix,
    minors: HalfMatrix,
    budget: Budget,
) -> Counts:
    """Counts by the keys' values. One key may come more than once."""
    steps = bottom_up(
        breakdown.by_sums, lambda step: () if step in breakdown.sums else step.operands
    )
    partners = halves.most_pairs * len(minors.amounts)
    width = max(costs.grid_at_once(len(steps), partners) // len(minors.amounts), 1)
    pieces = range(0, len(majors.amounts), width)
    budget.spend(
        costs.sorting_into_kinds(
            grid=len(majors.amounts) * len(minors.amounts),
            sum_steps=len(steps),
            pairs=len(pieces) * halves.most_pairs,
            length_steps=sum(len(part.steps) for part in breakdown.by_lengths),
        )
    )
    for start in pieces:
        amounts = majors.amounts[start : start + width] + suits.offsets
        totals = {
            total: np.add.outer(amounts[:, index], minors.amounts[:, index], dtype=np.int32).ravel()
            for index, total in enumerate(suits.sums)
            if total in breakdown.sums
        }
        values = work_out(steps, totals.__getitem__, totals)
        by_sums = {part: values[part] for part in breakdown.by_sums}
        yield from _Piece(
            breakdown, by_sums, majors.layouts[:, start : start + width], minors.layouts, budget
        ).counts(halves)


class _Piece:
    """Some of the majors' amounts, with all of the minors'."""

    def __init__(
        self,
        breakdown: Breakdown,
        by_sums: dict[Formula, Values],
        majors: Weights,
        minors: Weights,
        budget: Budget,
    ) -> None:
        self.breakdown, self.majors, self.minors, self.budget = breakdown, majors, minors, budget
        self.grid = majors.shape[1] * minors.shape[1]
        self.kind, examples = classify(by_sums.values(), self.grid)
        self.kinds = len(examples)
        self.by_sums = {part: values[examples] for part, values in by_sums.items()}
        if len(breakdown.roots) > 1:
            self.by_kind, self.kind_starts = sort_classes(self.kind, self.kinds)
        known = {*breakdown.by_sums, *breakdown.by_lengths}
        self.steps = bottom_up(breakdown.roots, lambda step: () if step in known else step.operands)

    def counts(self, halves: Halves) -> Counts:
        for majors, minors in halves.pairs():
            examples = halves.examples(majors, minors)
            values = {part: evaluate(part, examples) for part in self.breakdown.by_lengths}
            kind, distinct = classify(values.values(), len(majors))
            order, starts = sort_classes(kind, len(distinct))
            majors, minors = majors[order], minors[order]
            shapes = {part: one[distinct] for part, one in values.items()}
            if self.grid == 1:  # lengths decide everything, so all the kinds can go at once
                self.budget.spend(costs.joining_lengths(len(majors), len(distinct)))
                matches, *keys = self._roots(shapes, len(distinct))
                yield from _labelled(
                    keys,
                    matches,
                    exact_run_dots(self.majors[majors, 0], self.minors[minors, 0], starts[:-1]),
                )
                continue
            self.budget.spend(costs.testing_kinds(len(distinct), self.kinds, len(self.steps)))
            for index, (start, end) in enumerate(pairwise(starts)):
                shape = {part: np.asarray(one[index]) for part, one in shapes.items()}
                yield from self._of_one_kind(shape, majors[start:end], minors[start:end])

    def _roots(self, by_lengths: dict[Formula, Values], size: int) -> list[Values]:
        known = by_lengths | self.by_sums
        values = work_out(self.steps, known.__getitem__, known)
        return [np.broadcast_to(values[root], size) for root in self.breakdown.roots]

    def _of_one_kind(
        self, shape: dict[Formula, Values], majors: Indices, minors: Indices
    ) -> Counts:
        """The counts from these pairs of classes, whose lengths all give the values in `shape`."""
        matches, *keys = self._roots(shape, self.kinds)
        if not matches.any():
            return
        starts = np.flatnonzero(np.diff(majors, prepend=-1))
        self.budget.spend(costs.adding_partners(len(minors) * self.minors.shape[1]))
        ours, partners = self.majors[majors[starts]], self._partners(minors, starts)
        if not keys:  # one total is wanted, so the amounts can be summed out at once
            self.budget.spend(costs.product_for_total(self.grid, len(starts), ours.size))
            matched = (
                partners @ matches.astype(np.float64).take(self.kind).reshape(ours.shape[1], -1).T
            )
            yield (), exact_dot(ours.ravel(), matched.ravel())
            return
        totals = np.zeros(self.kinds, dtype=object)
        for shift, product in exact_products(ours, partners):
            self.budget.spend(costs.product_for_keys(self.grid, len(starts), self.kinds))
            totals += exact_sums(product.take(self.by_kind), self.kind_starts[:-1]) << shift
        yield from _labelled(keys, matches, totals)

    def _partners(self, minors: Indices, starts: Indices) -> Weights:
        """For each run of `minors`, the sum of their rows."""
        piece = starts.astype(np.int64) * self.minors.shape[1] // costs.ENTRIES_AT_ONCE
        runs = np.split(starts, np.flatnonzero(np.diff(piece)) + 1)
        ends = [*(run[0] for run in runs[1:]), len(minors)]
        return np.concatenate(
            [
                np.add.reduceat(self.minors[minors[run[0] : end]], run - run[0])
                for run, end in zip(runs, ends, strict=True)
            ]
        )


def _labelled(keys: Sequence[Values], matches: Values, totals: BigIntegers) -> Counts:
    wanted = np.flatnonzero(matches)
    columns = np.array([key[wanted] for key in keys], dtype=np.int64).reshape(
        len(keys), len(wanted)
    )
    return zip(map(tuple, columns.T.tolist()), totals[wanted].tolist(), strict=True)
