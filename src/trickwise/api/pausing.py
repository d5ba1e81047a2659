"""The API for a device that solves outside Python and cannot be waited for: the site."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import TypedDict

from trickwise.api.dispatch import Job, prepare
from trickwise.api.failures import failure
from trickwise.api.lookups import Download, encoded
from trickwise.api.session import Session
from trickwise.errors import LimitError
from trickwise.files import MEGABYTE
from trickwise.limits import MOST_DEALS_ON_THE_SITE, MOST_MEGABYTES_ON_THE_SITE
from trickwise.progress import Paused, Progress
from trickwise.seeds import choose_secret_seed, repeating
from trickwise.solving.solve_queue import SolveQueue
from trickwise.solving.solver import Solver

Report = Callable[[str, int, int], bool]  # told the stage, the steps done and their total
_REPORT_SECONDS = 0.1
_KEPT_MEGABYTES = 60


class Pause(TypedDict):
    problems: bytes
    tasks: list[bytes]
    afresh: bool
    is_a_stage: bool  # whether solving is the stage that is shown, or only a part of one


class Reply(TypedDict):
    status: int
    content: bytes
    media_type: str


class Device:
    """A session whose requests take turns, a step at a time."""

    most_bytes = MOST_MEGABYTES_ON_THE_SITE * MEGABYTE  # in a request

    def __init__(self, cores: int) -> None:
        self.queue = SolveQueue(cores)  # of the request whose turn it is
        solver = Solver()
        solver.get_runner = solver.open_cache = lambda: self.queue
        solver.clock = lambda: time.perf_counter() + self.queue.waited
        self.session = Session(solver, MOST_DEALS_ON_THE_SITE, _KEPT_MEGABYTES)

    def ask(self, route: str, body: bytes) -> "Request":
        return Request(self, route, body)


class Request:
    """`step` it, and `bring` what each pause lacks, until a step gives the reply."""

    def __init__(self, device: Device, route: str, body: bytes) -> None:
        self._device, self._route, self._body = device, route, body
        self._queue = SolveQueue(device.queue.workers)
        self._seed = choose_secret_seed(None)
        self._job: Job | None = None
        self._reported_at = 0.0

    def bring(self, answers: bytes, were_solved: Sequence[int], seconds: float) -> None:
        self._queue.bring(answers, were_solved, seconds)

    def bring_tasks(self, seconds: float, *answers: bytes) -> None:
        self._queue.bring_tasks(answers, seconds)

    def step(self, report: Report) -> Pause | Reply:
        """`report` hears of progress ten times a second, and gives True to cancel. Work that is
        only being repeated has no stage."""
        self._device.queue, self._reported_at = self._queue, time.monotonic()
        progress = Progress(lambda now: self._report(now, report))
        try:
            self._job = self._job or self._prepare()
            if not self._job.has_dealt():
                self._queue.start_over()
            with repeating(self._seed):
                return _reply(200, self._job.run(progress))
        except Paused as pause:
            report(progress.stage, progress.done, progress.total)
            return Pause(
                problems=pause.problems,
                tasks=list(pause.tasks),
                afresh=pause.afresh,
                is_a_stage=pause.progress is progress,
            )
        except Exception as error:
            return _reply(*failure(error))

    def _prepare(self) -> Job:
        if len(self._body) > Device.most_bytes:
            raise LimitError(
                f"The file is over the limit of {MOST_MEGABYTES_ON_THE_SITE} MB.", "body"
            )
        return prepare(self._route, self._body, self._device.session)

    def _report(self, now: Progress, report: Report) -> None:
        if time.monotonic() - self._reported_at < _REPORT_SECONDS:
            return
        self._reported_at = time.monotonic()
        if report("" if self._queue.is_catching_up else now.stage, now.done, now.total):
            now.cancel()


def _reply(status: int, body: Mapping[str, object] | Download) -> Reply:
    sent = encoded(body)
    return Reply(status=status, content=sent.content, media_type=sent.media_type)
