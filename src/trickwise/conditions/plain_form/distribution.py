"""What the phrases about lengths and shapes mean."""

from functools import lru_cache
from itertools import product

import numpy as np

from trickwise.cards.names import SUIT_LETTERS, SUIT_NAMES
from trickwise.cards.shapes import PATTERNS, SHAPES, ShapeTable
from trickwise.conditions import tree
from trickwise.conditions.plain_form.saying import Saying, all_of, any_of
from trickwise.conditions.plain_form.shapes import groups_of, shapes_like
from trickwise.conditions.plain_form.values import LONG_SUIT, Amount, Pair, Suits, between
from trickwise.conditions.plain_form.vocabulary import ANY_SUIT
from trickwise.conditions.quantities import CARDS, SHAPE_QUANTITIES, as_table
from trickwise.conditions.tree import Measure, Node, ShapeMeasure

_SHAPE_QUANTITIES = {one.names[0]: one for one in SHAPE_QUANTITIES}
_SEMI_BALANCED = as_table((PATTERNS[:, 3] >= 2) & (PATTERNS[:, 0] <= 6))
_THREE_SUITED = as_table(PATTERNS[:, 2] == 4)
_NONE_LONGER = [as_table(lengths == PATTERNS[:, 0]) for lengths in SHAPES.T]
_SHORTNESS = ("void", "singleton", "doubleton", "tripleton")


def ranked(said: Saying, name: str) -> Node:
    """The length of the longest, the second or the shortest suit."""
    return ShapeMeasure(_SHAPE_QUANTITIES[name], said.seat)


def of_length(said: Saying, suit: int, amount: Amount) -> Node:
    return said.within(said.measure(CARDS, suit), amount, 13, "cards in a suit")


def _has_shape(said: Saying, table: ShapeTable, words: str, denial: str = "") -> Node:
    return tree.has_shape(said.seat, table, words, denial or f"not {words}")


def length(said: Saying) -> Node:
    amount, suits = said.amount, said.suits
    if len(suits.members) == 1:
        _check_one_length(said, amount, suits.members[0])
    elif suits == ANY_SUIT:
        return _any_suit(said, amount)
    elif suits.taken in ("plural", "listed") and amount.least > 6 and said.denial != "no":
        total = tree.operation("+", *(said.measure(CARDS, suit) for suit in suits.members))
        return said.within(total, amount, 13, "cards in a hand")
    elif suits.taken == "either" and not amount.least and amount.most:
        _check_most_in_either(said, amount.most)
    elif suits.taken == "plural" and said.denial != "no":
        said.warn(
            "This is read as each of the suits. Write 4+ in both majors, 4+M for either, or "
            "4=5 majors for four spades and five hearts."
        )
    return said.in_suits(lambda suit: of_length(said, suit, amount))


def _check_most_in_either(said: Saying, most: int) -> None:
    """`0-3M` may limit one major or both. `a major` and `spades or hearts` say which."""
    if not {"a", "either", "one", "or"} & set(said.written.lower().split()):
        each = [f"0-{most} {SUIT_NAMES[suit]}" for suit in said.suits.members]
        said.object_to(
            f"This may be about both suits, or either. Write '{', '.join(each)}' for both, or "
            f"'{' or '.join(each)}' for either."
        )


def _any_suit(said: Saying, amount: Amount) -> Node:
    if amount.most is None and len(amount.spans) == 1:
        return said.within(ranked(said, "longest"), amount, 13, "cards in a suit")
    if len(amount.spans) > 1 or amount.largest > 13:
        return said.in_suits(lambda suit: of_length(said, suit, amount))
    cards = (
        f"exactly {amount.most}" if amount.least == amount.most else f"{amount.least}–{amount.most}"
    )
    table = as_table(_suits_of_length(amount) > 0)
    return _has_shape(said, table, f"a suit of {cards} cards", f"no suit of {cards} cards")


def _check_one_length(said: Saying, amount: Amount, suit: int) -> None:
    number, name = amount.number, SUIT_NAMES[suit]
    if number is None:
        return
    if said.denial == "not":
        said.warn(
            f"This denies exactly {number} {name}, and allows more. Write no {number} {name} to "
            f"deny {number} or more, or not exactly {number} {name}."
        )
    elif len(said.tokens) == 2 and len(said.spelling("suit")) == 1:
        call = f"{number}{SUIT_LETTERS[suit]}"
        if number in (1, 2):
            said.warn(
                f"{call} is read as a length: exactly {number} in {name}. For the opening bid, "
                f"write opens {call}."
            )
        elif number == 10:
            said.object_to(f"{call} may be a card or a length. Write ten of {name}, or 10 {name}.")


