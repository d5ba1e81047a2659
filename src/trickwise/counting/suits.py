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
from trickwise.conditions.formula import Formula, Look
from trickwise.conditions.matching import evaluate
from trickwise.conditions.tree import bottom_up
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


def tabulate(
    box: Box, groups: Groups, wanted: Mapping[Formula, int], budget: Budget, most_rows: int
) -> Suits:
    """Tables that track the `wanted` sums, each up to a cap, and any other that the box bounds."""
    if box.is_empty:
        raise NoDeals
    sums = list(dict.fromkeys([*wanted, *box.bounds]))
    steps = bottom_up(sums, lambda formula: formula.operands)
    layouts, shares = [], []
    for suit in range(4):
        layouts.append(one := _layouts(box, groups, steps, suit, most_rows))
        budget.spend(
            len(one.weights) * (150 + 3 * len(steps)) + 2e4 * len(steps),
            len(one.weights) * len(sums),
        )
        shares.append(
            np.array([share(total, suit, one.holdings) for total in sums], dtype=np.int64).reshape(
                len(sums), len(one.weights)
            )
        )

    constants = np.array([weighted_parts(total)[1] for total in sums], dtype=np.int64)
    ends = [box.bounds.get(total, (total.low, total.high)) for total in sums]
    least, most = np.array(ends, dtype=np.int64).reshape(-1, 2).T - constants
    # A row goes if the other suits cannot bring its sums within bounds. For a sum over one suit
    # that is the whole test, and the counter relies on it.
    for _ in range(2):
        lows, highs = _ranges(shares)
        for suit, amounts in enumerate(shares):
            floor = least - highs.sum(axis=0) + highs[suit]
            ceiling = most - lows.sum(axis=0) + lows[suit]
            hopeful = ((amounts >= floor[:, None]) & (amounts <= ceiling[:, None])).all(axis=0)
            if not hopeful.all():
                layouts[suit], shares[suit] = (
                    layouts[suit].only(np.flatnonzero(hopeful)),
                    amounts[:, hopeful],
                )

    lows, highs = _ranges(shares)
    low, reach = lows.sum(axis=0), (highs - lows).sum(axis=0)
    least, most = np.maximum(least - low, 0), np.minimum(most - low, reach)
    bounded = np.where(most < reach, most + 1, least)
    asked = np.array([wanted.get(total, total.low) for total in sums], dtype=np.int64)
    caps = np.maximum(asked - constants - low, bounded)
    tracked = [index for index, total in enumerate(sums) if total in wanted or bounded[index]]
    tables = tuple(
        _table(one, np.minimum(amounts.T - lows[suit], caps)[:, tracked], budget)
        for suit, (one, amounts) in enumerate(zip(layouts, shares, strict=True))
    )
    suits = Suits(
        tables,
        tuple(sums[index] for index in tracked),
        *(one[tracked] for one in (constants + low, least, most, caps)),
    )
    _check_bounds_together(suits)
    return suits


def _layouts(
    box: Box, groups: Groups, steps: Sequence[Formula], suit: int, most_rows: int
) -> Layouts:
    looks = defaultdict(list)
    for step in steps:
        if isinstance(step, Look) and step.suit == suit:
            looks[step.seat].append(step.table)
    allowed = {seat: mask for (seat, its_suit), mask in box.holdings.items() if its_suit == suit}
    layouts = lay_out({group[0]: looks[group[0]] for group in groups}, allowed, most_rows)
    hopeful = np.ones(len(layouts.weights), dtype=np.bool_)
    for seat, *_ in groups:
        possible = np.bincount(SHAPES[box.shapes[seat], suit], minlength=14) > 0
        hopeful &= possible.take(np.bitwise_count(layouts.holdings[:, seat]))
    return layouts.only(np.flatnonzero(hopeful))


def _ranges(shares: Sequence[Amounts]) -> tuple[Amounts, Amounts]:
    """`(4, sums)`: the least and the most that each suit adds."""
    if not all(amounts.shape[1] for amounts in shares):
        raise NoDeals
    return np.array([a.min(axis=1) for a in shares]), np.array([a.max(axis=1) for a in shares])


def _table(layouts: Layouts, amounts: Amounts, budget: Budget) -> SuitTable:
    lengths = np.bitwise_count(layouts.holdings)
    split, splits = classify(lengths.T[:3], len(lengths))
    amount, distinct = classify(amounts.T, len(lengths))
    size = len(splits) * len(distinct)
    budget.spend(2 * size, 4 * size)
    cells = split * len(distinct) + amount
    matrix = weigh(cells, layouts.weights, size).reshape(len(splits), len(distinct))
    return SuitTable(layouts, lengths[splits].astype(np.intp), amounts[distinct], cells, matrix)


def _check_bounds_together(suits: Suits) -> None:
    """Add and subtract the bounds in every way. That shows, say, that 21 and 20 points pass 40."""
    count = min(len(suits.sums), 6)
    signs = np.array(list(product((-1, 0, 1), repeat=count)), dtype=np.float64).reshape(
        3**count, count
    )
    needed = np.where(signs > 0, suits.least[:count], suits.most[:count]) * signs
    # Amounts are capped, so an upper bound at the cap says nothing.
    usable = ~((signs < 0) & (suits.most >= suits.caps)[:count]).any(axis=1)
    if max(len(table.amounts) for table in suits.tables) > 5000:
        return
    best = sum((table.amounts[:, :count] @ signs.T).max(axis=0) for table in suits.tables)
    if (usable & (best < needed.sum(axis=1))).any():
        raise NoDeals
