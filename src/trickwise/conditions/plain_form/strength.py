"""What the phrases about points, cards and stoppers mean."""

from functools import lru_cache

from trickwise.cards.names import ACE, RANKS, SUIT_LETTERS, TEN, Seat
from trickwise.conditions import tree
from trickwise.conditions.plain_form.distribution import length, of_length, ranked
from trickwise.conditions.plain_form.saying import Saying, all_of, any_of
from trickwise.conditions.plain_form.values import LONG_SUIT, Amount, Cards, between
from trickwise.conditions.quantities import HCP, QUANTITIES, STOPS, Quantity
from trickwise.conditions.templates import GivenSuit, Template
from trickwise.conditions.tree import Node

_QUANTITIES = {one.names[0]: one for one in QUANTITIES}
_HONOURS = dict(
    zip(range(ACE, TEN - 1, -1), ("aces", "kings", "queens", "jacks", "tens"), strict=True)
)
_LIMITS = {"hcp": 40, "controls": 12, "losers": 13}  # of anything else there are four
_LIMITS |= {"nltc": 12, "quicktricks": 8, "playingtricks": 13}


def _count(said: Saying, quantity: Quantity) -> Node:
    """In the whole hand, in a suit, or added over several."""
    amount, suits = said.amount, said.suits
    limit, noun = _LIMITS.get(quantity.names[0], 4), quantity.english
    if not said.has("suit"):
        return said.within(said.measure(quantity), amount, limit, noun)
    if suits.taken in ("plural", "listed"):
        total = tree.operation("+", *(said.measure(quantity, suit) for suit in suits.members))
        return said.within(total, amount, limit, noun)
    return said.in_suits(
        lambda suit: said.within(said.measure(quantity, suit), amount, limit, noun)
    )


def _check_amount(said: Saying, example: str) -> None:
    if not said.has("amount") and said.denial != "no":
        raise said.error(f"Say how many, as in {example}.")


def points(said: Saying) -> Node:
    _check_amount(said, "12+ points")
    number = said.value(Amount).number if len(said.tokens) == 1 and said.has("amount") else None
    if number is not None and number < LONG_SUIT:
        raise said.error(f"Say what this counts, as in {number} HCP, or 5 spades.")
    return _count(said, HCP)


def counted(said: Saying) -> Node:
    if said.has("rank"):
        ranks = said.value(Cards).ranks
        if said.has("amount") and len(ranks) > 1:
            raise said.error("Count one rank at a time, as in 1 ace, 2+ kings.")
        is_any = said.denial or any(token.kind in ("a", "any") for token in said.before[-1:])
        if not said.has("amount") and not is_any:
            raise said.error("Name the suit, as in ace of spades. For any suit, write an ace.")
        join = any_of if said.value(Cards).either else all_of
        return join(_count(said, _QUANTITIES[_HONOURS[rank]]) for rank in ranks)
    _check_amount(said, "2+ aces or 7 losers")
    return _count(said, _QUANTITIES["controls" if said.has("control") else said.value(str)])


def halves(said: Saying) -> Node:
    _check_amount(said, "2.5+ quick tricks")
    return _count(said, _QUANTITIES[said.value(str)])


def keycards(said: Saying) -> Node:
    quantity = _QUANTITIES["keycards"]
    if not said.has("suit"):
        raise said.error("Name the trump suit, as in 2 keycards for spades.")
    return said.in_suits(
        lambda suit: said.within(said.measure(quantity, suit), said.amount, 5, "keycards")
    )


def rule_of(said: Saying) -> Node:
    number = said.value(Amount).number
    if number is None or not 18 <= number <= 21:
        raise said.error("The rules of 18 to 21 add the points to the two longest suits.")
    parts = said.measure(HCP), ranked(said, "longest"), ranked(said, "second")
    return tree.compare(tree.operation("+", *parts), ">=", number)


def honours(said: Saying) -> Node:
    """Two of the top three, 3+ honours, a top honour."""
    amounts = said.values(Amount)
    top = amounts[1].number if len(amounts) == 2 else 3 if said.has("top") else 5
    if top not in (2, 3, 4, 5):
        raise said.error("Count among the top two to five, as in 2 of the top 3 in spades.")
    if not said.has("suit"):
        raise said.error("Name the suit, as in 2 of the top 3 in spades.")
    quantity = _QUANTITIES[f"top{top}"]
    return said.in_suits(
        lambda suit: said.within(said.measure(quantity, suit), said.floor, top, quantity.english)
    )


def stopper(said: Saying) -> Node:
    amount = between(2, None) if said.has("double") else said.floor
    if said.has("unstopped") or said.has("not"):
        amount = between(0, 0)
    return said.in_suits(lambda suit: said.within(said.measure(STOPS, suit), amount, 4, "stoppers"))


def control(said: Saying) -> Node:
    def first_round(suit: int) -> Node:
        return any_of([_card(said, suit, ACE), of_length(said, suit, between(0, 0))])

    return said.in_suits(
        first_round if said.has("first-round") else lambda suit: said.term(f"v{suit}")
    )


def support(said: Saying) -> Node:
    return length(said) if said.has("amount") else said.in_suits(lambda suit: said.term(f"z{suit}"))


def good_suit(said: Saying) -> Node:
    if not said.has("suit") and not said.has("amount"):
        said.warn("This is read as any of the four suits. For one, name it, as in good spades.")

    def claim(suit: int) -> Node:
        quality = said.term(f"Q{suit}" if said.has("good") else f"w{suit}0")
        return (
            all_of([of_length(said, suit, said.amount), quality]) if said.has("amount") else quality
        )

    return said.in_suits(claim)


def _card(said: Saying, suit: int, rank: int) -> Node:
    return said.term(f"i{RANKS[rank]}{SUIT_LETTERS[suit]}")


def spot_card(said: Saying) -> Node:
    """`7 of spades` is a card, and `7 in spades` a length."""
    number, suits = said.value(Amount).number, said.suits
    if said.spelling("in").lower() != "of" or len(suits.members) > 1 or number is None:
        return length(said)
    if not 2 <= number <= 10:
        raise said.error("There is no such card. A length is like 1 spade, or 1S.")
    return _card(said, suits.members[0], number - 2)


def cards(said: Saying) -> Node:
    """Honours are held, with or without others. Small cards spell out the whole suit."""
    named = said.value(Cards)
    whole = named.small or (
        len(named.ranks) > 1 and min(named.ranks) < TEN - 1 and not named.either
    )
    if whole and not named.small and not said.values(Amount):
        said.warn(
            "This is read as the whole suit. For cards among others, name each: ♠K, 7 of spades."
        )

    def claim(suit: int) -> Node:
        if whole:
            held = _whole_suit(said.seat, suit, named)
        else:
            held = (any_of if named.either else all_of)(
                _card(said, suit, rank) for rank in named.ranks
            )
        return all_of([of_length(said, suit, said.amount), held]) if said.values(Amount) else held

    return said.in_suits(claim)


@lru_cache(maxsize=256)
def _whole_suit(seat: Seat, suit: int, named: Cards) -> Node:
    given = GivenSuit(sum(1 << rank for rank in named.ranks), 0, named.small)
    return Template(tuple(given if one == suit else None for one in range(4))).terms(seat)[0]
