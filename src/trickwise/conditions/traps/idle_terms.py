"""Terms that do nothing, in either form: those that always hold, and those that another covers."""

from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from math import inf

from trickwise.conditions.ranges import Range, range_of, union
from trickwise.conditions.traps.amounts import identity, span
from trickwise.conditions.tree import Measure, Node, Phrase, ShapeMeasure

_REACH = 4  # earlier bounds on an amount that a new one is compared with


def always_true(terms: Sequence[Node], joint: str) -> Iterator[Node]:
    """All but the spare end of a range: players write 0–7 points as m0M7."""
    ranges = {term: bounds for term in terms if (bounds := range_of(term))}
    idle = {term for term, bounds in ranges.items() if bounds.covers(span(bounds.subject))}
    limited = {identity(bounds.subject) for term, bounds in ranges.items() if term not in idle}
    for term in terms:
        if term in idle:
            if joint != "and" or identity(ranges[term].subject) not in limited:
                yield term
        elif isinstance(term, Phrase) and _allows_everything(term.operands[0]):
            yield term


def _allows_everything(test: Node) -> bool:
    return isinstance(test, Measure | ShapeMeasure) and bool(test.quantity.table.all())


@dataclass(frozen=True)
class Covered:
    """A bound that adds nothing to another on the same amount."""

    term: Node
    by: Node
    meant: (
        tuple[float, float] | None
    )  # the ends of the range that the two were probably meant to make


def covered(terms: Sequence[Node], joint: str) -> Iterator[Covered]:
    mentions = Counter(identity(bounds.subject) for bounds in map(range_of, terms) if bounds)
    for (wide, first), (narrow, second) in _pairs(terms):
        if not first.covers(second):
            wide, first, narrow, second = narrow, second, wide, first
        if first.covers(second):
            meant = _range_meant(first, second) if mentions[identity(first.subject)] == 2 else None
            yield Covered(wide, narrow, meant) if joint == "and" else Covered(narrow, wide, meant)


def _range_meant(wide: Range, narrow: Range) -> tuple[float, float] | None:
    if narrow.most == inf:
        return wide.least, narrow.least
    return (narrow.most, wide.most) if narrow.least == -inf else None


def exhaustive(alternatives: Sequence[Node]) -> Iterator[tuple[Node, Node]]:
    """Each least and most of which one must hold, as in "at least 15 or at most 17"."""
    for (earlier, first), (later, second) in _pairs(alternatives):
        if union([first, second])[0].covers(Range(first.subject)):
            yield earlier, later


def range_words(least: float, most: float) -> str:
    return f"exactly {least}" if least == most else f"{least}–{most}"


def _pairs(terms: Sequence[Node]) -> Iterator[tuple[tuple[Node, Range], tuple[Node, Range]]]:
    seen: dict[Hashable, deque[tuple[Node, Range]]] = defaultdict(lambda: deque(maxlen=_REACH))
    for term in terms:
        if bounds := range_of(term):
            earlier = seen[identity(bounds.subject)]
            yield from ((one, (term, bounds)) for one in earlier)
            earlier.append((term, bounds))
