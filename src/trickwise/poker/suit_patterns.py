"""Flushes and straight flushes, pattern by pattern.

Suits are independent once their lengths are fixed. So the hands in which some suit succeeds are
all the hands, less those in which every suit fails, and both are products over the suits.
"""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields
from fractions import Fraction
from itertools import chain, islice
from math import comb
from operator import add, mul
from typing import NamedTuple

import numpy as np

from trickwise.cards.names import SUIT_SYMBOLS
from trickwise.errors import InputError, LimitError
from trickwise.poker.deck import ACE_RULES, Deck, holding, sizes
from trickwise.poker.draws import Draw
from trickwise.poker.notation import (
    card_text,
    check_hand_size,
    names_cards,
    parse_cards,
    parse_choice,
    parse_deck,
    parse_suits,
    with_symbols,
)
from trickwise.poker.polynomials import shape_text, shapes
from trickwise.poker.question import FlushCount
from trickwise.records.record import derived, hidden
from trickwise.views import charts
from trickwise.views.figures import chance, counted
from trickwise.views.report import Report, Table
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet

_MOST_PARTIAL_PATTERNS = 60_000  # summed over the suits; four suits need under 10,000


@dataclass(frozen=True)
class PatternRow:
    """One suit pattern: all its multisets and hands, and those that the question counts."""

    key: str
    all_multisets: int
    all_hands: int
    multisets: int
    hands: int


class Flushes(Result):
    """`hands` of `total` card hands answer the question. They lie in `multisets` suit multisets."""

    multisets: int
    hands: int
    total: int
    rows: tuple[PatternRow, ...]
    claim: str = hidden()
    context: Sequence[str] = hidden()

    @derived
    def all_multisets(self) -> int:
        return sum(row.all_multisets for row in self.rows)

    @property
    def fraction(self) -> Fraction:
        return Fraction(self.hands, self.total)

    @derived
    def probability(self) -> float:
        return self.hands / self.total

    def report(self) -> Report:
        everything = PatternRow("All", self.all_multisets, self.total, self.multisets, self.hands)
        rows = [
            [
                row.key,
                f"{row.all_multisets:,}",
                f"{row.all_hands:,}",
                chance(Fraction(row.all_hands, self.total)),
                f"{row.multisets:,}",
                f"{row.hands:,}",
            ]
            for row in (*self.rows, everything)
        ]
        table = Table(
            "patterns",
            "All suit patterns",
            ["Pattern", "Multisets", "Hands", "Probability", "Multisets counted", "Hands counted"],
            rows,
            emphasis={index: "faint" for index, row in enumerate(self.rows) if not row.hands},
            line_before=len(self.rows),
        )
        headline = f"{self.hands:,} of {self.total:,} {self.claim}: {chance(self.fraction)}"
        return Report(headline, self.context, [table])

    def sheet(self) -> Sheet:
        return Sheet([field.name for field in fields(PatternRow)], map(astuple, self.rows))

    def chart(self) -> charts.Chart:
        series = [
            charts.Series("All hands", [100 * row.all_hands / self.total for row in self.rows]),
            charts.Series("Counted", [100 * row.hands / self.total for row in self.rows]),
        ]
        keys = [row.key for row in self.rows]
        return charts.bars(self.report().headline, "Pattern", "% of card hands", keys, series)


class _Ways(NamedTuple):
    """Counts that multiply from suit to suit. What is `allowed` is not too near the target, and
    what is `failing` is allowed but has no hit."""

    hands: int
    allowed_hands: int
    failing_hands: int
    multisets: int
    allowed_multisets: int
    failing_multisets: int


