"""Options compared on the same deals. Contracts are options of one leaf, so this serves both."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from trickwise.cards.deals import DealArray
from trickwise.cards.names import Vul
from trickwise.errors import InputError
from trickwise.formats.plain import DEAL_COLUMNS, deal_rows
from trickwise.studies.effort import StudyResult
from trickwise.studies.statistics import (
    EVEN,
    SCALES,
    Mean,
    against_mix,
    as_fields,
    best_mix,
    head_to_head,
    mean,
)
from trickwise.studies.trees import Played, TreeNode, tree_chart, tree_table
from trickwise.studies.why import Why
from trickwise.views import charts
from trickwise.views.figures import percent, percent_with_error, with_error
from trickwise.views.report import Emphasis, Report, Table
from trickwise.views.sheet import Sheet, Value

__all__ = ["Comparison", "OptionResult"]

Matrix = tuple[tuple[float, ...], ...]
ErrorMatrix = tuple[tuple[float | None, ...], ...]
_MOST_SHOWN = 12  # options in a head-to-head table
MIX_NOTE = (
    "The best mix is the blend of options that none of them beats; its members score 0 IMPs, or "
    "50%, against it."
)


@dataclass(frozen=True)
class OptionResult:
    """`spread` is the share of deals with each number of tricks, from 0 to 13. `…_mix` is the
    option's weight in the best mix, and `…_par` its figure against that mix."""

    name: str
    make: float | None
    make_se: float | None
    tricks: float | None
    tricks_se: float | None
    spread: tuple[float, ...]
    score: float
    score_se: float | None
    imps_par: float
    imps_par_se: float | None
    mp_par: float
    mp_par_se: float | None
    imps_mix: float
    mp_mix: float
    tree: TreeNode


def check_scale(scale: str, options: int, why: str | None) -> None:
    if scale not in ("score", *SCALES):
        raise InputError(f"{scale!r} is not a margin. Write score, imps or mp.", "margin")
    if scale != "score" and (options != 2 or why is None):
        raise InputError("A chart of the margin needs 'why' and exactly two options.", "margin")