def length_after_suit(said: Saying) -> Node:
    suit, amount = said.spelling("suit"), said.value(Amount)
    if suit in ("M", "m"):
        raise said.error("Put the length first, as in 5+M. For points, write 12+.")
    if len(said.tokens) == 2 and len(suit) == 1:
        if amount.number == 10 and not suit.isalpha():
            return said.in_suits(lambda one: said.term(f"iT{SUIT_LETTERS[one]}"))
        if amount.bare:
            raise said.error(
                f"This may be a length or a card. Write {amount.least}{suit} for the length, or "
                f"{amount.least} of {SUIT_NAMES[said.suits.members[0]]} for the card."
            )
    if amount.largest >= LONG_SUIT and not said.has("card"):
        raise said.error(
            "This may be a length or points. Put a length before its suit, as in 5+ spades, 8-10."
        )
    return length(said)


def bare_suit(said: Saying) -> Node:
    suits = said.suits
    if said.denial == "no" and len(suits.members) == 1:
        return of_length(said, suits.members[0], between(1, None))
    if suits.taken == "each" and len(suits.members) == 2:
        said.warn("This is read as 4+ cards in each. Write 4-4, 5-4 or 5-5 before the suits.")
        return said.in_suits(lambda suit: of_length(said, suit, between(4, None)))
    if said.denial == "no" and suits.taken == "either" and " or " in said.written.lower():
        return said.in_suits(lambda suit: of_length(said, suit, between(1, None)))
    raise said.error("Say how many, as in 5+ spades, no 4M or 5-5 minors.")


def shortness(said: Saying) -> Node:
    amount, suits = said.value(Amount), said.suits
    if suits.taken == "plural" and said.denial != "no":
        said.warn("This is read as each of the suits. For either, write a major or a minor.")
    if suits != ANY_SUIT:
        return said.in_suits(lambda suit: of_length(said, suit, amount))
    words = " or ".join(name for n, name in reversed(list(enumerate(_SHORTNESS))) if n in amount)
    return _has_shape(said, as_table(_suits_of_length(amount) > 0), f"a {words}", f"no {words}")


@lru_cache(maxsize=64)
def _suits_of_length(amount: Amount) -> ShapeTable:
    """How many such suits each shape has."""
    return as_table(np.array([length in amount for length in range(14)])[SHAPES].sum(axis=1))


def short_suits(said: Saying) -> Node:
    """Two doubletons, at most one singleton."""
    count, lengths = said.amount, said.values(Amount)[1]
    if count.largest > 3:
        raise said.error("A hand has at most three short suits. Put a comma after points.")
    table = np.array([suits in count for suits in range(5)])[_suits_of_length(lengths)]
    words = said.written.lower()
    if said.value(Amount).bare:
        words = f"{'exactly' if count.bare else 'at least'} {words}"
    return _has_shape(said, as_table(table), words)


def long_suits(said: Saying) -> Node:
    """Two five-card suits. As in 5-5, they may be longer, though not in `two 3-card suits`."""
    count, length = said.values(Amount)[:2]
    if count.bare and length.bare and length.least > 3:
        count, length = between(count.least, None), between(length.least, None)
    table = as_table(np.array([suits in count for suits in range(5)])[_suits_of_length(length)])
    longer = " or longer" if length.most is None and said.values(Amount)[1].bare else ""
    return _has_shape(said, table, said.written.lower() + longer)


def comparison(said: Saying) -> Node:
    first, second = said.values(Suits)
    sign = said.value(str)
    if first.members == second.members:
        raise said.error("Compare two different suits, as in spades longer than hearts.")
    if first.taken == "plural":
        said.object_to(
            "This may compare each suit, or the total. Name the suits one at a time, as in "
            "'spades longer than clubs', or write '7+ cards in the majors'."
        )
    if second.taken == "plural" or second == ANY_SUIT:
        second = Suits(second.members, "each")

    def claim(suit: int) -> Node:
        others = Suits(tuple(other for other in second.members if other != suit), second.taken)
        if not others.members:
            raise said.error("This compares a suit with itself.")
        mine = said.measure(CARDS, suit)
        compared = said.in_suits(
            lambda other: tree.operation(sign, mine, said.measure(CARDS, other)), others
        )
        return (
            all_of([of_length(said, suit, said.amount), compared])
            if said.has("amount")
            else compared
        )

    return said.in_suits(claim)


def equal_lengths(said: Saying) -> Node:
    if len(said.suits.members) != 2 or said.suits.taken == "either":
        raise said.error("Name two suits, as in equal length in the majors.")
    return tree.operation("==", *(said.measure(CARDS, suit) for suit in said.suits.members))


