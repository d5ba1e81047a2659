"""The best mix, against SciPy's linear programming."""

import numpy as np
import pytest
from scipy.optimize import linprog

from trickwise.simulation.statistics.equilibrium import best_mix


def game(upper):
    upper = np.triu(upper, 1).astype(float)
    return upper - upper.T


@pytest.mark.parametrize("size", [2, 3, 4, 7, 20, 60, 200])
def test_the_mix_is_scipys(size):
    """With margins drawn from a continuum, there is only one equilibrium."""
    rng = np.random.default_rng(size)
    for _ in range(30 if size < 50 else 2):
        margins = game(rng.normal(size=(size, size)))
        theirs = linprog(np.zeros(size), margins, np.zeros(size), np.ones((1, size)), [1]).x
        assert best_mix(margins) == pytest.approx(theirs, abs=1e-7)


@pytest.mark.parametrize("size", [3, 5, 12, 40, 120])
def test_with_many_ties_no_option_beats_the_mix(size):
    rng = np.random.default_rng(size)
    for _ in range(60 if size < 50 else 3):
        margins = game(rng.choice([-1, 0, 0, 0, 1], (size, size)))
        mix = best_mix(margins)
        assert mix.min() >= 0 and mix.sum() == pytest.approx(1) and (margins @ mix).max() < 1e-8
