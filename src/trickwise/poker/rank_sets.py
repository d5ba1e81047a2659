"""Sets of distinct ranks, the straights in them, and the card hands that they stand for.

There are at most 8,192 sets, so all are judged at once and then weighed.
"""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields
from fractions import Fraction
from math import comb
from typing import Any

import numpy as np

from trickwise.errors import InputError, check_count
from trickwise.poker.deck import ACE_RULES, Deck, Integers, rank_set, sizes
from trickwise.poker.draws import OUT_OF_REACH, Draw
from trickwise.poker.notation import (
    card_text,
    check_hand_size,
    names_cards,
    parse_cards,
    parse_choice,
    parse_deck,
    parse_ranks,
    with_symbols,
)
from trickwise.poker.polynomials import at_least_one, product
from trickwise.poker.question import RankSetCount
from trickwise.records.record import Omitted, derived, hidden
from trickwise.views import charts
from trickwise.views.figures import chance, counted
from trickwise.views.report import Report, Table
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet

_LONGEST_LINE = 14  # of ranks, with the ace at both ends


@dataclass(frozen=True)
class RankSetRow:
    """All the sets with one gap to a straight, or of one size if no straight was asked for."""

    key: str
    sets: int
    hands: int
    probability: float
    count: int  # this row's part of the answer


class RankSets(Result):
    """`count` of `total` rank sets, or card hands if so asked. Either way they stand for `hands`
    of `all_hands`. It has the `sets` if the list was asked for."""

    count: int
    total: int
    hands: int
    all_hands: int
    rows: tuple[RankSetRow, ...]
    listing: tuple[tuple[str, int], ...] | None = hidden()  # each set, with its hands
    claim: str = hidden()
    heading: str = hidden()
    context: Sequence[str] = hidden()
    notes: Sequence[str] = hidden()

    @property
    def fraction(self) -> Fraction:
        return Fraction(self.hands, self.all_hands or 1)

    @derived
    def probability(self) -> float:
        return float(self.fraction)

    @derived
    def sets(self) -> Omitted[list[str]]:
        return None if self.listing is None else [name for name, _ in self.listing]

    def report(self) -> Report:
        rows = [
            [
                row.key,
                f"{row.sets:,}",
                f"{row.hands:,}",
                chance(Fraction(row.hands, self.all_hands)),
                f"{row.count:,}",
            ]
            for row in self.rows
        ]
        columns = [self.heading, "Rank sets", "Card hands", "Probability", "Counted"]
        tables = [Table("gaps", "", columns, rows)] if rows else []
        if self.listing:
            listing = [[name or "none", f"{hands:,}"] for name, hands in self.listing]
            tables.append(Table("sets", "The sets counted", ["Ranks", "Card hands"], listing))
        return Report(self.claim, self.context, tables, self.notes)

    def sheet(self) -> Sheet:
        if self.listing is not None:
            return Sheet(["ranks", "hands"], self.listing)
        return Sheet([field.name for field in fields(RankSetRow)], map(astuple, self.rows))

    def chart(self) -> charts.Chart:
        series = charts.Series("Probability", [100 * row.probability for row in self.rows])
        keys = [row.key for row in self.rows]
        return charts.bars(self.claim, self.heading, "% of card hands", keys, [series])