def longest(said: Saying) -> Node:
    def claim(suit: int) -> Node:
        table = _NONE_LONGER[suit]
        name = SUIT_NAMES[suit]
        return _has_shape(said, table, f"no suit longer than {name}", f"a suit longer than {name}")

    if said.has("amount"):
        return said.within(ranked(said, "longest"), said.amount, 13, "cards in a suit")
    if len(said.suits.members) > 1 and said.suits.taken != "either":
        raise said.error("Name one suit, as in longest spades, or longest in a major.")
    return said.in_suits(claim)


def fit(said: Saying) -> Node:
    def claim(suit: int) -> Node:
        together = Measure(CARDS, said.seat.side.seats, suit)
        return said.within(together, said.amount, 13, "cards in a suit")

    if said.amount.largest < 7:
        raise said.error(
            "A fit counts both hands, as in 8+ card spade fit. For one, write 4+ spades."
        )
    return said.in_suits(claim)


def shape(said: Saying) -> Node:
    written = said.spelling("shape").lower()
    groups = groups_of(written)
    lengths = tuple(length for group in groups for length in group)
    spelled = ["x" if length is None else str(length) for length in lengths]
    in_order, any_order = (
        "=".join(spelled),
        ("-" if max(map(len, spelled)) > 1 else "").join(spelled),
    )
    falling = list(lengths) == sorted(lengths, key=lambda one: -1 if one is None else one)[::-1]
    if said.has("sign") and said.tokens[0].value != "==":
        raise said.error("A shape is exact. For at least these lengths, write a pair such as 5-4.")
    if "(" in written:
        words = f"{written} shape (♠ ♥ ♦ ♣, in any order within brackets)"
    elif "=" in written or said.has("sign") or not (falling or said.has("any")):
        words = f"{in_order} shape (♠=♥=♦=♣)"
        if "=" not in written:
            said.warn(
                f"This is read in the order ♠ ♥ ♦ ♣. Write {in_order} for that, or any "
                f"{any_order} for any order."
            )
    else:
        groups, words = [lengths], f"any {any_order} shape"
        if None in lengths and not said.has("any"):
            said.warn(
                f"This is read in any order. Write any {any_order} for that, or {in_order} for "
                "the order ♠ ♥ ♦ ♣."
            )
    table = shapes_like(*groups)
    if not table.any():
        raise said.error(f"No hand has the shape {written}: its lengths do not make 13.")
    return _has_shape(said, table, words, f"not {words.removeprefix('any ')}")


def shape_around_suit(said: Saying) -> Node:
    """5M332."""
    number = said.value(Amount).number
    lengths = (number or 0, *said.value(tuple))
    if number is None or sum(lengths) != 13:
        raise said.error("The four lengths must make 13, as in 5M332.")
    pattern = "".join(map(str, lengths))
    named = said.in_suits(lambda suit: of_length(said, suit, between(number, number)))
    return all_of([named, _has_shape(said, shapes_like(lengths), f"any {pattern} shape")])


def two_suits(said: Saying) -> Node:
    pair, named = said.value(Pair), said.values(Suits)
    amounts = [between(n, n if pair.exact else None) for n in (pair.first, pair.second)]
    if pair.second < 3 and not pair.exact:
        said.warn(
            f"This is read as at least {pair.first} and at least {pair.second}. For exact "
            f"lengths in order, write {pair.first}={pair.second} majors or the like."
        )
    if not named and not pair.in_order:
        return all_of(
            said.within(ranked(said, name), amount, 13, "cards in a suit")
            for name, amount in zip(("longest", "second"), amounts, strict=True)
        )
    if len(named) == 2:
        orders = [(a, b) for a, b in product(named[0].members, named[1].members) if a != b]
    elif named and len(named[0].members) == 2 and named[0].taken != "either":
        first, second = named[0].members
        in_order = pair.in_order or named[0].taken == "listed" or pair.first == pair.second
        orders = [(first, second)] if in_order else [(first, second), (second, first)]
    else:
        orders = []
    if not orders:
        raise said.error("Name two suits, as in 5-4 majors, or 5-5 in spades and a minor.")
    return any_of(
        all_of(of_length(said, suit, amount) for suit, amount in zip(order, amounts, strict=True))
        for order in orders
    )


def balance(said: Saying) -> Node:
    if said.has("semi-balanced"):
        rule = "4333, 4432, 5332, 5422 or 6322"
        denial = f"not semi-balanced (which would be {rule})"
        return _has_shape(said, _SEMI_BALANCED, f"semi-balanced ({rule})", denial)
    return said.term("b" if said.has("balanced") else "u")


def suiter(said: Saying) -> Node:
    if said.has("two-suiter"):
        raise said.error("A two-suiter may be 5-4 or 5-5. Write which, as in 5-5 or 5-4 majors.")
    if said.has("three-suiter"):
        return _has_shape(said, _THREE_SUITED, "three-suited (4441 or 5440)")
    return said.in_suits(lambda suit: said.term(f"o{suit}"))
