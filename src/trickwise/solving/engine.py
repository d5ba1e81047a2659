"""What a double-dummy engine must answer.

Deals are `(n, 4, 4)` arrays of 13-bit holdings, by seat (N E S W) and suit (♠ ♥ ♦ ♣), with the two
in bit 0. A strain is a suit's number, or 4 for notrump. Every answer is declarer's tricks.
"""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

NOT_HELD = -1


class Engine(Protocol):
    def tricks(
        self, deals: NDArray[np.uint16], strain: int, declarers: Sequence[int]
    ) -> NDArray[np.int8]:
        """`(n, len(declarers))`: the tricks of each declarer."""

    def leads(self, deals: NDArray[np.uint16], strain: int, declarer: int) -> NDArray[np.int8]:
        """`(n, 4, 13)`: the tricks after each opening lead, by suit and rank, or `NOT_HELD`."""
