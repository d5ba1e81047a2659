"""The probability of a setting, or of an event given a setting."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from trickwise.conditions.algebra import TRUE
from trickwise.conditions.constraints import Constraints, Expression
from trickwise.conditions.formula import Formula
from trickwise.counting.budget import Budget, TooHard
from trickwise.counting.counter import Count, count
from trickwise.counting.groups import ALL_DEALS
from trickwise.counting.proof import impossible, is_impossible
from trickwise.dealing.usual import read_back
from trickwise.errors import ImpossibleError, LimitError
from trickwise.estimates import share_and_error
from trickwise.odds.sampling import HITS_FOR_ONE_PERCENT, Sample, Sampler
from trickwise.progress import Progress
from trickwise.records.record import Omitted, hidden
from trickwise.seeds import choose_seed
from trickwise.setting.setting import Setting
from trickwise.solving.solver import Solver
from trickwise.views import charts
from trickwise.views.figures import MOST_COUNT_SHOWN, chance, fraction_text, one_in, roughly
from trickwise.views.report import Report, Table
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet

COUNTING_SECONDS = 20.0  # of estimated work, before an estimate takes over
_SAMPLING_SECONDS = 5.0
_OUTCOMES = {
    math.comb(52, 13): "hands",
    math.comb(52, 26): "partnership holdings",
    ALL_DEALS: "deals",
}
_OUTCOMES[math.comb(52, 13) * math.comb(39, 13)] = "pairs of hands"


_Estimate = tuple[float, float, int]  # the value, its standard error, and the deals behind it


def outcomes_noun(outcomes: int) -> str:
    return _OUTCOMES.get(outcomes, "ways to share the cards")


class Probability(Result):
    """Exact: `count` of `total` equally likely cases, which is `fraction`. Otherwise an estimate,
    with its standard error `se`, its `seed`, and the matching `deals` that it rests on."""

    probability: float
    exact: bool
    fraction: Omitted[Fraction] = None
    count: Omitted[int] = None
    total: Omitted[int] = None
    se: Omitted[float] = None
    seed: Omitted[int] = None
    deals: Omitted[int] = None
    context: Sequence[str] = hidden(default=())
    noun: str = hidden(default="cases")

    def __float__(self) -> float:
        return self.probability

    def report(self) -> Report:
        if self.fraction is not None:
            exactly = (
                f"Exactly {self.count:,} of {self.total:,} {self.noun}: "
                f"{fraction_text(self.fraction)}."
            )
            headline = f"{chance(self.fraction)}, or {one_in(self.fraction)}"
            if (self.total or 0) <= MOST_COUNT_SHOWN:
                return Report(headline, self.context, notes=[exactly])
            rows = [["Matching", f"{self.count:,}"], ["In all", f"{self.total:,}"]]
            rows.append(["Fraction", fraction_text(self.fraction)])
            counts = Table("counts", "", ["", self.noun.capitalize()], rows, detail=True)
            return Report(headline, self.context, [counts], ["Exact, by counting."])
        assert self.se is not None
        odds = (
            f"about {one_in(roughly(self.probability))}"
            if self.probability
            else "no case was found"
        )
        note = (
            f"An estimate from {self.deals:,} fair deals, with its standard error. Seed "
            f"{self.seed}."
        )
        headline = f"Estimate: {chance(self.probability)} ± {chance(self.se)} ({odds})"
        return Report(headline, self.context, notes=[note])

    def sheet(self) -> Sheet:
        return self._figures_sheet()

    def chart(self) -> charts.Chart:
        percents = [100 * self.probability, 100 * (1 - self.probability)]
        series = charts.Series("Probability", percents, [100 * self.se] * 2 if self.se else None)
        return charts.bars(self.report().headline, "", "%", ["Yes", "No"], [series])


def count_setting(
    setting: Constraints, keys: Sequence[Formula], seconds: float, progress: Progress
) -> Count:
    """The setting's exact count. Raises `TooHard`, or `ImpossibleError`."""
    if setting.weights:
        raise TooHard
    progress.start("Counting", 1)
    result = count(setting.formula, keys, Budget(seconds, progress))
    if not result.total:
        raise impossible(setting)
    return result


