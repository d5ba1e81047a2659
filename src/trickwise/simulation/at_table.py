"""A study that is scored both double dummy, and as experts would play it at the table."""

from dataclasses import replace
from typing import Any, Literal, Self

from trickwise.real_play.model import play_model
from trickwise.records.record import Omitted, derived, hidden
from trickwise.simulation.result import StudyResult
from trickwise.simulation.run import Run
from trickwise.simulation.statistics.means import SCALES, Estimator
from trickwise.views.charts import Chart
from trickwise.views.figures import counted, percent
from trickwise.views.report import LONGER, Report

_WITH_HINDSIGHT = " So all are scored double dummy here, and not at the table."


def table_estimator(run: Run, between: Literal["contracts", "leads"]) -> Estimator:
    errors = dict(zip(SCALES, play_model().errors[between], strict=True))
    return replace(run.estimator, model_error=errors)


class TableStudy(StudyResult):
    """Its figures are double dummy, and `at_table` has the same figures at the table. That is what
    its report and its charts show. `model_error` is the most that the `play_model` is likely to
    miss a margin by, in `imps` and in `mp`."""

    play_model: Omitted[str] = None
    model_error: Omitted[dict[str, float]] = None
    at_table: Any = hidden(default=None)  # which each study declares as one of its own kind
    double_dummy: Any = hidden(default=None)  # for the one that is at the table
    has_hindsight: bool = hidden(default=False)  # which alone kept it from the table

    @derived
    def verdict(self) -> str:
        """The result in a few words."""
        return f"{self._views().short_verdict(self)}{'' if self.double_dummy else ', double dummy'}"

    def with_table(self, estimator: Estimator, **figures: Any) -> Self:
        """`figures` are the fields that differ at the table."""
        both = replace(self, play_model=play_model().name, model_error=dict(estimator.model_error))
        table = replace(both, exact=False, estimator=estimator, double_dummy=self, **figures)
        return replace(both, at_table=table)

    def noting(self, **fields: Any) -> Self:
        return replace(self, at_table=self.at_table and self.at_table.noting(**fields), **fields)

    @property
    def both_ways(self) -> tuple[Self, Self | None]:
        """Double dummy, and at the table."""
        return (self.double_dummy, self) if self.double_dummy else (self, self.at_table)

    def report(self) -> Report:
        shown, more = self.at_table or self, None
        report: Report = self._views().report(shown)
        if self.seed is not None and (few := self._views().too_few(shown)):
            more = {name: LONGER * count for name, count in few.items()} | {"seed": self.seed}
        headline = report.headline + _WITH_HINDSIGHT * self.has_hindsight
        return replace(report, headline=headline, verdict=shown.verdict, more=more)

    def chart(self) -> Chart:
        chart: Chart = self._views().chart(self.at_table or self)
        return chart

    @property
    def conditions(self) -> str:
        return super().conditions + ", at the table" * bool(self.double_dummy)

    def method(self) -> str:
        if not self.double_dummy:
            return super().method()
        imps, mp = self.estimator.model_error.values()
        deals = f"{counted(self.deals, 'deal')} {self.source}; ± is one standard error"
        if self.estimator.is_exact:
            deals = "deals like this one"
        return (
            f"Estimates of experts' play, from {deals}. The model of play may be out by "
            f"{imps:.1f} IMPs, or {percent(mp, 0)} at matchpoints."
        )
