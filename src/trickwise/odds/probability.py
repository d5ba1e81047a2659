"""The probability of a setting, or of an event given a setting."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NotRequired, TypedDict

from trickwise.conditions.algebra import TRUE
from trickwise.conditions.constraints import Constraints, Expression
from trickwise.conditions.formula import Formula
from trickwise.conditions.setting import Setting, constraints_of
from trickwise.counting.budget import Budget, TooHard
from trickwise.counting.counter import Count, count
from trickwise.counting.groups import ALL_DEALS
from trickwise.counting.proof import impossible, is_impossible
from trickwise.errors import ImpossibleError, LimitError
from trickwise.estimates import share_and_error
from trickwise.odds.sampling import HITS_FOR_ONE_PERCENT, Sample, Sampler
from trickwise.progress import Progress
from trickwise.records.writing import to_json
from trickwise.seeds import choose_seed
from trickwise.solving.solver import Solver, host_of
from trickwise.views import charts
from trickwise.views.figures import chance, fraction_text, one_in, roughly
from trickwise.views.origin import Origin
from trickwise.views.report import Report
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet

__all__ = ["Probability", "probability"]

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


class ProbabilityJson(TypedDict):
    probability: float
    exact: bool
    fraction: NotRequired[str]
    count: NotRequired[int | None]
    total: NotRequired[int | None]
    se: NotRequired[float | None]
    seed: NotRequired[int | None]
    deals: NotRequired[int | None]


@dataclass(frozen=True, repr=False)
class Probability(Result):
    """Exact: `count` of `total` equally likely cases, which is `fraction`. Otherwise an estimate,
    with its standard error `se`, its `seed`, and the matching `deals` that it rests on."""

    probability: float
    fraction: Fraction | None = None
    count: int | None = None
    total: int | None = None
    se: float | None = None
    seed: int | None = None
    deals: int | None = None
    _context: Sequence[str] = ()
    _noun: str = ""
    _made_from: Origin = field(default_factory=Origin, compare=False)

    @property
    def exact(self) -> bool:
        return self.fraction is not None

    def __float__(self) -> float:
        return self.probability

    def _origin(self) -> Origin:
        return self._made_from

    def _json(self) -> ProbabilityJson:
        answer = ProbabilityJson(probability=self.probability, exact=self.exact)
        if self.fraction is None:
            return {**answer, "se": self.se, "seed": self.seed, "deals": self.deals}
        fraction = fraction_text(self.fraction)
        return {**answer, "fraction": fraction, "count": self.count, "total": self.total}

    def _report(self) -> Report:
        if self.fraction is not None:
            exactly = (
                f"Exactly {self.count:,} of {self.total:,} {self._noun}: "
                f"{fraction_text(self.fraction)}."
            )
            return Report(
                f"{chance(self.fraction)}, or {one_in(self.fraction)}",
                self._context,
                notes=[exactly],
            )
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
        return Report(headline, self._context, notes=[note])

    def _sheet(self) -> Sheet:
        answer = to_json(self._json())
        return Sheet(list(answer), [list(answer.values())])

    def _chart(self) -> charts.Chart:
        percents = [100 * self.probability, 100 * (1 - self.probability)]
        series = charts.Series("Probability", percents, [100 * self.se] * 2 if self.se else None)
        return charts.bars(self._report().headline, "", "%", ["Yes", "No"], [series])


def count_setting(
    setting: Constraints, keys: Sequence[Formula], seconds: float, progress: Progress
) -> Count:
    """The setting's exact count. Raises `TooHard`, or `ImpossibleError`."""
    progress.start("Counting", 1)
    result = count(setting.formula, keys, Budget(seconds, progress))
    if not result.total:
        raise impossible(setting)
    return result


def make_sampler(
    seed: int | None,
    deals: int | None,
    solver: Solver | None,
    progress: Progress | None,
    seconds: float = _SAMPLING_SECONDS,
) -> Sampler:
    host = host_of(solver)
    if deals is not None:
        host.check_deals(deals)
    return Sampler(choose_seed(seed), seconds, deals, host, progress or Progress())


def probability(
    setting: Setting | None = None,
    event: str | None = None,
    *,
    seed: int | None = None,
    deals: int | None = None,
    solver: Solver | None = None,
    progress: Progress | None = None,
) -> Probability:
    """The probability of `setting`, or of the long-form `event` given the setting.

    `seed` and `deals` matter only if the answer has to be estimated.
    """
    return chance_of(
        constraints_of(setting),
        event,
        COUNTING_SECONDS,
        make_sampler(seed, deals, solver, progress),
    )


def chance_of(
    setting: Constraints, event: str | None, seconds: float, sampler: Sampler
) -> Probability:
    asked = None if event is None else setting.condition(event, "event")
    more = {"event": event, **setting.for_par([asked] if asked else []), "deals": sampler.deals}
    found = _chance(setting, asked, seconds, sampler)
    return replace(found, _made_from=Origin(setting.given, more))


def _chance(
    setting: Constraints, asked: Expression | None, seconds: float, sampler: Sampler
) -> Probability:
    context = setting.lines()
    if asked:
        context = [f"The chance that {asked.english}{', given' * bool(context)}", *context]
    with suppress(TooHard):
        cases = count_setting(setting, [asked.formula] if asked else [], seconds, sampler.progress)
        hits, total = (
            (cases.cells.get((1,), 0), cases.total) if asked else (cases.total, cases.outcomes)
        )
        noun = outcomes_noun(cases.outcomes)
        return Probability(
            hits / total, Fraction(hits, total), hits, total, _context=context, _noun=noun
        )

    if asked is None:
        return _estimated(*_estimate(setting, sampler), sampler, context)
    if not is_impossible(setting.with_part("Event", asked).formula):
        if (estimate := _estimate_given(setting, asked, sampler)) is not None:
            return _estimated(*estimate, sampler, context)
    else:
        sampler.sample(setting, [TRUE], lambda _: 1)  # to be sure that the setting can happen
    return Probability(0.0, Fraction(0), 0, 1, _context=context, _noun="cases")


def _estimated(
    value: float, error: float, deals: int, sampler: Sampler, context: Sequence[str]
) -> Probability:
    return Probability(value, se=error, seed=sampler.seed, deals=deals, _context=context)


def _estimate(setting: Constraints, sampler: Sampler, stream: int = 0) -> _Estimate:
    sample = sampler.sample(setting, (), lambda _: 4 * HITS_FOR_ONE_PERCENT, stream)
    return *share_and_error(sample.deals, sample.shuffles), sample.deals


def _estimate_given(setting: Constraints, event: Expression, sampler: Sampler) -> _Estimate | None:
    """None if the event turns out to be impossible."""

    def needed(sample: Sample) -> float:
        hits = sample.cells[(1,)]
        if sample.deals >= 20_000 and hits < sample.deals / 100:
            return 1  # too rare to wait for
        return max(HITS_FOR_ONE_PERCENT * (sample.deals + 1) / (hits + 1), 40_000)

    sample = sampler.sample(setting, [event.formula], needed)
    hits, both = sample.cells[(1,)], setting.with_part("Event", event)
    if hits < min(sample.deals / 20, HITS_FOR_ONE_PERCENT) and not (
        both.formula.solves or sampler.deals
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
