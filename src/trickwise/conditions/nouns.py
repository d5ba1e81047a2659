"""What an amount is called: on its own, as in a heading, and after a number."""

from math import inf

from trickwise.cards.names import SUIT_NAMES, Seat
from trickwise.conditions.quantities import CARDS, TRICKS_IN, Quantity
from trickwise.conditions.ranges import Range
from trickwise.conditions.tree import Alias, Measure, Node, ShapeMeasure

_LONGEST_RULE_IN_A_HEADING = 24


def who(seats: tuple[Seat, ...]) -> str:
    return "–".join(seat.title for seat in seats)


def seats_of(amount: Node) -> tuple[Seat, ...]:
    """Whose amount it is. Arithmetic and variables are nobody's."""
    if isinstance(amount, ShapeMeasure):
        return (amount.seat,)
    return amount.seats if isinstance(amount, Measure | Alias) else ()


def quantity_of(amount: Node) -> Quantity | None:
    return amount.quantity if isinstance(amount, Measure | Alias) else None


def is_count(amount: Node) -> bool:
    """Whether it adds up things that a hand holds, and so is never negative."""
    return isinstance(amount, Measure) and amount.quantity.table.min() >= 0


def noun(amount: Node, as_heading: bool = False) -> str:
    """Such as "HCP in spades", to follow "North's". A heading has no room for a long rule."""
    if quantity := quantity_of(amount):
        rule = "×100" if quantity.in_hundredths else quantity.rule
        if as_heading and quantity.names and len(rule) > _LONGEST_RULE_IN_A_HEADING:
            rule = ""
        return _in_suit(quantity.heading or quantity.english, amount) + _bracketed(rule)
    if isinstance(amount, ShapeMeasure):
        return amount.quantity.english
    assert isinstance(amount, Alias)
    return amount.name


def counted(bounds: Range, with_partner: bool) -> str:
    """Such as "15–17 HCP" or "a longest suit of 6+", to follow "North has"."""
    amount, shared = bounds.subject, " with partner" if with_partner else ""
    quantity = quantity_of(amount)
    if quantity is None:
        name = noun(amount)
        if name.startswith(TRICKS_IN):
            return f"{_numbers(bounds)} {name}{shared}"
        return f"{'' if name.endswith('s') else 'a '}{name} of {_numbers(bounds)}{shared}"
    number = _numbers(bounds, quantity.in_hundredths)
    if bounds.most == 0 and is_count(amount):
        number = "none" if quantity.english.startswith("of ") else "no"
    one = bounds.most == 1
    name = _in_suit((one and quantity.singular) or quantity.english, amount, one)
    return f"{number} {name}{shared}{_bracketed(quantity.rule)}"


def figure(number: float) -> str:
    return str(number).removesuffix(".0")


def _numbers(bounds: Range, in_hundredths: bool = False) -> str:
    least, most = (
        f"{end / 100:.2f}" if in_hundredths else figure(end) for end in (bounds.least, bounds.most)
    )
    if bounds.most == inf:
        return f"{least}+"
    if bounds.least == -inf:
        return f"at most {most}"
    return f"exactly {most}" if least == most else f"{least}–{most}"


def _in_suit(name: str, amount: Node, one: bool = False) -> str:
    if not isinstance(amount, Measure) or amount.suit is None:
        return name
    suit = SUIT_NAMES[amount.suit]
    if amount.quantity is CARDS:
        return suit[:-1] if one else suit
    return f"{name} {'in' if amount.quantity.side_suits is None else 'for'} {suit}"


def _bracketed(rule: str) -> str:
    return f" ({rule})" if rule else ""