def count_ranksets(asked: RankSetCount) -> RankSets:
    n, straight, cards, disjoint = asked.n, asked.straight, asked.cards, asked.disjoint
    deck = parse_deck(asked.ranks, asked.suits)
    ace = parse_choice(asked.ace, ACE_RULES, "ace")
    known, known_text, left = _read_given(asked.given, deck, disjoint)
    if straight is None:
        _refuse_without_straight(
            adding=asked.adding is not None,
            using=asked.using is not None,
            exactly=asked.exactly,
            given=bool(known) and not disjoint,
            ace=ace != "both",
        )
    else:
        check_count(straight, "straight", 1, _LONGEST_LINE)
    if cards:
        check_hand_size(n, 0, sum(left), "cards")
    elif straight is not None and n == _LONGEST_LINE:
        # Ace to ace looks like 14 ranks in sequence, so the question is fair. The answer is none.
        check_count(n, "n", 0, _LONGEST_LINE)
    else:
        check_hand_size(n, 0, len(deck.ranks), "distinct ranks")

    candidates = deck.rank_sets()
    if disjoint:
        candidates = candidates[candidates & known == 0]
    candidates = candidates[sizes(candidates) <= n if cards else sizes(candidates) == n]
    weights = _hands_of(candidates, left, n)
    if cards:
        candidates, weights = candidates[weights > 0], weights[weights > 0]
    context = [f"Deck: {deck.english}."]
    if straight is None:
        keys, chosen, claim = sizes(candidates), np.ones(len(candidates), dtype=np.bool_), ""
    else:
        draw = Draw(straight, asked.adding, asked.using, asked.exactly, bool(known))
        windows = deck.windows(straight, ace)
        verdict = draw.of_windows(windows, candidates, known)
        keys, chosen = verdict.gap, verdict.hit & ~verdict.too_near
        claim = draw.english(f"straight of {straight}", known_text)
        context.append(f"With {ACE_RULES[ace]}, it has {counted(len(windows), 'such straight')}.")
    if known and disjoint:
        context.append(f"The ranks of {known_text} are left out.")
    elif known and sum(left) == deck.size:
        context.append("Given ranks take no cards from the deck. To take some, name them: AhKh.")

    all_hands, hands = comb(sum(left), n), int(weights[chosen].sum())
    count, total = (hands, all_hands) if cards else (int(chosen.sum()), len(candidates))
    rows = []
    for key in np.unique(keys):
        row_hands = int(weights[keys == key].sum())
        picked = weights[(keys == key) & chosen]
        name = "out of reach" if key == OUT_OF_REACH else str(key)
        part = int(picked.sum()) if cards else len(picked)
        share = row_hands / (all_hands or 1)
        rows.append(RankSetRow(name, int((keys == key).sum()), row_hands, share, part))
    sets = None
    if asked.listed:
        sets = tuple(zip(map(deck.spell, candidates[chosen]), weights[chosen], strict=True))[::-1]

    odds = chance(Fraction(hands, all_hands or 1))
    whole, part_of_it = ("hand", "card") if cards else ("set", "rank")
    everything = f"{counted(total, whole)} of {counted(n, part_of_it)}"
    headline = f"{count:,} of {everything} {claim}" if claim else everything
    notes = []
    if cards and claim:
        headline += f": {odds}"
    elif not total:
        notes.append(f"The deck has too few ranks for a set of {n}.")
    elif not cards:
        notes.append(
            f"These sets stand for {hands:,} of the {all_hands:,} hands of {counted(n, 'card')}: "
            f"{odds}. Ask for 'cards' to take in the hands that repeat a rank."
        )
    heading = "Distinct ranks" if straight is None else "Ranks short"
    return RankSets(
        count=count,
        total=total,
        hands=hands,
        all_hands=all_hands,
        rows=tuple(rows) if all_hands else (),
        listing=sets,
        claim=headline,
        heading=heading,
        context=context,
        notes=notes,
    )


def _read_given(given: str | None, deck: Deck, disjoint: bool) -> tuple[int, str, list[int]]:
    """The given ranks, how to write them, and how many cards of each rank can still be dealt."""
    left = [deck.suits] * len(deck.ranks)
    if given is None:
        if disjoint:
            raise InputError("'disjoint' needs some given ranks ('with') to avoid.", "disjoint")
        return 0, "", left
    if names_cards(given, "given"):
        cards = parse_cards(given, deck, "given")
        for card in cards:
            left[card.rank] -= 1
        known = rank_set(card.rank for card in cards)
        text = with_symbols([card_text(card, deck) for card in cards])
    else:
        known = rank_set(parse_ranks(given, deck, "given"))
        text = deck.spell(known)
    if disjoint:
        left = [0 if known >> rank & 1 else cards_left for rank, cards_left in enumerate(left)]
    return known, text, left


def _refuse_without_straight(**asked: bool) -> None:
    for field, is_asked in asked.items():
        if is_asked:
            name = "with" if field == "given" else field
            raise InputError(f"'{name}' needs 'straight', the length of a straight.", field)


def _hands_of(rank_sets: Integers, left: Sequence[int], n: int) -> Any:
    """For each set, the hands of `n` cards with just those ranks, as an array of Python integers.

    Ranks with equally many cards left are alike, so only a few products are needed.
    """
    classes = np.zeros(len(rank_sets), dtype=np.int64)
    ways = [[1] + [0] * n]  # [class][cards]
    for cards in set(left):
        alike = rank_set(rank for rank, count in enumerate(left) if count == cards)
        classes += len(ways) * sizes(rank_sets & alike)
        for index in range(len(ways) * alike.bit_count()):
            ways.append(product(ways[index], at_least_one(cards), n))
    return np.array([by_size[n] for by_size in ways], dtype=object)[classes]
