"""Formulas: the tree boiled down for matching, counting and dealing.

Whatever depends on one holding is a single table, and so is whatever depends on one hand's shape.
Formulas that are built alike are equal, so a repeated part is worked out once.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, reduce
from hashlib import blake2b, sha1
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.holdings import LENGTH, OF_LENGTH, HoldingTable
from trickwise.cards.names import Seat, Vul
from trickwise.cards.par import par
from trickwise.cards.scoring import imps
from trickwise.cards.shapes import SHAPES, ShapeTable
from trickwise.conditions.scanner import LARGEST
from trickwise.conditions.tree import bottom_up
from trickwise.errors import LimitError

Values = NDArray[Any]
_HIGHEST_PAR = 2220
_EVERY_CELL = frozenset((seat, suit) for seat in range(4) for suit in range(4))


class Formula:
    """`low` and `high` bound its value. It reads the holdings in `cells`, as (seat, suit)."""

    operands: tuple["Formula", ...] = ()
    kind = ""
    cells: frozenset[tuple[int, int]] = frozenset()
    lengths_only = True  # it can tell no two holdings of one length apart
    solves = False  # it needs double-dummy tricks
    is_countable = True  # tables decide it
    depth = 0
    negation: "Formula | None" = None

    def __init__(self, low: int, high: int, identity: bytes) -> None:
        if max(-low, high) > LARGEST:
            raise LimitError(f"The arithmetic here can pass the limit of {LARGEST:,}.")
        self.low, self.high = low, high
        self.key = blake2b(identity, digest_size=16).digest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    @property
    def is_truth(self) -> bool:
        return self.low >= 0 and self.high <= 1 and self.kind in ("", "and", "or", "within")

    @cached_property
    def seats(self) -> frozenset[int]:
        return frozenset(seat for seat, _ in self.cells)

    @cached_property
    def suits(self) -> frozenset[int]:
        return frozenset(suit for _, suit in self.cells)

    @property
    def is_local(self) -> bool:
        """Whether one suit's layout decides it."""
        return len(self.suits) == 1 and not self.solves

    @property
    def is_additive(self) -> bool:
        """Whether it is a sum of what each suit's layout decides."""
        return self.is_local or (self.kind == "+" and all(one.is_local for one in self.operands))

    @cached_property
    def steps(self) -> list["Formula"]:
        return bottom_up([self], lambda formula: formula.operands)


class Constant(Formula):
    def __init__(self, value: int) -> None:
        super().__init__(value, value, b"constant %d" % value)


class ByHolding(Formula):
    """A table, looked up with one seat's holding in one suit."""

    def __init__(self, seat: int, suit: int, table: HoldingTable) -> None:
        self.seat, self.suit, self.table = seat, suit, table.astype(np.int32)
        self.table_key = sha1(self.table.data, usedforsecurity=False).digest()
        super().__init__(int(table.min()), int(table.max()), bytes([seat, suit]) + self.table_key)
        self.cells = frozenset([(seat, suit)])
        self.lengths_only = np.array_equal(table[OF_LENGTH].take(LENGTH), table)


class Shape(Formula):
    """A table, looked up with one seat's shape."""

    def __init__(self, seat: int, table: ShapeTable) -> None:
        self.seat, self.table = seat, table.astype(np.int32)
        super().__init__(int(table.min()), int(table.max()), bytes([seat]) + self.table.tobytes())
        self.cells = frozenset((seat, suit) for suit in range(4))


class Solved(Formula):
    """A declarer's tricks in a strain."""

    kind = "tricks"
    lengths_only = False
    solves = True
    is_countable = False

    def __init__(self, declarer: int, strain: int) -> None:
        super().__init__(0, 13, b"tricks %d %d" % (declarer, strain))
        self.declarer, self.strain = declarer, strain
        self.cells = _EVERY_CELL


class Drawn(Formula):
    """A random number below `limit`. It is a hash of the deal, so that a condition and an action
    see the same one, and a seed gives it again."""

    kind = "random"
    lengths_only = False
    is_countable = False

    def __init__(self, limit: int, salt: int) -> None:
        super().__init__(0, limit - 1, b"random %d %d" % (limit, salt))
        self.cells = _EVERY_CELL

    def on(self, deals: NDArray[np.uint16]) -> Values:
        hands = np.ascontiguousarray(deals).view("<u8").reshape(-1, 4)
        state = np.full(len(deals), int.from_bytes(self.key[:8]), dtype=np.uint64)
        for hand in hands.T:
            for odd in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
                state = (state ^ hand) * np.uint64(odd)
                state ^= state >> 31
        return (state % (self.high + 1)).astype(np.int32)


