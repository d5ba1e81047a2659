"""Each suit as one matrix: how many layouts have these lengths and add this much to each sum."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.holdings import Holdings
from trickwise.cards.shapes import SHAPES
from trickwise.conditions.algebra import weighted_parts
from trickwise.conditions.formula import ByHolding, Formula
from trickwise.conditions.matching import evaluate
from trickwise.conditions.tree import bottom_up
from trickwise.counting import costs
from trickwise.counting.box import Box
from trickwise.counting.budget import Budget
from trickwise.counting.classes import Indices, Weights, classify, weigh
from trickwise.counting.groups import Groups
from trickwise.counting.layouts import Layouts, lay_out

Amounts = NDArray[np.int64]


class NoDeals(Exception):
    """Proof that the box holds no deal."""


@dataclass(frozen=True)
class SuitTable:
    layouts: Layouts
    lengths: NDArray[np.intp]  # (L, 4): the ways in which the suit splits, by seat
    amounts: Amounts  # (A, sums): what it can add to the sums
    cells: Indices  # (rows,): where each row of the layouts falls in the flattened matrix
    matrix: Weights  # (L, A)


@dataclass(frozen=True)
class Suits:
    """A sum is its offset plus an amount from each suit, and amounts are never negative."""

    tables: tuple[SuitTable, ...]
    sums: tuple[Formula, ...]
    offsets: Amounts
    least: Amounts  # the box's bounds on the total amounts
    most: Amounts
    caps: Amounts  # a larger total amount is as good as this one


def share(total: Formula, suit: int, holdings: Holdings) -> Amounts:
    """What a suit adds to an additive formula, for each of these `(n, 4)` layouts of it."""
    deals = np.broadcast_to(holdings[:, :, None], (len(holdings), 4, 4))
    amounts = np.zeros(len(holdings), dtype=np.int64)
    for weight, part in weighted_parts(total)[0]:
        if suit in part.suits:
            amounts += weight * evaluate(part, deals).astype(np.int64)
    return amounts


@dataclass(frozen=True)
class _Shares:
    """One suit's layouts, with what each adds to the sums."""

    layouts: Layouts
    amounts: Amounts  # (sums, rows)


def tabulate(
    box: Box, groups: Groups, wanted: Mapping[Formula, int], budget: Budget, most_rows: int
) -> Suits:
    """Tables that track the `wanted` sums, each up to a cap, and any other that the box bounds."""
    if box.is_empty:
        raise NoDeals
    sums = list(dict.fromkeys([*wanted, *box.bounds]))
    shares = _lay_out_suits(box, groups, sums, budget, most_rows)
    least, most = _bounds(box, sums)
    for _ in range(2):  # what one suit loses can rule out more of the others
        shares = _within_reach(shares, least, most)
    suits = _capped_tables(shares, sums, least, most, wanted, budget)
    _check_bounds_together(suits)
    return suits


def _lay_out_suits(
    box: Box, groups: Groups, sums: Sequence[Formula], budget: Budget, most_rows: int
) -> list[_Shares]:
    steps = bottom_up(sums, lambda formula: formula.operands)
    shares = []
    for suit in range(4):
        layouts = _layouts(box, groups, steps, suit, most_rows)
        rows = len(layouts.weights)
        budget.spend(costs.laying_out(rows, len(steps)), entries=rows * len(sums))
        amounts = np.array([share(total, suit, layouts.holdings) for total in sums], dtype=np.int64)
        shares.append(_Shares(layouts, amounts.reshape(len(sums), rows)))
    return shares


def _layouts(
    box: Box, groups: Groups, steps: Sequence[Formula], suit: int, most_rows: int
) -> Layouts:
    tables = defaultdict(list)
    for step in steps:
        if isinstance(step, ByHolding) and step.suit == suit:
            tables[step.seat].append(step.table)
    allowed = {seat: mask for (seat, its_suit), mask in box.holdings.items() if its_suit == suit}
    layouts = lay_out({group[0]: tables[group[0]] for group in groups}, allowed, most_rows)
    viable = np.ones(len(layouts.weights), dtype=np.bool_)
    for seat, *_ in groups:
        possible = np.bincount(SHAPES[box.shapes[seat], suit], minlength=14) > 0
        viable &= possible.take(np.bitwise_count(layouts.holdings[:, seat]))
    return layouts.only(np.flatnonzero(viable))


