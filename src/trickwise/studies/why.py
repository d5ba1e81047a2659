"""Scores broken down by a quantity, to show where a decision turns."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from trickwise.conditions.formula import Values
from trickwise.conditions.setting import Expression
from trickwise.counting.classes import classify, sort_classes
from trickwise.studies.statistics import EVEN, FEW_DEALS, SCALES, Mean, Scores, margins_of, mean
from trickwise.views import charts
from trickwise.views.figures import percent_with_error, with_error
from trickwise.views.report import Emphasis, Table

__all__ = ["Why", "WhyRow"]

SCALE_NAMES = {"imps": "IMPs", "mp": "matchpoints"}


@dataclass(frozen=True)
class WhyRow:
    """With exactly two options, `imps` and `mp` are the first's margin over the second."""

    value: int | str
    deals: int
    scores: tuple[float, ...]
    scores_se: tuple[float | None, ...]
    imps: float | None = None
    imps_se: float | None = None
    mp: float | None = None
    mp_se: float | None = None

    def _margin(self, scale: str) -> Mean:
        return Mean(getattr(self, scale), getattr(self, f"{scale}_se"))

    def to_dict(self) -> dict[str, Any]:
        fields = vars(self) | {"scores": list(self.scores), "scores_se": list(self.scores_se)}
        return {
            k: v
            for k, v in fields.items()
            if self.imps is not None or k.split("_")[0] not in SCALES
        }


@dataclass(frozen=True)
class Why:
    quantity: str
    rows: tuple[WhyRow, ...]
    _names: tuple[str, ...]

    def turns(self, scale: str = "imps") -> int | str | None:
        """The value from which the other of two options is better, by "imps" or by "mp"."""
        place = self._turn(scale)
        return None if place is None else self.rows[place[0]].value

    def _turn(self, scale: str) -> tuple[int, int] | None:
        """The row, and the option that is better from there on. Noise can make the margin change
        sign more than once, so this is the single switch that gains the most."""
        if len(self._names) != 2 or len(self.rows) < 2 or isinstance(self.rows[0].value, str):
            return None
        gains = np.array(
            [row.deals * (row._margin(scale).value - EVEN[scale]) for row in self.rows]
        )
        below = np.cumsum(gains)[:-1]
        above = gains.sum() - below
        worth = np.where(below * above < -1e-9, np.abs(below) + np.abs(above), 0)
        best = int(worth.argmax())
        return (best + 1, int(above[best] < 0)) if worth[best] else None

    def _verdict(self, scale: str) -> str:
        if len(self._names) != 2 or isinstance(self.rows[0].value, str):
            return ""
        if (turn := self._turn(scale)) is None:
            margins = [(row._margin(scale), row.deals) for row in self.rows]
            winners = {
                one.value > EVEN[scale] for one, n in margins if not one.is_noise(n, EVEN[scale])
            }
            how = "turns more than once with" if len(winners) > 1 else "does not turn on"
            return f"At {SCALE_NAMES[scale]} the decision {how} {self.quantity}."
        place, better = turn
        close = any(
            row._margin(scale).is_noise(row.deals, EVEN[scale])
            for row in self.rows[place - 1 : place + 1]
        )
        return (
            f"At {SCALE_NAMES[scale]} the decision turns at {self.rows[place].value}: "
            f"{self._names[better]} from there up{', though it is close there' * close}."
        )

    def _table(self) -> Table:
        paired = len(self._names) == 2
        columns = [self.quantity, "Deals", *self._names, *(["IMPs", "Matchpoints"] * paired)]
        rows = []
        for row in self.rows:
            cells = [str(row.value), f"{row.deals:,}"]
            cells += [
                with_error(*score, 0) for score in zip(row.scores, row.scores_se, strict=True)
            ]
            if row.imps is not None and row.mp is not None:
                cells += [with_error(row.imps, row.imps_se), percent_with_error(row.mp, row.mp_se)]
            rows.append(cells)
        emphasis: dict[int, Emphasis] = {
            i: "faint" for i, row in enumerate(self.rows) if row.deals < FEW_DEALS
        }
        margins = (
            ["Margins are {} over {}.".format(*self._names), *map(self._verdict, SCALES)]
            if paired
            else []
        )
        return Table(
            f"Why: mean scores by {self.quantity}",
            columns,
            rows,
            emphasis=emphasis,
            note=" ".join(margins).strip(),
        )

    def _chart(self, scale: str, vul: str) -> charts.Chart:
        hollow = [row.deals < FEW_DEALS for row in self.rows]
        series = []
        for option, name in enumerate(self._names):
            if scale == "score":
                means, unit = (
                    [Mean(row.scores[option], row.scores_se[option]) for row in self.rows],
                    1,
                )
            else:
                means, unit = [row._margin(scale) for row in self.rows], 100 if scale == "mp" else 1
                if option:
                    means = [Mean(2 * EVEN[scale] - one.value, one.error) for one in means]
            errors = [None if one.error is None else unit * one.error for one in means]
            series.append(charts.Series(name, [unit * one.value for one in means], errors, hollow))
        y = {"score": "Mean score", "imps": "IMPs a deal", "mp": "Matchpoints, %"}[scale]
        verdict = "" if scale == "score" else self._verdict(scale)
        return charts.lines(
            f"{y.removesuffix(', %')} by {self.quantity}, {vul}\n{verdict}",
            f"{self.quantity}, and deals (hollow: under {FEW_DEALS})",
            y,
            [str(row.value) for row in self.rows],
            [f"{row.deals:,}" for row in self.rows],
            series,
        )


def break_down(quantity: Expression, values: Values, scores: Scores, names: Sequence[str]) -> Why:
    classes, examples = classify([values], len(values))
    order, starts = sort_classes(classes, len(examples))
    rows = []
    for example, (start, end) in zip(examples, pairwise(starts), strict=True):
        some = scores[:, order[start:end]]
        means = [mean(option) for option in some]
        margins = margins_of(some[0] - some[1]) if len(some) == 2 else {}
        rows.append(
            WhyRow(
                quantity.label(int(values[example])),
                int(end - start),
                tuple(one.value for one in means),
                tuple(one.error for one in means),
                **margins,
            )
        )
    return Why(quantity.name, tuple(rows), tuple(names))