def count_flushes(asked: FlushCount) -> Flushes:
    n, length, straight = asked.n, asked.length, asked.straight
    deck = parse_deck(asked.ranks, asked.suits)
    ace = parse_choice(asked.ace, ACE_RULES, "ace")
    if ace != "both" and not straight:
        raise InputError("'ace' matters only to a straight flush. Add 'straight'.", "ace")
    check_hand_size(length, 1, len(deck.ranks), "cards for a flush", "length")
    known, known_text = _read_given("" if asked.given is None else asked.given, deck, straight)
    left = deck.size - sum(held.bit_count() for held in known)
    check_hand_size(n, 1, left, "cards")
    _check_effort(n, deck)

    draw = Draw(length, asked.adding, asked.using, asked.exactly, any(known))
    windows = deck.windows(length, ace) if straight else None
    by_holding = {held: _suit_ways(draw, deck, held, windows) for held in set(known)}
    rows = tuple(
        PatternRow(
            shape_text(pattern),
            ways.multisets,
            ways.hands,
            ways.allowed_multisets - ways.failing_multisets,
            ways.allowed_hands - ways.failing_hands,
        )
        for pattern, ways in _patterns([by_holding[held] for held in known], n)
    )
    target = f"{'straight flush' if straight else 'flush'} of {length}"
    return Flushes(
        multisets=sum(row.multisets for row in rows),
        hands=sum(row.hands for row in rows),
        total=comb(left, n),
        rows=rows,
        claim=f"hands of {counted(n, 'card')} {draw.english(target, known_text)}",
        context=[f"Deck: {deck.english}{f', with {ACE_RULES[ace]}' if straight else ''}."],
    )


def _read_given(given: str, deck: Deck, straight: bool) -> tuple[list[int], str]:
    """The known holding in each suit, and how to write them all."""
    if names_cards(given, "given"):
        cards = parse_cards(given, deck, "given")
        text = with_symbols([card_text(card, deck) for card in cards])
        return [holding(cards, suit) for suit in range(deck.suits)], text
    suits = parse_suits(given, deck, "given")
    if suits and straight:
        raise InputError("A straight flush depends on ranks, so give whole cards: 9h8h.", "given")
    # Only the lengths matter, so any ranks will do.
    holdings = [(1 << suits.count(suit)) - 1 for suit in range(deck.suits)]
    return holdings, "".join(SUIT_SYMBOLS[suit] for suit in suits)


def _check_effort(n: int, deck: Deck) -> None:
    most = _MOST_PARTIAL_PATTERNS // deck.suits
    partial = chain.from_iterable(shapes(k, deck.suits, len(deck.ranks)) for k in range(n + 1))
    if next(islice(partial, most, None), None):
        raise LimitError(
            f"Hands of up to {n} cards in {deck.suits} suits are over the limit of {most:,} "
            "patterns. Take fewer cards or fewer suits.",
            "n",
        )


def _suit_ways(draw: Draw, deck: Deck, known: int, windows: Sequence[int] | None) -> list[_Ways]:
    """For one suit, by the number of cards dealt from it."""
    holdings = deck.rank_sets()
    holdings = holdings[holdings & known == 0]
    lengths = sizes(holdings)
    if windows is None:
        verdict = draw.of_lengths(lengths, known.bit_count())
    else:
        verdict = draw.of_windows(windows, holdings, known)
    every = np.bincount(lengths)
    allowed = np.bincount(lengths[~verdict.too_near], minlength=len(every))
    failing = np.bincount(lengths[~verdict.too_near & ~verdict.hit], minlength=len(every))
    return [
        _Ways(hands, kept, failed, 1, int(kept > 0), int(kept == failed > 0))
        for hands, kept, failed in np.column_stack([every, allowed, failing]).tolist()
    ]


def _patterns(suits: Sequence[Sequence[_Ways]], n: int) -> list[tuple[tuple[int, ...], _Ways]]:
    """Deal one suit at a time, and merge the deals whose lengths differ only in order."""
    patterns: dict[tuple[int, ...], _Ways] = {(): _Ways(1, 1, 1, 1, 1, 1)}
    to_come = sum(len(suit) - 1 for suit in suits)
    for suit in suits:
        to_come -= len(suit) - 1
        longer: dict[tuple[int, ...], _Ways] = {}
        for pattern, so_far in patterns.items():
            wanted = n - sum(pattern)
            for length in range(max(0, wanted - to_come), min(wanted + 1, len(suit))):
                key = tuple(sorted((*pattern, length), reverse=True)) if length else pattern
                ways = map(mul, so_far, suit[length])
                longer[key] = _Ways(*(map(add, longer[key], ways) if key in longer else ways))
        patterns = longer
    return sorted(patterns.items(), reverse=True)
