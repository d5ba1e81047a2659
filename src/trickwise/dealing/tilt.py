"""Leaning the draw towards the bounds on points and other sums.

A layout's weight is multiplied by exp(θ · its amounts), which keeps the suits independent. Any θ
gives fair deals once the lean is undone, so the search here only has to come near the best one.
"""

from collections.abc import Sequence

import numpy as np

from trickwise.counting.classes import Weights
from trickwise.counting.suits import Suits

_STEEPEST = 150  # the most that θ · amounts may vary in a suit, so that no product underflows
_LONGEST_STEP = 2  # a rare amount has almost no variance, and Newton would leap


def floor(suits: Suits, theta: Weights) -> float:
    """The least value of θ · totals within the bounds."""
    return float(np.minimum(theta * suits.least, theta * suits.most).sum())


def leans(suits: Suits, theta: Weights) -> tuple[list[Weights], float]:
    """Each suit's factor for each of its amounts, and the log of what they were divided by."""
    exponents = [table.amounts @ theta for table in suits.tables]
    return [np.exp(one - one.max()) for one in exponents], sum(one.max() for one in exponents)


def better_tilt(suits: Suits, theta: Weights, chances: Sequence[Weights]) -> Weights:
    """Minimise the weight of all draws by Newton's method. `chances` has the probability of each
    suit's amounts under `theta`. Taking the suits as independent keeps the costly shapes out of
    this loop, and errs towards a short step."""
    start = theta
    value, mean, covariance = _moments(suits, start, theta, chances)
    for _ in range(10):
        step = _newton_step(suits, theta, mean, covariance)
        for shrink in (1, 0.4, 0.1):
            trial = _within_range(suits, theta + shrink * step)
            moments = _moments(suits, start, trial, chances)
            if moments[0] < value:
                break
        gain = value - moments[0]
        if gain > 0:
            theta, (value, mean, covariance) = trial, moments
        if gain < 0.01:
            break
    return theta.round(4)  # so that the last bits of a BLAS sum cannot change a seed's deals


def _within_range(suits: Suits, theta: Weights) -> Weights:
    steepest = max(float(np.ptp(table.amounts @ theta)) for table in suits.tables)
    return theta * _STEEPEST / max(steepest, _STEEPEST)


def _moments(
    suits: Suits, start: Weights, theta: Weights, chances: Sequence[Weights]
) -> tuple[float, Weights, Weights]:
    """The objective at `theta`, and the mean and covariance of the totals there."""
    factors, value = leans(suits, theta - start)
    mean, covariance = np.zeros(len(theta)), np.zeros((len(theta), len(theta)))
    for table, factor, chance in zip(suits.tables, factors, chances, strict=True):
        weights = chance * factor
        value += float(np.log(weights.sum()))
        weights /= weights.sum()
        own_mean = weights @ table.amounts
        mean += own_mean
        covariance += (table.amounts.T * weights) @ table.amounts - np.outer(own_mean, own_mean)
    return value - floor(suits, theta), mean, covariance


def _newton_step(suits: Suits, theta: Weights, mean: Weights, covariance: Weights) -> Weights:
    """One sum at a time: lean until its mean reaches the nearer bound, or not at all."""
    stiffness = covariance + np.diag(0.02 * covariance.diagonal() + 0.01)
    new = theta.copy()
    for _ in range(12):
        for index, row in enumerate(stiffness):
            unleaned = mean[index] + row @ (new - theta) - row[index] * new[index]
            nearest = min(max(unleaned, suits.least[index]), suits.most[index])
            wanted = (nearest - unleaned) / row[index]
            new[index] = min(
                max(wanted, theta[index] - _LONGEST_STEP), theta[index] + _LONGEST_STEP
            )
    return new - theta
