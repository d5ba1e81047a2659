"""The terms of the short form. The parser and the help both work from this one list."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from trickwise.cards.holdings import EVERY_HOLDING, LENGTH, card_points, holds
from trickwise.cards.names import ACE, KING, RANKS, SUIT_LETTERS, SUIT_NAMES, SUIT_SYMBOLS, Seat
from trickwise.cards.shapes import PATTERNS, SHAPES
from trickwise.conditions import quantities, tree
from trickwise.conditions.bands import BAND_LIMITS, BAND_NAMES, quality_bands
from trickwise.conditions.quantities import CARDS, PRODUCT, Quantity, as_table
from trickwise.conditions.scanner import Scanner
from trickwise.conditions.tree import Measure, Node

_HONOURS = ("ace", "king", "queen", "jack", "ten")
_TWO_SUITERS = {"M": (0, 1), "m": (2, 3), "r": (1, 2), "b": (0, 3), "p": (0, 2), "o": (1, 3)}
_SPADES, _HEARTS, _, _CLUBS = SHAPES.T


@dataclass(frozen=True)
class Reader:
    """The text just after a term's letter, and the pieces that terms are made of."""

    scanner: Scanner
    letter: str
    seat: Seat

    def suit(self) -> int:
        digit = self.scanner.take_here("[0-3]")
        if digit is None:
            raise self.scanner.error(f"'{self.letter}' needs a suit digit: 0 ♠, 1 ♥, 2 ♦ or 3 ♣.")
        return int(digit)

    def number(self, most: int, one_character: bool = False) -> int:
        start = self.scanner.position
        pattern = "[0-9A-Da-d](?![0-9])" if one_character else "[0-9]{1,9}"
        digits = self.scanner.take_here(pattern)
        value = most + 1 if digits is None else int(digits, 16 if one_character else 10)
        if value > most:
            hint = " Write it as one character: A is 10, B is 11, and so on." * one_character
            space = ", with no space before it" * self.scanner.text[start : start + 1].isspace()
            reason = f"'{self.letter}' needs a number from 0 to {most}{space}.{hint}"
            raise self.scanner.error(reason, start)
        return value

    def bound(self, value: Node, number: int) -> Node:
        return tree.compare(value, "<=" if self.letter.isupper() else ">=", number)

    def answer(self, claim: Node) -> Node:
        return tree.operation("not", claim) if self.letter.isupper() else claim

    def holding(self, suit: int, table: ArrayLike, yes: str, no: str, rule: str = "") -> Node:
        """In the words, `{}` stands for "spade" or the like."""
        yes, no = (words.format(SUIT_NAMES[suit][:-1]) for words in (yes, no))
        yes, no = _worded(yes, rule), _worded(no, rule and f"which would be {rule}")
        return tree.has_holding(self.seat, suit, as_table(table), yes, no)

    def shape(self, table: ArrayLike, words: str, rule: str = "") -> Node:
        yes, no = _worded(words, rule), _worded(f"not {words}", rule and f"which would be {rule}")
        return tree.has_shape(self.seat, as_table(table), yes, no)


def _worded(words: str, rule: str) -> str:
    return f"{words} ({rule})" if rule else words


@dataclass(frozen=True)
class Term:
    letters: str
    form: str  # σ is a suit digit, n a number
    meaning: str
    example: str
    read: Callable[[Reader], Node]


def _length(reader: Reader) -> Node:
    suit = SUIT_LETTERS.index(reader.letter.upper())
    return reader.bound(Measure(CARDS, (reader.seat,), suit), reader.number(13))


def _whole_hand(quantity: Quantity, most: int) -> Callable[[Reader], Node]:
    return lambda reader: reader.bound(Measure(quantity, (reader.seat,)), reader.number(most))


def _with_partner(quantity: Quantity, most: int) -> Callable[[Reader], Node]:
    def read(reader: Reader) -> Node:
        total = Measure(quantity, reader.seat.side.seats, reader.suit())
        return reader.bound(total, reader.number(most, one_character=True))

    return read


