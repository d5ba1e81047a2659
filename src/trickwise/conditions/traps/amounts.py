"""What can be told about an amount without counting deals."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from math import comb, inf

import numpy as np

from trickwise.cards.holdings import FULL_SUIT, LENGTH, HoldingTable, card_points
from trickwise.cards.names import ACE, SUITS, Seat
from trickwise.cards.shapes import SHAPES
from trickwise.conditions import tree
from trickwise.conditions.nouns import quantity_of
from trickwise.conditions.quantities import BEST_FIT, TRICKS_IN, Quantity
from trickwise.conditions.ranges import Range
from trickwise.conditions.tree import Alias, Measure, Node, ShapeMeasure, Tricks

_SELDOM = 0.02  # a void in a given suit is rarer than this, and a side with no ace is not
_LONGEST_SUM = 8
_NOTHING = np.zeros_like(LENGTH)


def identity(amount: Node) -> Hashable:
    """Equal for two mentions of the same amount."""
    return tuple(map(_identity_of_part, _parts(amount)))


def _identity_of_part(part: Node) -> Hashable:
    match part:
        case Measure():
            return part.quantity, part.seats, part.suit
        case ShapeMeasure():
            return part.quantity, part.seat
        case Tricks():
            return part.declarer, part.strain
        case Alias() if part.seats:
            return part.name, part.seats
    return part


def _parts(amount: Node) -> Sequence[Node]:
    """What is added up in an amount, or in the variable that names it."""
    if isinstance(amount, Alias) and not amount.seats:
        amount = amount.operands[0]
    is_short_sum = tree.is_operation(amount, "+") and len(amount.operands) <= _LONGEST_SUM
    return amount.operands if is_short_sum else [amount]


def span(amount: Node) -> Range:
    """A range that the amount never leaves. It is exact for a quantity of one hand."""
    ends = [_span_of_part(part) for part in _parts(amount)]
    return Range(amount, sum(least for least, _ in ends), sum(most for _, most in ends))


def _span_of_part(part: Node) -> tuple[float, float]:
    match part:
        case Measure():
            least, most = _span_of_measure(part.quantity, part.suit, len(part.seats))
            return tree.unscaled(least, part.scale), tree.unscaled(most, part.scale)
        case ShapeMeasure():
            return int(part.quantity.table.min()), int(part.quantity.table.max())
        case Tricks():
            return 0, 13
        case Alias() if part.name == BEST_FIT:
            return 7, 13
        case Alias() if part.seats and part.name.startswith(TRICKS_IN):
            return 0, 13
    return -inf, inf


def _tables(quantity: Quantity, suit: int | None) -> list[HoldingTable]:
    tables = Measure(quantity, (Seat.SOUTH,), suit).tables()
    return [tables.get(one, _NOTHING) for one in SUITS]


@lru_cache(maxsize=256)
def _span_of_measure(quantity: Quantity, suit: int | None, hands: int) -> tuple[int, int]:
    tables = _tables(quantity, suit)
    least, most = -_most_in_a_hand([-table for table in tables]), _most_in_a_hand(tables)
    if hands > 1 and all(map(_counts_cards, tables)):
        return 2 * least, min(2 * most, sum(int(table[FULL_SUIT]) for table in tables))
    return hands * least, hands * most


def _most_in_a_hand(tables: Sequence[HoldingTable]) -> int:
    by_shape = np.zeros(len(SHAPES), dtype=np.int64)
    for suit, table in enumerate(tables):
        by_length = np.full(14, table.min())
        np.maximum.at(by_length, LENGTH, table)
        by_shape += by_length[SHAPES[:, suit]]
    return int(by_shape.max())


def _counts_cards(table: HoldingTable) -> bool:
    """Whether each card has a worth of its own, so that two hands share what the pack holds."""
    worths = [int(table[1 << rank]) for rank in range(ACE, -1, -1)]
    return min(worths) >= 0 and np.array_equal(table, card_points(worths))


def is_seldom_zero(amount: Node) -> bool:
    """Whether it would nearly always count as true."""
    parts = _parts(amount)
    if any(tree.is_operation(part, "negative") for part in parts):
        return False
    return any(map(_part_is_seldom_zero, parts))


def _part_is_seldom_zero(part: Node) -> bool:
    if isinstance(part, Measure):
        return _chance_of_nothing(part.quantity, part.suit) ** len(part.seats) < _SELDOM
    return is_amount(part)


def is_amount(node: Node) -> bool:
    """Whether it counts something of a hand or a side."""
    if isinstance(node, Alias):
        return bool(node.seats)
    return isinstance(node, Measure | ShapeMeasure | Tricks)


@lru_cache(maxsize=256)
def _chance_of_nothing(quantity: Quantity, suit: int | None) -> float:
    """That no suit of one hand adds anything."""
    by_shape = np.ones(len(SHAPES))
    for one, table in enumerate(_tables(quantity, suit)):
        by_shape *= np.bincount(LENGTH, table == 0)[SHAPES[:, one]]
    return float(by_shape.sum() / comb(52, 13))


def is_whole_points(number: float, amount: Node) -> bool:
    """Whether the amount is in hundredths, and the number too small to be meant that way."""
    parts = _parts(amount)
    if not all((quantity := quantity_of(part)) and quantity.in_hundredths for part in parts):
        return False
    # A suit can fairly be asked for a fifth of a point, which is what Jx is worth.
    in_one_suit = all(isinstance(part, Measure) and part.suit is not None for part in parts)
    return 0 < number < (20 if in_one_suit else 50)
