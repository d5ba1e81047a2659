"""Seeded deals of several kinds, for checking, fitting and timing the engines.

Every function takes a generator and returns `(4, 4)` holdings by seat and suit.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Deal = NDArray[np.uint16]

NOTRUMP = 4
_SUIT, _RANK = np.divmod(np.arange(52), 13)  # of each card


def _holdings(hands: NDArray[np.intp]) -> Deal:
    """`hands` is `(4, size)`: the card numbers of each seat."""
    deal = np.zeros((4, 4), np.uint16)
    np.add.at(deal, (np.arange(4)[:, None], _SUIT[hands]), (1 << _RANK[hands]).astype(np.uint16))
    return deal


def _biased(rng: np.random.Generator, liking: NDArray[np.float64]) -> Deal:
    """Deal each card with odds in proportion to `liking`, which is `(52, 4)` by card and seat."""
    hands: list[list[int]] = [[], [], [], []]
    for card in rng.permutation(52):
        odds = np.cumsum(liking[card] * [13 - len(hand) for hand in hands])
        hands[np.searchsorted(odds, rng.random() * odds[-1], side="right")].append(card)
    return _holdings(np.array(hands))


def random_deal(rng: np.random.Generator) -> Deal:
    return ending(rng, 13)


def ending(rng: np.random.Generator, size: int, suits: int = 4) -> Deal:
    """`size` cards each, drawn from the first `suits` suits."""
    return _holdings(rng.permutation(13 * suits)[: 4 * size].reshape(4, size))


def slam(rng: np.random.Generator) -> Deal:
    """One side has most of the honours."""
    liking = np.ones((52, 4))
    liking[_RANK >= 9, rng.integers(2) :: 2] = 8
    return _biased(rng, liking)


def misfit(rng: np.random.Generator) -> Deal:
    """One player is long in two suits, and partner in the other two."""
    liking = np.ones((52, 4))
    seat, in_first_two = rng.integers(4), rng.permutation(4)[_SUIT] < 2
    liking[:, seat] = np.where(in_first_two, 2, 0.5)
    liking[:, seat ^ 2] = np.where(in_first_two, 0.5, 2)
    return _biased(rng, liking)


def voids(rng: np.random.Generator) -> Deal:
    """One or two players have a void."""
    while True:
        liking = np.ones((52, 4))
        for seat in rng.integers(4, size=rng.integers(1, 3)):
            liking[rng.integers(4) == _SUIT, seat] = 1e-6
        if not (deal := _biased(rng, liking)).all():
            return deal


def long_suit(rng: np.random.Generator) -> Deal:
    """Someone has at least seven cards in a suit."""
    while True:
        liking = np.ones((52, 4))
        liking[rng.integers(4) == _SUIT, rng.integers(4)] = 7
        if np.bitwise_count(deal := _biased(rng, liking)).max() >= 7:
            return deal


def freak(rng: np.random.Generator) -> Deal:
    """Every player has a long suit and a void, which makes for the largest searches."""
    liking = np.ones((52, 4))
    suits = rng.permutation(4)
    for seat in range(4):
        liking[suits[seat] == _SUIT, seat] = 2
        liking[suits[seat - 1] == _SUIT, seat] = 1e-6
    return _biased(rng, liking)


def best_fit(deal: Deal) -> tuple[int, int]:
    """The strain and declarer of the longest fit, played by the longer hand."""
    lengths = np.bitwise_count(deal).astype(int)
    fits = 14 * (lengths + np.roll(lengths, 2, axis=0)) + lengths
    declarer, strain = np.unravel_index(fits.argmax(), fits.shape)
    return int(strain), int(declarer)


KINDS: dict[str, Callable[[np.random.Generator], Deal]] = {
    "random": random_deal,
    "slam": slam,
    "misfit": misfit,
    "voids": voids,
    "long suit": long_suit,
}
