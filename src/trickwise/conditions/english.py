"""An expression tree, read aloud as a player would say it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from trickwise.cards.names import SUIT_NAMES, Seat
from trickwise.conditions import tree
from trickwise.conditions.quantities import CARDS, HCP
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
_MIRRORED = {"<": ">", "<=": ">=", "==": "==", "!=": "!=", ">=": "<=", ">": "<"}
_SIGNS = {"+": "+", "*": "×", "/": "÷", "%": "modulo"}

# How tightly a text binds, which decides where brackets go.
_OR, _AND, _CLAIM, _SUM, _PRODUCT, _WORD = range(6)


@dataclass(frozen=True)
class _Range:
    subject: Node
    least: int | None
    most: int | None


@dataclass(frozen=True)
class _Reading:
    text: str
    binds: int = _WORD
    denial: str = ""  # its opposite, where that has plain words
    range: _Range | None = None  # kept so that two bounds can be joined
    owner: str = ""  # "North has ", which is said once for a run of claims

    def inside(self, binds: int) -> str:
        return self.owner + self.text if self.binds >= binds else f"({self.owner}{self.text})"


def english(node: Node, seat: Seat | None = None, brief: bool = False) -> str:
    """`node` as a condition. What it says of `seat` is said without naming the seat. A `brief`
    reading names a long hand type without spelling it out."""
    return _Speaker(node, seat, _BRIEF if brief else _LONGEST).claim(node).inside(_OR)


def quantity_english(node: Node) -> str:
    """`node` as an amount, such as "North's HCP"."""
    return _Speaker(node, None, _BRIEF).readings[node].inside(_OR)


def value_label(node: Node, value: int) -> int | str:
    """A value as a table shows it: a number, or a name such as "5332"."""
    while isinstance(node, Alias):
        node = node.operands[0]
    if isinstance(node, ShapeMeasure) and node.quantity.label:
        return node.quantity.label(value)
    return value


class _Speaker:
    def __init__(self, root: Node, seat: Seat | None, longest_detail: int) -> None:
        self.seat, self.longest_detail = seat, longest_detail
        nodes = tree.bottom_up([root], lambda node: node.operands)
        if any(
            isinstance(one, Measure | ShapeMeasure) and seat not in _named(one)[0] for one in nodes
        ):
            self.seat = None  # beside another seat's hand, this one must be named too
        self.readings: dict[Node, _Reading] = {}
        for node in nodes:
            self.readings[node] = self._read(node)

    def claim(self, node: Node) -> _Reading:
        """An amount that is used as a condition says that it is not zero."""
        if isinstance(node, Measure) and node.quantity.table.min() >= 0:
            return self._ranged(_Range(node, 1, None))
        return self.readings[node]

    def _read(self, node: Node) -> _Reading:
        match node:
            case Number():
                return _Reading(str(node.value).replace("-", "−"))
            case Phrase():
                return self._phrase(node)
            case Operation():
                return self._operation(node)
            case Alias() if tree.is_operation(node.operands[0], "pick"):
                return _Reading(
                    f"{node.name} with "
                    f"{self.readings[node.operands[0].operands[0]].inside(_WORD)} tricks"
                )
            case tree.Tricks():
                return _Reading(f"{node.declarer.title}'s tricks in {node.strain.name.lower()}")
        seats, noun, rule = _named(node)
        whose = "" if seats in ((), (self.seat,)) else f"{_who(seats)}'s "
        return _Reading(f"{whose}{noun}{rule}")

    def _owner(self, seats: tuple[Seat, ...]) -> str:
        if not seats or seats == (self.seat,):
            return ""
        return f"{_who(seats)} {'has' if len(seats) == 1 else 'have'} "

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
                claims = [self.claim(operand) for operand in node.operands]
                return _listed(claims, " or ", _OR)
            case "not":
                claim = self.claim(node.operands[0])
                if claim.denial:
                    return _Reading(claim.denial, _CLAIM, claim.text, owner=claim.owner)
                return _Reading(f"not ({claim.inside(_OR)})", _CLAIM)
            case "negative":
                return _Reading(f"−{parts[0].inside(_PRODUCT)}", _PRODUCT)
            case "if":
                test, then, otherwise = (part.inside(_CLAIM) for part in parts)
                return _Reading(f"({then} if {test}, else {otherwise})")
            case operator if operator in _COMPARED:
                return self._comparison(operator, *node.operands)
            case operator if operator in _SIGNS:
                binds = _SUM if operator == "+" else _PRODUCT
                texts = [part.inside(binds + (index > 0)) for index, part in enumerate(parts)]
                text = f" {_SIGNS[operator]} ".join(texts).replace("+ −", "− ")
                return _Reading(text if len(text) < _LONGEST else text[:_LONGEST] + "…", binds)
        return _Reading(f"{node.operator}({', '.join(part.inside(_OR) for part in parts)})")

    def _comparison(self, operator: str, left: Node, right: Node) -> _Reading:
        if isinstance(left, Number):
            operator, left, right = _MIRRORED[operator], right, left
        has_name = isinstance(left, Measure | ShapeMeasure) or (
            isinstance(left, Alias) and left.seats
        )
        if has_name and isinstance(right, Number):
            n = right.value
            least, most = {
                "<": (None, n - 1),
                "<=": (None, n),
                ">=": (n, None),
                ">": (n + 1, None),
            }.get(operator, (n, n))
            reading = self._ranged(_Range(left, least, most))
            if operator == "!=":
                return replace(reading, text=reading.denial, denial=reading.text, range=None)
            return reading
        if _is_length(left) and _is_length(right) and _named(left)[0] == _named(right)[0]:
            (seats, longer, _), (_, shorter, _) = _named(left), _named(right)
            text, denial = (
                _LONGER[one].format(longer, shorter) for one in (operator, _OPPOSITE[operator])
            )
            return _Reading(text, _CLAIM, denial, owner=self._owner(seats))
        first, second = (self.readings[one].inside(_SUM)[:_LONGEST] for one in (left, right))
        text, denial = (
            f"{first} {_COMPARED[one]} {second}" for one in (operator, _OPPOSITE[operator])
        )
        return _Reading(text, _CLAIM, denial)

    def _ranged(self, bounds: _Range) -> _Reading:
        subject, least, most = bounds.subject, bounds.least, bounds.most
        seats = _named(subject)[0]
        shared = " with partner" if len(seats) > 1 and self.seat in seats else ""
        text = _amount(subject, least, most, shared)
        if least is None and most is not None:
            denial = _amount(subject, most + 1, None, shared)
        elif most is None and least is not None:
            denial = _amount(subject, None, least - 1, shared)
        else:
            denial = f"not {text}"
        return _Reading(text, _CLAIM, denial, bounds, "" if shared else self._owner(seats))

    def _all(self, terms: Sequence[Node]) -> _Reading:
        claims: list[_Reading] = []
        places: dict[tuple[object, ...], int] = {}
        for claim in map(self.claim, terms):
            if new := claim.range:
                place = places.setdefault(_named(new.subject), len(claims))
                if place < len(claims) and (joined := _joined(claims[place].range, new)):
                    claims[place] = self._ranged(joined)
                    continue
            claims.append(claim)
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


def _joined(old: _Range | None, new: _Range) -> _Range | None:
    if old and old.most is None and new.least is None:
        old, new = new, old
    if old and old.least is None and new.most is None and (new.least or 0) <= (old.most or 0):
        return _Range(old.subject, new.least, old.most)
    return None


def _who(seats: tuple[Seat, ...]) -> str:
    return "–".join(seat.title for seat in seats)


def _named(node: Node, one: bool = False) -> tuple[tuple[Seat, ...], str, str]:
    """Whose amount it is, its noun, and its rule in brackets."""
    if isinstance(node, ShapeMeasure):
        return (node.seat,), node.quantity.english, ""
    if isinstance(node, Alias):
        return node.seats, node.name, ""
    assert isinstance(node, Measure)
    quantity = node.quantity
    noun = (one and quantity.singular) or quantity.english
    if node.suit is not None:
        suit = SUIT_NAMES[node.suit]
        link = "in" if quantity.side_suits is None else "for"
        noun = (suit[:-1] if one else suit) if quantity is CARDS else f"{noun} {link} {suit}"
    return node.seats, noun, f" ({quantity.rule})" if quantity.rule else ""


def _amount(subject: Node, least: int | None, most: int | None, shared: str) -> str:
    is_count = isinstance(subject, Measure) and subject.quantity.table.min() >= 0
    if most is None:
        number = f"{least}+"
    elif most == 0 and is_count:
        number = "no"
    elif least is None:
        number = f"at most {most}"
    else:
        number = f"exactly {most}" if least == most else f"{least}–{most}"
    _, noun, rule = _named(subject, one=most == 1)
    if isinstance(subject, Measure):
        return f"{number} {noun}{shared}{rule}"
    return f"{'a ' * (not noun.endswith('s'))}{noun} of {number}{shared}"
