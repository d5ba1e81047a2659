"""An expression tree, read aloud as a player would say it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import inf

from trickwise.cards.names import Seat
from trickwise.conditions import tree
from trickwise.conditions.nouns import counted, figure, is_count, noun, seats_of, who
from trickwise.conditions.quantities import CARDS, HCP
from trickwise.conditions.ranges import Range, intersection, number_last, range_of, step, union
from trickwise.conditions.tree import Alias, Measure, Node, Number, Operation, Phrase, ShapeMeasure

_LONGEST = 3000  # characters in a formula, or in the spelling out of a name
_BRIEF = 70
_COMPARED = {
    "<": "is less than",
    "<=": "is at most",
    "==": "equals",
    "!=": "is not",
    ">=": "is at least",
    ">": "is more than",
}
_LONGER = {
    "<": "fewer {} than {}",
    "<=": "no more {} than {}",
    "==": "as many {} as {}",
    "!=": "a different number of {} and {}",
    ">=": "at least as many {} as {}",
    ">": "more {} than {}",
}
_OPPOSITE = {"<": ">=", "<=": ">", "==": "!=", "!=": "==", ">=": "<", ">": "<="}
_SIGNS = {"+": "+", "*": "×", "/": "÷", "%": "modulo"}

# How tightly a text binds, which decides where brackets go.
_OR, _AND, _CLAIM, _SUM, _PRODUCT, _WORD = range(6)


@dataclass(frozen=True)
class _Reading:
    text: str
    binds: int = _WORD
    denial: str = ""  # its opposite, where that has plain words
    range: Range | None = None  # kept so that the bounds on one amount can be merged
    owner: str = ""  # "North has ", which is said once for a run of claims

    def inside(self, binds: int) -> str:
        return self.owner + self.text if self.binds >= binds else f"({self.owner}{self.text})"


def english(node: Node, seat: Seat | None = None, brief: bool = False) -> str:
    """`node` as a condition. What it says of `seat` is said without naming the seat. A `brief`
    reading names a long hand type without spelling it out."""
    return _Speaker(node, seat, _BRIEF if brief else _LONGEST).claim(node).inside(_OR)


def quantity_english(node: Node) -> str:
    """`node` as an amount, such as "North's HCP"."""
    return _Speaker(node, None, _BRIEF, as_heading=True).readings[node].inside(_OR)


def value_label(node: Node, value: int) -> float | str:
    """A formula's value as a table shows it: a number, or a name such as "5332"."""
    while isinstance(node, Alias):
        node = node.operands[0]
    if isinstance(node, ShapeMeasure) and node.quantity.label:
        return node.quantity.label(value)
    return tree.unscaled(value, node.scale)


