"""The mixture of options that no option beats: the equilibrium of a symmetric zero-sum game."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_NEGLIGIBLE = 1e-11


def best_mix(margins: Floats) -> Floats:
    """`margins` is row over column. Options with the same margins share a weight equally."""
    _, distinct, kind, copies = np.unique(
        margins.round(12) + 0.0, axis=0, return_index=True, return_inverse=True, return_counts=True
    )
    weights = _equilibrium(margins[np.ix_(distinct, distinct)])
    return np.asarray((weights / copies)[kind.ravel()])


def _equilibrium(margins: Floats) -> Floats:
    outright = (margins > 0).sum(axis=1) == len(margins) - 1
    if outright.any():
        return np.asarray(outright, dtype=np.float64)
    # With every payoff made positive, the most weight that no row gains over 1 from is the mix.
    weights = _most_weight(margins / np.abs(margins).max() + 2)
    weights[weights < 1e-9] = 0
    return np.asarray(weights / weights.sum())


def _most_weight(payoffs: Floats) -> Floats:
    """The `x ≥ 0` with the largest sum for which `payoffs @ x ≤ 1`, by the simplex method."""
    size = len(payoffs)
    tableau = np.block(
        [[payoffs, np.eye(size), np.ones((size, 1))], [-np.ones(size), np.zeros(size + 1)]]
    )
    basis, stalled = np.arange(size, 2 * size), False
    while (costs := tableau[-1, :-1]).min() < -_NEGLIGIBLE:
        # The steepest column is the quick choice. After a step that gained nothing, the first
        # column and the first variable are taken, which cannot go round in a circle.
        column = np.argmax(costs < -_NEGLIGIBLE) if stalled else costs.argmin()
        rows = np.flatnonzero(tableau[:-1, column] > _NEGLIGIBLE)
        room = tableau[rows, -1] / tableau[rows, column]
        tightest = rows[room <= room.min() + _NEGLIGIBLE]
        row, stalled = tightest[basis[tightest].argmin()], room.min() < _NEGLIGIBLE
        pivot = tableau[row] / tableau[row, column]
        tableau -= np.outer(tableau[:, column], pivot)
        tableau[row], basis[row] = pivot, column
    solution = np.zeros(2 * size)
    solution[basis] = tableau[:-1, -1]
    return solution[:size]
