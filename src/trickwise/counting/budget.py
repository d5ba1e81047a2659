"""A limit on effort, in the estimated seconds of the cost model."""

from trickwise.counting import costs
from trickwise.progress import Progress


class TooHard(Exception):
    """The work would pass its budget."""


class Budget:
    def __init__(self, seconds: float, progress: Progress | None = None) -> None:
        self.seconds = seconds
        self.spent = 0.0
        self._progress = progress

    def spend(self, seconds: float, entries: int = 0) -> None:
        """Call this before a step, with its likely time and the size of its largest array."""
        self.spent += seconds
        if self.spent > self.seconds or entries > costs.MOST_ENTRIES:
            raise TooHard
        if self._progress:
            self._progress.advance(0)
