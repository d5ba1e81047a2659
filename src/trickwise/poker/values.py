"""What a hand is worth at a showdown, kickers and all. The greater value wins.

A value has the category in its top bits, then the set of ranks that make it, and then the set of
kickers. A card is given as its rank's bit, and a hand as one array of them for each of its places,
so that a whole batch of hands is judged at once.
"""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.names import RANKS
from trickwise.poker.deck import Card
from trickwise.poker.games import HAND, PLAYED_FROM_HOLE, Game

Bits = NDArray[np.int32]
_SET_BITS = len(RANKS)
_EVERY_SET = np.arange(1 << _SET_BITS, dtype=np.int32)


def by_ranks(game: Game, hole: Sequence[Bits], board: Sequence[Bits]) -> Bits:
    """With suits ignored."""
    return reduce(np.maximum, (_of_ranks(game, cards) for cards in _plays(game, hole, board)))


def in_suit(game: Game, hole: Sequence[Bits], board: Sequence[Bits]) -> Bits:
    """A flush's value, or 0. The cards of other suits are given as 0."""
    held = (reduce(np.bitwise_or, cards) for cards in _plays(game, hole, board))
    return reduce(np.maximum, map(_flushes(game).take, held))


def value_of(game: Game, hole: Sequence[Card], board: Sequence[Card]) -> int:
    def bits(cards: Sequence[Card], suit: int | None = None) -> list[Bits]:
        return [np.array((suit in (None, card.suit)) << card.rank, np.int32) for card in cards]

    flushes = (
        in_suit(game, bits(hole, suit), bits(board, suit)) for suit in range(game.deck.suits)
    )
    return int(max(by_ranks(game, bits(hole), bits(board)), *flushes))


def _plays(game: Game, hole: Sequence[Bits], board: Sequence[Bits]) -> Iterator[Sequence[Bits]]:
    """The sets of cards of which the best five may be played."""
    if not game.is_omaha:
        yield [*board, *hole]
        return
    for own in combinations(hole, PLAYED_FROM_HOLE):
        for shared in combinations(board, HAND - PLAYED_FROM_HOLE):
            yield [*shared, *own]


def _of_ranks(game: Game, cards: Sequence[Bits]) -> Bits:
    once = twice = thrice = four_times = np.zeros((), np.int32)
    for card in cards:
        four_times, thrice = four_times | thrice & card, thrice | twice & card
        twice, once = twice | once & card, once | card

    def with_kickers(category: str, made: Bits, kickers: int) -> Bits:
        return _value(game, category, made, _top(kickers).take(once & ~made))

    trips, pairs = _top(1).take(thrice), _top(2).take(twice)
    filling = _top(1).take(twice & ~trips)
    hands = (
        _top(HAND).take(once),
        with_kickers("pair", pairs, 3),
        with_kickers("two_pair", pairs, 1) * (np.bitwise_count(pairs) == 2),
        with_kickers("trips", trips, 2),
        _value(game, "straight", _straights(game).take(once)),
        _value(game, "full_house", trips, filling) * (filling > 0),
        with_kickers("quads", four_times, 1),
    )
    return np.asarray(reduce(np.maximum, hands))


def _value(game: Game, category: str, made: Bits, kickers: Bits | int = 0) -> Bits:
    """0 where nothing is `made`."""
    value = game.order.index(category) << 2 * _SET_BITS | made << _SET_BITS | kickers
    return np.asarray(value * (made > 0), np.int32)


@cache
def _top(count: int) -> Bits:
    """For each set of ranks, its highest so many."""
    kept = _EVERY_SET
    for _ in RANKS:
        kept = np.where(np.bitwise_count(kept) > count, kept & kept - 1, kept)
    return kept


@cache
def _straights(game: Game) -> Bits:
    """For each set of ranks, its best straight's place from 1 up, or 0."""
    # Sorted by their lowest ranks, but the one whose ace is low is the weakest.
    windows = sorted(game.deck.windows(HAND), key=lambda one: (one & -one, -one))
    best = np.zeros_like(_EVERY_SET)
    for place, window in enumerate(windows, 1):
        best[_EVERY_SET & window == window] = place
    return best


@cache
def _flushes(game: Game) -> Bits:
    plain = _value(game, "flush", _top(HAND) * (np.bitwise_count(_EVERY_SET) >= HAND))
    return np.maximum(plain, _value(game, "straight_flush", _straights(game)))
