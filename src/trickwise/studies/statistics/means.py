"""A mean with its standard error, and the two scales that scores are compared on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trickwise.cards.scoring import imps, matchpoints

FEW_DEALS = 10  # below this, even the standard error means little


class Mean(NamedTuple):
    value: float
    error: float | None  # None for a single deal

    def is_noise(self, count: int, even: float = 0) -> bool:
        """Whether chance could well put a mean of `count` values this far from `even`."""
        if self.error is None or (not self.error and count < FEW_DEALS):
            return True
        freedom = count - 1  # this is close to Student's t at 95%
        return abs(self.value - even) <= (2 + 2.4 / freedom + 8.3 / freedom**3) * self.error


def mean(values: NDArray[Any]) -> Mean:
    error = float(values.std(ddof=1) / np.sqrt(len(values))) if len(values) > 1 else None
    if error == 0 and values.dtype == np.bool_:
        error = 1 / len(values)  # a rate of none or all is still uncertain, by about one deal
    return Mean(float(values.mean()), error)


@dataclass(frozen=True)
class Scale:
    key: str
    name: str
    convert: Callable[[ArrayLike], NDArray[Any]]  # from differences in score
    even: float

    def mirrored(self, margin: Mean) -> Mean:
        """The same margin, as the other party has it."""
        return Mean(2 * self.even - margin.value, margin.error)


IMPS = Scale("imps", "IMPs", imps, 0.0)
MATCHPOINTS = Scale("mp", "matchpoints", matchpoints, 0.5)
SCALES = {scale.key: scale for scale in (IMPS, MATCHPOINTS)}
