"""What requests share: the solver, and the deals and results that are kept between them."""

import threading
import time
from dataclasses import dataclass, field, replace
from typing import Any

from trickwise.api.page_views import page_view
from trickwise.api.recent import Gone, Recent
from trickwise.errors import collecting_warnings
from trickwise.facade import facade, inner
from trickwise.files import MEGABYTE
from trickwise.limits import MOST_DEALS_IN_THE_APP
from trickwise.progress import Progress
from trickwise.questions.question import Dealt, Question, Simulation
from trickwise.records.writing import Json, to_json
from trickwise.solving.solver import Solver
from trickwise.views.result import Result


@dataclass(frozen=True)
class _KeptDeals:
    kind: str
    dealt: Dealt
    lock: threading.Lock = field(default_factory=threading.Lock)


class Session:
    def __init__(self, solver: Solver, most_deals: int = MOST_DEALS_IN_THE_APP) -> None:
        self._host = replace(inner(solver), most_deals=most_deals)
        self._runs = Recent(32, 200 * MEGABYTE)
        self.results = Recent(200, 300 * MEGABYTE)

    def answer(
        self, question: Question, run: str | None, with_view: bool, progress: Progress
    ) -> Json:
        """`run` names kept deals to ask of. The view is the tables and charts that pages draw."""
        started, extras = time.perf_counter(), {}
        solver = facade(Solver, replace(self._host))  # the same workers, with a count of its own
        with collecting_warnings() as warnings:
            progress.advance(0)
            result: object
            if isinstance(question, Simulation):
                result, extras["run"] = self._simulate(question, run, solver, progress)
            else:
                result = question.answer(solver, progress)
        if not isinstance(result, Result):
            return to_json(result) | {"warnings": warnings}
        answer = result.to_dict() | extras | {"warnings": warnings}
        answer["id"] = self.results.put(result, _bytes_behind(answer))
        if with_view:
            seconds = None if "seconds" in answer else time.perf_counter() - started
            answer["view"] = page_view(result, seconds)
        return answer

    def _simulate(
        self, question: Simulation[Any], run: str | None, solver: Solver, progress: Progress
    ) -> tuple[Result, str]:
        if run is None:
            kept = _KeptDeals(question.dealt, question.deal(solver, progress))
        elif (kept := self._runs.get(run, _KeptDeals, "run")).kind != question.dealt:
            raise Gone("run")
        while not kept.lock.acquire(timeout=0.1):
            progress.advance(0)
        try:
            result = question.work_out(kept.dealt, progress)
            size = kept.dealt.compact()
        finally:
            kept.lock.release()
        return result, self._runs.put(kept, size, run)


def _bytes_behind(answer: Json) -> int:
    """Roughly, the memory that its result holds."""
    rows = 600 * len(answer.get("cells", ())) + 4000 * len(answer.get("boards", ()))
    return rows + int(answer.get("deals", 0)) * (120 + 40 * len(answer.get("options", ())))