def make_sampler(
    seed: int | None,
    deals: int | None,
    solver: Solver,
    progress: Progress,
    seconds: float = _SAMPLING_SECONDS,
) -> Sampler:
    if deals is not None:
        solver.check_deals(deals)
    return Sampler(choose_seed(seed), seconds, deals, solver, progress)


def chance_of(setting: Setting, event: str | None, seconds: float, sampler: Sampler) -> Probability:
    """Of the setting, or of the long-form `event` given it."""
    given = setting.constraints
    asked, context = None if event is None else given.event(event, "event"), read_back(given)
    if given.weights and not asked:
        context.insert(0, "The chance that experts would make these calls, with such hands")
    if asked:
        context = [f"The chance that {asked.english}{', given' * bool(context)}", *context]
    more = {**given.for_par([asked] if asked else []), "deals": sampler.deals}
    found = _chance(given, asked, seconds, sampler)
    return replace(found, context=context, setting=setting.as_json(), asked=more)


def _chance(
    setting: Constraints, asked: Expression | None, seconds: float, sampler: Sampler
) -> Probability:
    with suppress(TooHard):
        cases = count_setting(setting, [asked.formula] if asked else [], seconds, sampler.progress)
        hits, total = (
            (cases.cells.get((1,), 0), cases.total) if asked else (cases.total, cases.outcomes)
        )
        return replace(_exactly(hits, total), noun=outcomes_noun(cases.outcomes))
    if asked is None:
        return _estimated(*_estimate(setting, sampler), sampler)
    if setting.weights or not is_impossible(setting.with_condition("Event", asked).formula):
        if (estimate := _estimate_given(setting, asked, sampler)) is not None:
            return _estimated(*estimate, sampler)
    else:
        sampler.sample(setting, [TRUE], lambda _: 1)  # to be sure that the setting can happen
    return _exactly(0, 1)


def _exactly(hits: int, total: int) -> Probability:
    share = Fraction(hits, total)
    return Probability(
        probability=hits / total, exact=True, fraction=share, count=hits, total=total
    )


def _estimated(value: float, error: float, deals: int, sampler: Sampler) -> Probability:
    return Probability(probability=value, exact=False, se=error, seed=sampler.seed, deals=deals)


def _estimate(setting: Constraints, sampler: Sampler, stream: int = 0) -> _Estimate:
    wanted = HITS_FOR_ONE_PERCENT * (1 if setting.weights else 4)
    sample = sampler.sample(setting, (), lambda _: wanted, stream)
    return *share_and_error(sample.deals, sample.shuffles), sample.deals


def _estimate_given(setting: Constraints, event: Expression, sampler: Sampler) -> _Estimate | None:
    """None if the event turns out to be impossible."""

    def needed(sample: Sample) -> float:
        hits = sample.cells[(1,)]
        if sample.deals >= 20_000 and (hits < sample.deals / 100 or setting.weights):
            return 1  # too rare to wait for
        return max(HITS_FOR_ONE_PERCENT * (sample.deals + 1) / (hits + 1), 40_000)

    sample = sampler.sample(setting, [event.formula], needed)
    hits, both = sample.cells[(1,)], setting.with_condition("Event", event)
    if hits < min(sample.deals / 20, HITS_FOR_ONE_PERCENT) and not (
        both.formula.solves or sampler.deals or setting.weights
    ):
        # A rare event is better dealt for directly, and divided by the setting's probability.
        try:
            top, top_error, deals = _estimate(both, sampler, 1)
            bottom, bottom_error, more = _estimate(setting, sampler, 2)
            return (
                top / bottom,
                top / bottom * math.hypot(top_error / top, bottom_error / bottom),
                deals + more,
            )
        except ImpossibleError:
            return None
        except LimitError:
            pass
    return *share_and_error(hits, sample.deals), sample.deals
