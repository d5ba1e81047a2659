"""What the routes share: the solver, the jobs, and the kept Runs and results."""

import copy
import threading
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from typing import Annotated

from fastapi import Depends, Query, Request
from fastapi.responses import Response

from trickwise.files import MEGABYTE
from trickwise.progress import Progress
from trickwise.solving.solver import Solver
from trickwise.studies.comparison import Comparison
from trickwise.studies.run import Run
from trickwise.studies.solution import Solution
from trickwise.views.result import Result
from trickwise.web.jobs import Jobs, Json, Lane
from trickwise.web.shelf import Shelf


@dataclass(frozen=True)
class _KeptRun:
    run: Run
    lock: threading.Lock = field(default_factory=threading.Lock)


class Desk:
    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self.jobs = Jobs()
        self.runs = Shelf(32, 200 * MEGABYTE)
        self.results = Shelf(200, 300 * MEGABYTE)

    def solver(self) -> Solver:
        """On the same workers, with a count of its own."""
        return copy.copy(self._solver)


@dataclass(frozen=True)
class Visit:
    """One request. `view` adds the formatted tables and the charts that the pages draw."""

    request: Request
    view: Annotated[bool, Query(include_in_schema=False)] = False

    @property
    def desk(self) -> Desk:
        desk: Desk = self.request.app.state.desk
        return desk

    async def plain(self, lane: Lane, work: Callable[[Progress], Json]) -> Response:
        return await self.desk.jobs.answer(self.request, lane, work)

    async def result(self, lane: Lane, work: Callable[[Progress], Result]) -> Response:
        def timed(progress: Progress) -> Json:
            started = time.perf_counter()
            answer = self._kept(work(progress))
            if self.view and "seconds" not in answer:
                took = f"Took {time.perf_counter() - started:.2f} s."
                answer["view"]["notes"] = [*answer["view"]["notes"], took]
            return answer

        return await self.plain(lane, timed)

    async def study(
        self,
        key: str | None,
        deal: Callable[[Progress], Run],
        ask: Callable[[Run, Progress], Result],
    ) -> Response:
        """Ask the kept Run `key`, or a new one."""

        def work(progress: Progress) -> Json:
            kept = (
                _KeptRun(deal(progress))
                if key is None
                else self.desk.runs.get(key, _KeptRun, "run")
            )
            while not kept.lock.acquire(timeout=0.1):
                progress.advance(0)
            try:
                result = ask(kept.run, progress)
                size = kept.run._settle()
            finally:
                kept.lock.release()
            return self._kept(result) | {"run": self.desk.runs.put(kept, size, key)}

        return await self.plain("solving", work)

    def _kept(self, result: Result) -> Json:
        answer = result.to_dict()
        answer["id"] = self.desk.results.put(result, _bytes_in(answer))
        return answer | {"view": _view(result)} if self.view else answer


Visiting = Annotated[Visit, Depends()]


def _bytes_in(answer: Json) -> int:
    """Roughly, the memory behind an answer."""
    rows = 600 * len(answer.get("cells", ())) + 4000 * len(answer.get("boards", ()))
    return rows + int(answer.get("deals", 0)) * (120 + 40 * len(answer.get("options", ())))


def _view(result: Result) -> Json:
    if isinstance(result, Solution):  # its page draws each board itself
        captions = [[board._title, board._par_text] for board in result.boards]
        return {
            "headline": result._headline,
            "context": [],
            "tables": [],
            "notes": [result._timing],
            "charts": {},
            "captions": captions,
        }
    charts = result._charts() if isinstance(result, Comparison) else {"main": result._chart()}
    return asdict(result._report()) | {"charts": charts}
