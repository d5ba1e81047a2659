"""The one object through which long work reports how far it is, and learns that it should stop."""

import threading
import time
from collections.abc import Callable, Sequence

from trickwise.errors import Cancelled


class Progress:
    """Progress through one stage of work at a time. Any thread may read it or cancel it."""

    def __init__(self, on_change: Callable[["Progress"], None] | None = None) -> None:
        self.stage = ""
        self.done = 0
        self.total = 0
        self._on_change = on_change
        self._started = time.monotonic()
        self._cancelled = threading.Event()

    def start(self, stage: str, total: int) -> None:
        """Begin a stage, such as "Solving", of `total` steps."""
        self.stage, self.done, self.total = stage, 0, total
        self._started = time.monotonic()
        self.advance(0)

    def advance(self, steps: int) -> None:
        """Count finished steps. Raises `Cancelled` once `cancel` has been called."""
        self.done += steps
        if self._on_change:
            self._on_change(self)
        if self._cancelled.is_set():
            raise Cancelled

    def aside(self) -> "Progress":
        """For work within a step: it is cancelled with this, but its stages are not shown."""
        return Progress(lambda _: self.advance(0))

    def cancel(self) -> None:
        self._cancelled.set()

    @property
    def seconds_left(self) -> float | None:
        """The time that this stage still needs at its pace so far, once it has one."""
        if not self.done:
            return None
        return (time.monotonic() - self._started) * max(self.total - self.done, 0) / self.done


class Paused(Exception):
    """The work lacks the answers to `problems` or else to `tasks`, and will be asked again: see
    `SolveQueue`. If `afresh`, the device's stored answers are not to be trusted."""

    def __init__(
        self, problems: bytes, afresh: bool, progress: Progress, tasks: Sequence[bytes] = ()
    ) -> None:
        super().__init__()
        self.problems, self.afresh, self.progress, self.tasks = problems, afresh, progress, tasks
