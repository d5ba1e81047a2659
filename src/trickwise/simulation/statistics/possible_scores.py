"""What an option could score on a deal that the sample has not seen.

It is taken to be able to make or to fail, and to take one trick more or fewer than it has so far.
"""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from trickwise.simulation.statistics.means import Span


class Ending(NamedTuple):
    """One way for an option to end. Endings with the same `play` take the same tricks."""

    play: Hashable
    scores: NDArray[np.int32]  # (14,), by tricks
    tricks_needed: int
    tricks_seen: NDArray[np.int8]


def anywhere_between(play: Hashable, lowest: int, highest: int) -> list[Ending]:
    """For an option whose score does not follow from any one declarer's tricks."""
    unseen = np.zeros(0, np.int8)
    return [Ending(play, np.full(14, score, np.int32), 0, unseen) for score in (lowest, highest)]


class _Band(NamedTuple):
    """Some endings: their lowest and highest scores by tricks, and the tricks within reach."""

    lowest: list[int]
    highest: list[int]
    tricks: frozenset[int]


@dataclass(frozen=True, eq=False)
class PossibleScores:
    """Options with the same `identity` are the same on every deal."""

    identity: Hashable
    bands: Mapping[Hashable, _Band]  # by play

    @classmethod
    def of(cls, identity: Hashable, endings: Iterable[Ending]) -> Self:
        by_play: dict[Hashable, list[Ending]] = {}
        for ending in endings:
            by_play.setdefault(ending.play, []).append(ending)
        return cls(identity, {play: _band(some) for play, some in by_play.items()})

    @cached_property
    def spans(self) -> dict[Hashable, Span]:
        return {
            play: (min(one.lowest[n] for n in one.tricks), max(one.highest[n] for n in one.tricks))
            for play, one in self.bands.items()
        }

    @property
    def span(self) -> Span:
        return _hull(self.spans.values())

    def span_against(self, other: Self) -> Span:
        """Of its score less the other's."""
        if self.identity == other.identity:
            return 0, 0
        return _hull(
            _same_tricks(self.bands[ours], other.bands[theirs])
            if ours == theirs
            else (low - their_high, high - their_low)
            for ours, (low, high) in self.spans.items()
            for theirs, (their_low, their_high) in other.spans.items()
        )


def _band(endings: list[Ending]) -> _Band:
    fewest = min(int(one.tricks_seen.min(initial=one.tricks_needed)) for one in endings)
    most = max(int(one.tricks_seen.max(initial=one.tricks_needed)) for one in endings)
    scores = np.array([one.scores for one in endings])
    tricks = frozenset(range(max(fewest - 1, 0), min(most + 1, 13) + 1))
    return _Band(scores.min(axis=0).tolist(), scores.max(axis=0).tolist(), tricks)


def _same_tricks(ours: _Band, theirs: _Band) -> Span:
    return _hull(
        (ours.lowest[n] - theirs.highest[n], ours.highest[n] - theirs.lowest[n])
        for n in ours.tricks | theirs.tricks
    )


def _hull(spans: Iterable[Span]) -> Span:
    lows, highs = zip(*spans, strict=True)
    return min(lows), max(highs)
