"""Deals in proportion to their weights, each independent of the others.

A draw leans towards the weights, and is then kept with a chance that makes up the difference. That
is done in two steps, so that the slow part of a weight is worked out only for draws that the quick
part has passed. A trial run, with a seed of its own, finds the lean and the weight at which a draw
is always kept. The few draws above that come a little too seldom.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray
from trickwise.conditions.formula import Formula
from trickwise.conditions.hand_sets import ANY_HAND
from trickwise.conditions.matching import matching
from trickwise.conditions.weights import Logs, Weights, log_weights
from trickwise.counting import costs
from trickwise.counting.suits import NoDeals
from trickwise.dealing.leaning import Frame, Lean, Leaning

TRIAL_SEED = 0
_ROUNDS, _DRAWS_A_ROUND = 2, 3000
_TRIAL_DRAWS, _MOST_TRIAL_DRAWS, _TRIAL_DEALS = 6000, 60_000, 1200
_FEWEST_MATCHES = 30  # in a trial, for the lean to be of use
_STEADY = 100  # draws' worth that a step of the lean must rest on
# The share of all the weight that may lie above each step's limit. Only the last step's is lost.
_ABOVE_FIRST, _ABOVE_LAST = 0.1, 0.01
_FEWEST_PASSED, _FEWEST_KEPT = 1 / 30, 1 / 100  # at each step, however much is lost


class Sample(NamedTuple):
    deals: DealArray
    logs: Logs  # their weights, in any unit

    @property
    def weights(self) -> NDArray[np.float64]:
        return np.asarray(np.exp(self.logs - self.logs.max()))


class Draws(NamedTuple):
    deals: DealArray
    shuffles: float  # that would give as many deals on which these calls were made
    seconds: float  # estimated


def _limit(logs: Logs, above: float, fewest: float) -> float:
    """The lowest that leaves no more than this share of the weight above it, unless it would then
    keep too few."""
    top = logs.max()
    weights = np.sort(np.exp(logs - top))
    below = np.cumsum(weights) + weights * np.arange(len(weights))[::-1]  # with each as the limit
    fair = np.interp((1 - above) * below[-1], below, weights)
    quick = weights[below >= fewest * len(weights) * weights][-1]
    return float(top + np.log(min(fair, quick) or weights[weights > 0][0]))


def _steadied(logs: Logs) -> NDArray[np.float64]:
    """The weights, evened out as far as it takes for them not to rest on a few draws."""
    weights = np.exp(logs - logs.max())
    enough = min(_STEADY, np.count_nonzero(weights) / 2)
    while weights.sum() ** 2 < enough * (weights**2).sum():
        weights **= 0.8
    return np.asarray(weights)


def _chosen(rng: np.random.Generator, logs: Logs, limit: float) -> NDArray[np.bool_]:
    return np.asarray(rng.random(len(logs)) < np.exp(np.minimum(logs - limit, 0)))


@dataclass
class Source:
    condition: Formula
    weights: Weights | None
    frame: Frame
    leaning: Leaning
    first_limit: float = -np.inf

    def outlines(self, rng: np.random.Generator, count: int) -> tuple[DealArray, Logs, Logs]:
        """With the quick part of each one's weight, and the piece of that which is only rough."""
        deals, shuffles, rough = self.leaning.draw(rng, count)
        logs = shuffles + rough + (self.weights.of_contract(deals) if self.weights else 0)
        return deals, logs, rough

    def finished(
        self, rng: np.random.Generator, deals: DealArray, logs: Logs, rough: Logs
    ) -> Sample:
        """Those that pass the first step and match, with their whole weights."""
        passed = np.flatnonzero(_chosen(rng, logs, self.first_limit))
        whole = self.frame.filled(rng, deals[passed])
        matches = matching(self.condition, whole)
        rows, whole = passed[matches], whole[matches]
        calls = self.weights.of_calls(whole) if self.weights else 0
        return Sample(whole, np.maximum(logs[rows], self.first_limit) - rough[rows] + calls)


def _first_guess(condition: Formula, weights: Weights | None) -> tuple[Source, Lean]:
    frame = Frame(condition, weights.by_cell if weights else np.zeros((4, *ANY_HAND.shape)))
    lean = Lean.towards(frame)
    return Source(condition, weights, frame, Leaning(frame, lean)), lean


def quick_sample(condition: Formula, weights: Weights | None, rng: np.random.Generator) -> Sample:
    """Deals with their weights, with no trial."""
    source, _ = _first_guess(condition, weights)
    outlines = source.outlines(rng, _TRIAL_DRAWS if weights else _TRIAL_DEALS)
    source.first_limit = _limit(outlines[1], _ABOVE_FIRST, _FEWEST_PASSED)
    return source.finished(rng, *outlines)


