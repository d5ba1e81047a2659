"""What a result took to make."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from trickwise.progress import Paused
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
        """Work that fails is not counted, but work that is only paused is."""
        if self._is_running:
            yield
            return
        started, solved, self._is_running = self._host.clock(), self._host.solved, True
        try:
            yield
        except Paused:
            self._count(started, solved)
            raise
        finally:
            self._is_running = False
        self._count(started, solved)

    def _count(self, started: float, solved: int) -> None:
        self._seconds += self._host.clock() - started
        self._solved += self._host.solved - solved

    def report(self) -> Effort:
        effort = Effort(self._solved, round(self._seconds, 3), self._host.workers)
        self._seconds, self._solved = 0.0, 0
        return effort
