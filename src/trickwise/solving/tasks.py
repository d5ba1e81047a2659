"""Tasks for the searches that cannot see the defenders' cards. `native/plans/tasks.h` reads them.

A task and its answer are lists of 32-bit numbers. The engine takes a task on trust.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray
from trickwise.cards.holdings import FULL_SUIT
from trickwise.cards.play import Card, Position

ANY_NUMBER = 15  # of entries
_SUIT, _PLAY_OUT = range(2)


def _written(*parts: Sequence[int] | NDArray[np.uint16]) -> bytes:
    return b"".join(np.asarray(part, "<i4").tobytes() for part in parts)


def numbers_in(answer: bytes) -> NDArray[np.int32]:
    return np.frombuffer(answer, "<i4")


def suit_task(
    holdings: Sequence[int], entries: Sequence[int], hand: int, lead: int, weights: Sequence[int]
) -> bytes:
    """For North and South, who are hands 0 and 1. There is a weight for each layout."""
    return _written([_SUIT, *holdings, *entries, hand, lead], weights)


def playout_task(
    now: Position,
    needed: int,
    voids: Sequence[Sequence[bool]],
    first: Card,
    layouts: DealArray,
    pool: DealArray,
    seed: int,
    effort: int,
) -> bytes:
    """The seat on turn is declarer's or dummy's, and plays `first`. It is taken to be South.
    `voids` are by seat and suit, and the deals have only the cards that are still held. `effort`
    is the nodes that may go on rehearsing."""
    south, west, north, east = (now.turn.moved(seats) for seats in range(4))
    missing = np.bitwise_or(now.hands[east], now.hands[west]).astype(np.uint16)
    return _written(
        [_PLAY_OUT, now.strain, seed % 2**31, effort, *now.hands[north], *now.hands[south]],
        missing,
        [FULL_SUIT * is_void for seat in (east, west) for is_void in voids[seat]],
        [(now.leader - north) % 4, needed, len(now.trick), *now.trick, first, len(layouts)],
        layouts[:, west],
        [len(pool)],
        pool[:, west],
    )
