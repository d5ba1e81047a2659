"""What a condition plainly demands: shapes, holdings, and bounds on sums.

Every deal that matches the condition lies in its box. An `or` is widened to what its alternatives
share, so a box may hold other deals too.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.shapes import SHAPES
from trickwise.conditions.algebra import FALSE, conjuncts
from trickwise.conditions.formula import ByHolding, Compound, Formula, Shape, over_shapes
from trickwise.conditions.tree import bottom_up

Mask = NDArray[np.bool_]

_ANY_SHAPE = np.ones((4, len(SHAPES)), dtype=np.bool_)


@dataclass(frozen=True)
class Box:
    shapes: Mask = field(default_factory=lambda: _ANY_SHAPE)  # (4, 560), by seat
    holdings: dict[tuple[int, int], Mask] = field(default_factory=dict)  # (8192,), by seat and suit
    bounds: dict[Formula, tuple[int, int]] = field(default_factory=dict)  # on additive formulas

    @property
    def is_empty(self) -> bool:
        return (
            not self.shapes.any(axis=1).all()
            or not all(allowed.any() for allowed in self.holdings.values())
            or any(least > most for least, most in self.bounds.values())
        )

    def sure_cards(self, seat: int) -> tuple[int, ...]:
        """By suit, the cards that are in every holding that the seat may have."""
        masks = (self.holdings.get((seat, suit)) for suit in range(4))
        return tuple(
            int(np.bitwise_and.reduce(np.flatnonzero(mask)))
            if mask is not None and mask.any()
            else 0
            for mask in masks
        )

    def names_all_cards_of(self, seat: int) -> bool:
        return sum(map(int.bit_count, self.sure_cards(seat))) == 13

    def narrowed(self, other: "Box") -> "Box":
        holdings = self.holdings | other.holdings
        for cell in self.holdings.keys() & other.holdings.keys():
            holdings[cell] = self.holdings[cell] & other.holdings[cell]
        bounds = self.bounds | other.bounds
        for total in self.bounds.keys() & other.bounds.keys():
            ours, theirs = self.bounds[total], other.bounds[total]
            bounds[total] = max(ours[0], theirs[0]), min(ours[1], theirs[1])
        return Box(self.shapes & other.shapes, holdings, bounds)

    def widened(self, other: "Box") -> "Box":
        holdings = {
            cell: either
            for cell, ours in self.holdings.items()
            if cell in other.holdings and not (either := ours | other.holdings[cell]).all()
        }
        bounds = {
            total: (min(ours[0], theirs[0]), max(ours[1], theirs[1]))
            for total, ours in self.bounds.items()
            if (theirs := other.bounds.get(total))
        }
        return Box(self.shapes | other.shapes, holdings, bounds)


_EMPTY = Box(~_ANY_SHAPE)


def box_of(condition: Formula) -> Box:
    def parts(formula: Formula) -> tuple[Formula, ...]:
        return formula.operands if formula.kind in ("and", "or") else ()

    boxes: dict[Formula, Box] = {}
    for formula in bottom_up([condition], parts):
        if formula.kind == "and":
            boxes[formula] = reduce(Box.narrowed, (boxes[part] for part in formula.operands))
        elif formula.kind == "or":
            boxes[formula] = _hull(boxes[part] for part in formula.operands)
        else:
            boxes[formula] = _plain_box(formula)

    # An alternative that the rest of the condition rules out need not widen anything.
    box = boxes[condition]
    for part in conjuncts(condition):
        if part.kind == "or":
            box = _hull(box.narrowed(boxes[alternative]) for alternative in part.operands)
            if part.is_local:
                box = box.narrowed(Box(bounds={part: (1, 1)}))
    return box


def _hull(boxes: Iterable[Box]) -> Box:
    possible = [box for box in boxes if not box.is_empty]
    return reduce(Box.widened, possible) if possible else _EMPTY


def _plain_box(formula: Formula) -> Box:
    if formula == FALSE:
        return _EMPTY
    if isinstance(formula, ByHolding | Shape):
        shapes = _ANY_SHAPE.copy()
        if formula.lengths_only:
            shapes[formula.seat] = over_shapes(formula) != 0
            return Box(shapes)
        assert isinstance(formula, ByHolding)
        lengths = np.bitwise_count(np.flatnonzero(formula.table))
        shapes[formula.seat] = np.isin(SHAPES[:, formula.suit], lengths)
        return Box(shapes, {(formula.seat, formula.suit): formula.table != 0})
    if isinstance(formula, Compound) and formula.kind == "within":
        total, (least, most) = formula.operands[0], formula.numbers
        if total.is_additive:
            return Box(bounds={total: (least, most)})
    return Box()
