"""How long the rest of a run will take. This is measured by the clock, so it may decide a warning
and never a deal."""

import math

from trickwise.errors import warn

_LONG_WAIT = 30  # seconds
_LAP = 1.5  # seconds over which a speed is measured
_STEADY = 1.5  # a lap this many times quicker than the one before shows a dealer still warming up
_FEW_MATCHES = 5


class Pace:
    """The matches in a shuffle are a fact of the setting, so all the batches measure them. The
    shuffles in a second grow as the dealer builds its tables, so only the last lap counts."""

    def __init__(self) -> None:
        self._matches = self._shuffles = 0
        self._lap_shuffles, self._lap_seconds = 0, 0.0
        self._speed = 0.0  # shuffles a second
        self._is_steady = self._has_warned = False

    def record(self, matches: int, shuffles: int, seconds: float) -> None:
        self._matches += matches
        self._shuffles += shuffles
        self._lap_shuffles += shuffles
        self._lap_seconds += seconds
        if self._lap_seconds >= _LAP:
            speed = self._lap_shuffles / self._lap_seconds
            self._speed, self._is_steady = speed, 0 < speed < _STEADY * self._speed
            self._lap_shuffles, self._lap_seconds = 0, 0.0

    def warn_if_slow(self, deals: int | None, shuffles: int | None = None) -> None:
        """Warn, once, if it will take long to reach this many more deals or shuffles, whichever
        comes first."""
        if self._has_warned or not self._is_steady or self._matches < _FEW_MATCHES:
            return
        for_deals = math.inf if deals is None else deals * self._shuffles / self._matches
        left = for_deals if shuffles is None else min(for_deals, shuffles)
        if (seconds := left / self._speed) > _LONG_WAIT:
            self._has_warned = True
            warn(
                f"Dealing will take about {_in_words(seconds)} more. To be done sooner, ask for "
                "fewer deals or loosen the setting."
            )


def _in_words(seconds: float) -> str:
    for unit, length in (("days", 86_400), ("hours", 3600), ("minutes", 60)):
        if seconds >= 1.5 * length:
            return f"{round(seconds / length):,} {unit}"
    return f"{round(seconds, -1):.0f} seconds"
