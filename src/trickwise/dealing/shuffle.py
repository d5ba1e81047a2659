"""Taking cards at random from holdings, for many deals at once."""

from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray
from trickwise.cards.holdings import EVERY_HOLDING, FULL_SUIT, LENGTH, Holdings
from trickwise.counting.classes import Indices
from trickwise.counting.groups import Groups
from trickwise.counting.layouts import CHOOSE, Layouts
from trickwise.dealing.choice import Choice

# Among the holdings of k cards, the first C(n, k) are those that use only the lowest n ranks.
_BY_LENGTH = EVERY_HOLDING[np.argsort(LENGTH, kind="stable")].astype(np.uint16)
_FIRST_OF_LENGTH = np.searchsorted(LENGTH[_BY_LENGTH], np.arange(14))


def _random_bits(rng: np.random.Generator, width: Indices | int, count: Indices) -> Holdings:
    """`count` of the lowest `width` bits."""
    place = rng.random(len(count)) * CHOOSE.take(14 * width + count)
    return _BY_LENGTH.take(_FIRST_OF_LENGTH.take(count) + place.astype(np.intp))


@cache
def _deposits() -> Holdings:
    """`(128 * 128,)`: for 7 ranks and 7 bits, the cards that the bits pick, from the lowest up."""
    cards, bits = np.indices((128, 128), dtype=np.uint16)
    picked = np.zeros_like(cards)
    for rank in range(7):
        held = cards >> rank & 1
        picked |= (bits & held) << rank
        bits >>= held
    return np.asarray(picked.ravel(), dtype=np.uint16)


def _picked(cards: Holdings, bits: Holdings) -> Holdings:
    low = cards & 127
    lower = _deposits().take(low << 7 | bits & 127)
    upper = _deposits().take(cards & ~np.uint16(127) | bits >> np.bitwise_count(low) & 127)
    return np.asarray(lower | upper << 7, dtype=np.uint16)


@cache
def _ways_to_fall(hands: int) -> tuple[NDArray[np.intp], Choice]:
    """How 13 cards can fall among several rows of 13, with a fair choice among the ways."""
    ways = np.array([way for way in product(range(14), repeat=hands - 1) if sum(way) <= 13])
    ways = np.column_stack([ways, 13 - ways.sum(axis=1)])
    return ways.T.copy(), Choice(CHOOSE[13, ways].prod(axis=1))


def _take_hand(rng: np.random.Generator, pool: Holdings, hands: int) -> Holdings:
    """`(4, n)`: 13 cards from a `(4, n)` pool that holds enough for `hands` hands."""
    ways, choice = _ways_to_fall(hands)
    way = choice.draw_from_only_list(rng, pool.shape[1])
    rows = [_random_bits(rng, 13, counts.take(way)) for counts in ways]
    if hands == 4:
        return np.array(rows)
    bits = sum(row.astype(np.uint64) << 13 * index for index, row in enumerate(rows))
    hand = np.empty_like(pool)
    for suit, cards in enumerate(pool):
        hand[suit] = _picked(cards, np.asarray(bits).astype(np.uint16))
        bits >>= np.bitwise_count(cards)
    return hand


def some_of(rng: np.random.Generator, cards: Holdings, count: Indices) -> Holdings:
    """A fair choice of so many from each holding."""
    return _picked(cards, _random_bits(rng, np.bitwise_count(cards).astype(np.intp), count))


def share_out(rng: np.random.Generator, cards: Holdings, groups: Groups) -> DealArray:
    """Deals from `(4, 4, n)` holdings by seat and suit, with each group's in its first seat."""
    for first, *others in groups:
        for taken, seat in enumerate(others):
            cards[seat] = _take_hand(rng, cards[first], len(others) + 1 - taken)
            cards[first] ^= cards[seat]
    return np.ascontiguousarray(cards.transpose(2, 0, 1))


def shuffle(rng: np.random.Generator, count: int) -> DealArray:
    return share_out(rng, np.full((4, 4, count), FULL_SUIT, dtype=np.uint16), ((0, 1, 2, 3),))


def fill_in(rng: np.random.Generator, layouts: Layouts, rows: Indices) -> Holdings:
    """`(4, n)` by seat: for each row, a fair choice among the layouts that it stands for."""
    examples = layouts.holdings.take(rows, axis=0).T
    holdings = np.zeros((4, len(rows)), dtype=np.uint16)
    left = np.full(len(rows), FULL_SUIT, dtype=np.uint16)
    *turns, (last, _) = layouts.turns
    for seat, blocks in turns:
        single_cards = sum(block for block in blocks if block.bit_count() == 1)
        holdings[seat] = examples[seat] & single_cards
        for block in (block for block in blocks if block.bit_count() > 1):
            count = np.bitwise_count(examples[seat] & block).astype(np.intp)
            holdings[seat] |= some_of(rng, left & np.uint16(block), count)
        left ^= holdings[seat]
    holdings[last] = left
    return holdings