def _balance(reader: Reader) -> Node:
    balanced = reader.letter in "bB"
    if not reader.scanner.here.isdigit():
        if reader.letter in "bU":
            return reader.shape(PRODUCT.table >= 90, "balanced", "4333, 4432 or 5332")
        return reader.shape(PRODUCT.table <= 80, "unbalanced", "any shape but 4333, 4432 and 5332")
    if reader.letter.isupper():
        raise reader.scanner.error("Write b for a least product, or u for a greatest.")
    product = reader.number(108)
    table = product <= PRODUCT.table if balanced else product >= PRODUCT.table
    flattest_first = PATTERNS[table][np.argsort(-PRODUCT.table[table], kind="stable")]
    patterns = list(dict.fromkeys("".join(map(str, pattern)) for pattern in flattest_first))
    rule = f"suit lengths multiply to {product} or {'more' if balanced else 'less'}"
    if len(patterns) > 6:
        return reader.shape(table, f"a shape whose {rule}")
    return reader.shape(
        table, " or ".join(filter(None, [", ".join(patterns[:-1]), patterns[-1]])) + " shape"
    )


def _good_suit(reader: Reader) -> Node:
    good = (card_points([1] * 3) >= 2) | (card_points([1] * 5) >= 3)
    rule = "two of AKQ or three of AKQJT"
    return reader.holding(reader.suit(), good, "a good {} suit", "no good {} suit", rule)


def _stops(reader: Reader) -> Node:
    return reader.bound(Measure(quantities.STOPS, (reader.seat,), reader.suit()), reader.number(4))


def _top_card(reader: Reader) -> Node:
    suit, place = reader.suit(), reader.number(4)
    card = 1 << ACE - place
    if reader.letter == "t":
        table = (card if place < 4 else 1) <= EVERY_HOLDING
        words = f"{{}}s headed by the {_HONOURS[place]}{' or better' * (place > 0)}"
        words = words if place < 4 else "at least one {}"
    else:
        table = 2 * card > EVERY_HOLDING
        words = f"no {{}} above the {_HONOURS[place]}" if place else "any {}s"
    return reader.holding(suit, table, words, f"not ({words})")


def _support(reader: Reader) -> Node:
    table = (LENGTH >= 3) | (LENGTH == 2) & (card_points([1] * 3) > 0)
    rule = "Ax, Kx, Qx or any three cards"
    return reader.answer(reader.holding(reader.suit(), table, "{} support", "no {} support", rule))


def _one_suiter(reader: Reader) -> Node:
    suit = reader.suit()
    table = (SHAPES[:, suit] >= 6) & (PATTERNS[:, 1] < 4)
    words = f"a one-suiter in {SUIT_NAMES[suit]}"
    return reader.answer(reader.shape(table, words, "6+ cards and no other suit of 4+"))


def _control(reader: Reader) -> Node:
    table = (LENGTH <= 1) | holds(ACE) | holds(KING)
    rule = "void, singleton, ace or king"
    claim = reader.holding(reader.suit(), table, "a {} control", "no {} control", rule)
    return reader.answer(claim)


def has_card(seat: Seat, card: str) -> Node:
    """`card` is a rank and a suit letter, in either order and either case."""
    first, second = list(card.upper().replace("10", "T"))
    rank, letter = (first, second) if first in RANKS else (second, first)
    suit = SUIT_LETTERS.index(letter)
    name = SUIT_SYMBOLS[suit] + rank
    return tree.has_holding(seat, suit, holds(RANKS.index(rank)), f"the {name}", f"no {name}")


CARD_PATTERN = "(?ai:(?:10|[AKQJT2-9])[SHDC]|[SHDC](?:10|[AKQJT2-9]))"


def _card(reader: Reader) -> Node:
    card = reader.scanner.take_here(CARD_PATTERN)
    if card is None:
        raise reader.scanner.error(f"'{reader.letter}' needs a card, as in {reader.letter}AH.")
    return reader.answer(has_card(reader.seat, card))


def _band(reader: Reader) -> Node:
    suit, band = reader.suit(), reader.number(6)
    limits = [f"{limit} or more" for limit in BAND_LIMITS[band - 1 : band]]
    limits += [f"under {limit}" for limit in BAND_LIMITS[band : band + 1]]
    rule = f"expected losers opposite a singleton: {' and '.join(limits)}"
    words = f"6+ {{}}s of {BAND_NAMES[band]} quality"
    return reader.holding(suit, quality_bands() == band, words, f"not {words}", rule)


