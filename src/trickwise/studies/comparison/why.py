"""Scores broken down by a quantity, to show where a decision turns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict

import numpy as np

from trickwise.conditions.constraints import Expression
from trickwise.conditions.formula import Values
from trickwise.counting.classes import classify, sort_classes
from trickwise.errors import InputError
from trickwise.facade import Facade
from trickwise.progress import Progress
from trickwise.records.writing import to_json
from trickwise.studies.statistics.means import IMPS, MATCHPOINTS, SCALES, Mean, Scale
from trickwise.studies.statistics.rivals import Rivals
from trickwise.studies.statistics.turning import Turn, find_turn

__all__ = ["Why", "WhyRow"]


class WhyRowJson(TypedDict):
    value: int | str
    deals: int
    scores: tuple[float, ...]
    scores_se: tuple[float | None, ...]
    imps: NotRequired[float]
    imps_se: NotRequired[float | None]
    mp: NotRequired[float]
    mp_se: NotRequired[float | None]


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

    def to_dict(self) -> dict[str, Any]:
        return to_json(row_json(self))


def row_json(row: WhyRow) -> WhyRowJson:
    plain = WhyRowJson(value=row.value, deals=row.deals, scores=row.scores, scores_se=row.scores_se)
    if row.imps is None or row.mp is None:
        return plain
    return {**plain, "imps": row.imps, "imps_se": row.imps_se, "mp": row.mp, "mp_se": row.mp_se}


def margin_of(row: WhyRow, scale: Scale) -> Mean:
    value, error = (row.imps, row.imps_se) if scale is IMPS else (row.mp, row.mp_se)
    assert value is not None
    return Mean(value, error)


@dataclass(frozen=True)
class Breakdown:
    quantity: str
    rows: tuple[WhyRow, ...]
    names: tuple[str, ...]  # of the options
    turns: Mapping[Scale, Turn | None]  # empty unless two options meet along a numeric quantity

    def turning_value(self, scale: Scale) -> int | str | None:
        turn = self.turns.get(scale)
        return None if turn is None else self.rows[turn.row].value


@dataclass(frozen=True, repr=False)
class Why(Facade[Breakdown]):
    _inner: Breakdown

    @property
    def quantity(self) -> str:
        return self._inner.quantity

    @property
    def rows(self) -> tuple[WhyRow, ...]:
        return self._inner.rows

    def turns(self, scale: str = "imps") -> int | str | None:
        """The value from which the other of two options is better, by "imps" or by "mp". It is
        None unless both sides of it are clear of the noise."""
        if scale not in SCALES:
            raise InputError(f"{scale!r} is not a scale. Write imps or mp.", "scale")
        return self._inner.turning_value(SCALES[scale])

    def __repr__(self) -> str:
        return f"Why(quantity={self.quantity!r}, rows={self.rows!r})"


def break_down(
    quantity: Expression, values: Values, rivals: Rivals, names: tuple[str, ...], progress: Progress
) -> Breakdown:
    classes, examples = classify([values], len(values))
    order, starts = sort_classes(classes, len(examples))
    groups, rows = np.split(order, starts[1:-1]), []
    for example, deals in zip(examples, groups, strict=True):
        progress.advance(0)
        rows.append(_row(quantity.label(int(values[example])), rivals.on(deals)))
    can_turn = len(names) == 2 and not isinstance(rows[0].value, str)
    turns = {scale: find_turn(rivals, groups, scale) for scale in SCALES.values() if can_turn}
    return Breakdown(quantity.name, tuple(rows), names, turns)


def _row(value: int | str, rivals: Rivals) -> WhyRow:
    options, deals = rivals.scores.shape
    scores, errors = zip(*map(rivals.score, range(options)), strict=True)
    if options != 2:
        return WhyRow(value, deals, scores, errors)
    at_imps, at_pairs = (rivals.margin(0, 1, scale) for scale in (IMPS, MATCHPOINTS))
    return WhyRow(value, deals, scores, errors, *at_imps, *at_pairs)