def _leant(
    condition: Formula, weights: Weights | None, rng: np.random.Generator
) -> tuple[Source, Lean]:
    """Leaning towards the quick part of the weights, and towards what matches."""
    source, lean = _first_guess(condition, weights)
    frame = source.frame
    for _ in range(_ROUNDS):
        deals, logs, _ = source.outlines(rng, _DRAWS_A_ROUND)
        live = np.flatnonzero(logs > -np.inf)
        if len(matches := live[matching(condition, frame.filled(rng, deals[live]))]):
            if weights is None:
                return source, lean
            if len(matches) >= _FEWEST_MATCHES:
                logs[np.setdiff1d(live, matches)] = -np.inf
        if len(live) >= _FEWEST_MATCHES:
            source.leaning = Leaning(frame, lean := lean.nearer(deals, deals, _steadied(logs)))
    if weights is None:
        raise NoDeals
    return source, lean


def is_easily_dealt(condition: Formula) -> bool:
    """Whether a few thousand draws that lean towards it find a match."""
    try:
        _leant(condition, None, np.random.default_rng(TRIAL_SEED))
    except NoDeals:
        return False
    return True


class Plan:
    """How to draw. Raises `NoDeals` if leaning finds too few that match."""

    def __init__(self, condition: Formula, weights: Weights) -> None:
        rng = np.random.default_rng(TRIAL_SEED)
        self._weights = weights
        source, lean = _leant(condition, weights, rng)
        self._source = source
        first, drawn, _ = self._trial(rng)
        # The honours that the calls need are seen only now.
        source.leaning = Leaning(
            source.frame, lean.nearer(drawn, first.deals, _steadied(first.logs))
        )
        self.sample, _, draws = self._trial(rng)
        self._limit = _limit(self.sample.logs, _ABOVE_LAST, _FEWEST_KEPT)
        self.rate = float(np.exp(np.minimum(self.sample.logs - self._limit, 0)).sum() / draws)

    def _trial(self, rng: np.random.Generator) -> tuple[Sample, DealArray, int]:
        """With some draws as they came, and the number that it took."""
        source, parts, draws = self._source, list[Sample](), 0
        while draws < _MOST_TRIAL_DRAWS and sum(len(one.deals) for one in parts) < _TRIAL_DEALS:
            outlines = source.outlines(rng, _TRIAL_DRAWS)
            if not (outlines[1] > -np.inf).any():
                raise NoDeals
            if not draws:
                source.first_limit = _limit(outlines[1], _ABOVE_FIRST, _FEWEST_PASSED)
            parts.append(source.finished(rng, *outlines))
            draws += _TRIAL_DRAWS
        sample = Sample(*map(np.concatenate, zip(*parts, strict=True)))
        if len(sample.deals) < _FEWEST_MATCHES:
            raise NoDeals
        return sample, outlines[0], draws

    def draw(self, rng: np.random.Generator, wanted: int) -> Draws:
        """About as many as are `wanted`, or fewer if they are slow to come."""
        count = min(max(round(wanted / self.rate), 256), costs.MOST_LEANING_DRAWS)
        deals, logs = self._source.finished(rng, *self._source.outlines(rng, count))
        seconds = costs.leaning(count, len(deals)) + len(deals) * self._weights.cost
        if not len(deals):
            return Draws(deals, 0, seconds)
        chance = np.exp(logs - self._weights.of_contract(deals)).sum() / count
        expected = np.exp(np.minimum(logs - self._limit, 0)).sum()
        return Draws(deals[_chosen(rng, logs, self._limit)], expected / chance, seconds)


@lru_cache(maxsize=4)
def plan_for(condition: Formula, weights: Weights) -> Plan | None:
    try:
        return Plan(condition, weights)
    except NoDeals:
        return None


class Thinning:
    """For a condition that only the even dealer can meet. `evenly` gives so many of its deals."""

    def __init__(self, weights: Weights, evenly: Callable[[int], DealArray]) -> None:
        deals = evenly(_TRIAL_DEALS)
        self._weights, self.sample = weights, Sample(deals, log_weights(weights, deals))
        self._limit = _limit(self.sample.logs, _ABOVE_LAST, _FEWEST_KEPT)

    def of(self, rng: np.random.Generator, deals: DealArray, shuffles: int) -> Draws:
        calls, seconds = self._weights.of_calls(deals), len(deals) * self._weights.cost
        logs = calls + self._weights.of_contract(deals)
        if not len(deals):
            return Draws(deals, 0, 0)
        expected = np.exp(np.minimum(logs - self._limit, 0)).sum()
        return Draws(
            deals[_chosen(rng, logs, self._limit)],
            expected / np.exp(calls).sum() * shuffles,
            seconds,
        )
