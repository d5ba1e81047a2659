"""The figures of options that met the same deals."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from trickwise.cards.deals import DealArray
from trickwise.progress import Progress
from trickwise.studies.comparison.trees import TreeNode, tree_of
from trickwise.studies.playing import Played, as_rivals
from trickwise.studies.statistics.means import SCALES, Mean, Scale, mean
from trickwise.studies.statistics.rivals import (
    HeadToHead,
    Mixes,
    Rivals,
    Standing,
    against_mix,
    mix_of,
    weight,
)

__all__ = ["OptionResult"]


@dataclass(frozen=True)
class _Declaring:
    name: str
    make: float | None
    make_se: float | None
    tricks: float | None
    tricks_se: float | None
    spread: tuple[float, ...]


@dataclass(frozen=True)
class OptionResult(Standing, _Declaring):
    """`spread` is the share of deals with each number of tricks, from 0 to 13. `…_mix` is the
    option's weight in the best mix, and `…_par` its figure against that mix."""

    tree: TreeNode


class Duel(NamedTuple):
    best: str
    second: str
    margin: Mean


@dataclass(frozen=True, eq=False)
class Contest:
    deals: DealArray
    played: Sequence[Played]
    rivals: Rivals
    tables: dict[Scale, HeadToHead]
    options: tuple[OptionResult, ...]

    @property
    def has_trees(self) -> bool:
        return any(option.tree.branches for option in self.options)

    def ranking(self, scale: Scale) -> list[int]:
        def merit(index: int) -> tuple[float, ...]:
            option = self.options[index]
            return against_mix(option, scale).value, weight(option, scale), option.score

        return sorted(range(len(self.options)), key=merit, reverse=True)

    def best_two(self, scale: Scale) -> Duel:
        """The best option and its nearest rival. One that always scores the same is no rival."""
        first, *others = self.ranking(scale)
        twins = self.rivals.twins(first)
        second = next((index for index in others if index not in twins), others[0])
        names = self.options[first].name, self.options[second].name
        return Duel(*names, self.tables[scale][first][second])


def contest_of(deals: DealArray, played: Sequence[Played], progress: Progress) -> Contest:
    rivals, everyone = as_rivals(played), range(len(played))
    tables = {scale: rivals.head_to_head(everyone, scale, progress) for scale in SCALES.values()}
    mixes = {scale: mix_of(table, scale) for scale, table in tables.items()}
    options = []
    for index in everyone:
        progress.advance(0)
        options.append(_option(played[index], rivals, index, mixes))
    return Contest(deals, played, rivals, tables, tuple(options))


def _option(played: Played, rivals: Rivals, index: int, mixes: Mixes) -> OptionResult:
    was_played = played.tricks >= 0
    make = mean(played.made[was_played]) if was_played.any() else (None, None)
    tricks = mean(played.tricks[was_played]) if was_played.any() else (None, None)
    spread = np.bincount(played.tricks[was_played], minlength=14) / len(was_played)
    tree = tree_of(played, played.plan, len(was_played))
    declaring = played.plan.label, make[0], make[1], tricks[0], tricks[1], tuple(spread.tolist())
    return OptionResult(*(declaring + rivals.standing(index, mixes)), tree)