class Compound(Formula):
    """An operation. The `numbers` of `within` are its bounds; those of `+` are a weight for each
    operand and then a constant; those of `par` are the vulnerability and the dealer."""

    def __init__(self, kind: str, operands: Sequence[Formula], numbers: Sequence[int] = ()) -> None:
        self.kind, self.operands, self.numbers = kind, tuple(operands), tuple(numbers)
        identity = f"{kind}{self.numbers}".encode() + b"".join(one.key for one in operands)
        super().__init__(*self._span(), identity)
        self.cells = frozenset().union(*(one.cells for one in operands))
        self.lengths_only = all(one.lengths_only for one in operands)
        self.solves = any(one.solves for one in operands)
        self.is_countable = all(one.is_countable for one in operands)
        self.depth = 1 + max(one.depth for one in operands)

    def _span(self) -> tuple[int, int]:
        spans = [(one.low, one.high) for one in self.operands]
        match self.kind:
            case "+":
                ends = [
                    sorted((w * a, w * b)) for w, (a, b) in zip(self.numbers, spans, strict=False)
                ]
                return self.numbers[-1] + sum(a for a, _ in ends), self.numbers[-1] + sum(
                    b for _, b in ends
                )
            case "*":
                corners = [a * b for a in spans[0] for b in spans[1]]
                return min(corners), max(corners)
            case "/" | "%":
                size = max(map(abs, spans[0]))
                return (0 if min(spans[0] + spans[1]) >= 0 else -size), size
            case "max":
                return max(a for a, _ in spans), max(b for _, b in spans)
            case "if" | "pick":
                return min(a for a, _ in spans[1:]), max(b for _, b in spans[1:])
            case "imps":
                return -24, 24
            case "par":
                return -_HIGHEST_PAR, _HIGHEST_PAR
        return 0, 1

    def apply(self, values: Sequence[Values]) -> Values:
        """The operation itself, on arrays that broadcast together."""
        match self.kind:
            case "and":
                return reduce(np.logical_and, values)
            case "or":
                return reduce(np.logical_or, values)
            case "within":
                return (values[0] >= self.numbers[0]) & (values[0] <= self.numbers[1])
        first, *rest = values = [value.astype(np.int32, copy=False) for value in values]
        match self.kind:
            case "+":
                total = np.asarray(self.numbers[-1], dtype=np.int32)
                for weight, value in zip(self.numbers, values, strict=False):
                    total = total + (value if weight == 1 else weight * value)
                return total
            case "*":
                return np.asarray(first * rest[0])
            case "/" | "%":
                # C truncates towards zero. A zero divisor gives 0, and compiling warns of it.
                divisor = np.where(rest[0] == 0, 1, rest[0])
                remainder = np.fmod(first, divisor)
                return np.asarray(
                    remainder
                    if self.kind == "%"
                    else (first - remainder) // divisor * (rest[0] != 0)
                )
            case "max":
                return reduce(np.maximum, values)
            case "if":
                return np.where(first != 0, *rest)
            case "pick":
                return np.asarray(np.choose(first, rest, mode="clip"))
            case "par":
                vul, dealer = list(Vul)[self.numbers[0]], Seat(self.numbers[1])
                tables = np.stack(values, axis=1).astype(np.int8).reshape(-1, 5, 4)
                return np.array([par(table, vul, dealer).score for table in tables], np.int32)
        return imps(first)


def over_shapes(formula: Formula) -> Values:
    """The `(560,)` table of a formula that depends only on one seat's lengths."""
    if isinstance(formula, ByHolding):
        return formula.table[OF_LENGTH[SHAPES[:, formula.suit]]]
    return formula.table if isinstance(formula, Shape) else np.asarray(formula.low)


def work_out(
    steps: Sequence[Formula],
    leaf: Callable[[Formula], Values],
    known: Mapping[Formula, Values] = {},
) -> dict[Formula, Values]:
    """The value of each step, in order. `leaf` supplies those that read the cards."""
    values = dict(known)
    for step in steps:
        if step in values:
            continue
        if isinstance(step, Compound):
            values[step] = step.apply([values[operand] for operand in step.operands])
        else:
            values[step] = np.asarray(step.low) if isinstance(step, Constant) else leaf(step)
    return values
