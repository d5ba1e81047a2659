"""Contracts, plans or leads that met the same deals: against each other, and against the mix."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from trickwise.progress import Progress
from trickwise.records.members import members
from trickwise.records.record import Record
from trickwise.simulation.statistics.equilibrium import Floats, best_mix
from trickwise.simulation.statistics.means import IMPS, MATCHPOINTS, Estimator, Mean, Scale
from trickwise.simulation.statistics.possible_scores import PossibleScores
from trickwise.simulation.statistics.prospects import Prospects

Scores = NDArray[Any]  # (rivals, deals)
HeadToHead = list[list[Mean]]  # row over column
Mixes = dict[Scale, Floats]  # each rival's weight


class Standing(Record):
    """`…_mix` is the weight in the best mix, and `…_par` the figure against that mix."""

    score: float
    score_se: float | None
    imps_par: float
    imps_par_se: float | None
    mp_par: float
    mp_par_se: float | None
    imps_mix: float
    mp_mix: float


def against_mix(standing: Standing, scale: Scale) -> Mean:
    if scale is IMPS:
        return Mean(standing.imps_par, standing.imps_par_se)
    return Mean(standing.mp_par, standing.mp_par_se)


def weight(standing: Standing, scale: Scale) -> float:
    return standing.imps_mix if scale is IMPS else standing.mp_mix


@dataclass(frozen=True, eq=False)
class Rivals:
    """At the table each has its `prospects`, and its `scores` are their means."""

    scores: Scores
    possible_scores: Sequence[PossibleScores]
    estimator: Estimator
    prospects: Sequence[Prospects] = ()

    @property
    def deals(self) -> int:
        return int(self.scores.shape[1])

    def on(self, deals: NDArray[np.intp]) -> Self:
        prospects = [one.on(deals) for one in self.prospects]
        return replace(self, scores=self.scores[:, deals], prospects=prospects)

    def joined(self, more: Self) -> Self:
        """With the same rivals' further deals."""
        both = [one.joined(on) for one, on in zip(self.prospects, more.prospects, strict=True)]
        return replace(self, scores=np.hstack([self.scores, more.scores]), prospects=both)

    def by_deal(self, index: int, other: int, scale: Scale) -> Floats:
        """One's margin over the other."""
        if self.prospects and index != other:
            return self.prospects[index].margins(self.prospects[other], scale.convert)
        return scale.convert(self.scores[index] - self.scores[other])

    def score(self, index: int) -> Mean:
        return self.estimator.mean(self.scores[index], self.possible_scores[index].span)

    def margin(self, index: int, other: int, scale: Scale) -> Mean:
        """Converted deal by deal, with the error of the paired difference."""
        margins, (low, high) = self._margins(index, other, scale)
        return self.estimator.mean(margins, (low, high))

    def twins(self, index: int) -> list[int]:
        """Those that are certain to score as this one does, with itself."""
        everyone = range(len(self.scores))
        return [one for one in everyone if self.margin(index, one, MATCHPOINTS) == (0.5, 0)]

    def head_to_head(self, among: Sequence[int], scale: Scale, progress: Progress) -> HeadToHead:
        table: HeadToHead = []
        for row, index in enumerate(among):
            table.append([scale.mirrored(above[row]) for above in table])
            for other in among[row:]:
                progress.advance(0)
                table[row].append(self.margin(index, other, scale))
        return table

    def standing(self, index: int, mixes: Mixes) -> dict[str, Any]:
        """The fields of a `Standing`."""
        at_imps, at_pairs = (
            self._against(index, mixes[scale], scale) for scale in (IMPS, MATCHPOINTS)
        )
        weights = float(mixes[IMPS][index]), float(mixes[MATCHPOINTS][index])
        figures = *self.score(index), *at_imps, *at_pairs, *weights
        return dict(zip(members(Standing), figures, strict=True))

    def _against(self, index: int, mix: Floats, scale: Scale) -> Mean:
        """Against a field that plays the rivals in these proportions."""
        margins, span = np.zeros(self.deals), np.zeros(2)
        for other in np.flatnonzero(mix).tolist():
            against_one, its_span = self._margins(index, other, scale)
            margins += mix[other] * against_one
            span += mix[other] * its_span
        figure = self.estimator.mean(margins, (span[0], span[1]))
        return Mean(scale.even, figure.error) if abs(figure.value - scale.even) < 1e-9 else figure

    def _margins(self, index: int, other: int, scale: Scale) -> tuple[Floats, Floats]:
        """On each deal, and the least and the most that one could be."""
        span = self.possible_scores[index].span_against(self.possible_scores[other])
        return self.by_deal(index, other, scale), scale.convert(span)


def mix_of(table: HeadToHead, scale: Scale) -> Floats:
    return best_mix(np.array([[cell.value for cell in row] for row in table]) - scale.even)
