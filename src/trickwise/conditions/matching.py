"""The value of a formula on each of a batch of deals."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray
from trickwise.cards.shapes import SHAPE_INDEX
from trickwise.conditions.algebra import conjuncts
from trickwise.conditions.formula import ByHolding, Drawn, Formula, Shape, Solved, Values, work_out
from trickwise.errors import InputError

# Given deals, a strain and a declarer, it gives declarer's tricks on each deal.
TrickSource = Callable[[DealArray, int, int], NDArray[np.int8]]

_LIVE_VALUES = 1 << 24  # a long formula takes fewer deals at a time


def evaluate(formula: Formula, deals: DealArray, tricks: TrickSource | None = None) -> Values:
    """`(n,)`: the formula's value on each deal."""
    size = min(max(_LIVE_VALUES // len(formula.steps), 64), 1 << 16)
    if len(deals) > size:
        pieces = (deals[start : start + size] for start in range(0, len(deals), size))
        return np.concatenate([evaluate(formula, piece, tricks) for piece in pieces])
    shapes: dict[int, Values] = {}

    def leaf(step: Formula) -> Values:
        if isinstance(step, ByHolding):
            return step.table.take(deals[:, step.seat, step.suit])
        if isinstance(step, Shape):
            if step.seat not in shapes:
                shapes[step.seat] = _shape_indices(deals[:, step.seat])
            return step.table.take(shapes[step.seat])
        if isinstance(step, Drawn):
            return step.on(deals)
        assert isinstance(step, Solved)
        if tricks is None:
            raise InputError("tricks() needs the solver, and cannot be used here.")
        return tricks(deals, step.strain, step.declarer)

    return np.broadcast_to(work_out(formula.steps, leaf)[formula], len(deals))


def _shape_indices(hands: NDArray[np.uint16]) -> Values:
    spades, hearts, diamonds = (
        np.bitwise_count(hands[:, suit]).astype(np.uint16) for suit in range(3)
    )
    return SHAPE_INDEX.take((spades * 14 + hearts) * 14 + diamonds)


def matching(
    condition: Formula, deals: DealArray, tricks: TrickSource | None = None
) -> NDArray[np.intp]:
    """The indices of the deals that match. Each part sees only the deals that are still in, and
    the parts that need solving come last."""
    kept = np.arange(len(deals))
    parts = conjuncts(condition)
    if (
        sum(len(part.steps) for part in parts[:50]) + len(parts) > 4 * len(condition.steps) + 50
        and not condition.solves
    ):
        parts = [condition]  # they share too much to be worked out apart
    for part in sorted(parts, key=lambda part: (part.solves, part.depth)):
        passed = np.flatnonzero(evaluate(part, deals, tricks))
        if len(passed) < len(kept):
            kept, deals = kept[passed], deals.take(passed, axis=0)
        if not len(kept):
            break
    return kept
