"""How many more deals a wanted precision takes."""

import math
from collections.abc import Sequence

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


def deals_lacking(contests: Sequence[Contest], precision: float, most: int) -> int:
    """For the double-dummy contest, and then any at the table. If that is inside the model's own
    error, no number of deals would settle it, and it takes only enough to show so."""
    shown = contests[-1]
    if cases := [name for name, one in shown.cases.items() if len(one.options) > 1]:
        each = ([one.cases[name] for one in contests] for name in cases)
        return max(deals_lacking(one, precision, most) for one in each)
    estimator = shown.rivals.estimator
    enough = estimator.model_error.get(IMPS.key, 0) / 4
    if precision < enough and estimator.is_within_the_model(shown.best_two(IMPS).margin, IMPS):
        return _lacking(shown, enough, most)
    if lacking := _lacking(shown, max(precision, enough), most):
        return lacking
    return max(_lacking(one, precision, most) for one in contests)


def _lacking(contest: Contest, precision: float, most: int) -> int:
    """To go on with: it grows by steps, since the error itself is an estimate."""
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
