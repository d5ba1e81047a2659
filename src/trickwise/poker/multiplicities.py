"""Multisets of ranks or suits, with a cap on how often each may appear.

A multiset is a choice of d distinct items and a composition of its size into d parts.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, fields
from fractions import Fraction
from itertools import islice
from math import comb, factorial, prod
from typing import Any

from trickwise.errors import InputError, LimitError, check_count
from trickwise.poker.notation import check_hand_size, parse_choice, parse_deck
from trickwise.poker.polynomials import at_least_one, product, shape_text, shapes
from trickwise.poker.question import MultisetCount
from trickwise.records.members import members
from trickwise.records.record import Record, derived, hidden
from trickwise.views import charts
from trickwise.views.figures import chance, counted
from trickwise.views.report import Report, Table
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet

_LARGEST_SIZE = 128
_LARGEST_CAP = 64
_MOST_SHAPES = 5_000
_TABLE_SIZES = 7
_FIGURES = ("Compositions", "Multisets", "Card hands")


@dataclass(frozen=True)
class MultisetRow:
    key: str  # how many distinct items, or a shape such as 3-1-1
    compositions: int
    multisets: int
    hands: int
    probability: float


@dataclass(frozen=True)
class _Wording:
    noun: str
    heading: str
    context: Sequence[str]


class Totals(Record):
    compositions: int
    multisets: int
    hands: int


class Size(Totals):
    key: str


class OfOneSize(Totals):
    """The multisets of size `k`, row by row, and the card hands that they stand for."""

    k: int
    rows: tuple[MultisetRow, ...]
    wording: _Wording = hidden()


class Multisets(OfOneSize, Result):
    def report(self) -> Report:
        headline = (
            f"{counted(self.multisets, f'{self.wording.noun} multiset')} of size {self.k}, "
            f"standing for {counted(self.hands, 'card hand')}"
        )
        return Report(headline, self.wording.context, [_table(self)])

    def sheet(self) -> Sheet:
        return Sheet([field.name for field in fields(MultisetRow)], map(astuple, self.rows))

    def chart(self) -> charts.Chart:
        total = self.multisets
        series = [
            charts.Series("Multisets", [100 * row.multisets / total for row in self.rows]),
            charts.Series("Card hands", [100 * row.probability for row in self.rows]),
        ]
        title = f"The {self.wording.noun}s of {counted(self.k, 'card')}"
        return charts.bars(title, self.wording.heading, "%", [row.key for row in self.rows], series)


class MultisetTable(Totals, Result):
    """The multisets of each size from 1 to 7."""

    sizes: tuple[OfOneSize, ...]

    @derived
    def rows(self) -> list[Size]:
        return [Size(key=str(size.k), **_totals([size])) for size in self.sizes]

    @property
    def _title(self) -> str:
        return f"{self.sizes[0].wording.noun.title()} multisets of sizes 1 to {len(self.sizes)}"

    def report(self) -> Report:
        totals = Table(
            "sizes", "", ["Size", *_FIGURES], [[str(one.k), *_figures(one)] for one in self.sizes]
        )
        details = [_table(size, f"Size {size.k}") for size in self.sizes]
        return Report(self._title, self.sizes[0].wording.context, [totals, *details])

    def sheet(self) -> Sheet:
        rows = [(size.k, *astuple(row)) for size in self.sizes for row in size.rows]
        return Sheet(["k", *(field.name for field in fields(MultisetRow))], rows)

    def chart(self) -> charts.Chart:
        series = charts.Series("Multisets", [size.multisets for size in self.sizes])
        labels = [str(size.k) for size in self.sizes]
        return charts.bars(self._title, "Size", "Multisets", labels, [series])


def count_multisets(asked: MultisetCount) -> Multisets | MultisetTable:
    k, by = asked.k, asked.by
    deck = parse_deck(asked.ranks, asked.suits)
    noun = parse_choice(asked.of, ("ranks", "suits"), "of").removesuffix("s")
    by = parse_choice(by, ("distinct", "shape"), "by")
    if noun == "rank":
        items, copies, rival, rival_given = len(deck.ranks), deck.suits, "suits", asked.suits != 4
    else:
        items, copies, rival, rival_given = (
            deck.suits,
            len(deck.ranks),
            "ranks",
            asked.ranks is not None,
        )
    most = _read_cap(asked.cap, copies)
    if most is not None and most != copies and rival_given:
        raise InputError(
            f"'{rival}' gives each {noun} {counted(copies, 'card')}, but 'cap' gives it {most}. "
            "Leave one of them out.",
            "cap",
        )
    copies = most or copies
    context = [f"Deck: {counted(items, noun)} of {counted(copies, 'card')} each."]
    if most is None:
        context.append("No cap: a multiset that the deck cannot supply stands for no hands.")

    def of_size(size: int) -> OfOneSize:
        split = _by_distinct if by == "distinct" else _by_shape
        all_hands = comb(items * copies, size) or 1
        rows = tuple(
            MultisetRow(key, orders, comb(items, d) * orders, hands, hands / all_hands)
            for key, d, orders, ways in split(size, items, most or size, copies)
            for hands in [comb(items, d) * ways]
        )
        heading = f"Distinct {noun}s" if by == "distinct" else "Shape"
        wording = _Wording(noun, heading, context)
        return OfOneSize(k=size, rows=rows, wording=wording, **_totals(rows))

    if k is None:
        largest = _TABLE_SIZES if most is None else min(_TABLE_SIZES, items * most)
        sizes = tuple(map(of_size, range(1, largest + 1)))
        return MultisetTable(sizes=sizes, **_totals(sizes))
    if most is not None:
        check_hand_size(k, 1, items * most, "cards", "k")
    check_count(k, "k", 1, _LARGEST_SIZE)
    return Multisets(**vars(of_size(int(k))))


def _read_cap(cap: int | str | None, own: int) -> int | None:
    if isinstance(cap, str):
        word = cap.strip().lower()
        if word in ("deck", "none"):
            return own if word == "deck" else None
        try:
            cap = int(word)
        except ValueError:
            message = f"'cap' must be a whole number or none, not {word[:40]!r}."
            raise InputError(message, "cap") from None
    if cap is None:
        return None
    check_count(cap, "cap", 1, _LARGEST_CAP)
    return int(cap)


# A row's key and its distinct items, then its compositions and hands for one choice of items.
_Split = Iterator[tuple[str, int, int, int]]


def _by_distinct(size: int, items: int, cap: int, copies: int) -> _Split:
    compositions, hands = [1], [1]
    for distinct in range(1, min(size, items) + 1):
        compositions = product(compositions, [0] + [1] * cap, size)
        hands = product(hands, at_least_one(copies), size)
        if compositions[size]:
            yield str(distinct), distinct, compositions[size], hands[size]


def _by_shape(size: int, items: int, cap: int, copies: int) -> _Split:
    found = list(islice(shapes(size, items, cap), _MOST_SHAPES + 1))
    if len(found) > _MOST_SHAPES:
        raise LimitError(
            f"Size {size} is over the limit of {_MOST_SHAPES:,} shapes. Count by distinct.", "by"
        )
    for shape in found:
        orders = factorial(len(shape)) // prod(map(factorial, Counter(shape).values()))
        hands = orders * prod(comb(copies, part) for part in shape)
        yield shape_text(shape), len(shape), orders, hands


def _figures(row: MultisetRow | Totals) -> list[str]:
    return [f"{row.compositions:,}", f"{row.multisets:,}", f"{row.hands:,}"]


def _table(size: OfOneSize, title: str = "") -> Table:
    hands = size.hands
    rows = [[row.key, *_figures(row), chance(Fraction(row.hands, hands or 1))] for row in size.rows]
    rows.append(["All", *_figures(size), chance(bool(hands))])
    columns = [size.wording.heading, *_FIGURES, "Probability"]
    return Table(f"size-{size.k}", title, columns, rows, line_before=len(size.rows))


def _totals(parts: Sequence[Totals | MultisetRow]) -> dict[str, Any]:
    return {name: sum(getattr(one, name) for one in parts) for name in members(Totals)}
