"""The expression tree that templates, the short form and the long form all compile to.

It keeps what the user meant, so that it can be read aloud. As in C, a truth value is a number.
Nodes may be shared and chains may be long, so every walk goes through `bottom_up`.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from trickwise.cards.holdings import HoldingTable
from trickwise.cards.names import Seat, Strain
from trickwise.conditions.quantities import Quantity, ShapeQuantity

COMPARISONS = ("<", "<=", "==", "!=", ">=", ">")


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    operands: tuple["Node", ...] = field(default=(), kw_only=True)
    source: str = field(default="", kw_only=True)  # the term as typed, for naming a clash


@dataclass(frozen=True, eq=False, repr=False)
class Number(Node):
    value: int


@dataclass(frozen=True, eq=False, repr=False)
class Measure(Node):
    """A quantity, added over one seat or a partnership, and over one suit or all four."""

    quantity: Quantity
    seats: tuple[Seat, ...]
    suit: int | None = None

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
class Random(Node):
    """A whole number below `limit`. Mentions with different `salt`s are independent."""

    limit: int
    salt: int


@dataclass(frozen=True, eq=False, repr=False)
class Operation(Node):
    """`and`, `or`, `+` and `max` take any number of operands. The others are `not`, `negative`,
    `*`, `/`, `%`, `if`, `imps`, the comparisons, and `pick`, whose first operand chooses among
    the rest."""

    operator: str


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


def operation(operator: str, *operands: Node) -> Node:
    if operator in ("and", "or", "+") and len(operands) == 1:
        return operands[0]
    return Operation(operator, operands=operands)


def compare(value: Node, operator: str, number: int) -> Node:
    return operation(operator, value, Number(number))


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
