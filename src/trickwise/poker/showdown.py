"""How often each category comes, over all the ways to finish a hand.

First every multiset of ranks is counted as if there were no flushes. Then the flushes are moved
up. A class of them is a holding in the flush suit with a multiset of the ranks outside it. No
hand has flushes in two suits, so none is moved twice.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import comb

import numpy as np

from trickwise.poker.deck import Card, Integers, holding, sizes
from trickwise.poker.games import HAND, RANK_BITS, Game, packed
from trickwise.poker.values import value_of


def count_categories(
    game: Game, hole: Sequence[Card], board: Sequence[Card], stock: Sequence[Card], to_come: int
) -> dict[str, int]:
    """The ways to add `to_come` cards of `stock`, by the category that results."""
    drawn, ways = _rank_multisets(stock, to_come)
    by_ranks = game.rank_strengths(hole, drawn + packed(card.rank for card in board))
    counts = np.zeros(len(game.order), dtype=np.int64)
    np.add.at(counts, by_ranks, ways)

    # Suits that the known cards treat alike give the same counts.
    suits = range(game.deck.suits)
    states = [tuple(holding(cards, suit) for cards in (hole, board, stock)) for suit in suits]
    for state, alike in Counter(states).items():
        suit = states.index(state)
        _, on_board, in_stock = state
        holdings = game.deck.rank_sets()
        holdings = holdings[(holdings & ~in_stock == 0) & (sizes(holdings) <= to_come)]
        by_suit = game.suit_strengths(hole, suit, holdings | on_board)
        outside = [card for card in stock if card.suit != suit]
        for length in range(to_come + 1):
            flush = (by_suit > 0) & (sizes(holdings) == length)
            if not flush.any():
                continue
            rest, rest_ways = _rank_multisets(outside, to_come - length)
            # These three are [holding, rest].
            before = by_ranks[np.searchsorted(drawn, _pack(holdings[flush])[:, None] + rest)]
            after = np.maximum(before, by_suit[flush][:, None])
            moved = np.broadcast_to(alike * rest_ways, before.shape)
            np.subtract.at(counts, before.ravel(), moved.ravel())
            np.add.at(counts, after.ravel(), moved.ravel())
    return dict(zip(game.order, counts.tolist(), strict=True))


def find_outs(
    game: Game, hole: Sequence[Card], board: Sequence[Card], stock: Sequence[Card]
) -> tuple[str, dict[str, list[Card]]]:
    """The category made so far, and the next cards that better it, best category first."""
    boards = [board, *([*board, card] for card in stock)]
    multisets = np.array([packed(card.rank for card in cards) for cards in boards])
    strengths = game.rank_strengths(hole, multisets)
    for suit in range(game.deck.suits):
        holdings = np.array([holding(cards, suit) for cards in boards])
        strengths = np.maximum(strengths, game.suit_strengths(hole, suit, holdings))
    now, *then = strengths.tolist()
    return game.order[now], {
        game.order[better]: [card for card, made in zip(stock, then, strict=True) if made == better]
        for better in sorted(set(then) - {now}, reverse=True)
    }


def helping_only_the_board(
    game: Game, hole: Sequence[Card], board: Sequence[Card], outs: Mapping[str, Sequence[Card]]
) -> list[Card]:
    """The outs whose gain owes nothing to the hole cards, unless as kickers."""

    def is_shared(category: str, card: Card) -> bool:
        if category in ("pair", "two_pair", "trips", "quads"):
            return all(card.rank != own.rank for own in hole)
        if game.is_omaha or len(board) + 1 < HAND:
            return False
        return value_of(game, hole, [*board, card]) == value_of(game, [], [*board, card])

    return [card for category, cards in outs.items() for card in cards if is_shared(category, card)]


def _rank_multisets(cards: Sequence[Card], size: int) -> tuple[Integers, Integers]:
    """Every packed multiset of `size` ranks in `cards`, ascending, and the ways to take each."""
    multisets, taken, ways = (np.array([start], dtype=np.int64) for start in (0, 0, 1))
    for rank, copies in sorted(Counter(card.rank for card in cards).items()):
        more = np.arange(copies + 1, dtype=np.int64)[:, None]
        choices = np.array([[comb(copies, count)] for count in range(copies + 1)], dtype=np.int64)
        # Each rank is the highest digit yet, so reading row by row keeps the order.
        fits = taken + more <= size
        multisets = (multisets + more * packed([rank]))[fits]
        taken, ways = (taken + more)[fits], (ways * choices)[fits]
    return multisets[taken == size], ways[taken == size]


def _pack(holdings: Integers) -> Integers:
    ranks = np.arange(int(holdings.max()).bit_length(), dtype=np.int64)
    return np.asarray(((holdings[:, None] >> ranks & 1) << RANK_BITS * ranks).sum(axis=1))
