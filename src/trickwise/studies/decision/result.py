"""`decide`, and its result."""

from collections.abc import Mapping
from dataclasses import dataclass

from trickwise.conditions.setting import Setting, constraints_of
from trickwise.facade import Facade
from trickwise.progress import Progress
from trickwise.solving.solver import Solver, host_of
from trickwise.studies.basis import Basis, Scoring, StudyJson, StudyResult
from trickwise.studies.decision import renderings, sentences
from trickwise.studies.decision.hands import HeldHands, decider
from trickwise.studies.decision.weighing import Calls, HandResult, Margin, Weighed, weigh_calls
from trickwise.studies.defaults import NO_VUL, SOUTH
from trickwise.studies.options import Option
from trickwise.views.charts import Chart
from trickwise.views.report import Report
from trickwise.views.sheet import Sheet

__all__ = ["Decision", "decide"]


class DecisionJson(StudyJson):
    low: str
    high: str
    me: str
    overall: Margin
    hands: tuple[HandResult, ...]
    line: int


@dataclass(frozen=True, repr=False, eq=False)
class Decision(StudyResult, Facade[Weighed]):
    """`hands` has the best for the higher call first, and the first `line` of them want it."""

    _inner: Weighed

    @property
    def low(self) -> str:
        return self._inner.low

    @property
    def high(self) -> str:
        return self._inner.high

    @property
    def me(self) -> str:
        return self._inner.me.letter

    @property
    def overall(self) -> Margin:
        return self._inner.overall

    @property
    def hands(self) -> tuple[HandResult, ...]:
        return self._inner.hands

    @property
    def line(self) -> int:
        return self._inner.line

    @property
    def answer(self) -> str:
        return sentences.answer(self._inner)

    @property
    def _basis(self) -> Basis:
        return self._inner.basis

    def _json(self) -> DecisionJson:
        return {
            **self._study_json(),
            "low": self.low,
            "high": self.high,
            "me": self.me,
            "overall": self.overall,
            "hands": self.hands,
            "line": self.line,
        }

    def _report(self) -> Report:
        return renderings.report(self._inner)

    def _sheet(self) -> Sheet:
        return renderings.sheet(self._inner)

    def _chart(self) -> Chart:
        return renderings.chart(self._inner)


def decide(
    setting: Setting | None,
    low: Option | str,
    high: Option | str,
    *,
    hands: int = 30,
    deals: int | None = None,
    extra: int = 0,
    me: str = SOUTH,
    vul: str = NO_VUL,
    side: str | None = None,
    dealer: str | None = None,
    seed: int | None = None,
    types: Mapping[str, str] | None = None,
    solver: Solver | None = None,
    progress: Progress | None = None,
) -> Decision:
    """Compare two calls, each a contract or an option, for `hands` of my hands.

    Each hand is held fixed for `deals` deals, and for `extra` more if it is then too close to call.
    Scores are my side's by default, and `dealer` is for par.
    """
    known, progress = constraints_of(setting), progress or Progress()
    seat = decider(me, known)
    scoring = Scoring.of(known, vul, side, seat.side, dealer)
    held = HeldHands(known, seat, hands, deals, seed, host_of(solver), progress)
    return Decision(weigh_calls(held, Calls(low, high, types or {}), extra, scoring, progress))
