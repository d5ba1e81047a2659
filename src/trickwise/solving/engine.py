"""What a double-dummy engine must answer.

Deals are `(n, 4, 4)` arrays of 13-bit holdings, by seat (N E S W) and suit (♠ ♥ ♦ ♣), with the two
in bit 0. A strain is a suit's number, or 4 for notrump. Every answer is declarer's tricks.
"""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from trickwise.errors import InputError

NOT_HELD = -1


class Engine(Protocol):
    def tricks(
        self, deals: NDArray[np.uint16], strain: int, declarers: Sequence[int]
    ) -> NDArray[np.int8]:
        """`(n, len(declarers))`: the tricks of each declarer."""

    def leads(self, deals: NDArray[np.uint16], strain: int, declarer: int) -> NDArray[np.int8]:
        """`(n, 4, 13)`: the tricks after each opening lead, by suit and rank, or `NOT_HELD`."""


def check_problem(
    deals: NDArray[np.uint16], strains: Sequence[int], declarers: Sequence[int]
) -> None:
    """Raise `InputError` unless each deal is four hands of one size that share no card."""
    for strain in strains:
        if not isinstance(strain, int | np.integer) or not 0 <= strain <= 4:
            raise InputError(f"A strain is a number from 0 to 4, not {strain!r}.", "strain")
    for declarer in declarers:
        if not isinstance(declarer, int | np.integer) or not 0 <= declarer <= 3:
            raise InputError(f"A declarer is a number from 0 to 3, not {declarer!r}.", "declarer")
    if not isinstance(deals, np.ndarray) or deals.dtype != np.uint16 or deals.shape[1:] != (4, 4):
        raise InputError("Deals must be an (n, 4, 4) array of uint16 holdings.", "deals")
    sizes = np.bitwise_count(deals).sum(axis=2)
    dealt = np.bitwise_or.reduce(deals, axis=1)
    for fault, faulty in (
        ("a rank above the ace", dealt >> 13 != 0),
        ("a card in two hands", deals.sum(axis=1) != dealt),
        ("hands of different sizes", sizes != sizes[:, :1]),
        ("no cards", sizes == 0),
    ):
        if faulty.any():
            raise InputError(f"The deal at index {faulty.nonzero()[0][0]} has {fault}.", "deals")
