"""A comparison with a number, as the range of values that it allows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from trickwise.conditions import tree
from trickwise.conditions.tree import Node, Number, Operation

_MIRRORED = {"<": ">", "<=": ">=", "==": "==", "!=": "!=", ">=": "<=", ">": "<"}


@dataclass(frozen=True)
class Range:
    """Both ends are included. Each is a value that the subject can have, or else infinite."""

    subject: Node
    least: float = -inf
    most: float = inf

    def covers(self, other: "Range") -> bool:
        return self.least <= other.least and other.most <= self.most

    @property
    def opposite(self) -> "Range | None":
        """Every other value, where they make one range."""
        if self.least == -inf:
            return Range(self.subject, least=self.most + step(self.subject))
        return (
            Range(self.subject, most=self.least - step(self.subject)) if self.most == inf else None
        )


def step(amount: Node) -> float:
    """From one of its values to the next."""
    return tree.unscaled(1, amount.scale)


def number_last(comparison: Operation) -> tuple[Node, str, Node]:
    """The sides and the sign of a comparison, turned round if it starts with a number."""
    left, right = comparison.operands
    if isinstance(left, Number):
        return right, _MIRRORED[comparison.operator], left
    return left, comparison.operator, right


def with_number(node: Node) -> tuple[Node, str, float] | None:
    """The amount, the sign and the number, if `node` compares an amount with a number."""
    if not isinstance(node, Operation) or node.operator not in tree.COMPARISONS:
        return None
    subject, operator, number = number_last(node)
    if isinstance(subject, Number) or not isinstance(number, Number):
        return None
    return subject, operator, number.value


def range_of(node: Node) -> Range | None:
    match with_number(node):
        case subject, "<", number:
            return Range(subject, most=number - step(subject))
        case subject, "<=", number:
            return Range(subject, most=number)
        case subject, "==", number:
            return Range(subject, number, number)
        case subject, ">=", number:
            return Range(subject, least=number)
        case subject, ">", number:
            return Range(subject, least=number + step(subject))
    return None


def intersection(ranges: Sequence[Range]) -> list[Range]:
    """What they all allow, as one range. If that is nothing, the two bounds that clash."""
    subject = ranges[0].subject
    least, most = max(one.least for one in ranges), min(one.most for one in ranges)
    if least > most:
        return [Range(subject, least=least), Range(subject, most=most)]
    return [Range(subject, least, most)]


def union(ranges: Sequence[Range]) -> list[Range]:
    """What any of them allows, in the fewest ranges, from the lowest up."""
    first, *others = sorted(ranges, key=lambda one: one.least)
    joined = [first]
    for one in others:
        if one.least > joined[-1].most + step(one.subject):
            joined.append(one)
        else:
            joined[-1] = replace(joined[-1], most=max(joined[-1].most, one.most))
    return joined
