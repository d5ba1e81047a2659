"""What the phrases about opening bids mean. Each is a named hand type, which a study may change."""

from trickwise.cards.names import SUIT_LETTERS
from trickwise.conditions import tree
from trickwise.conditions.plain_form.distribution import of_length
from trickwise.conditions.plain_form.saying import Saying, all_of
from trickwise.conditions.plain_form.values import LONG_SUIT, Amount, Suits, between
from trickwise.conditions.plain_form.vocabulary import ANY_SUIT
from trickwise.conditions.quantities import HCP
from trickwise.conditions.tree import Node, Number

_CLUBS = 3
_WEAK_TWO_SUITS = Suits((0, 1, 2))
_PREEMPT_LENGTHS = {3: between(7, 7), 4: between(8, None)}


def _level(said: Saying) -> int | None:
    return said.value(Amount).number if said.has("amount") else None


def named_type(said: Saying) -> Node:
    return said.code(f"@{said.value(str) if said.has('type') else 'opening'}")


def notrump(said: Saying) -> Node:
    level = _level(said)
    if said.has("weak") or said.has("strong"):
        if not said.has("amount") or level == 1:
            return _notrump_type(said, "@weak-nt" if said.has("weak") else "@1nt")
    elif level in (1, 2):
        return _notrump_type(said, f"@{level}nt")
    elif level is None and said.amount.least >= LONG_SUIT:
        return all_of([said.within(said.measure(HCP), said.amount, 40, "HCP"), said.term("b")])
    raise said.error("The notrump openings are 1NT and 2NT. For others, write 25-27 balanced.")


def _notrump_type(said: Saying, name: str) -> Node:
    """In `1NT 14-16` a player gives a range of their own, in place of the type's."""
    node = said.code(name)
    terms = tree.terms_of(node.operands[0])
    limits = {
        part: part.operands[1].value
        for part in terms
        if tree.is_operation(part, ">=", "<=")
        and getattr(part.operands[0], "quantity", None) is HCP
        and isinstance(part.operands[1], Number)
    }
    nearby = [*said.before, *said.after]
    if len(limits) != 2 or said.denial or any(token.kind == "or" for token in nearby):
        return node
    lowest, highest = sorted(limits.values())
    for token in nearby:
        if not isinstance(token.value, Amount):
            continue
        least, most = token.value.least, token.value.most
        if not most or least <= LONG_SUIT or lowest <= least <= most <= highest:
            continue
        start, end = sorted((token.start, said.tokens[0].start))
        is_apart = any(one.kind == "comma" and start < one.start < end for one in nearby)
        if not (is_apart or said.scope.literal):
            return all_of(part for part in terms if part not in limits)
        both = f"{max(least, lowest)}-{min(most, highest)}"
        narrower = f" To narrow it, write {both}." if least <= highest and most >= lowest else ""
        said.object_to(
            f"This opening is {lowest}-{highest}. For a range of your own, write "
            f"{least}-{most} balanced.{narrower}"
        )
    return node


def suit_opening(said: Saying) -> Node:
    level = _level(said)
    if level == 1 and said.suits == ANY_SUIT:
        return said.code("@one-of-a-suit")

    def claim(suit: int) -> Node:
        letter = SUIT_LETTERS[suit].lower()
        if level == 1 or (level, suit) == (2, _CLUBS):
            return said.code(f"@{level}{letter}")
        if level == 2:
            return said.code(f"@weak-2{letter}")
        if level in _PREEMPT_LENGTHS:
            return all_of([said.code("@preempt"), of_length(said, suit, _PREEMPT_LENGTHS[level])])
        raise said.error(
            "An opening is from 1C to 4S. For a length, put a comma: opens, 5+ spades."
        )

    return said.in_suits(claim)


def strong_two(said: Saying) -> Node:
    if _level(said) != 2 or said.suits.members != (_CLUBS,):
        raise said.error("The one strong opening is 2C. For others, give points, as in 16+.")
    return said.code("@2c")


def weak_two(said: Saying) -> Node:
    suits = said.suits if said.has("suit") else _WEAK_TWO_SUITS
    if _level(said) != 2 or _CLUBS in suits.members:
        raise said.error(
            "A weak two is in spades, hearts or diamonds. For other weak hands, give the points "
            "and the length, as in 5-10, 6 clubs."
        )
    return said.in_suits(lambda suit: said.code(f"@weak-2{SUIT_LETTERS[suit].lower()}"), suits)


def preempt(said: Saying) -> Node:
    if not said.has("suit"):
        return said.code("@preempt")
    long_suit = said.in_suits(lambda suit: of_length(said, suit, between(7, None)))
    return all_of([said.code("@preempt"), long_suit])
