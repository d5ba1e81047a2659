"""What a result took to make."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from trickwise.solving.host import Host


@dataclass(frozen=True)
class Effort:
    solved: int  # the solves that were needed afresh
    seconds: float
    workers: int


class Stopwatch:
    """Adds up time and solves until they are reported, so each is reported once."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._seconds, self._solved, self._is_running = 0.0, 0, False

    @contextmanager
    def running(self) -> Iterator[None]:
        """Work that fails is not counted."""
        if self._is_running:
            yield
            return
        started, solved, self._is_running = time.perf_counter(), self._host.solved, True
        try:
            yield
        finally:
            self._is_running = False
        self._seconds += time.perf_counter() - started
        self._solved += self._host.solved - solved

    def report(self) -> Effort:
        effort = Effort(self._solved, round(self._seconds, 3), self._host.workers)
        self._seconds, self._solved = 0.0, 0
        return effort