@dataclass(frozen=True, repr=False, eq=False)
class Comparison(StudyResult):
    """The matrices are row over column. `comparison["4H"]` gives one option."""

    options: tuple[OptionResult, ...]
    imps: Matrix
    imps_se: ErrorMatrix
    mp: Matrix
    mp_se: ErrorMatrix
    why: Why | None
    _margin: str
    _played: tuple[Played, ...]
    _deals: DealArray

    def __getitem__(self, key: int | str) -> OptionResult:
        if isinstance(key, str):
            return {option.name: option for option in self.options}[key]
        return self.options[key]

    @property
    def best(self) -> OptionResult:
        """The best option at IMPs."""
        return self.options[self._ranking("imps")[0]]

    def _ranking(self, scale: str) -> list[int]:
        def merit(index: int) -> tuple[float, ...]:
            option = self.options[index]
            return getattr(option, f"{scale}_par"), getattr(option, f"{scale}_mix"), option.score

        return sorted(range(len(self.options)), key=merit, reverse=True)

    def _twins(self, index: int) -> list[int]:
        """The options that score as this one does on every deal, with itself."""
        ours = self._played[index].scores
        return [i for i, other in enumerate(self._played) if np.array_equal(ours, other.scores)]

    def _best_two(self, scale: str) -> tuple[str, str, Mean]:
        """The best option and its nearest rival. One that always scores the same is no rival."""
        first, *others = self._ranking(scale)
        twins = self._twins(first)
        second = next((index for index in others if index not in twins), others[0])
        margin = Mean(
            getattr(self, scale)[first][second], getattr(self, f"{scale}_se")[first][second]
        )
        return self.options[first].name, self.options[second].name, margin

    @property
    def answer(self) -> str:
        """The result in a sentence or two."""
        if len(self.options) == 1:
            (only,) = self.options
            makes = (
                ""
                if only.make is None
                else f"makes {percent_with_error(only.make, only.make_se)} of the time and "
            )
            return (
                f"{only.name} {makes}scores {with_error(only.score, only.score_se, 0)} on average."
            )
        twins = [self.options[index].name for index in self._twins(self._ranking("imps")[0])]
        same = f"{' and '.join(twins)} score the same on every deal." * (len(twins) > 1)
        return same if len(twins) == len(self.options) else f"{self._verdict()} {same}".strip()

    def _verdict(self) -> str:
        best, second, margin = self._best_two("imps")
        mp_best, mp_second, mp_margin = self._best_two("mp")
        gain = f"{with_error(margin.value, margin.error)} IMPs a deal"
        mixed = {one.imps_par_se for one in self.options if one.imps_mix} - {0, None}
        if mixed and margin.value:
            blend = ", ".join(
                f"{one.name} {percent(one.imps_mix, 0)}" for one in self.options if one.imps_mix
            )
            noise = ", which is within the noise" * margin.is_noise(self.deals)
            at_imps = (
                f"No one option is best at IMPs: the best mix is {blend}. {best} scores {gain} "
                f"against {second}{noise}."
            )
        elif margin.is_noise(self.deals):
            at_imps = (
                f"Too close to call at IMPs: {best} leads {second} by {gain.lstrip('+')}, "
                "which is within "
                "the noise."
            )
        else:
            at_imps = f"{best} is best at IMPs: {gain} against {second}."
        share = percent_with_error(mp_margin.value, mp_margin.error)
        noise = ", which is within the noise" * mp_margin.is_noise(self.deals, EVEN["mp"])
        return f"{at_imps} At matchpoints {mp_best} scores {share} against {mp_second}{noise}."

    def to_dict(self) -> dict[str, Any]:
        options = [
            vars(one) | {"spread": list(one.spread), "tree": one.tree.to_dict()}
            for one in self.options
        ]
        matrices = {
            name: list(map(list, getattr(self, name)))
            for name in ("imps", "imps_se", "mp", "mp_se")
        }
        result = {"answer": self.answer, **self._effort(), "options": options, **matrices}
        if self.why:
            result["why"] = [row.to_dict() for row in self.why.rows]
            result["why_quantity"] = self.why.quantity
            result["why_turns"] = {scale: self.why.turns(scale) for scale in SCALES}
        return result

    @property
    def _has_trees(self) -> bool:
        return any(option.tree.branches for option in self.options)

    def _report(self) -> Report:
        tables = [self._summary()]
        notes = self._small_print()
        if len(self.options) > 1:
            tables += [self._against_mix(), *self._head_to_head()]
        if self._has_trees:
            tables.append(tree_table([option.tree for option in self.options]))
        elif any(option.tricks is not None for option in self.options):
            tables.append(self._spread())
        if self.why:
            tables.append(self.why._table())
        return Report(self.answer, self._context, tables, notes)

    def _summary(self) -> Table:
        rows = [
            [
                one.name,
                "" if one.make is None else percent_with_error(one.make, one.make_se),
                "" if one.tricks is None else with_error(one.tricks, one.tricks_se).lstrip("+"),
                with_error(one.score, one.score_se, 0),
            ]
            for one in self.options
        ]
        return Table("", ["", "Makes", "Tricks", "Score"], rows, emphasis=self._best_row())

    def _best_row(self) -> dict[int, Emphasis]:
        return {self._ranking("imps")[0]: "strong"} if len(self.options) > 1 else {}

    def _against_mix(self) -> Table:
        rows = [
            [
                one.name,
                with_error(one.imps_par, one.imps_par_se),
                percent(one.imps_mix, 0),
                percent_with_error(one.mp_par, one.mp_par_se),
                percent(one.mp_mix, 0),
            ]
            for one in self.options
        ]
        columns = ["", "IMPs", "Weight", "Matchpoints", "Weight"]
        return Table(
            "Against the best mix", columns, rows, emphasis=self._best_row(), note=MIX_NOTE
        )

    def _head_to_head(self) -> Iterator[Table]:
        shown = sorted(self._ranking("imps")[:_MOST_SHOWN])
        names = [self.options[index].name for index in shown]
        part = f", the best {_MOST_SHOWN}" * (len(shown) < len(self.options))
        for title, values, errors, text in (
            ("IMPs", self.imps, self.imps_se, with_error),
            ("Matchpoints", self.mp, self.mp_se, percent_with_error),
        ):
            rows = [
                [name, *(text(values[i][j], errors[i][j]) if i != j else "·" for j in shown)]
                for name, i in zip(names, shown, strict=True)
            ]
            yield Table(f"{title}, row against column{part}", ["", *names], rows)

    def _trick_counts(self) -> list[int]:
        seen = np.flatnonzero(np.sum([option.spread for option in self.options], axis=0))
        return list(range(seen[0], seen[-1] + 1)) if len(seen) else []

    def _spread(self) -> Table:
        counts = self._trick_counts()
        rows = [
            [
                one.name,
                *(percent(one.spread[tricks]) if one.spread[tricks] else "" for tricks in counts),
            ]
            for one in self.options
            if one.tricks is not None
        ]
        return Table("Spread of declarer's tricks", ["", *map(str, counts)], rows)

    def _sheet(self) -> Sheet:
        columns = list(DEAL_COLUMNS)
        for played in self._played:
            parts = ["contract"] * bool(played.plan.branches) + ["tricks", "score"]
            columns += [f"{played.plan.label} {part}" for part in parts]
        return Sheet(columns, self._deal_rows(0, self.deals))

    def _deal_rows(self, start: int, end: int) -> Iterator[Sequence[Value]]:
        for first in range(start, end, 10_000):
            some = slice(first, min(first + 10_000, end))
            columns: list[list[Value]] = []
            for played in self._played:
                if played.plan.branches:
                    columns.append(
                        np.array(list(map(str, played.contracts)))[played.contract[some]].tolist()
                    )
                columns.append(np.array([*range(14), None])[played.tricks[some]].tolist())
                columns.append(played.scores[some].tolist())
            for deal, *results in zip(deal_rows(self._deals[some]), *columns, strict=True):
                yield (*deal, *results)

    def _chart(self) -> charts.Chart:
        every = self._charts()
        return every[self._margin if self.why else "ribbons" if self._has_trees else "spread"]

    def _charts(self) -> dict[str, charts.Chart]:
        vul = Vul(self.vul).english
        every = {
            "spread": self._spread_chart(),
            "ribbons": tree_chart(
                [one.tree for one in self.options], f"Where the deals went, {vul}"
            ),
        }
        if self.why:
            scales = ("score", *SCALES) if len(self.options) == 2 else ("score",)
            every |= {scale: self.why._chart(scale, vul) for scale in scales}
        return every

    def _spread_chart(self) -> charts.Chart:
        counts = self._trick_counts()
        series = [
            charts.Series(one.name, [100 * one.spread[tricks] for tricks in counts])
            for one in self.options
        ]
        title = f"Declarer's tricks on {self.deals:,} deals"
        return charts.bars(title, "Tricks", "% of deals", list(map(str, counts)), series)


