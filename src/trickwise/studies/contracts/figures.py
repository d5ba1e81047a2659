"""A comparison: play the options, and deal on if a precision is wanted."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from trickwise.conditions.constraints import Expression
from trickwise.errors import InputError
from trickwise.progress import Progress
from trickwise.records.record import Omitted, Record, derived, hidden
from trickwise.simulation.at_table import TableStudy
from trickwise.simulation.grouping import groups_of
from trickwise.simulation.options import Option, option_table
from trickwise.simulation.plans import context_of, read_options
from trickwise.simulation.playing import at_table, knows_the_cards, play
from trickwise.simulation.result import Scoring, study_fields
from trickwise.simulation.run import Run
from trickwise.simulation.statistics.means import SCALES
from trickwise.studies.contracts.contest import Contest, OptionResult, contest_of
from trickwise.studies.contracts.precision import check_precision, deals_lacking
from trickwise.studies.contracts.question import Comparing
from trickwise.studies.contracts.sentences import verdict
from trickwise.studies.contracts.why import Why, break_down
from trickwise.views.charts import Chart


class Case(Record):
    """The `options` that are left `when` the opponents decide one way, and the `best` at IMPs."""

    when: str
    options: tuple[str, ...]
    best: str
    answer: str


class Comparison(TableStudy):
    """The matrices are row over column. `comparison["4H"]` gives one option. It has `cases` if
    some options differ only in a call that is the opponents'."""

    options: tuple[OptionResult, ...]
    imps: tuple[tuple[float, ...], ...]
    imps_se: tuple[tuple[float | None, ...], ...]
    mp: tuple[tuple[float, ...], ...]
    mp_se: tuple[tuple[float | None, ...], ...]
    cases: tuple[Case, ...]
    why: Omitted[Why]
    at_table: Omitted["Comparison"] = None
    contest: Contest = hidden()
    margin: str = hidden()  # what the chart of `why` shows

    @derived
    def why_quantity(self) -> Omitted[str]:
        return self.why.quantity if self.why else None

    @derived
    def why_turns(self) -> Omitted[dict[str, int | float | str | None]]:
        return {scale: self.why.turns(scale) for scale in SCALES} if self.why else None

    @property
    def best(self) -> OptionResult:
        """The best option at IMPs."""
        return self.contest.best

    def __getitem__(self, key: int | str) -> OptionResult:
        if isinstance(key, str):
            named = {option.name: option for option in self.options}
            if key not in named:
                raise KeyError(f"{key!r} is not one of the options: {', '.join(named)}.")
            return named[key]
        return self.options[key]

    def all_charts(self) -> dict[str, Chart]:
        return dict(self._views().all_charts(self.at_table or self))


def compare(
    asked: Comparing, options: Sequence[Option | str], run: Run, progress: Progress
) -> Comparison:
    scoring = Scoring.of(run.constraints, asked.vul, asked.side, dealer=asked.dealer)
    with run.watch.running():
        plans = read_options(options, run.constraints, asked.types, scoring)
        reading = scoring.reading(run.constraints)
        quantity = None if asked.why is None else reading.quantity(asked.why, "why")
        _check_margin(asked, len(plans))
        if (precision := asked.precision) is not None:
            check_precision(precision, len(plans), run)
        has_hindsight = knows_the_cards(plans) and not asked.double_dummy
        while True:
            ways = [played := play(run, plans, scoring, progress)]
            if not (asked.double_dummy or has_hindsight):
                ways.append(at_table(run, played, progress))
            contests = [contest_of(run, one, progress) for one in ways]
            if not (
                more := precision and deals_lacking(contests, precision, run.solver.most_deals)
            ):
                break
            run.extend(int(more), progress)
        figures = [_figures(one, quantity, run, progress) for one in contests]
    request = _request_for(options, asked.types)
    comparison = Comparison(
        **study_fields(run, scoring, *context_of(plans), **request, why=asked.why),
        **figures[0],
        margin=asked.margin,
        has_hindsight=has_hindsight,
    )
    if len(contests) == 1:
        return comparison
    return comparison.with_table(contests[1].rivals.estimator, **figures[1])


def _figures(
    contest: Contest, quantity: Expression | None, run: Run, progress: Progress
) -> dict[str, Any]:
    why = None
    if quantity:
        groups = groups_of(quantity, run.values(quantity.formula, progress))
        names = tuple(option.name for option in contest.options)
        why = break_down(quantity.name, groups, contest.rivals, names, progress)
        why = replace(why, turning={}) if contest.cases else why  # there is no decision
    cases = tuple(_case(when, one) for when, one in contest.cases.items())
    figures: dict[str, Any] = {"options": contest.options, "cases": cases, "why": why}
    for scale, table in contest.tables.items():
        figures[scale.key] = tuple(tuple(cell.value for cell in row) for row in table)
        figures[f"{scale.key}_se"] = tuple(tuple(cell.error for cell in row) for row in table)
    return figures | {"contest": contest}


def _case(when: str, contest: Contest) -> Case:
    names = tuple(option.name for option in contest.options)
    return Case(when=when, options=names, best=contest.best.name, answer=verdict(contest))


def _request_for(options: Sequence[Option | str], types: Mapping[str, str]) -> dict[str, object]:
    """The fields of the question that compares these: `contracts`, or else `run`."""
    if all(isinstance(one, str) for one in options):
        return {"contracts": list(options)}
    trees = (Option(one, one) if isinstance(one, str) else one for one in options)
    return {"study": {"options": list(map(option_table, trees))}, "types": dict(types) or None}


def _check_margin(asked: Comparing, options: int) -> None:
    if asked.margin not in ("score", *SCALES):
        raise InputError(f"{asked.margin!r} is not a margin. Write score, imps or mp.", "margin")
    if asked.margin != "score" and (options != 2 or asked.why is None):
        raise InputError("A chart of the margin needs 'why' and exactly two options.", "margin")
