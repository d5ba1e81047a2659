"""Means with their errors, and the best mix of several options that met the same deals."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.scoring import imps, matchpoints

Scores = NDArray[np.int32]  # (options, deals)
Figures = NDArray[np.float64]

SCALES: dict[str, Callable[[NDArray[Any]], NDArray[Any]]] = {"imps": imps, "mp": matchpoints}
EVEN = {"imps": 0.0, "mp": 0.5}
FEW_DEALS = 10  # below this, even the standard error means little


@dataclass(frozen=True)
class Mean:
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


def as_fields(means: Mapping[str, Mean]) -> dict[str, Any]:
    """Each mean under its name, and its error under the name and `_se`."""
    values = {name: one.value for name, one in means.items()}
    return values | {f"{name}_se": one.error for name, one in means.items()}


def margins_of(differences: NDArray[np.int32]) -> dict[str, Any]:
    """The fields for the IMPs and matchpoints that these differences in score are worth."""
    return as_fields({scale: mean(convert(differences)) for scale, convert in SCALES.items()})


def head_to_head(scores: Scores, scale: str) -> list[list[Mean]]:
    """Row over column, converted deal by deal, with the error of the paired difference."""
    table: list[list[Mean]] = []
    for row, ours in enumerate(scores):
        mirrored = [Mean(2 * EVEN[scale] - above[row].value, above[row].error) for above in table]
        table.append(mirrored + [mean(SCALES[scale](ours - theirs)) for theirs in scores[row:]])
    return table


def best_mix(table: list[list[Mean]], scale: str) -> Figures:
    """The mixture that no option beats. Options with the same margins share a weight equally."""
    margins = np.array([[cell.value for cell in row] for row in table]) - EVEN[scale]
    _, distinct, kind, copies = np.unique(
        margins.round(12) + 0.0, axis=0, return_index=True, return_inverse=True, return_counts=True
    )
    weights = _equilibrium(margins[np.ix_(distinct, distinct)])
    return np.asarray((weights / copies)[kind.ravel()])


def _equilibrium(margins: Figures) -> Figures:
    size = len(margins)
    outright = (margins > 0).sum(axis=1) == size - 1
    if outright.any():
        return np.asarray(outright, dtype=np.float64)
    from scipy.optimize import linprog

    scaled = margins / np.abs(margins).max()
    solution = linprog(
        np.zeros(size), scaled, np.zeros(size), np.ones((1, size)), [1.0], method="highs"
    )
    assert solution.x is not None  # a symmetric zero-sum game always has an equilibrium
    weights = np.where(solution.x > 1e-9, solution.x, 0)
    return np.asarray(weights / weights.sum())


def against_mix(ours: NDArray[np.int32], scores: Scores, mix: Figures, scale: str) -> Mean:
    """One option's figure against a field that plays the rows of `scores` in these proportions."""
    margins = np.zeros(len(ours))
    for option in np.flatnonzero(mix):
        margins += mix[option] * SCALES[scale](ours - scores[option])
    figure = mean(margins)
    return Mean(EVEN[scale], figure.error) if abs(figure.value - EVEN[scale]) < 1e-9 else figure
