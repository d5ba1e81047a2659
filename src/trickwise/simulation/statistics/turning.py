"""Where, along some quantity, the other of two options becomes the better."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from trickwise.counting.classes import Indices
from trickwise.simulation.statistics.means import FEW_DEALS, Scale
from trickwise.simulation.statistics.rivals import Rivals


class Turn(NamedTuple):
    row: int
    better: int  # the option that is better from that row on


def find_turn(rivals: Rivals, rows: Sequence[Indices], scale: Scale) -> Turn | None:
    """`rows` has the deals with each value, in order. Noise alone makes a margin change sign, so
    this takes the single switch that gains the most, and only if the deals on each side of it are
    clear of the noise. The bar rises with the number of places where it might have been."""
    margins = rivals.by_deal(0, 1, scale) - scale.even
    below = np.cumsum([margins[deals].sum() for deals in rows])[:-1]
    above = margins.sum() - below
    counts = np.cumsum([len(deals) for deals in rows])[:-1]
    is_tried = np.minimum(counts, len(margins) - counts) >= FEW_DEALS
    worth = np.where(is_tried & (below * above < 0), np.abs(below) + np.abs(above), 0)
    if not worth.any():
        return None
    row = int(worth.argmax()) + 1
    for side in map(np.concatenate, (rows[:row], rows[row:])):
        margin = rivals.on(side).margin(0, 1, scale)
        if rivals.estimator.is_close(margin, len(side), scale, int(is_tried.sum())):
            return None
    return Turn(row, int(above[row - 1] < 0))
