"""The slips in the long form that have only one sensible meaning, which they are given."""

from collections.abc import Sequence

from trickwise.conditions import tree
from trickwise.conditions.ranges import with_number
from trickwise.conditions.traps import amounts
from trickwise.conditions.traps.long_traps import listed_numbers
from trickwise.conditions.traps.written import Written
from trickwise.conditions.tree import Measure, Node, Number


def comparison(operator: str, sides: Sequence[Node]) -> Node | None:
    """`hcp == (15 or 16)` is a choice, and the 15 of `cccc >= 15` is whole points."""
    left, right = sides
    if operator in ("==", "!=") and (numbers := listed_numbers(right)):
        tests = (
            comparison(operator, [left, Number(one)]) or tree.compare(left, operator, one)
            for one in numbers
        )
        return tree.operation("or" if operator == "==" else "and", *tests)
    if isinstance(right, Number) and amounts.is_whole_points(right.value, left):
        return tree.compare(left, operator, int(100 * right.value))
    if isinstance(left, Number) and amounts.is_whole_points(left.value, right):
        return tree.operation(operator, Number(int(100 * left.value)), right)
    return None


def alternatives(terms: Sequence[Node], written: Written) -> list[Node]:
    """In `spades or hearts >= 5`, the comparison is for both."""
    meant = list(terms)
    for index in reversed(range(len(meant) - 1)):
        match meant[index], with_number(meant[index + 1]):
            case Measure() as amount, (Measure() as other, sign, number) if (
                amount.quantity is other.quantity and amounts.is_seldom_zero(amount)
            ):
                meant[index] = tree.compare(amount, sign, number)
                written.note(meant[index], *written.places[amount])
    return meant
