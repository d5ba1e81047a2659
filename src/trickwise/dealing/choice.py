"""Many weighted draws at once, each from a list of its own."""

import numpy as np

from trickwise.counting.classes import Indices, Weights


class Choice:
    """List i is `weights[starts[i]:starts[i + 1]]`, and none is empty.

    The running totals of all the lists lie on one line, list i between i and i + 1. A guide table
    jumps almost straight to a point on it, which is several times quicker than a binary search.
    """

    def __init__(self, weights: Weights, starts: Indices | None = None) -> None:
        starts = np.array([0, len(weights)]) if starts is None else starts
        sizes = np.diff(starts)
        self.totals = np.add.reduceat(weights, starts[:-1])
        shares = weights / np.repeat(self.totals, sizes)
        running = np.cumsum(shares)
        within = running - np.repeat(np.append(0, running[starts[1:-1] - 1]), sizes)
        within[starts[1:] - 1] = 1
        self._ends = np.repeat(np.arange(len(sizes)), sizes) + np.minimum(within, 1)
        self._scale = 1 << (4 * len(weights) // len(sizes)).bit_length()
        ticks = np.ceil(self._ends * self._scale).astype(np.intp)
        self._guide = np.repeat(np.arange(len(weights), dtype=np.int32), np.diff(ticks, prepend=0))
        self._widest = 1 - 2.0 ** (len(sizes).bit_length() - 52)  # so that i + u stays below i + 1

    def draw(self, rng: np.random.Generator, lists: Indices) -> Indices:
        """For each entry of `lists`, an index into `weights` that lies in that list."""
        points = lists + rng.random(len(lists)) * self._widest
        found = self._guide.take((points * self._scale).astype(np.intp)).astype(np.intp)
        short = np.flatnonzero(self._ends.take(found) <= points)
        found[short] = np.searchsorted(self._ends, points[short], side="right")
        return found

    def draw_from_only_list(self, rng: np.random.Generator, count: int) -> Indices:
        return self.draw(rng, np.zeros(count, dtype=np.intp))
