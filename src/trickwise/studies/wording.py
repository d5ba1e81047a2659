"""Turns of phrase that the studies share."""

from trickwise.studies.statistics.means import IMPS, Mean, Scale
from trickwise.views.figures import Figure, percent_with_error, with_error


def on_scale(margin: Mean, scale: Scale) -> Figure:
    return with_error(*margin) if scale is IMPS else percent_with_error(*margin)


def noise_clause(margin: Mean, deals: int, scale: Scale) -> str:
    return ", which is within the noise" if margin.is_noise(deals, scale.even) else ""
