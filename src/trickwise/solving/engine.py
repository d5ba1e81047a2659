"""What a double-dummy engine must answer.

Deals are `(n, 4, 4)` arrays of 13-bit holdings, by seat (N E S W) and suit (♠ ♥ ♦ ♣), with the two
in bit 0. A strain is a suit's number, or 4 for notrump.

Moments of the play are `(n, 5, 4)`: a deal, and then the leader and up to three cards of the trick,
each as 1 + 13 × suit + rank. Those cards are still in their hands.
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
        """`(n, 4, 13)`: declarer's tricks after each lead, by suit and rank, or `NOT_HELD`."""

    def outcomes(self, moments: NDArray[np.uint16], strain: int) -> NDArray[np.int8]:
        """`(n,)`: North–South's tricks from each moment on. Keep a deal's moments in order."""

    def cards(self, moments: NDArray[np.uint16], strain: int) -> NDArray[np.int8]:
        """`(n, 4, 13)`: the outcome after each legal card, or `NOT_HELD`."""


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


def check_moments(moments: NDArray[np.uint16], strain: int) -> None:
    """Raise `InputError` unless each is a deal and the start of a legal trick."""
    if not isinstance(moments, np.ndarray) or moments.shape[1:] != (5, 4):
        raise InputError("Moments must be an (n, 5, 4) array.", "moments")
    check_problem(moments[:, :4], [strain], [])
    for index, (*hands, (leader, *played)) in enumerate(moments.tolist()):
        trick = [divmod(card - 1, 13) for card in played if card]
        is_legal = leader < 4 and all(played[: len(trick)]) and max(played) <= 52
        for turn, (suit, rank) in enumerate(trick if is_legal else ()):
            hand, led = hands[(leader + turn) % 4], trick[0][0]
            is_legal = is_legal and hand[suit] >> rank & 1 and (suit == led or not hand[led])
        if not is_legal:
            raise InputError(f"The trick at index {index} is not legal.", "moments")
