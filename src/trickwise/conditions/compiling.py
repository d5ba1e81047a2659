"""From the expression tree to a formula."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from trickwise.cards.names import Seat, Strain, Vul
from trickwise.conditions import algebra, tree
from trickwise.conditions.formula import ByHolding, Constant, Drawn, Formula, Solved
from trickwise.conditions.quantities import Quantity
from trickwise.conditions.scanner import LARGEST
from trickwise.conditions.tree import Measure, Node, Number, Operation, Phrase, ShapeMeasure, Tricks
from trickwise.errors import InputError, LimitError, warn

MAX_TABLES = 8000  # each takes 32 kB
_RANGES = {"<": (None, -1), "<=": (None, 0), "==": (0, 0), ">=": (0, None), ">": (1, None)}


def compile_condition(node: Node) -> Formula:
    return algebra.truth(compile_all([node])[0])


def compile_all(roots: Sequence[Node]) -> list[Formula]:
    """The value of each root, times its scale. What they share is compiled once."""
    formulas: dict[Node, Formula] = {}
    kept: dict[Formula, Formula] = {}
    tables: set[Formula] = set()
    for node in tree.bottom_up(roots, lambda node: node.operands):
        formula = _compile(node, [formulas[operand] for operand in node.operands])
        formulas[node] = kept.setdefault(formula, formula)
        for one in (formula, *formula.operands[:1]):
            tables.update(part for part in (one, *one.operands[:16]) if isinstance(part, ByHolding))
        if len(tables) > MAX_TABLES:
            raise LimitError(f"This is past the limit of {MAX_TABLES:,} different tests of a suit.")
    return [formulas[root] for root in roots]


@lru_cache(maxsize=128)
def _measure(quantity: Quantity, seats: tuple[Seat, ...], suit: int | None) -> Formula:
    tables = Measure(quantity, seats, suit).tables()
    return algebra.add(
        (1, algebra.by_holding(seat, one, tables[one])) for seat in seats for one in tables
    )


def _compile(node: Node, operands: Sequence[Formula]) -> Formula:
    match node:
        case Number():
            return Constant(int(node.value * node.scale))
        case Measure():
            return _measure(node.quantity, node.seats, node.suit)
        case ShapeMeasure():
            return algebra.shape(node.seat, node.quantity.table)
        case Tricks():
            return Solved(node.declarer, node.strain)
        case tree.ParScore():
            table = [Solved(declarer, strain) for strain in Strain for declarer in Seat]
            return algebra.combine("par", table, (list(Vul).index(node.vul), node.dealer))
        case tree.Random():
            return Drawn(node.limit, node.salt)
        case Operation():
            return _operation(node.operator, _in_step(node, operands))
        case Phrase():
            return algebra.truth(operands[0])
    return operands[0]


def _in_step(node: Operation, operands: Sequence[Formula]) -> Sequence[Formula]:
    """The operands, scaled so that the operation on them has the node's own scale."""
    scales = [one.scale for one in node.operands]
    if (common := max(scales, default=1)) == 1 or node.operator in ("and", "or", "not"):
        return operands
    if common > LARGEST:
        raise LimitError(f"The arithmetic here can pass the limit of {LARGEST:,}.")
    if node.operator in ("pick", "imps"):
        raise InputError("score() and imps() take whole numbers, and this counts halves.")
    if node.operator == "*":
        # Only a number can cancel a half, as in 2 * quicktricks.
        for place, factor in enumerate(node.operands):
            if isinstance(factor, Number):
                weight = Fraction(factor.value) * node.scale / scales[1 - place]
                other = operands[1 - place]
                if isinstance(other, Constant):
                    return [Constant(int(weight * other.low)), algebra.TRUE]
                return [Constant(int(weight)), other]
        return operands
    if node.operator == "if":
        common, scales[0] = node.scale, node.scale  # the test is only true or false
    return [algebra.add([(common // s, one)]) for s, one in zip(scales, operands, strict=True)]


def _negative(value: Formula) -> Formula:
    return algebra.add([(-1, value)])


def _operation(operator: str, operands: Sequence[Formula]) -> Formula:
    match operator:
        case "and":
            return algebra.all_of(map(algebra.truth, operands))
        case "or":
            return algebra.any_of(map(algebra.truth, operands))
        case "not":
            return algebra.negate(algebra.truth(operands[0]))
        case "+":
            return algebra.add((1, operand) for operand in operands)
        case "negative":
            return _negative(operands[0])
        case "min":
            return _negative(algebra.combine("max", list(map(_negative, operands))))
        case "abs":
            return algebra.combine("max", [operands[0], _negative(operands[0])])
        case "*":
            return algebra.multiply(*operands)
        case "if":
            return algebra.choose(algebra.truth(operands[0]), operands[1], operands[2])
        case "/" | "%" if operands[1].low <= 0 <= operands[1].high:
            if isinstance(operands[1], Constant):
                raise InputError("The expression divides by zero.")
            warn("A divisor here may be zero. On a deal where it is, the result is taken as 0.")
        case "pick" if operands[0].high < 0 or operands[0].low > 13:
            raise InputError("score() needs a number of tricks from 0 to 13.")
        case comparison if comparison in tree.COMPARISONS:
            return _comparison(comparison, *operands)
    return algebra.combine(operator, operands)


def _comparison(operator: str, left: Formula, right: Formula) -> Formula:
    if isinstance(right, Constant):
        value, origin = left, right.low
    else:
        value, origin = algebra.add([(1, left), (-1, right)]), 0
    if operator == "!=":
        return algebra.outside(value, origin, origin)
    return algebra.within(
        value, *(end if end is None else origin + end for end in _RANGES[operator])
    )
