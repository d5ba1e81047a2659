"""Sets of hands, told apart by shape and points alone.

That is all that most calls speak of, and a set is then a small grid, on which readings are joined,
compared and weighed in microseconds.
"""

from functools import cache, reduce

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.holdings import HCP, LENGTH
from trickwise.cards.names import SUITS
from trickwise.cards.shapes import SHAPES
from trickwise.conditions import algebra
from trickwise.conditions.formula import ByHolding, Compound, Formula, over_shapes

HandSet = NDArray[np.bool_]  # (560, 38): by shape and by points
Span = tuple[int, int]

MOST_POINTS = 37
POINTS = np.arange(MOST_POINTS + 1)
ANY_HAND: HandSet = np.ones((len(SHAPES), len(POINTS)), dtype=np.bool_)
NO_HAND = ~ANY_HAND


@cache
def chances() -> NDArray[np.float64]:
    """(560, 38): the chance of each shape with each number of points."""
    holdings = np.zeros((14, 11))
    np.add.at(holdings, (LENGTH, HCP), 1)
    hands = np.zeros(ANY_HAND.shape)
    hands[:, 0] = 1
    for suit in SUITS:
        ways, before = holdings[SHAPES[:, suit]], hands
        hands = np.zeros_like(before)
        for points in range(11):
            hands[:, points:] += before[:, : len(POINTS) - points] * ways[:, [points]]
    return np.asarray(hands / hands.sum())


@cache
def real_hands() -> HandSet:
    """Without the cells that no hand fills, such as thirteen spades and no points."""
    return chances() > 0


def chance(hands: HandSet) -> float:
    return float(chances().sum(where=hands))


def common(*sets: HandSet) -> HandSet:
    return reduce(np.logical_and, sets, real_hands())


def is_within(hands: HandSet, others: HandSet) -> bool:
    return not (hands & ~others).any()


def point_span(hands: HandSet) -> Span:
    points = np.flatnonzero(hands.any(axis=0))
    return int(points[0]), int(points[-1])


def length_spans(hands: HandSet) -> list[Span]:
    shapes = SHAPES[hands.any(axis=1)]
    return list(zip(shapes.min(axis=0).tolist(), shapes.max(axis=0).tolist(), strict=True))


def with_points(least: int, most: int) -> HandSet:
    return ANY_HAND & (least <= POINTS) & (most >= POINTS)


def with_length(suit: int, least: int, most: int) -> HandSet:
    return ANY_HAND & ((SHAPES[:, [suit]] >= least) & (SHAPES[:, [suit]] <= most))


def bounds_of(condition: Formula) -> tuple[HandSet, HandSet]:
    """For a condition on one hand, the cells where it may hold and those where it must."""
    if condition.kind in ("and", "or"):
        join = np.logical_and if condition.kind == "and" else np.logical_or
        may, must = zip(*map(bounds_of, condition.operands), strict=True)
        return reduce(join, may), reduce(join, must)
    if condition.lengths_only and not condition.operands:
        hands = ANY_HAND & (over_shapes(condition) != 0).reshape(-1, 1)
        return hands, hands
    if isinstance(condition, ByHolding):
        passes = condition.table != 0
        return _able_to_hold(condition.suit, passes), ~_able_to_hold(condition.suit, ~passes)
    is_range = isinstance(condition, Compound) and condition.kind == "within"
    if is_range and (values := _on_the_grid(condition.operands[0])) is not None:
        assert isinstance(condition, Compound)
        hands = ANY_HAND & condition.apply([values])
        return hands, hands
    return ANY_HAND, NO_HAND


def _able_to_hold(suit: int, holdings: NDArray[np.bool_]) -> HandSet:
    """The hands with the length, and at least the points, for one of these holdings."""
    cheapest = np.full(14, MOST_POINTS + 1)
    np.minimum.at(cheapest, LENGTH[holdings], HCP[holdings])
    return np.asarray(cheapest[SHAPES[:, [suit]]] <= POINTS)


def _on_the_grid(total: Formula) -> NDArray[np.int64] | None:
    """The value in each cell, if this is the hand's points plus something of its shape."""
    parts, constant = algebra.weighted_parts(total)
    values, counted = POINTS + constant, []
    for weight, part in parts:
        if part.lengths_only and not part.operands:
            values = values + weight * over_shapes(part).reshape(-1, 1)
        elif weight == 1 and isinstance(part, ByHolding) and np.array_equal(part.table, HCP):
            counted.append(part.suit)
        else:
            return None
    return values if len(counted) == len(SUITS) else None
