"""A comparison, as users have it."""

from dataclasses import dataclass
from typing import NotRequired, TypedDict, cast

from trickwise.facade import Facade
from trickwise.studies.basis import Basis, StudyJson, StudyResult
from trickwise.studies.comparison import renderings, sentences
from trickwise.studies.comparison.comparing import Compared
from trickwise.studies.comparison.contest import OptionResult
from trickwise.studies.comparison.why import Why, WhyRowJson, row_json
from trickwise.studies.statistics.means import IMPS, MATCHPOINTS, Scale
from trickwise.views.charts import Chart
from trickwise.views.report import Report
from trickwise.views.sheet import Sheet

__all__ = ["Comparison"]

Matrix = tuple[tuple[float, ...], ...]
ErrorMatrix = tuple[tuple[float | None, ...], ...]


class TurnsJson(TypedDict):
    imps: int | float | str | None
    mp: int | float | str | None


@dataclass(frozen=True)
class Case:
    """The `options` that are left `when` the opponents decide one way, and the `best` at IMPs."""

    when: str
    options: tuple[str, ...]
    best: str
    answer: str


class _FiguresJson(StudyJson):
    options: tuple[OptionResult, ...]
    imps: Matrix
    imps_se: ErrorMatrix
    mp: Matrix
    mp_se: ErrorMatrix
    cases: tuple[Case, ...]


class ComparisonJson(_FiguresJson):
    why: NotRequired[list[WhyRowJson]]
    why_quantity: NotRequired[str]
    why_turns: NotRequired[TurnsJson]


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(StudyResult, Facade[Compared]):
    """The matrices are row over column. `comparison["4H"]` gives one option."""

    _inner: Compared

    @property
    def options(self) -> tuple[OptionResult, ...]:
        return self._inner.contest.options

    def __getitem__(self, key: int | str) -> OptionResult:
        if isinstance(key, str):
            named = {option.name: option for option in self.options}
            if key not in named:
                raise KeyError(f"{key!r} is not one of the options: {', '.join(named)}.")
            return named[key]
        return self.options[key]

    @property
    def best(self) -> OptionResult:
        """The best option at IMPs."""
        return self.options[self._inner.contest.ranking(IMPS)[0]]

    @property
    def cases(self) -> tuple[Case, ...]:
        """None, unless some options differ only in a call that is the opponents'."""
        return tuple(
            Case(
                when,
                tuple(option.name for option in one.options),
                one.options[one.ranking(IMPS)[0]].name,
                sentences.answer(one),
            )
            for when, one in self._inner.contest.cases.items()
        )

    @property
    def answer(self) -> str:
        return sentences.answer(self._inner.contest)

    @property
    def imps(self) -> Matrix:
        return self._values(IMPS)

    @property
    def imps_se(self) -> ErrorMatrix:
        return self._errors(IMPS)

    @property
    def mp(self) -> Matrix:
        return self._values(MATCHPOINTS)

    @property
    def mp_se(self) -> ErrorMatrix:
        return self._errors(MATCHPOINTS)

    @property
    def why(self) -> Why | None:
        return Why(self._inner.why) if self._inner.why else None

    def _values(self, scale: Scale) -> Matrix:
        return tuple(tuple(cell.value for cell in row) for row in self._inner.contest.tables[scale])

    def _errors(self, scale: Scale) -> ErrorMatrix:
        return tuple(tuple(cell.error for cell in row) for row in self._inner.contest.tables[scale])

    @property
    def _basis(self) -> Basis:
        return self._inner.basis

    def _json(self) -> ComparisonJson:
        figures: _FiguresJson = {
            **self._study_json(),
            "options": self.options,
            "imps": self.imps,
            "imps_se": self.imps_se,
            "mp": self.mp,
            "mp_se": self.mp_se,
            "cases": self.cases,
        }
        if not (why := self.why):
            return cast(ComparisonJson, figures)
        return {
            **figures,
            "why": list(map(row_json, why.rows)),
            "why_quantity": why.quantity,
            "why_turns": {"imps": why.turns("imps"), "mp": why.turns("mp")},
        }

    def _report(self) -> Report:
        return renderings.report(self._inner)

    def _sheet(self) -> Sheet:
        return renderings.sheet(self._inner.contest)

    def _chart(self) -> Chart:
        return renderings.main_chart(self._inner)

    def _charts(self) -> dict[str, Chart]:
        return renderings.every_chart(self._inner)
