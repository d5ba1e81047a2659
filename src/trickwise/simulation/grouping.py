"""Deals grouped by a quantity, for `why`: one group for each value, or for each range of them."""

from itertools import count
from typing import NamedTuple

import numpy as np

from trickwise.conditions.constraints import Expression
from trickwise.conditions.formula import Values
from trickwise.counting.classes import Indices, classify, sort_classes
from trickwise.simulation.statistics.means import FEW_DEALS

_FEWEST_RANGES, _MOST_RANGES = 5, 12  # the limit on rows, which grows with the deals
_WIDEST_IN_FULL = 40  # so that any count of points has a row for each value


class Group(NamedTuple):
    value: float | str
    up_to: float | None  # the top of a range, which starts at `value`
    deals: Indices


def label_of(value: float | str, up_to: float | None) -> str:
    if isinstance(value, str):
        return value
    return (f"{value}" if up_to is None else f"{value} to {up_to}").replace("-", "−")


def groups_of(quantity: Expression, values: Values) -> list[Group]:
    """In order of value."""
    is_named = isinstance(quantity.label(int(values[0])), str)
    width = 1 if is_named else _width(np.unique(values).tolist(), len(values))
    lowest = values.astype(np.int64) // width * width
    classes, examples = classify([lowest], len(values))
    order, starts = sort_classes(classes, len(examples))
    return [
        Group(quantity.label(low), quantity.amount(low + width - 1) if width > 1 else None, deals)
        for low, deals in zip(lowest[examples].tolist(), np.split(order, starts[1:-1]), strict=True)
    ]


def _width(seen: list[int], deals: int) -> int:
    """The narrowest round one that leaves few enough rows."""
    if seen[-1] - seen[0] <= _WIDEST_IN_FULL:
        return 1
    widths = (int(digit * 10**power) for power in count() for digit in (1, 2, 5))
    most = min(max(deals // FEW_DEALS, _FEWEST_RANGES), _MOST_RANGES)
    return next(one for one in widths if len({value // one for value in seen}) <= most)