class _Speaker:
    def __init__(
        self, root: Node, seat: Seat | None, longest_detail: int, as_heading: bool = False
    ) -> None:
        self.seat, self.longest_detail, self.as_heading = seat, longest_detail, as_heading
        nodes = tree.bottom_up([root], lambda node: node.operands)
        if any(
            isinstance(one, Measure | ShapeMeasure) and seat not in seats_of(one) for one in nodes
        ):
            self.seat = None  # beside another seat's hand, this one must be named too
        self.readings: dict[Node, _Reading] = {}
        for node in nodes:
            self.readings[node] = self._read(node)

    def claim(self, node: Node) -> _Reading:
        """An amount that is used as a condition says that it is not zero."""
        if isinstance(node, Number):
            verdict = "always" if node.value else "never"
            return _Reading(f"{self.readings[node].text} (which is {verdict} true)", _CLAIM)
        return (
            self._ranged(Range(node, least=step(node))) if is_count(node) else self.readings[node]
        )

    def _read(self, node: Node) -> _Reading:
        match node:
            case Number():
                return _Reading(str(node.value).replace("-", "−"))
            case Phrase():
                return self._phrase(node)
            case Operation():
                return self._operation(node)
            case Alias() if tree.is_operation(node.operands[0], "pick"):
                tricks = node.operands[0].operands[0]
                unit = "" if isinstance(tricks, tree.Tricks) else " tricks"
                return _Reading(f"{node.name} with {self.readings[tricks].inside(_WORD)}{unit}")
            case tree.Random():
                return _Reading(f"a random number below {node.limit}")
            case tree.ParScore():
                return _Reading("par")
            case tree.Tricks():
                return _Reading(f"{node.declarer.title}'s tricks in {node.strain.name.lower()}")
        seats = seats_of(node)
        whose = "" if seats in ((), (self.seat,)) else f"{who(seats)}'s "
        return _Reading(whose + noun(node, self.as_heading))

    def _owner(self, seats: tuple[Seat, ...]) -> str:
        if not seats or seats == (self.seat,):
            return ""
        return f"{who(seats)} {'has' if len(seats) == 1 else 'have'} "

    def _phrase(self, node: Phrase) -> _Reading:
        detail, owner = "", self._owner(() if node.seat is None else (node.seat,))
        if node.spelled_out:
            body = self.claim(node.operands[0])
            text = body.inside(_OR).removeprefix(owner if body.owner == owner else "")
            detail = f" ({text})" if len(text) < self.longest_detail else ""
        return _Reading(node.yes + detail, _CLAIM, node.no + detail, owner=owner)

    def _operation(self, node: Operation) -> _Reading:
        parts = [self.readings[operand] for operand in node.operands]
        match node.operator:
            case "and":
                return self._all(tree.terms_of(node))
            case "or":
                claims = self._simplified(node.operands, union)
                return claims[0] if len(claims) == 1 else _listed(claims, " or ", _OR)
            case "not":
                claim = self.claim(node.operands[0])
                if claim.denial:
                    others = claim.range.opposite if claim.range else None
                    return _Reading(claim.denial, _CLAIM, claim.text, others, claim.owner)
                return _Reading(f"not ({claim.inside(_OR)})", _CLAIM)
            case "negative":
                return _Reading(f"−{parts[0].inside(_PRODUCT)}", _PRODUCT)
            case "if":
                test, then, otherwise = (part.inside(_CLAIM) for part in parts)
                return _Reading(f"({then} if {test}, else {otherwise})")
            case operator if operator in _COMPARED:
                return self._comparison(node)
            case operator if operator in _SIGNS:
                binds = _SUM if operator == "+" else _PRODUCT
                texts = [part.inside(binds + (index > 0)) for index, part in enumerate(parts)]
                text = f" {_SIGNS[operator]} ".join(texts).replace("+ −", "− ")
                return _Reading(text if len(text) < _LONGEST else text[:_LONGEST] + "…", binds)
        return _Reading(f"{node.operator}({', '.join(part.inside(_OR) for part in parts)})")

    def _comparison(self, node: Operation) -> _Reading:
        left, operator, right = number_last(node)
        bounds = range_of(node)
        if seats_of(left) and isinstance(right, Number):
            reading = self._ranged(bounds or Range(left, right.value, right.value))
            if operator == "!=":
                return replace(reading, text=reading.denial, denial=reading.text, range=None)
            return reading
        if _is_length(left) and _is_length(right) and seats_of(left) == seats_of(right):
            text, denial = (
                _LONGER[one].format(noun(left), noun(right))
                for one in (operator, _OPPOSITE[operator])
            )
            return _Reading(text, _CLAIM, denial, owner=self._owner(seats_of(left)))
        first, second = self._side(left), self._side(right)
        text, denial = (
            f"{first} {_COMPARED[one]} {second}" for one in (operator, _OPPOSITE[operator])
        )
        return _Reading(text, _CLAIM, denial, bounds)

    def _side(self, amount: Node) -> str:
        return self.readings[amount].inside(_SUM)[:_LONGEST]

    def _ranged(self, bounds: Range) -> _Reading:
        seats = seats_of(bounds.subject)
        if not seats:
            return _Reading(f"{self._side(bounds.subject)} {_lies(bounds)}", _CLAIM, range=bounds)
        shared = len(seats) > 1 and self.seat in seats
        text = counted(bounds, shared)
        denial = counted(bounds.opposite, shared) if bounds.opposite else f"not {text}"
        return _Reading(text, _CLAIM, denial, bounds, "" if shared else self._owner(seats))

    def _simplified(
        self, terms: Sequence[Node], merge: Callable[[Sequence[Range]], list[Range]]
    ) -> list[_Reading]:
        """Their claims, with no repeats, and the bounds on each amount merged at the first."""
        alike: dict[object, list[_Reading]] = {}
        for place, claim in enumerate(map(self.claim, terms)):
            words = self._side(claim.range.subject) if claim.range else claim.owner + claim.text
            # Words that were cut short may stand for different things.
            key = (bool(claim.range), words) if len(words) < _LONGEST else place
            alike.setdefault(key, []).append(claim)
        claims: list[_Reading] = []
        for same in alike.values():
            ranges = list(dict.fromkeys(one.range for one in same if one.range))
            if len(ranges) <= 1:
                claims.append(same[0])
            elif (merged := merge(ranges)) == [Range(merged[0].subject)]:
                claims += same  # between them they allow anything, which no bound can say
            else:
                claims += map(self._ranged, merged)
        return claims

    def _all(self, terms: Sequence[Node]) -> _Reading:
        claims = self._simplified(terms, intersection)
        if len(claims) <= 1:
            return claims[0] if claims else _Reading("any hand", _CLAIM)
        if not any(claim.owner or claim.text[0] in "♠♥♦♣" for claim in claims):
            claims.sort(key=lambda claim: not _is_points(claim))  # players say their points first
        return _listed(claims, ", ", _AND)


def _listed(claims: Sequence[_Reading], joint: str, binds: int) -> _Reading:
    owners = {claim.owner for claim in claims}
    owner = owners.pop() if len(owners) == 1 else ""
    texts, previous = [], owner
    for claim in claims:
        said = replace(claim, owner="") if claim.owner == previous else claim
        texts.append(said.inside(binds if claim.binds == binds else _CLAIM))
        previous = claim.owner if owner or claim.binds >= _CLAIM else ""
    return _Reading(joint.join(texts), binds, owner=owner)


def _is_length(node: Node) -> bool:
    return isinstance(node, Measure) and node.quantity is CARDS


def _is_points(claim: _Reading) -> bool:
    subject = claim.range and claim.range.subject
    return isinstance(subject, Measure) and subject.quantity is HCP and subject.suit is None


def _lies(bounds: Range) -> str:
    """Where an amount with no name of its own lies."""
    least, most = (figure(end).replace("-", "−") for end in (bounds.least, bounds.most))
    if bounds.most == inf:
        return f"is at least {least}"
    if bounds.least == -inf:
        return f"is at most {most}"
    return f"equals {most}" if least == most else f"is from {least} to {most}"
