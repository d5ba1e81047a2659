"""Turns of phrase that the studies share."""

from collections.abc import Sequence

from trickwise.simulation.statistics.means import IMPS, Mean, Scale
from trickwise.views.figures import percent_with_error, with_error
from trickwise.views.report import Cell

_MOST_LISTED = 6


def on_scale(margin: Mean, scale: Scale) -> Cell:
    return with_error(*margin) if scale is IMPS else percent_with_error(*margin)


def noise_clause(margin: Mean, deals: int, scale: Scale) -> str:
    return ", which is within the noise" if margin.is_noise(deals, scale.even) else ""


def listed(names: Sequence[str], joint: str = "and") -> str:
    if len(names) > _MOST_LISTED:
        names = [*names[: _MOST_LISTED - 1], f"{len(names) - _MOST_LISTED + 1} others"]
    return f"{', '.join(names[:-1])} {joint} {names[-1]}" if len(names) > 1 else names[0]
