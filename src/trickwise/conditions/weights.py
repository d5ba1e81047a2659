"""What a setting with an auction has besides its conditions: how likely each deal is."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray

Logs = NDArray[np.float64]


class Weights(Protocol):
    """A deal's weight is the product of `of_calls` and `of_contract`. All are given as logs."""

    def __hash__(self) -> int: ...

    @property
    def seats(self) -> frozenset[int]:
        """Those whose calls count."""

    @property
    def by_cell(self) -> Logs:
        """`(4, 560, 38)`: roughly each seat's part of `of_calls`, by its shape and its points."""

    @property
    def cost(self) -> float:
        """The estimated seconds that `of_calls` takes for a deal."""

    def of_calls(self, deals: DealArray) -> Logs:
        """The chance that the calls would be made."""

    def of_contract(self, deals: DealArray) -> Logs:
        """It depends only on the lengths and on the aces, kings, queens and jacks."""

    def over(self, earlier: "Weights") -> "Weights":
        """These, for the seats that `earlier` counts too."""


def log_weights(weights: Weights | None, deals: DealArray) -> Logs:
    return weights.of_calls(deals) + weights.of_contract(deals) if weights else np.zeros(len(deals))
