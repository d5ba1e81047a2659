"""`rnd(n)`: uniform, independent of the cards and of any other `rnd`, and never counted."""

import io

import pytest
from scipy.stats import chisquare

import trickwise as tw


def test_a_chance_with_rnd_is_a_labelled_estimate():
    odds = tw.probability(tw.Setting(south="15+", where="rnd(100) < 30"), seed=1)
    expected = 0.3 * tw.probability(tw.Setting(south="15+")).probability
    assert not odds.exact
    assert odds.probability == pytest.approx(expected, abs=4 * odds.se)


def test_two_draws_are_uniform_and_independent_of_each_other_and_of_the_cards():
    script = tw.Script(
        "produce 60000\naction frequency (rnd(5) + 5 * rnd(3) + 15 * hascard(north, AS), 0, 29)"
    )
    counts = script.run(io.StringIO(), seed=2).frequencies[0]["counts"][1:-1]
    assert chisquare(counts, [3000] * 15 + [1000] * 15).pvalue > 0.001


def test_rnd_needs_something_to_choose_from():
    with pytest.raises(tw.InputError, match="n must be 1 or more"):
        tw.Setting(where="rnd(0) == 0")
