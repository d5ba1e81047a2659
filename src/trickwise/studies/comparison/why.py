"""Scores broken down by a quantity, to show where a decision turns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict

from trickwise.errors import InputError
from trickwise.facade import Facade
from trickwise.progress import Progress
from trickwise.records.writing import to_json
from trickwise.studies.grouping import Group
from trickwise.studies.statistics.means import IMPS, MATCHPOINTS, SCALES, Mean, Scale
from trickwise.studies.statistics.rivals import Rivals
from trickwise.studies.statistics.turning import Turn, find_turn

__all__ = ["Why", "WhyRow"]


class WhyRowJson(TypedDict):
    value: int | float | str
    up_to: NotRequired[float]
    deals: int
    scores: tuple[float, ...]
    scores_se: tuple[float | None, ...]
    imps: NotRequired[float]
    imps_se: NotRequired[float | None]
    mp: NotRequired[float]
    mp_se: NotRequired[float | None]


@dataclass(frozen=True)
class WhyRow:
    """With exactly two options, `imps` and `mp` are the first's margin over the second. A row
    for a range has the values from `value` `up_to` another."""

    value: int | float | str
    deals: int
    scores: tuple[float, ...]
    scores_se: tuple[float | None, ...]
    imps: float | None = None
    imps_se: float | None = None
    mp: float | None = None
    mp_se: float | None = None
    up_to: float | None = None

    def to_dict(self) -> dict[str, Any]:
        return to_json(row_json(self))


def row_json(row: WhyRow) -> WhyRowJson:
    plain = WhyRowJson(value=row.value, deals=row.deals, scores=row.scores, scores_se=row.scores_se)
    if row.up_to is not None:
        plain["up_to"] = row.up_to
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

    def turning_value(self, scale: Scale) -> int | float | str | None:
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

    def turns(self, scale: str = "imps") -> int | float | str | None:
        """The value from which the other of two options is better, by "imps" or by "mp". It is
        None unless both sides of it are clear of the noise."""
        if scale not in SCALES:
            raise InputError(f"{scale!r} is not a scale. Write imps or mp.", "scale")
        return self._inner.turning_value(SCALES[scale])

    def __repr__(self) -> str:
        return f"Why(quantity={self.quantity!r}, rows={self.rows!r})"


def break_down(
    quantity: str,
    groups: Sequence[Group],
    rivals: Rivals,
    names: tuple[str, ...],
    progress: Progress,
) -> Breakdown:
    rows = []
    for group in groups:
        progress.advance(0)
        rows.append(_row(group, rivals.on(group.deals)))
    can_turn = len(names) == 2 and not isinstance(rows[0].value, str)
    deals = [group.deals for group in groups]
    turns = {scale: find_turn(rivals, deals, scale) for scale in SCALES.values() if can_turn}
    return Breakdown(quantity, tuple(rows), names, turns)


def _row(group: Group, rivals: Rivals) -> WhyRow:
    options, deals = rivals.scores.shape
    scores, errors = zip(*map(rivals.score, range(options)), strict=True)
    if options != 2:
        return WhyRow(group.value, deals, scores, errors, up_to=group.up_to)
    at_imps, at_pairs = (rivals.margin(0, 1, scale) for scale in (IMPS, MATCHPOINTS))
    return WhyRow(group.value, deals, scores, errors, *at_imps, *at_pairs, group.up_to)
