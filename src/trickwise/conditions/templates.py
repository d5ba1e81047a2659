"""Templates such as `KJx.#.#.#`: what they allow, how they are drawn, and what they settle."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import match_pasted_hand
from trickwise.cards.holdings import EVERY_HOLDING, LENGTH, HoldingTable, holding_text
from trickwise.cards.names import JACK, RANKS, SUIT_NAMES, SUIT_SYMBOLS, SUITS, Seat
from trickwise.cards.shapes import SHAPES
from trickwise.cards.typed_hands import typed_hand
from trickwise.conditions import tree
from trickwise.conditions.quantities import CARDS, Quantity, as_table
from trickwise.conditions.tree import Measure, Node, Number, Operation, Phrase, ShapeMeasure
from trickwise.errors import ParseError

WILDCARDS = {  # each with its meaning and an example
    "x": ("one card, ten to two", "AQxxx.Kx.xxx.Jxx"),
    "*": ("one card, jack to two", "AK***.Q*.***.***"),
    "#": ("alone in a suit: any length, any cards", "KJx.#.#.# h5m8M10"),
}
_FIELD = r"([AKQJTX0-9*#\-–—]*)"
_DOTTED = re.compile(r"\s*" + r"\.".join([_FIELD] * 4) + r"(?=\s|$)", re.IGNORECASE | re.ASCII)
_SPACED_FIELD = r"((?a:(?:10|[AKQJTX2-9*])++|--|[-–—#]|VOID))"
_SPACED = re.compile(
    r"\s*" + r"(?:\s*/\s*|\s+|(?<=\w)-(?=\w))".join([_SPACED_FIELD] * 4) + r"(?=\s|$)",
    re.IGNORECASE,
)
_SPADES_FIRST = re.compile(r"[\s\ufe0e\ufe0f]*[Ss♠♤]")
_FEWEST_IN_A_HAND = 8


@dataclass(frozen=True)
class GivenSuit:
    cards: int
    stars: int
    small: int

    @property
    def length(self) -> int:
        return self.cards.bit_count() + self.stars + self.small

    @property
    def text(self) -> str:
        return holding_text(self.cards) + "*" * self.stars + "x" * self.small or "—"

    def allowed(self) -> NDArray[np.bool_]:
        others_below = 1 << (JACK + 1 if self.stars else JACK)
        has_cards = (EVERY_HOLDING & self.cards) == self.cards
        fits = (self.length == LENGTH) & ((EVERY_HOLDING & ~self.cards) < others_below)
        return np.asarray(has_cards & fits)


@dataclass(frozen=True)
class Template:
    suits: tuple[GivenSuit | None, ...]  # None for an open suit

    @property
    def holdings(self) -> tuple[str, ...]:
        return tuple(given.text if given else "any" for given in self.suits)

    def terms(self, seat: Seat) -> list[Node]:
        """One condition for each given suit. The last to use a wildcard says what they mean."""
        wild = [suit for suit in SUITS if set(self.holdings[suit]) & set("x*")]
        used = [card for card in "x*" if card in "".join(self.holdings)]
        rule = f" ({'; '.join(f'{card} is {WILDCARDS[card][0]}' for card in used)})"
        terms: list[Node] = []
        for suit, given in enumerate(self.suits):
            if given:
                words = SUIT_SYMBOLS[suit] + given.text + (rule if [suit] == wild[-1:] else "")
                terms.append(
                    tree.has_holding(seat, suit, as_table(given.allowed()), words, f"not {words}")
                )
        return terms

    @cached_property
    def _allowed(self) -> list[NDArray[np.bool_]]:
        return [given.allowed() if given else LENGTH >= 0 for given in self.suits]

    @cached_property
    def _shapes(self) -> NDArray[np.bool_]:
        reachable = [np.isin(SHAPES[:, suit], LENGTH[self._allowed[suit]]) for suit in SUITS]
        return np.asarray(np.all(reachable, axis=0))

    def _span(self, tables: dict[int, HoldingTable]) -> tuple[int, int]:
        """The least and the most that these tables add up to in a hand that fits."""
        shapes = SHAPES[self._shapes]
        least, most = np.zeros((2, len(shapes)), dtype=np.int64)
        for suit, table in tables.items():
            for length in set(shapes[:, suit]):
                values = table[self._allowed[suit] & (length == LENGTH)]
                least[shapes[:, suit] == length] += values.min()
                most[shapes[:, suit] == length] += values.max()
        return int(least.min()), int(most.max())

    @property
    def lengths(self) -> list[int] | None:
        """The lengths of the suits, if this is a whole hand that can be dealt."""
        if not all(self.suits) or not self._shapes.any():
            return None
        return [given.length for given in self.suits if given]

    def certain(self, quantity: Quantity) -> int | None:
        """A whole hand's total, unless it depends on what the wildcards turn out to be."""
        least, most = self._span(dict.fromkeys(SUITS, quantity.table))
        return least if least == most else None

    def objection(self, term: Node, seat: Seat) -> str | None:
        """Why `term` may not follow this template, if the template has settled it already."""
        if not self._shapes.any():
            return None  # the template alone is impossible, and dealing will say so
        subject, operator, number = _claim(term)
        if isinstance(subject, ShapeMeasure) and subject.seat == seat:
            values = subject.quantity.table[self._shapes]
            if not _holds(values, operator, number).any():
                return "The template cannot reach this shape."
            return "The template already gives the whole shape." if len(values) == 1 else None
        if not isinstance(subject, Measure) or seat not in subject.seats:
            return None
        tables = subject.tables()
        least, most = self._span(tables)
        if len(subject.seats) > 1:
            if subject.quantity is not CARDS:
                return None
            most = 13  # partner may hold the rest of the suit
        if len(tables) == 1 and self.suits[suit := next(iter(tables))]:
            outcomes = _holds(np.array([least, number, most]).clip(least, most), operator, number)
            if outcomes.all() or not outcomes.any():
                return f"The template already gives the {SUIT_NAMES[suit]}, which settles this."
        elif least == most:
            return "The template already fixes this."
        return None


