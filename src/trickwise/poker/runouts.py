"""Who wins, over all the ways to finish the board.

As in `showdown`, each multiset of ranks is first judged as if there were no flushes. A flush needs
three of its suit on the board, so only one suit can have any. The boards of each holding in that
suit, with each multiset of ranks outside it, are then judged again.

The outcome is a tally: how many boards each set of players wins, by a bit for each player.
"""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trickwise.counting.classes import Indices, classify
from trickwise.poker import values
from trickwise.poker.deck import Integers
from trickwise.poker.games import HAND, PLAYED_FROM_HOLE, RANK_BITS, Game
from trickwise.poker.matchups import Cards
from trickwise.poker.values import Bits
from trickwise.progress import Progress

_CELLS_AT_ONCE = 400_000
_LEAST_ON_BOARD = HAND - PLAYED_FROM_HOLE  # for a flush


class _Suited(NamedTuple):
    """The boards on which some number of the cards to come are of one suit."""

    holdings: Integers  # (holdings, cards): their ranks
    others: Integers  # (multisets, cards): the ranks of the rest
    together: Indices  # (holdings, multisets): the multiset of them all


class Runouts:
    def __init__(self, game: Game, board: Cards, dead: Cards) -> None:
        self._game, self._board, self._gone = game, board, np.concatenate([board, dead])
        ranks, to_come = range(len(game.deck.ranks)), HAND - len(board)
        self._multisets = _rows(combinations_with_replacement(ranks, to_come))
        keys = _packed(self._multisets)
        order = np.argsort(keys)
        self._suited: dict[int, _Suited] = {}
        for length in range(max(to_come - PLAYED_FROM_HOLE, 0), to_come + 1):
            holdings = _rows(combinations(ranks, length))
            others = _rows(combinations_with_replacement(ranks, to_come - length))
            places = np.searchsorted(keys[order], _packed(holdings)[:, None] + _packed(others))
            self._suited[length] = _Suited(holdings, others, order[places])

    def work(self, matchups: Cards) -> int:
        """How many hands `tally` would judge."""
        flushes = sum(len(rows) * suited.together.size for _, suited, rows in self._cases(matchups))
        return (len(matchups) * len(self._multisets) + flushes) * int(matchups.shape[1])

    def tally(self, matchups: Cards, weights: Integers, progress: Progress) -> Integers:
        """`matchups` is `(n, players, hole cards)`, and each stands for `weights` of them."""
        count, players, size = matchups.shape
        ranks = np.sort(matchups & 15).reshape(-1, size)
        kinds, examples = classify(ranks.T, len(ranks))
        board = [*_bits(self._board & 15), *_bits(self._multisets.T)]
        by_kind = values.by_ranks(self._game, list(_bits(ranks[examples].T[..., None])), board)
        by_kind = by_kind.reshape(len(examples), -1)

        tally, step = np.zeros(1 << players, np.int64), _CELLS_AT_ONCE // len(self._multisets)
        progress.start("Counting", count)
        for start in range(0, count, step):
            some = slice(start, start + step)
            plain = by_kind[kinds.reshape(count, players)[some].T]
            tally += self._tally(matchups[some], weights[some], plain)
            progress.advance(len(weights[some]))
        return tally

    def _tally(self, matchups: Cards, weights: Integers, plain: Bits) -> Integers:
        """`plain` is `(players, n, multisets)`: each hand's value without flushes."""
        count, players, _ = matchups.shape
        left = np.ones((count, 64), np.int64)
        left[:, self._gone] = 0
        left[np.arange(count)[:, None], matchups.reshape(count, -1)] = 0
        stock = left.reshape(count, 4, 16)  # by suit and rank
        copies, without_flushes = stock.sum(axis=1), winners(plain)
        tally = _added(without_flushes, weights[:, None] * _ways(copies, self._multisets), players)

        for suit, suited, rows in self._cases(matchups):
            hole = matchups[rows].transpose(2, 1, 0)[..., None]
            own = _bits(hole & 15) * (hole >> 4 == suit)
            shown = _bits(self._board[self._board >> 4 == suit] & 15)
            flushes = values.in_suit(self._game, list(own), [*shown, *_bits(suited.holdings.T)])
            is_dealt = stock[rows, suit][:, suited.holdings].all(axis=2)
            # Each of these is a matchup with a holding that gives somebody a flush.
            some, holdings = np.nonzero(is_dealt & flushes.any(axis=0))
            outside = weights[rows, None] * _ways(copies[rows] - stock[rows, suit], suited.others)
            cells = rows[some, None] * len(self._multisets) + suited.together[holdings]
            before = plain.reshape(players, -1).take(cells, axis=1)
            after = winners(np.maximum(before, flushes[:, some, holdings, None]))
            ways = outside[some]
            tally += _added(after, ways, players) - _added(
                without_flushes.take(cells), ways, players
            )
        return tally

    def _cases(self, matchups: Cards) -> Iterator[tuple[int, _Suited, Indices]]:
        """Each suit and length in it, with the matchups in which somebody may then have a flush."""
        for suit in range(self._game.deck.suits):
            held = (matchups >> 4 == suit).sum(axis=2).max(axis=1)
            for length, suited in self._suited.items():
                shown = int((self._board >> 4 == suit).sum()) + length
                needed = PLAYED_FROM_HOLE if self._game.is_omaha else HAND - shown
                if shown >= _LEAST_ON_BOARD and len(rows := np.flatnonzero(held >= needed)):
                    yield suit, suited, rows


def winners(hands: Bits) -> NDArray[np.int16]:
    """A bit for each of the `(players, …)` that has the best hand."""
    best, found = hands.max(axis=0), np.zeros(hands.shape[1:], np.int16)
    for player, hand in enumerate(hands):
        found |= (hand == best).astype(np.int16) << player
    return found


def _added(sets: NDArray[np.int16], ways: Integers, players: int) -> Integers:
    """The sums stay far below 2⁵³, so floats hold them exactly."""
    return np.bincount(sets.ravel(), ways.ravel(), 1 << players).astype(np.int64)


def _ways(copies: Integers, multisets: Integers) -> Integers:
    """`(n, multisets)`: the ways to deal each, from `(n, ranks)` copies of each rank."""
    ways, orders = np.ones((len(copies), len(multisets)), np.int64), np.int64(1)
    for place, rank in enumerate(multisets.T):
        earlier = (multisets[:, :place] == rank[:, None]).sum(axis=1)
        ways *= copies[:, rank] - earlier  # it reaches 0 before it could go below
        orders = orders * (earlier + 1)
    return ways // orders


def _rows(ranks: Iterator[tuple[int, ...]]) -> Integers:
    return np.array(list(ranks), np.int64)


def _packed(multisets: Integers) -> Integers:
    return np.asarray((np.int64(1) << RANK_BITS * multisets).sum(axis=1))


def _bits(ranks: NDArray[np.integer]) -> Bits:
    return np.asarray(1 << ranks.astype(np.int32))
