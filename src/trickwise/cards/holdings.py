"""A holding is one hand's cards in one suit: a 13-bit integer with the ace on top.

There are only 8,192, so anything known about a holding is a table, and is looked up for a whole
batch of deals at once.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.names import RANKS

Holdings = NDArray[np.uint16]
HoldingTable = NDArray[np.int32]  # (8192,): a number for each holding

FULL_SUIT = (1 << 13) - 1
EVERY_HOLDING = np.arange(FULL_SUIT + 1, dtype=np.int32)
OF_LENGTH = ((1 << np.arange(14)) - 1).astype(np.uint16)  # one holding of each length


def holds(rank: int) -> HoldingTable:
    return (EVERY_HOLDING >> rank) & 1


def card_points(weights: Sequence[int]) -> HoldingTable:
    """The table of a point count, given its weights from the ace down."""
    table = np.zeros_like(EVERY_HOLDING)
    for rank, weight in zip(range(12, -1, -1), weights, strict=False):
        table += weight * holds(rank)
    return table


LENGTH = card_points([1] * 13)
HCP = card_points([4, 3, 2, 1])


def ranks_of(holding: int) -> list[int]:
    """From the top down."""
    return [rank for rank in range(12, -1, -1) if holding >> rank & 1]


@cache
def holding_text(holding: int) -> str:
    return "".join(RANKS[rank] for rank in ranks_of(holding))
