"""Fair deals from a box: shapes exactly, suit rules exactly, and sums by tilting."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

import numpy as np

from trickwise.cards.deals import DealArray
from trickwise.counting import costs
from trickwise.counting.box import Box
from trickwise.counting.budget import Budget, TooHard
from trickwise.counting.classes import Indices, Weights, sort_classes, weigh
from trickwise.counting.groups import Groups, group_seats, outcomes
from trickwise.counting.halves import Halves, halve
from trickwise.counting.suits import NoDeals, Suits, SuitTable, tabulate
from trickwise.dealing import tilt
from trickwise.dealing.choice import Choice
from trickwise.dealing.shuffle import fill_in, share_out, shuffle

_MOST_ROUNDS = 12  # of the search for a tilt
_LEAST_GAIN = 0.1  # in the log of the mass, for a further round


class Proposal(Protocol):
    """A draw gives each deal of a superset the chance 1 / (`mass` × all deals), or gives nothing.
    So one draw is worth 1 / `mass` plain shuffles."""

    mass: float
    entries: int  # a measure of its memory, and of the time that it took to make

    def draw(self, rng: np.random.Generator, count: int) -> DealArray: ...


class PlainShuffle:
    mass = 1.0
    entries = 0

    def draw(self, rng: np.random.Generator, count: int) -> DealArray:
        return shuffle(rng, count)


def propose(box: Box) -> Proposal:
    """The closest proposal that is cheap to make. Raises `NoDeals` if the box is empty."""
    for looser in _loosenings(box):
        with suppress(TooHard):
            groups, budget = group_seats(looser, ()), Budget(costs.PROPOSAL)
            suits = tabulate(looser, groups, {}, budget, costs.MOST_ROWS_TO_DEAL)
            halves = halve(looser, groups, suits.tables, budget)
            if halves.most_pairs <= costs.MOST_PAIRS_TO_DEAL:
                return Tilted(groups, suits, halves)
    return PlainShuffle()


def _loosenings(box: Box) -> Iterator[Box]:
    """The box, and then boxes around it that are ever simpler."""
    tightest = sorted(
        box.bounds, key=lambda s: (box.bounds[s][1] - box.bounds[s][0]) / (s.high - s.low)
    )
    local = [total for total in tightest if total.is_local]
    sums = [total for total in tightest if not total.is_local]
    for kept in (local + sums[: costs.MOST_SUMS], sums[: costs.FEW_SUMS]):
        box = replace(box, bounds={total: box.bounds[total] for total in kept})
        yield box
    strict = {cell: mask for cell, mask in box.holdings.items() if mask.sum() <= costs.FEW_HOLDINGS}
    box = replace(box, holdings=strict)
    yield box
    shapes = box.shapes.copy()
    for seat in np.argsort(-shapes.sum(axis=1), kind="stable")[:3]:
        if not any(owner == seat for owner, _ in box.holdings):
            shapes[seat] = True
            yield replace(box, shapes=shapes.copy())
    yield Box(box.shapes)


class _Splits:
    """Draws a split for all four suits, given the weight of each split of each suit."""

    def __init__(self, halves: Halves) -> None:
        pieces = list(halves.pairs())
        if not pieces:
            raise NoDeals
        self.pairs = [np.concatenate(side) for side in zip(*pieces, strict=True)]
        self.halves = (halves.majors, halves.minors)
        self.entries = len(self.pairs[0]) + sum(len(half.splits[0]) for half in self.halves)

    def weights(self, suits: Sequence[Weights]) -> tuple[list[Weights], list[Weights], Weights]:
        """The weights of each half's members, of its classes, and of the pairs of classes."""
        members = [
            suits[2 * side].take(half.splits[0]) * suits[2 * side + 1].take(half.splits[1])
            for side, half in enumerate(self.halves)
        ]
        classes = [
            np.add.reduceat(one, half.starts[:-1])
            for one, half in zip(members, self.halves, strict=True)
        ]
        return members, classes, classes[0].take(self.pairs[0]) * classes[1].take(self.pairs[1])

    def chances(self, suits: Sequence[Weights]) -> tuple[float, list[Weights]]:
        """The total weight, and the probability of each split of each suit."""
        members, classes, pairs = self.weights(suits)
        total, chances = float(pairs.sum()), []
        for side, half in enumerate(self.halves):
            partners = weigh(self.pairs[side], pairs / total, half.size) / classes[side]
            chance = members[side] * np.repeat(partners, np.diff(half.starts))
            chances += [weigh(half.splits[i], chance, len(suits[2 * side + i])) for i in (0, 1)]
        return total, chances


