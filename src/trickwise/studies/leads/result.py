"""Ranked leads, as users have them."""

from dataclasses import dataclass
from typing import NotRequired, cast

from trickwise.facade import Facade
from trickwise.studies.basis import Basis, StudyJson, StudyResult
from trickwise.studies.leads import renderings, sentences
from trickwise.studies.leads.ranking import LeadResult, LeadsWhy, LeadsWhyRow, Ranking
from trickwise.studies.leads.why_renderings import why_chart
from trickwise.views.charts import Chart
from trickwise.views.report import Report
from trickwise.views.sheet import Sheet

__all__ = ["Leads"]


class _FiguresJson(StudyJson):
    contract: str
    leads: tuple[LeadResult, ...]


class RankedLeadsJson(_FiguresJson):
    why: NotRequired[tuple[LeadsWhyRow, ...]]
    why_quantity: NotRequired[str]


@dataclass(frozen=True, repr=False, eq=False)
class Leads(StudyResult, Facade[Ranking]):
    """`leads` has the best for the defence first, among those that were always available."""

    _inner: Ranking

    @property
    def contract(self) -> str:
        return str(self._inner.contract)

    @property
    def leads(self) -> tuple[LeadResult, ...]:
        return self._inner.leads

    @property
    def why(self) -> LeadsWhy | None:
        return self._inner.why

    @property
    def answer(self) -> str:
        return sentences.answer(self._inner)

    @property
    def _basis(self) -> Basis:
        return self._inner.basis

    def _json(self) -> RankedLeadsJson:
        figures: _FiguresJson = {
            **self._study_json(),
            "contract": self.contract,
            "leads": self.leads,
        }
        if not self.why:
            return cast(RankedLeadsJson, figures)
        return {**figures, "why": self.why.rows, "why_quantity": self.why.quantity}

    def _report(self) -> Report:
        return renderings.report(self._inner)

    def _sheet(self) -> Sheet:
        return renderings.sheet(self._inner)

    def _chart(self) -> Chart:
        return self._charts()["why" if self.why else "main"]

    def _charts(self) -> dict[str, Chart]:
        by_quantity = {"why": why_chart(self.why, self.leads)} if self.why else {}
        return {"main": renderings.chart(self._inner), **by_quantity}
