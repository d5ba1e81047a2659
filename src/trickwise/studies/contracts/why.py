"""Scores broken down by a quantity, to show where a decision turns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from trickwise.errors import InputError
from trickwise.progress import Progress
from trickwise.records.members import OnlyWith
from trickwise.records.record import Omitted, Record
from trickwise.simulation.grouping import Group
from trickwise.simulation.statistics.means import IMPS, MATCHPOINTS, SCALES, Estimator, Mean, Scale
from trickwise.simulation.statistics.rivals import Rivals
from trickwise.simulation.statistics.turning import Turn, find_turn


class WhyRow(Record):
    """With exactly two options, `imps` and `mp` are the first's margin over the second. A row
    for a range has the values from `value` `up_to` another."""

    value: int | float | str
    up_to: Omitted[float]
    deals: int
    scores: tuple[float, ...]
    scores_se: tuple[float | None, ...]
    imps: Omitted[float] = None
    imps_se: Annotated[float | None, OnlyWith("imps")] = None
    mp: Omitted[float] = None
    mp_se: Annotated[float | None, OnlyWith("mp")] = None


def margin_of(row: WhyRow, scale: Scale) -> Mean:
    value, error = (row.imps, row.imps_se) if scale is IMPS else (row.mp, row.mp_se)
    assert value is not None
    return Mean(value, error)


@dataclass(frozen=True)
class Why:
    quantity: str
    rows: tuple[WhyRow, ...]
    names: tuple[str, ...]  # of the options
    turning: Mapping[Scale, Turn | None]  # empty unless two options meet along a numeric quantity
    estimator: Estimator

    def as_json(self) -> tuple[WhyRow, ...]:
        return self.rows

    def turns(self, scale: str = "imps") -> int | float | str | None:
        """The value from which the other of two options is better, by "imps" or by "mp". It is
        None unless both sides of it are clear of the noise."""
        if scale not in SCALES:
            raise InputError(f"{scale!r} is not a scale. Write imps or mp.", "scale")
        turn = self.turning.get(SCALES[scale])
        return None if turn is None else self.rows[turn.row].value


def break_down(
    quantity: str,
    groups: Sequence[Group],
    rivals: Rivals,
    names: tuple[str, ...],
    progress: Progress,
) -> Why:
    rows = []
    for group in groups:
        progress.advance(0)
        rows.append(_row(group, rivals.on(group.deals)))
    can_turn = len(names) == 2 and not isinstance(rows[0].value, str)
    deals = [group.deals for group in groups]
    turns = {scale: find_turn(rivals, deals, scale) for scale in SCALES.values() if can_turn}
    return Why(quantity, tuple(rows), names, turns, rivals.estimator)


def _row(group: Group, rivals: Rivals) -> WhyRow:
    options, deals = rivals.scores.shape
    scores, errors = zip(*map(rivals.score, range(options)), strict=True)
    row = WhyRow(value=group.value, up_to=group.up_to, deals=deals, scores=scores, scores_se=errors)
    if options != 2:
        return row
    imps, mp = (rivals.margin(0, 1, scale) for scale in (IMPS, MATCHPOINTS))
    return replace(row, imps=imps.value, imps_se=imps.error, mp=mp.value, mp_se=mp.error)