class _SuitDraw:
    """Draws what a suit adds to the sums given its split, and then a layout that does so."""

    def __init__(self, table: SuitTable, factor: Weights) -> None:
        self.layouts = table.layouts
        used = np.flatnonzero(table.matrix)
        split, amount = np.divmod(used, table.matrix.shape[1])
        starts = np.searchsorted(split, np.arange(len(table.matrix) + 1))
        self.cell = Choice(table.matrix.take(used) * factor[amount], starts)
        self.amounts = table.amounts.astype(np.int32).T.take(amount, axis=1)
        number = np.zeros(table.matrix.size, dtype=np.intp)
        number[used] = np.arange(len(used))
        self._rows, row_starts = sort_classes(number.take(table.cells), len(used))
        self._row = Choice(self.layouts.weights.take(self._rows), row_starts)

    def holdings(self, rng: np.random.Generator, cells: Indices) -> DealArray:
        return fill_in(rng, self.layouts, self._rows.take(self._row.draw(rng, cells)))


class Tilted:
    def __init__(self, groups: Groups, suits: Suits, halves: Halves) -> None:
        splits = _Splits(halves)
        self._theta, log_weight = _best_tilt(suits, splits)
        self.mass = math.exp(log_weight - math.log(outcomes(groups)))
        self.entries = splits.entries + sum(len(table.cells) for table in suits.tables)
        self._groups, self._least, self._most = groups, suits.least, suits.most
        self._floor = tilt.floor(suits, self._theta)
        factors, _ = tilt.leans(suits, self._theta)
        self._suits = [_SuitDraw(*both) for both in zip(suits.tables, factors, strict=True)]
        members, _, pairs = splits.weights([suit.cell.totals for suit in self._suits])
        self._splits, self._pair = splits, Choice(pairs)
        self._members = [
            Choice(one, half.starts) for one, half in zip(members, splits.halves, strict=True)
        ]

    def draw(self, rng: np.random.Generator, count: int) -> DealArray:
        pair = self._pair.draw_from_only_list(rng, count)
        cells = []
        for side, half in enumerate(self._splits.halves):
            member = self._members[side].draw(rng, self._splits.pairs[side].take(pair))
            cells += [
                self._suits[2 * side + i].cell.draw(rng, half.splits[i].take(member))
                for i in (0, 1)
            ]

        # Keeping a draw with probability exp(floor − θ · totals) undoes the tilt exactly.
        kept = np.arange(count)
        excess = np.full(count, -self._floor)
        for index, theta in enumerate(self._theta):
            total = sum(
                suit.amounts[index].take(one.take(kept))
                for suit, one in zip(self._suits, cells, strict=True)
            )
            inside = np.flatnonzero((total >= self._least[index]) & (total <= self._most[index]))
            kept, excess = kept[inside], (excess + theta * total)[inside]
        if self._theta.any():
            kept = kept[rng.random(len(kept)) < np.exp(-excess)]
        holdings = [
            suit.holdings(rng, one[kept]) for suit, one in zip(self._suits, cells, strict=True)
        ]
        return share_out(rng, np.stack(holdings, axis=1), self._groups)


def _best_tilt(suits: Suits, splits: _Splits) -> tuple[Weights, float]:
    """A good θ, and the log of the number of outcomes that a draw with it is spread over."""
    theta = np.zeros(len(suits.sums))
    best = (theta, math.inf)
    for _ in range(_MOST_ROUNDS):
        factors, shift = tilt.leans(suits, theta)
        weights = [
            table.matrix @ factor for table, factor in zip(suits.tables, factors, strict=True)
        ]
        total, by_split = splits.chances(weights)
        log_weight = math.log(total) + shift - tilt.floor(suits, theta)
        gain = best[1] - log_weight
        if gain > 0:
            best = (theta, log_weight)
        if not len(theta) or gain < _LEAST_GAIN:
            break
        by_amount = [
            (chance / weight) @ table.matrix * factor
            for chance, weight, table, factor in zip(
                by_split, weights, suits.tables, factors, strict=True
            )
        ]
        theta = tilt.better_tilt(suits, theta, by_amount)
    return best
