"""What an option may score at the table, on each deal, and what it gains on another on average."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from trickwise.real_play.model import CERTAIN, AtLeast
from trickwise.simulation.statistics.equilibrium import Floats

_DEALS_AT_ONCE = 20_000


def spreads(at_least: AtLeast) -> Floats:
    """`(deals, 14)`: the chance of each number of tricks, out of CERTAIN."""
    return np.asarray(-np.diff(at_least, prepend=CERTAIN, append=0), np.float64)


@dataclass(frozen=True, eq=False)
class Prospects:
    """On each deal the option has one of some endings. Those with one play share their luck."""

    at_least: AtLeast
    ending: NDArray[np.int32]  # (deals,)
    scores: NDArray[np.int32]  # (endings, 14), by tricks
    plays: Sequence[Hashable]

    def on(self, deals: NDArray[np.intp] | slice) -> Self:
        return replace(self, at_least=self.at_least[deals], ending=self.ending[deals])

    def joined(self, more: Self) -> Self:
        """The same option's, on further deals."""
        at_least, ending = np.vstack([self.at_least, more.at_least]), (self.ending, more.ending)
        return replace(self, at_least=at_least, ending=np.concatenate(ending))

    @property
    def mean_tricks(self) -> Floats:
        return np.asarray(self.at_least.sum(axis=1) / CERTAIN)

    @property
    def mean_scores(self) -> Floats:
        gains = np.diff(self.scores)[self.ending] * self.at_least
        return np.asarray(self.scores[self.ending, 0] + gains.sum(axis=1) / CERTAIN)

    def margins(self, other: Self, convert: Callable[[ArrayLike], NDArray[Any]]) -> Floats:
        """The mean of what `convert` makes of its score less the other's, on each deal."""
        found, pairs = np.zeros(len(self.ending)), self.ending * len(other.plays) + other.ending
        for pair in np.flatnonzero(np.bincount(pairs)).tolist():
            ours, theirs = divmod(pair, len(other.plays))
            table = convert(self.scores[ours, :, None] - other.scores[theirs])
            mean = _with_one_luck if self.plays[ours] == other.plays[theirs] else _apart
            deals = np.flatnonzero(pairs == pair)
            for some in np.split(deals, range(_DEALS_AT_ONCE, len(deals), _DEALS_AT_ONCE)):
                found[some] = mean(table, self.at_least[some], other.at_least[some])
        return found


def _apart(table: NDArray[Any], one: AtLeast, other: AtLeast) -> Floats:
    return np.asarray((spreads(one) @ table * spreads(other)).sum(axis=1) / CERTAIN**2)


def _with_one_luck(table: NDArray[Any], one: AtLeast, other: AtLeast) -> Floats:
    """One draw from 0 to CERTAIN gives each the tricks whose chances lie above it. So the 26
    chances cut that range into spans, and each takes a trick fewer past one of its own."""
    cuts = np.sort(np.hstack([2 * one + 1, 2 * other]).astype(np.int32))
    spans = np.diff(cuts >> 1, append=CERTAIN)
    fewer = np.cumsum(1 + 13 * (cuts & 1), axis=1)  # steps back from the table's last cell
    total = (spans * table.ravel()[::-1].take(fewer)).sum(axis=1) + (cuts[:, 0] >> 1) * table[
        -1, -1
    ]
    return np.asarray(total / CERTAIN)
