"""How many more deals a wanted precision takes."""

import math

from trickwise.errors import InputError, LimitError
from trickwise.simulation.run import Run
from trickwise.simulation.statistics.means import IMPS
from trickwise.studies.contracts.contest import Contest

_LEAST_DEALS = 100  # with fewer, the standard error itself is too rough


def check_precision(precision: float, options: int, run: Run) -> None:
    if not 0 < precision < math.inf:
        raise InputError(
            f"The precision is a number of IMPs above 0, not {precision}.", "precision"
        )
    if options < 2:
        raise InputError("A precision needs at least two options to compare.", "precision")
    if not run.can_grow:
        raise InputError(
            "A precision needs fresh deals, and these cannot be added to.", "precision"
        )


def deals_lacking(contest: Contest, precision: float, most: int) -> int:
    """To go on with: it grows by steps, since the error itself is an estimate."""
    if choices := [one for one in contest.cases.values() if len(one.options) > 1]:
        return max(deals_lacking(one, precision, most) for one in choices)
    deals, error = len(contest.deals), contest.best_two(IMPS).margin.error
    if error is None or deals < _LEAST_DEALS:
        return _LEAST_DEALS - deals
    if error <= precision:
        return 0
    if error / precision > math.sqrt(most / deals):
        raise LimitError(
            f"A precision of {precision} IMPs would pass the limit of {most:,} deals.", "precision"
        )
    needed = math.ceil(deals * (error / precision) ** 2)
    return min(max(needed - deals, deals // 50), 3 * deals, most - deals)
