"""What a result took to make."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from trickwise.progress import Paused
from trickwise.records.record import Once, Record
from trickwise.solving.solver import Solver


class Effort(Record):
    solved: Once[int]  # the solves that were needed afresh
    seconds: Once[float]
    workers: Once[int]


class Stopwatch:
    """Adds up time and solves until they are reported, so each is reported once."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._seconds, self._solved, self._is_running = 0.0, 0, False

    @contextmanager
    def running(self) -> Iterator[None]:
        """Work that fails is not counted, but work that is only paused is."""
        if self._is_running:
            yield
            return
        started, solved, self._is_running = self._solver.clock(), self._solver.solved, True
        try:
            yield
        except Paused:
            self._count(started, solved)
            raise
        finally:
            self._is_running = False
        self._count(started, solved)

    def _count(self, started: float, solved: int) -> None:
        self._seconds += self._solver.clock() - started
        self._solved += self._solver.solved - solved

    def report(self) -> dict[str, Any]:
        """The fields of an `Effort`."""
        seconds, workers = round(self._seconds, 3), self._solver.workers
        effort = {"solved": self._solved, "seconds": seconds, "workers": workers}
        self._seconds, self._solved = 0.0, 0
        return effort
