"""A mean with its standard error, and the two scales that scores are compared on."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import Any, NamedTuple

from numpy.typing import ArrayLike, NDArray

from trickwise.cards.scoring import imps, matchpoints
from trickwise.estimates import allowing_for_swings

FEW_DEALS = 10  # below this, even the standard error means little

Span = tuple[float, float]  # the least and the most that a value can be


class Mean(NamedTuple):
    value: float
    error: float | None  # None for a single sampled deal, and 0 only for what is certain

    def is_noise(self, count: int, even: float = 0, tries: int = 1) -> bool:
        """Whether chance could well put a mean of `count` values this far from `even`. `tries` is
        the number of such means that were searched to find it."""
        if self.error is None or self.value == even:
            return True
        if not self.error:
            return False
        freedom = count - 1  # this is close to Student's t at 95%
        errors = 2 + 2.4 / freedom + 8.3 / freedom**3
        for_the_search = NormalDist().inv_cdf(0.025 / tries) / NormalDist().inv_cdf(0.025)
        return abs(self.value - even) <= errors * for_the_search * self.error


def plain_error(values: NDArray[Any]) -> float | None:
    return float(values.std(ddof=1)) / math.sqrt(len(values)) if len(values) > 1 else None


@dataclass(frozen=True)
class Estimator:
    """Means over some deals. If they are one given deal, nothing is left to chance. At the table,
    `model_error` has the most that the model of play is likely to miss a margin by, by scale."""

    is_exact: bool = False
    model_error: Mapping[str, float] = field(default_factory=dict)

    def is_within_the_model(self, margin: Mean, scale: "Scale") -> bool:
        """If so, more deals would not settle it."""
        return abs(margin.value - scale.even) < self.model_error.get(scale.key, 0)

    def is_close(self, margin: Mean, count: int, scale: "Scale", tries: int = 1) -> bool:
        """Whether the luck of the deals and the model's own error could together account for it."""
        square = (margin.value - scale.even) ** 2 - self.model_error.get(scale.key, 0) ** 2
        return Mean(math.sqrt(max(square, 0)), margin.error).is_noise(count, tries=tries)

    def could_settle(self, margin: Mean, count: int) -> bool:
        """Whether a margin in IMPs is too close to call only for lack of deals."""
        if self.is_exact or margin.error == 0 or not self.is_close(margin, count, IMPS):
            return False
        is_rough = margin.error is None or margin.error > self.model_error.get(IMPS.key, 0)
        return is_rough or not self.is_within_the_model(margin, IMPS)

    def mean(self, values: NDArray[Any], span: Span) -> Mean:
        value = float(values.mean())
        if self.is_exact or span[0] == span[1]:
            return Mean(value, 0.0)
        if (error := plain_error(values)) is None:
            return Mean(value, None)
        swing = float(max(value - span[0], span[1] - value))
        return Mean(value, allowing_for_swings(error, len(values), swing))

    def rate(self, hits: NDArray[Any]) -> Mean:
        return self.mean(hits, (0, 1))

    def tricks(self, tricks: NDArray[Any]) -> Mean:
        return self.mean(tricks, (max(tricks.min() - 1.0, 0), min(tricks.max() + 1.0, 13)))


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
