"""Standard errors that allow for what a sample has not yet seen.

A swing that comes once in 200 deals is missing from most samples of 100, whose plain standard error
is then 0. So a sample with few swings in it is given the variance of two more, of the largest size
that can happen. The allowance fades as real swings arrive, so an ample sample has none.
"""

import math

_UNSEEN_SWINGS = 2
_AMPLE_SWINGS = 12


def allowing_for_swings(error: float, count: int, swing: float) -> float:
    """`error` is the plain one of a mean of `count` values, which can lie `swing` away from it."""
    seen = (error * count / swing) ** 2  # how many full swings would give this variance
    unseen = _UNSEEN_SWINGS * max(1 - seen / _AMPLE_SWINGS, 0)
    allowed = math.hypot(error, swing * math.sqrt(unseen) / count)
    return min(allowed, max(error, swing / 2))  # two errors then reach as far as anything can


def share_and_error(hits: int, trials: int) -> tuple[float, float]:
    share = hits / trials
    error = math.sqrt(hits * (1 - share)) / trials
    return share, allowing_for_swings(error, trials, max(share, 1 - share))