def _claim(term: Node) -> tuple[Node, str, int]:
    """A term as subject, comparison and a number on the scale of its tables."""
    if isinstance(term, Phrase):
        term = term.operands[0]
    if isinstance(term, Operation) and term.operator in tree.COMPARISONS:
        left, right = term.operands
        if isinstance(right, Number):
            return left, term.operator, int(right.value * left.scale)
    return term, "!=", 0


def _holds(values: NDArray[np.int32], operator: str, number: int) -> NDArray[np.bool_]:
    signs = {"<": [-1], "<=": [-1, 0], "==": [0], "!=": [-1, 1], ">=": [0, 1], ">": [1]}
    return np.isin(np.sign(values - number), signs[operator])


_Fields = tuple[list[str], list[int], int]  # four holdings, where each starts, and where they end


def read_template(text: str) -> tuple[Template, int] | None:
    """The template that starts `text`, and where it ends. None if the text starts otherwise."""
    found = _dotted(text) or _pasted(text)
    return found and _template(found, text)


def read_any_template(text: str) -> tuple[Template, int] | None:
    """As `read_template`, but spaces may stand for the dots, and a comma may follow. A whole hand
    that stands alone may be written in almost any way."""
    lines = text.replace(",", "\n").replace(";", "\n")
    if not (found := _dotted(lines)) or lines[found[2] :].strip():
        found = (whole, [0] * 4, len(text)) if (whole := typed_hand(text)) else found
    if not found:
        found = _pasted(lines) or _spaced(lines)
        if not found or _is_no_hand("".join(found[0])):
            return None
    return _template(found, text)


def _dotted(text: str) -> _Fields | None:
    match = _DOTTED.match(text)
    return match and (list(match.groups()), [match.start(suit + 1) for suit in SUITS], match.end())


def _pasted(text: str) -> _Fields | None:
    match = match_pasted_hand(text) if _SPADES_FIRST.match(text) else None  # it reads all the text
    return match and (match[0], [0] * 4, match[1])


def _spaced(text: str) -> _Fields | None:
    match = _SPACED.match(text)
    if not match:
        return None
    fields = [re.sub("(?i)void|--", "-", field) for field in match.groups()]
    return fields, [match.start(suit + 1) for suit in SUITS], match.end()


def _is_no_hand(fields: str) -> bool:
    """`♠A ♥A ♦A ♣A` is four cards and `5 3 3 2` a shape. Neither is a miscounted hand."""
    cards = re.sub("[-–—]", "", fields).replace("10", "T")
    return "#" not in cards and len(cards) < (13 if fields.isdigit() else _FEWEST_IN_A_HAND)


def _template(found: _Fields, text: str) -> tuple[Template, int]:
    fields, starts, end = found
    suits = tuple(_read_suit(fields[suit], text, starts[suit]) for suit in SUITS)
    count = sum(given.length for given in suits if given)
    if count > 13 or (count < 13 and all(suits)):
        advice = " Use x for a small card, or # for a suit left open." if count < 13 else ""
        raise ParseError(f"This template has {count} cards, and a hand has 13.{advice}", text, 0)
    return Template(suits), end


def _read_suit(field: str, text: str, start: int) -> GivenSuit | None:
    if field == "#":
        return None
    cards = 0
    for match in re.finditer(r"10|[^X*]", "" if field in ("-", "–", "—") else field.upper()):
        letter, position = match.group().replace("10", "T"), start + match.start()
        if letter in "#-–—":
            raise ParseError(f"'{letter}' must stand alone in its suit.", text, position)
        if letter not in RANKS:
            raise ParseError(f"'{letter}' is not a card. The ten is T or 10.", text, position)
        if cards >> RANKS.index(letter) & 1:
            raise ParseError(f"This suit has the {letter} twice.", text, position)
        cards |= 1 << RANKS.index(letter)
    return GivenSuit(cards, field.count("*"), field.upper().count("X"))