def compare(played: Sequence[Played]) -> dict[str, Any]:
    """The fields of a `Comparison` that the scores decide."""
    scores = np.array([option.scores for option in played])
    fields: dict[str, Any] = {}
    mixes = {}
    for scale in SCALES:
        table = head_to_head(scores, scale)
        fields[scale] = tuple(tuple(cell.value for cell in row) for row in table)
        fields[f"{scale}_se"] = tuple(tuple(cell.error for cell in row) for row in table)
        mixes[scale] = best_mix(table, scale)

    options = []
    for index, option in enumerate(played):
        was_played = option.tricks >= 0
        means = {
            scale + "_par": against_mix(option.scores, scores, mixes[scale], scale)
            for scale in SCALES
        }
        means["score"] = mean(option.scores)
        figures: dict[str, Any] = dict.fromkeys(("make", "make_se", "tricks", "tricks_se"))
        if was_played.any():
            means |= {
                "make": mean(option.made[was_played]),
                "tricks": mean(option.tricks[was_played]),
            }
        figures |= as_fields(means)
        figures |= {f"{scale}_mix": float(mixes[scale][index]) for scale in SCALES}
        spread = np.bincount(option.tricks[was_played], minlength=14) / len(was_played)
        options.append(
            OptionResult(
                option.plan.label, spread=tuple(spread.tolist()), tree=option.tree(), **figures
            )
        )
    return fields | {"options": tuple(options), "_played": tuple(played)}
