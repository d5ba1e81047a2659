"""The rules that turn cards into a category.

A hand has two strengths: the best that its ranks make, and the best that one suit makes. The
greater is its own. A strength is a place in the game's order of categories.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, combinations_with_replacement

import numpy as np

from trickwise.cards.names import RANKS
from trickwise.poker.deck import Card, Deck, Integers, holding, sizes
from trickwise.poker.draws import Draw
from trickwise.poker.notation import parse_choice

HAND = 5
PLAYED_FROM_HOLE = 2  # in Omaha
CATEGORIES = (
    "high_card",
    "pair",
    "two_pair",
    "trips",
    "straight",
    "flush",
    "full_house",
    "quads",
    "straight_flush",
)

# A rank multiset is packed with four bits for each rank's count, so that union is addition.
RANK_BITS = 4


def packed(ranks: Iterable[int]) -> int:
    return sum(1 << RANK_BITS * rank for rank in ranks)


_TOP_BITS = 8 * packed(range(len(RANKS)))


@dataclass(frozen=True)
class Game:
    title: str
    deck: Deck
    order: tuple[str, ...] = CATEGORIES  # weakest first
    hole_cards: int = 2

    @property
    def is_omaha(self) -> bool:
        return self.hole_cards > PLAYED_FROM_HOLE

    def swapping(self, one: str, other: str) -> "Game":
        swap = {one: other, other: one}
        return replace(self, order=tuple(swap.get(name, name) for name in self.order))

    def rank_strengths(self, hole: Sequence[Card], boards: Integers) -> Integers:
        """The best hand with suits ignored, for each packed multiset of the other cards."""
        ranks = [card.rank for card in hole]
        if not self.is_omaha:
            return self._best_of(boards + packed(ranks))
        every_rank = range(len(self.deck.ranks))
        threes = combinations_with_replacement(every_rank, HAND - PLAYED_FROM_HOLE)
        triples = np.array([packed(three) for three in threes])
        pairs = [packed(two) for two in combinations(ranks, PLAYED_FROM_HOLE)]
        with_triple = np.max([self._best_of(triples + pair) for pair in pairs], axis=0)
        # Taking a triple from a board borrows a top bit wherever the board lacks a card of it.
        on_board = ((boards[:, None] | _TOP_BITS) - triples) & _TOP_BITS == _TOP_BITS
        return np.asarray((on_board * with_triple.astype(np.int8)).max(axis=1), dtype=np.int64)

    def suit_strengths(self, hole: Sequence[Card], suit: int, holdings: Integers) -> Integers:
        """The best hand in `suit`, or 0, for each holding of the other cards in it."""
        draw = Draw(HAND, using=PLAYED_FROM_HOLE if self.is_omaha else None, has_given=True)
        own = holding(hole, suit)
        flush = draw.of_lengths(sizes(holdings), own.bit_count()).hit
        straight = draw.of_windows(self.deck.windows(HAND), holdings, own).hit
        return np.select(
            [straight, flush], [self.order.index("straight_flush"), self.order.index("flush")]
        )

    def _best_of(self, multisets: Integers) -> Integers:
        """The best five of each multiset, with any of its cards free to play."""

        def ranks_with(copies: int) -> Integers:
            # Adding 8 − copies to a count sets its top bit just when the count is high enough.
            return (multisets + (8 - copies) * (_TOP_BITS >> 3)) & _TOP_BITS

        present = ranks_with(1)
        pairs, trips, quads = (sizes(ranks_with(copies)) for copies in (2, 3, 4))
        straight = np.zeros(len(multisets), dtype=np.bool_)
        for window in self.deck.windows(HAND):
            needed = 8 * packed(rank for rank in range(len(RANKS)) if window >> rank & 1)
            straight |= present & needed == needed
        made = {
            "pair": pairs > 0,
            "two_pair": pairs > 1,
            "trips": trips > 0,
            "straight": straight,
            "full_house": (trips > 0) & (pairs > 1),
            "quads": quads > 0,
        }
        best = np.zeros(len(multisets), dtype=np.int64)
        for name, is_made in made.items():
            best = np.maximum(best, is_made * self.order.index(name))
        return best


GAMES = {
    "holdem": Game("Hold'em", Deck()),
    "omaha": Game("Omaha", Deck(), hole_cards=4),
    "short": Game("Short deck", Deck("6789TJQKA")).swapping("flush", "full_house"),
}

_OTHER_NAMES = {
    **dict.fromkeys(("holdem", "texasholdem", "nlh", "nlhe", "lhe"), "holdem"),
    **dict.fromkeys(("plo", "plo4", "omahahi", "omahahigh", "potlimitomaha"), "omaha"),
    **dict.fromkeys(("shortdeck", "sixplus", "6plus"), "short"),
}


def parse_game(name: str, trips_beat_straight: bool) -> Game:
    word = "".join(filter(str.isalnum, str(name).lower()))
    game = GAMES[_OTHER_NAMES.get(word) or parse_choice(name, GAMES, "game")]
    return game.swapping("trips", "straight") if trips_beat_straight else game
