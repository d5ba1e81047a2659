"""The figures of options that met the same deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from typing import Any, NamedTuple

from trickwise.cards.contracts import Contract
from trickwise.cards.deals import DealArray
from trickwise.counting.classes import Indices
from trickwise.progress import Progress
from trickwise.simulation.hindsight import is_their_call
from trickwise.simulation.playing import Played, as_rivals
from trickwise.simulation.run import Run
from trickwise.simulation.statistics.means import IMPS, SCALES, Mean, Scale
from trickwise.simulation.statistics.rivals import (
    HeadToHead,
    Mixes,
    Rivals,
    Standing,
    against_mix,
    mix_of,
    weight,
)
from trickwise.studies.contracts.trees import TreeNode, tree_of


class OptionResult(Standing):
    """`spread` is the share of deals with each number of tricks, from 0 to 13. `…_mix` is the
    option's weight in the best mix, and `…_par` its figure against that mix. Where both sides
    declare in a tree, `make`, `tricks` and `spread` are for the side whose scores are shown, and
    `their_…` are for the other."""

    name: str
    make: float | None
    make_se: float | None
    tricks: float | None
    tricks_se: float | None
    spread: tuple[float, ...]
    tree: TreeNode
    their_make: float | None
    their_make_se: float | None
    their_tricks: float | None
    their_tricks_se: float | None


def declares_only_some(option: OptionResult) -> bool:
    """Whether its `spread` has some of the deals, but not all."""
    return 0 < sum(option.spread) < 1 - 1e-9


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
    # If some options differ only in a call that is the opponents': what is left in each case.
    cases: Mapping[str, "Contest"] = field(default_factory=dict)

    @property
    def has_trees(self) -> bool:
        return any(option.tree.branches for option in self.options)

    @property
    def best(self) -> OptionResult:
        return self.options[self.ranking(IMPS)[0]]

    def is_close(self, margin: Mean, scale: Scale = IMPS) -> bool:
        return self.rivals.estimator.is_close(margin, len(self.deals), scale)

    def ranking(self, scale: Scale) -> list[int]:
        def merit(index: int) -> tuple[float, ...]:
            option = self.options[index]
            return against_mix(option, scale).value, weight(option, scale), option.score

        return sorted(range(len(self.options)), key=merit, reverse=True)

    def close_to_best(self) -> list[int]:
        """One that is further behind the best than the second may still be the less surely so."""
        best, *rest = self.ranking(IMPS)
        twins, margins = self.rivals.twins(best), self.tables[IMPS][best]
        return [one for one in rest if one not in twins and self.is_close(margins[one])]

    def best_two(self, scale: Scale) -> Duel:
        """The best option and its nearest rival. One that must score the same is no rival."""
        first, *others = self.ranking(scale)
        twins = self.rivals.twins(first)
        second = next((index for index in others if index not in twins), others[0])
        names = self.options[first].name, self.options[second].name
        return Duel(*names, self.tables[scale][first][second])


def contest_of(run: Run, played: Sequence[Played], progress: Progress) -> Contest:
    cases = {name: _contest(run, some, progress) for name, some in _cases(played).items()}
    return replace(_contest(run, played, progress), cases=cases)


def _cases(played: Sequence[Played]) -> dict[str, list[Played]]:
    plain = [(one, end) for one in played if isinstance(end := one.plan.contract, Contract)]
    pairs = [
        (low, high, less.doubled)
        for (low, less), (high, more) in permutations(plain, 2)
        if less.doubled < more.doubled and is_their_call(less, more, low.scoring.side)
    ]
    if not pairs:
        return {}
    lower, higher, doubled = zip(*pairs, strict=True)
    call = "redouble" if all(doubled) else "double"
    return {
        case: [one for one in played if not any(one is other for other in ruled_out)]
        for case, ruled_out in ((f"they do not {call}", higher), (f"they {call}", lower))
    }


def _contest(run: Run, played: Sequence[Played], progress: Progress) -> Contest:
    rivals, everyone = as_rivals(run, played), range(len(played))
    tables = {scale: rivals.head_to_head(everyone, scale, progress) for scale in SCALES.values()}
    mixes = {scale: mix_of(table, scale) for scale, table in tables.items()}
    options = []
    for index in everyone:
        progress.advance(0)
        options.append(_option(played[index], rivals, index, mixes))
    return Contest(run.array, played, rivals, tables, tuple(options))


def _option(played: Played, rivals: Rivals, index: int, mixes: Mixes) -> OptionResult:
    def declaring(whose: str, deals: Indices) -> dict[str, Any]:
        names = [whose + name for name in ("make", "make_se", "tricks", "tricks_se")]
        if not len(deals):
            return dict.fromkeys(names)
        figures = *estimator.rate(played.made[deals]), *estimator.tricks(played.tricks[deals])
        return dict(zip(names, figures, strict=True))

    estimator, (ours, theirs) = rivals.estimator, played.by_side(played.plan)
    return OptionResult(
        name=played.plan.label,
        spread=tuple((played.spread(ours) / rivals.deals).tolist()),
        tree=tree_of(played, played.plan, rivals.deals, estimator),
        **declaring("", ours) | declaring("their_", theirs) | rivals.standing(index, mixes),
    )