def _bounds(box: Box, sums: Sequence[Formula]) -> tuple[Amounts, Amounts]:
    """The least and the most that the four suits together may add to each sum."""
    ends = [box.bounds.get(total, (total.low, total.high)) for total in sums]
    least, most = np.array(ends, dtype=np.int64).reshape(-1, 2).T - _constants(sums)
    return least, most


def _constants(sums: Sequence[Formula]) -> Amounts:
    return np.array([weighted_parts(total)[1] for total in sums], dtype=np.int64)


def _within_reach(shares: Sequence[_Shares], least: Amounts, most: Amounts) -> list[_Shares]:
    """Drop a row if the other suits cannot bring its sums within bounds. For a sum over one suit
    that is the whole test, and the counter relies on it."""
    lows, highs = _ranges(shares)
    floors, ceilings = least - highs.sum(axis=0) + highs, most - lows.sum(axis=0) + lows
    kept = []
    for suit, floor, ceiling in zip(shares, floors, ceilings, strict=True):
        viable = ((suit.amounts >= floor[:, None]) & (suit.amounts <= ceiling[:, None])).all(axis=0)
        if viable.all():
            kept.append(suit)
        else:
            kept.append(_Shares(suit.layouts.only(np.flatnonzero(viable)), suit.amounts[:, viable]))
    return kept


def _ranges(shares: Sequence[_Shares]) -> tuple[Amounts, Amounts]:
    """`(4, sums)`: the least and the most that each suit adds."""
    if not all(len(suit.layouts.weights) for suit in shares):
        raise NoDeals
    return (
        np.array([suit.amounts.min(axis=1) for suit in shares]),
        np.array([suit.amounts.max(axis=1) for suit in shares]),
    )


def _capped_tables(
    shares: Sequence[_Shares],
    sums: Sequence[Formula],
    least: Amounts,
    most: Amounts,
    wanted: Mapping[Formula, int],
    budget: Budget,
) -> Suits:
    """Measure each suit's amounts from its lowest, and cap them where more can change nothing.
    A sum that is not wanted, and that now always meets its bounds, is no longer tracked."""
    lows, highs = _ranges(shares)
    low, reach = lows.sum(axis=0), (highs - lows).sum(axis=0)
    offsets = _constants(sums) + low
    least, most = np.maximum(least - low, 0), np.minimum(most - low, reach)
    for_bounds = np.where(most < reach, most + 1, least)
    asked = np.array([wanted.get(total, total.low) for total in sums], dtype=np.int64)
    caps = np.maximum(asked - offsets, for_bounds)
    tracked = [index for index, total in enumerate(sums) if total in wanted or for_bounds[index]]
    tables = tuple(
        _table(suit.layouts, np.minimum(suit.amounts.T - lowest, caps)[:, tracked], budget)
        for suit, lowest in zip(shares, lows, strict=True)
    )
    return Suits(
        tables,
        tuple(sums[index] for index in tracked),
        *(one[tracked] for one in (offsets, least, most, caps)),
    )


def _table(layouts: Layouts, amounts: Amounts, budget: Budget) -> SuitTable:
    lengths = np.bitwise_count(layouts.holdings)
    split, splits = classify(lengths.T[:3], len(lengths))
    amount, distinct = classify(amounts.T, len(lengths))
    size = len(splits) * len(distinct)
    budget.spend(costs.suit_matrix(size), entries=4 * size)  # all four suits are held at once
    cells = split * len(distinct) + amount
    matrix = weigh(cells, layouts.weights, size).reshape(len(splits), len(distinct))
    return SuitTable(layouts, lengths[splits].astype(np.intp), amounts[distinct], cells, matrix)


def _check_bounds_together(suits: Suits) -> None:
    """Add and subtract the bounds in every way. That shows, say, that 21 and 20 points pass 40."""
    if max(len(table.amounts) for table in suits.tables) > costs.MOST_AMOUNTS_COMBINED:
        return
    count = min(len(suits.sums), costs.MOST_BOUNDS_COMBINED)
    signs = np.array(list(product((-1, 0, 1), repeat=count)), dtype=np.float64).reshape(
        3**count, count
    )
    needed = np.where(signs > 0, suits.least[:count], suits.most[:count]) * signs
    # Amounts are capped, so an upper bound at the cap says nothing.
    usable = ~((signs < 0) & (suits.most >= suits.caps)[:count]).any(axis=1)
    best = sum((table.amounts[:, :count] @ signs.T).max(axis=0) for table in suits.tables)
    if (usable & (best < needed.sum(axis=1))).any():
        raise NoDeals
