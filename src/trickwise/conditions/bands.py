"""Suit quality: the losers that a long suit expects opposite a singleton, sorted into bands.

Every layout of the defenders' cards is played out at once, one trick at a time. A card is a
holding with one bit, so a higher card is a larger number.
"""

from fractions import Fraction
from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.holdings import EVERY_HOLDING, FULL_SUIT, LENGTH, HoldingTable
from trickwise.cards.names import JACK

BAND_NAMES = ("solid", "semi-solid", "strong", "decent", "fair", "weak", "anaemic")
BAND_LIMITS = ("0.4", "1.2", "2", "2.7", "3", "3.58")  # a band expects fewer losers than this
NO_BAND = -1
_LEAST_LENGTH = 6

_Cards = NDArray[np.int32]


@cache
def quality_bands() -> HoldingTable:
    losers, layouts = expected_losers()
    limits = map(Fraction, BAND_LIMITS)
    band = sum(losers * limit.denominator >= layouts * limit.numerator for limit in limits)
    return np.where(LENGTH >= _LEAST_LENGTH, band, NO_BAND).astype(np.int32)


def expected_losers() -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The numerator and denominator of each long holding's expected losers."""
    holding = EVERY_HOLDING[LENGTH >= _LEAST_LENGTH]
    missing = FULL_SUIT ^ holding
    fourth = missing ^ _lowest(missing)  # partner has the lowest
    second = np.zeros_like(fourth)
    for card in 1 << np.arange(13, dtype=np.int32):
        movable = (fourth & card) != 0
        holding = np.concatenate([holding, holding[movable]])
        second = np.concatenate([second, second[movable] | card])
        fourth = np.concatenate([fourth, fourth[movable] ^ card])

    ways = np.array([[comb(26 - m, 13 - k) for k in range(7)] for m in range(7)])
    weight = ways[LENGTH[second | fourth], LENGTH[second]]
    losers = np.bincount(holding, weight * _losers(holding, second, fourth), FULL_SUIT + 1)
    return losers.astype(np.int64), np.bincount(holding, weight, FULL_SUIT + 1).astype(np.int64)


def _losers(holder: _Cards, second: _Cards, fourth: _Cards) -> _Cards:
    # Partner leads, second hand plays low, and the holder finesses if it can.
    low = _lowest(second)
    winners = _above(holder, low)
    honours = winners & -(1 << JACK)
    played = np.select(
        [honours > 0, winners > 0], [_lowest(honours), _top(winners)], _lowest(holder)
    )
    cover = np.where(winners > 0, _lowest(_above(fourth, played)), 0)
    losers = ((winners == 0) | (cover > 0)).astype(np.int32)
    holder, second = holder ^ played, second ^ low
    fourth = fourth ^ np.where(cover > 0, cover, _lowest(fourth))

    # Then the holder leads from the top.
    for _ in range(_LEAST_LENGTH):
        led = _top(holder)
        winner = np.where(led > 0, _lowest(_above(second | fourth, led)), 0)
        losers += winner > 0
        holder = holder ^ led
        second, fourth = (
            hand ^ np.where(hand & winner, winner, _lowest(hand)) for hand in (second, fourth)
        )
    return np.asarray(losers)


def _lowest(cards: _Cards) -> _Cards:
    return cards & -cards


def _top(cards: _Cards) -> _Cards:
    return np.asarray((1 << np.frexp(cards)[1]) >> 1, dtype=np.int32)


def _above(cards: _Cards, card: _Cards) -> _Cards:
    return np.where(card > 0, cards & (-2 * card), cards)
