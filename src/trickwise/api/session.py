"""What requests share: the solver, and the deals and results that are kept between them."""

import threading
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from trickwise.api.recent import Gone, Recent
from trickwise.errors import collecting_warnings
from trickwise.files import MEGABYTE
from trickwise.limits import MOST_DEALS_IN_THE_APP
from trickwise.progress import Progress
from trickwise.questions.question import Dealt, Question, Simulation
from trickwise.records.writing import Json, to_json
from trickwise.solving.solver import Solver
from trickwise.views.answer import Answer
from trickwise.views.result import Result


class Session:
    """It keeps about `megabytes` of deals and results."""

    def __init__(
        self, solver: Solver, most_deals: int = MOST_DEALS_IN_THE_APP, megabytes: int = 500
    ) -> None:
        self.solver, self.most_deals = solver, most_deals
        self.runs = Recent(32, megabytes * MEGABYTE * 2 // 5)
        self.results = Recent(200, megabytes * MEGABYTE * 3 // 5)


@dataclass(frozen=True)
class _KeptDeals:
    kind: str
    dealt: Dealt
    lock: threading.Lock = field(default_factory=threading.Lock)


class Asking:
    """A question put to a session. If its answer is cut short and asked for again, it goes on from
    the deals that it had dealt.

    `run` names kept deals to ask of, and `shorter` those whose tricks new deals may take over. The
    view is the tables and charts that pages draw.
    """

    def __init__(
        self,
        session: Session,
        question: Question,
        run: str | None,
        shorter: str | None,
        with_view: bool,
    ) -> None:
        self._session, self._question = session, question
        self._run, self._shorter, self._with_view = run, shorter, with_view
        self._kept: _KeptDeals | None = None
        self._warnings: list[str] = []

    def has_dealt(self) -> bool:
        return self._kept is not None

    def answer(self, progress: Progress) -> Json:
        solver = self._session.solver.limited_to(self._session.most_deals)
        started, extras = solver.clock(), {}
        with collecting_warnings(self._warnings) as warnings:
            progress.advance(0)
            if isinstance(self._question, Simulation):
                result, extras["run"] = self._simulate(self._question, solver, progress)
            else:
                result = self._question.ask(solver, progress)
        answer = result.to_dict() if isinstance(result, Answer) else to_json(result)
        answer |= extras | {"warnings": warnings}
        if not isinstance(result, Result):
            return answer
        answer["id"] = self._session.results.put(result, _bytes_behind(answer))
        if self._with_view:
            from trickwise.api.page_views import page_view

            seconds = None if "seconds" in answer else solver.clock() - started
            answer["view"] = page_view(result, seconds, self._session.most_deals)
        return answer

    def _simulate(
        self, question: Simulation[Any], solver: Solver, progress: Progress
    ) -> tuple[Result, str]:
        kept = self._kept = self._kept or self._deals_for(question, solver, progress)
        while not kept.lock.acquire(timeout=0.1):
            progress.advance(0)
        try:
            result = question.ask_of(kept.dealt, progress)
            size = kept.dealt.compact()
        finally:
            kept.lock.release()
        return result, self._session.runs.put(kept, size, self._run)

    def _deals_for(
        self, question: Simulation[Any], solver: Solver, progress: Progress
    ) -> _KeptDeals:
        if self._run is not None:
            return self._kept_as(self._run, question)
        dealt = question.deal(solver, progress)
        with suppress(Gone):
            dealt.keep_solved(self._kept_as(self._shorter or "", question).dealt)
        return _KeptDeals(question.dealt, dealt)

    def _kept_as(self, key: str, question: Simulation[Any]) -> _KeptDeals:
        kept = self._session.runs.get(key, _KeptDeals, "run")
        if kept.kind != question.dealt:
            raise Gone("run")
        return kept


def _bytes_behind(answer: Json) -> int:
    """Roughly, the memory that its result holds."""
    if "solved" not in answer:  # odds and poker only count their deals and boards
        return 600 * len(answer.get("cells", ()))
    each_deal = 120 + 100 * len(answer.get("options", ())) + 30 * len(answer.get("leads", ()))
    return 4000 * len(answer.get("boards", ())) + int(answer.get("deals", 0)) * each_deal
