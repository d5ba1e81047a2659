"""The value of a formula on each of a batch of deals."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray
from trickwise.cards.shapes import SHAPE_INDEX
from trickwise.conditions.algebra import conjuncts
from trickwise.conditions.formula import ByHolding, Drawn, Formula, Shape, Solved, Values, work_out
from trickwise.errors import InputError

# Given deals, and some strains each with a declarer, it gives that declarer's tricks on each deal.
TrickSource = Callable[[DealArray, Sequence[tuple[int, int]]], Sequence[NDArray[np.int8]]]

_LIVE_VALUES = 1 << 24  # a long formula takes fewer deals at a time


def evaluate(formula: Formula, deals: DealArray, tricks: TrickSource | None = None) -> Values:
    """`(n,)`: the formula's value on each deal."""
    solved: dict[Formula, Values] = {}
    if formula.solves:
        if tricks is None:
            raise InputError("tricks() and par need the solver, and cannot be used here.")
        wanted = [step for step in formula.steps if isinstance(step, Solved)]
        found = tricks(deals, [(step.strain, step.declarer) for step in wanted])
        solved = dict(zip(wanted, found, strict=True))
    size = min(max(_LIVE_VALUES // len(formula.steps), 64), 1 << 16)
    if len(deals) <= size:
        return _evaluated(formula, deals, solved)
    pieces = (slice(start, start + size) for start in range(0, len(deals), size))
    return np.concatenate(
        [
            _evaluated(formula, deals[piece], {step: one[piece] for step, one in solved.items()})
            for piece in pieces
        ]
    )


def _evaluated(formula: Formula, deals: DealArray, solved: Mapping[Formula, Values]) -> Values:
    shapes: dict[int, Values] = {}

    def leaf(step: Formula) -> Values:
        if isinstance(step, ByHolding):
            return step.table.take(deals[:, step.seat, step.suit])
        if isinstance(step, Shape):
            if step.seat not in shapes:
                shapes[step.seat] = _shape_indices(deals[:, step.seat])
            return step.table.take(shapes[step.seat])
        assert isinstance(step, Drawn)
        return step.on(deals)

    return np.broadcast_to(work_out(formula.steps, leaf, solved)[formula], len(deals))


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
