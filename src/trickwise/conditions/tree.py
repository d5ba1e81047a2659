"""The expression tree that templates, the short form and the long form all compile to.

It keeps what the user meant, so that it can be read aloud. As in C, a truth value is a number.
Nodes may be shared and chains may be long, so every walk goes through `bottom_up`.

A few quantities count halves. Formulas have only whole numbers, so a node's formula gives its value
times its `scale`.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import prod
from typing import TypeVar

from trickwise.cards.holdings import HoldingTable
from trickwise.cards.names import Seat, Strain, Vul
from trickwise.conditions.quantities import Quantity, ShapeQuantity

COMPARISONS = ("<", "<=", "==", "!=", ">=", ">")


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    operands: tuple["Node", ...] = field(default=(), kw_only=True)
    source: str = field(default="", kw_only=True)  # the term as typed, for naming a clash
    scale: int = field(default=1, init=False)

    def __post_init__(self) -> None:
        if (scale := self._scale()) != 1:
            object.__setattr__(self, "scale", scale)

    def _scale(self) -> int:
        return 1


@dataclass(frozen=True, eq=False, repr=False)
class Number(Node):
    value: float  # an int, unless it ends in a half

    def _scale(self) -> int:
        return 2 if self.value % 1 else 1


@dataclass(frozen=True, eq=False, repr=False)
class Measure(Node):
    """A quantity, added over one seat or a partnership, and over one suit or all four."""

    quantity: Quantity
    seats: tuple[Seat, ...]
    suit: int | None = None

    def _scale(self) -> int:
        return 2 if self.quantity.in_halves else 1

    def tables(self) -> dict[int, HoldingTable]:
        """What each suit contributes."""
        others = self.quantity.table if self.suit is None else self.quantity.side_suits
        tables = {suit: self.quantity.table if suit == self.suit else others for suit in range(4)}
        return {suit: table for suit, table in tables.items() if table is not None}


@dataclass(frozen=True, eq=False, repr=False)
class ShapeMeasure(Node):
    quantity: ShapeQuantity
    seat: Seat


@dataclass(frozen=True, eq=False, repr=False)
class Tricks(Node):
    declarer: Seat
    strain: Strain


@dataclass(frozen=True, eq=False, repr=False)
class ParScore(Node):
    """North–South's."""

    vul: Vul
    dealer: Seat


@dataclass(frozen=True, eq=False, repr=False)
class Random(Node):
    """A whole number below `limit`. Mentions with different `salt`s are independent."""

    limit: int
    salt: int


@dataclass(frozen=True, eq=False, repr=False)
class Operation(Node):
    """`and`, `or`, `+`, `max` and `min` take any number of operands. The others are `not`,
    `negative`, `abs`, `*`, `/`, `%`, `if`, `imps`, the comparisons, and `pick`, whose first operand
    chooses among the rest."""

    operator: str

    def _scale(self) -> int:
        if self.operator == "*":
            numbers = (Fraction(one.value) for one in self.operands if isinstance(one, Number))
            others = prod(one.scale for one in self.operands if not isinstance(one, Number))
            return Fraction(prod(numbers), others).denominator
        if self.operator in ("+", "max", "min", "negative", "abs", "%", "if"):
            return max(one.scale for one in self.operands[self.operator == "if" :])
        return 1


@dataclass(frozen=True, eq=False, repr=False)
class Phrase(Node):
    """Its one operand, with words of its own for when it holds and when it does not."""

    yes: str
    no: str
    seat: Seat | None = None  # who has it
    spelled_out: bool = False  # whether a reading goes on to give the operand's


@dataclass(frozen=True, eq=False, repr=False)
class Alias(Node):
    """Its one operand, as an amount with a name."""

    name: str
    seats: tuple[Seat, ...] = ()
    quantity: Quantity | None = None  # whose words it is read in

    def _scale(self) -> int:
        return self.operands[0].scale


def operation(operator: str, *operands: Node) -> Node:
    if operator in ("and", "or", "+", "max") and len(operands) == 1:
        return operands[0]
    return Operation(operator, operands=operands)


def compare(value: Node, operator: str, number: float) -> Node:
    return operation(operator, value, Number(number))


def unscaled(value: int, scale: int) -> float:
    """What a formula's value stands for. It is an int if it is whole."""
    return value / scale if value % scale else value // scale


def has_holding(seat: Seat, suit: int, table: HoldingTable, yes: str, no: str) -> Phrase:
    return Phrase(yes, no, seat, operands=(Measure(Quantity((), yes, table), (seat,), suit),))


def has_shape(seat: Seat, table: HoldingTable, yes: str, no: str) -> Phrase:
    return Phrase(yes, no, seat, operands=(ShapeMeasure(ShapeQuantity((), yes, table), seat),))


def is_operation(node: Node, *operators: str) -> bool:
    return isinstance(node, Operation) and node.operator in operators


T = TypeVar("T", bound=Hashable)


def bottom_up(roots: Iterable[T], children: Callable[[T], Sequence[T]]) -> list[T]:
    """Every node under `roots`, once each, after its children."""
    order: list[T] = []
    seen: set[T] = set()
    stack = [(root, False) for root in reversed(list(roots))]
    while stack:
        node, expanded = stack.pop()
        if expanded:
            order.append(node)
        elif node not in seen:
            seen.add(node)
            stack.append((node, True))
            stack.extend((child, False) for child in reversed(children(node)))
    return order


def terms_of(node: Node, through_variables: bool = False) -> list[Node]:
    """The parts that must all hold."""

    def is_list(one: Node) -> bool:
        if through_variables and isinstance(one, Alias):
            one = one.operands[0]
        return is_operation(one, "and")

    parts = bottom_up([node], lambda one: one.operands if is_list(one) else ())
    return [part for part in parts if not is_list(part)]
