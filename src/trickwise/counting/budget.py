"""A limit on effort. It counts estimated work, never the clock, so an answer does not depend on
the machine's speed or load."""

from trickwise.progress import Progress

MOST_ENTRIES = 20_000_000  # in any one array


class TooHard(Exception):
    """The work would pass its budget."""


class Budget:
    def __init__(self, seconds: float, progress: Progress | None = None) -> None:
        self.seconds = seconds
        self.spent = 0.0
        self._progress = progress

    def spend(self, nanoseconds: float, entries: float = 0) -> None:
        """Call this before a step, with its likely time and the size of its largest array."""
        self.spent += nanoseconds / 1e9
        if self.spent > self.seconds or entries > MOST_ENTRIES:
            raise TooHard
        if self._progress:
            self._progress.advance(0)
