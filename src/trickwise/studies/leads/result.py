"""Ranked leads, as users have them."""

from dataclasses import dataclass

from trickwise.facade import Facade
from trickwise.studies.basis import Basis, StudyJson, StudyResult
from trickwise.studies.leads import renderings, sentences
from trickwise.studies.leads.ranking import LeadResult, Ranking
from trickwise.views.charts import Chart
from trickwise.views.report import Report
from trickwise.views.sheet import Sheet

__all__ = ["Leads"]


class RankedLeadsJson(StudyJson):
    contract: str
    leads: tuple[LeadResult, ...]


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
    def answer(self) -> str:
        return sentences.answer(self._inner)

    @property
    def _basis(self) -> Basis:
        return self._inner.basis

    def _json(self) -> RankedLeadsJson:
        return {**self._study_json(), "contract": self.contract, "leads": self.leads}

    def _report(self) -> Report:
        return renderings.report(self._inner)

    def _sheet(self) -> Sheet:
        return renderings.sheet(self._inner)

    def _chart(self) -> Chart:
        return renderings.chart(self._inner)