def _two_suiter(reader: Reader) -> Node:
    choice = reader.scanner.take_here("[0-3Mmrbpo]")
    if choice is None:
        raise reader.scanner.error("':' needs a suit digit from 0 to 3, or one of M m r b p o.")
    if choice in _TWO_SUITERS:
        suits = list(_TWO_SUITERS[choice])
        words = " and ".join(SUIT_NAMES[suit] for suit in suits)
    else:
        suits = [suit for suit in range(4) if suit != int(choice)]
        words = f"two suits other than {SUIT_NAMES[int(choice)]}"
    return reader.shape((SHAPES[:, suits] >= 5).sum(axis=1) == 2, f"5-5 or better in {words}")


def _named_shape(reader: Reader) -> Node:
    table, words, rule = (
        (
            (_SPADES < 5) & (_HEARTS < 5) & (_CLUBS < 6),
            "a Precision 1♦ shape",
            "no five-card major and under six clubs",
        ),
        (
            (_SPADES >= 5) & (_SPADES >= _HEARTS),
            "a 1♠ shape",
            "5+ spades, at least as long as hearts",
        ),
        ((_HEARTS >= 5) & (_HEARTS > _SPADES), "a 1♥ shape", "5+ hearts, longer than spades"),
    )[reader.number(2)]
    return reader.answer(reader.shape(table, words, rule))


TERMS = (
    Term("shdcSHDC", "s h d c + n", "length of that suit", "s5H3", _length),
    Term("mM", "m + n", "high card points, 4-3-2-1", "m15M17", _whole_hand(quantities.HCP, 37)),
    Term("aA", "a + n", "aces", "a2", _whole_hand(quantities.ACES, 4)),
    Term(
        "lL",
        "l + n",
        "losers: up to 3 a suit, less one each for A, Kx, Qxx",
        "L7",
        _whole_hand(quantities.LOSERS, 12),
    ),
    Term("bB", "b, b + n", "balanced; or the suit lengths multiply to n or more", "b72", _balance),
    Term("uU", "u, u + n", "unbalanced; or they multiply to n or less", "u", _balance),
    Term("Q", "Qσ", "a good suit: two of AKQ, or three of AKQJT", "Q0", _good_suit),
    Term("xX", "xσn", "stops: one each for A, Kx, Qxx and Jxxx", "x11", _stops),
    Term("tT", "tσn", "top card: 0 ace, 1 king, 2 queen, 3 jack, 4 ten or lower", "t01", _top_card),
    Term("zZ", "zσ", "support: Ax, Kx, Qx, or any three cards", "z1", _support),
    Term("oO", "oσ", "six or more, and no other suit of four", "o2", _one_suiter),
    Term(
        "fF",
        "fσn",
        "length together with partner; A to D are 10 to 13",
        "f08",
        _with_partner(CARDS, 13),
    ),
    Term(
        "rR",
        "rσn",
        "keycard points with partner: 2 an ace, 2 the king, 1 the queen; A is 10, B is 11",
        "r19",
        _with_partner(quantities.KEYCARD_POINTS, 11),
    ),
    Term("vV", "vσ", "a control: void, singleton, ace or king", "v3", _control),
    Term("iI", "i + card", "holds the card", "iAH", _card),
    Term("w", "wσn", "six or more, in quality band n: 0 solid to 6 anaemic", "w01", _band),
    Term(
        ":",
        ":σ, :M :m :r :b :p :o",
        "five-five outside the suit; or in ♠♥, ♦♣, ♥♦, ♠♣, ♠♦, ♥♣",
        ":M",
        _two_suiter,
    ),
    Term(
        "yY",
        "y + n",
        "a named shape: 0 Precision 1♦ (no five-card major or six clubs), 1 for 1♠, 2 for 1♥",
        "y0",
        _named_shape,
    ),
)
TERM_BY_LETTER = {letter: term for term in TERMS for letter in term.letters}
