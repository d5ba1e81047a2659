"""Solves chunks: one after another in this thread, or side by side on workers."""

import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any

from trickwise.errors import InputError, SolverError
from trickwise.progress import Progress
from trickwise.solving.engines import choose_engine, perform_task, solve_query
from trickwise.solving.queries import Chunk, Runner, Task
from trickwise.solving.workers import LocalWorkers, Workers, can_start_processes

_MOST_ATTEMPTS = 5
_QUIET_SECONDS = 2  # with nothing finished, before the workers are looked for
_QUEUE = 2  # chunks for each worker: enough to keep it busy, and two studies still take turns

_Running = dict[Future[Any], tuple[Chunk | Task, int]]  # each with the number of its attempt


class InlineRunner:
    """It needs neither threads nor processes."""

    workers = 1

    def __init__(self, engine: str | None) -> None:
        self._engine = engine

    def run(self, chunks: Iterator[Chunk | Task], progress: Progress) -> None:
        for chunk in chunks:
            work, *arguments = _work_for(chunk)
            chunk.finish(work(self._engine, *arguments))
            progress.advance(chunk.solves)


class PoolRunner:
    """Work that a worker loses is sent again."""

    def __init__(self, workers: Workers, engine: str | None) -> None:
        self._workers, self._engine = workers, engine

    @property
    def workers(self) -> int:
        return self._workers.count

    def run(self, chunks: Iterator[Chunk | Task], progress: Progress) -> None:
        running: _Running = {}
        try:
            self._keep_busy(((chunk, 1) for chunk in chunks), running, progress)
        except BaseException as error:
            self._workers.abandon(running, at_once=not isinstance(error, Exception))
            raise

    def _keep_busy(
        self, fresh: Iterator[tuple[Chunk | Task, int]], running: _Running, progress: Progress
    ) -> None:
        again: deque[tuple[Chunk | Task, int]] = deque()
        quiet_since = time.monotonic()
        while True:
            while len(running) < _QUEUE * self.workers and (
                work := again.popleft() if again else next(fresh, None)
            ):
                running[self._submit(work[0])] = work
            if not running:
                return
            finished = 0
            for future in wait(running, 0.1, FIRST_COMPLETED).done:
                chunk, attempt = running.pop(future)
                try:
                    tricks = future.result()
                except (InputError, SolverError):
                    raise
                except Exception as error:
                    if attempt == _MOST_ATTEMPTS:
                        reason = str(error).partition("\n")[0] or type(error).__name__
                        raise SolverError(f"The workers keep failing: {reason}") from error
                    again.append((chunk, attempt + 1))
                else:
                    chunk.finish(tricks)
                    finished += chunk.solves
            progress.advance(finished)
            if finished:
                quiet_since = time.monotonic()
            elif time.monotonic() - quiet_since > _QUIET_SECONDS:
                self._workers.check()
                quiet_since = time.monotonic()

    def _submit(self, chunk: Chunk | Task) -> Future[Any]:
        if isinstance(self._workers, LocalWorkers):
            self._engine = self._engine or choose_engine(None)
        work, *arguments = _work_for(chunk)
        return self._workers.submit(work, self._engine, *arguments)


def _work_for(chunk: Chunk | Task) -> tuple[Any, ...]:
    """A function, and what it takes after the engine's name."""
    if isinstance(chunk, Task):
        return perform_task, chunk.numbers
    return solve_query, chunk.query, chunk.deals


def local_runner(workers: int | None, engine: str | None) -> Runner:
    """The best that this process can do."""
    if can_start_processes():
        return PoolRunner(LocalWorkers(workers), engine)
    return InlineRunner(engine)
