"""The mean and the spread of a table's numeric quantity."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from trickwise.estimates import allowing_for_swings
from trickwise.views.figures import with_error


@dataclass(frozen=True)
class Average:
    """`sd` is the standard deviation. The standard errors are 0 in an exact table, and None if
    there was only one deal."""

    mean: float
    mean_se: float | None
    sd: float
    sd_se: float | None


def average_of(shares: Mapping[float, Fraction | float], deals: int | None, step: float) -> Average:
    """`shares` has each value's probability. An estimate rests on some `deals`, and the values
    move by `step`."""
    mean = float(sum(Fraction(value) * share for value, share in shares.items()))
    variance, fourth = (
        sum((value - mean) ** power * float(share) for value, share in shares.items())
        for power in (2, 4)
    )
    if deals is None:
        return Average(mean, 0.0, math.sqrt(variance), 0.0)
    if deals == 1:
        return Average(mean, None, 0.0, None)
    # A deal that has not been seen may lie a little beyond those that have.
    swing = max(abs(value - mean) for value in shares) + step
    error = allowing_for_swings(math.sqrt(variance / (deals - 1)), deals, swing)
    of_variance = math.sqrt(max(fourth - variance**2, 0) / deals)
    of_variance = allowing_for_swings(of_variance, deals, swing**2)
    sd = math.sqrt(variance * deals / (deals - 1))
    return Average(mean, error, sd, math.sqrt(sd**2 + of_variance) - sd)


def average_line(average: Average, name: str | None) -> str:
    mean = with_error(average.mean, average.mean_se, sign=False)
    spread = with_error(average.sd, average.sd_se, sign=False)
    return f"{f'{name}: mean' if name else 'Mean'} {mean}, standard deviation {spread}."
