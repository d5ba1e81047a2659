"""The warning that a run will be long. The clock here moves only when a test moves it."""

from itertools import count

import numpy as np
import pytest

import trickwise as tw
from trickwise.dealing import dealer
from trickwise.dealing.pace import Pace
from trickwise.errors import collecting_warnings


def warnings_after(batches, deals, shuffles=None):
    """Each batch is its matches, its shuffles and its seconds."""
    pace = Pace()
    with collecting_warnings() as said:
        for batch in batches:
            pace.record(*batch)
            pace.warn_if_slow(deals, shuffles)
    return said


TEN_A_SECOND = [(10, 1000, 1.0)] * 8


@pytest.mark.parametrize(
    ("deals", "shuffles", "wait"),
    [
        (400, None, "40 seconds"),
        (6000, None, "10 minutes"),
        (108_000, None, "3 hours"),
        (8_640_000, None, "10 days"),
        (108_000, 600_000, "10 minutes"),
        (None, 600_000, "10 minutes"),
    ],
)
def test_a_long_wait_is_given_in_round_figures(deals, shuffles, wait):
    (warning,) = warnings_after(TEN_A_SECOND, deals, shuffles)
    assert f"about {wait} more" in warning


def test_a_short_wait_is_not_mentioned():
    assert not warnings_after(TEN_A_SECOND, 290)
    assert not warnings_after(TEN_A_SECOND, 10**6, shuffles=29_000)


def test_a_slow_start_or_a_lone_match_is_no_guide():
    warming_up = [(10, 1000, 2.0), (100, 10_000, 2.0), *[(10_000, 10**6, 2.0)] * 3]
    assert not warnings_after(warming_up, 100_000)
    assert not warnings_after([(1, 1000, 2.0), *[(0, 1000, 2.0)] * 5], 100_000)


def test_slow_solving_is_warned_of_once_and_early(monkeypatch):
    solved = 0

    def tricks(deals, wanted):  # ten deals a second, and every fourth one makes
        nonlocal solved
        solved += len(deals)
        return [np.where(np.arange(len(deals)) % 4, 8, 9).astype(np.int8)]

    monkeypatch.setattr(dealer, "perf_counter", lambda: solved / 10)
    setting = tw.Setting(where="tricks(south, notrump) >= 9").constraints
    stream = dealer.Dealer(setting, 1).stream(1500, tricks, tw.Progress())
    with collecting_warnings() as said:
        for _ in range(3):
            next(stream)
        assert len(said) == 1 and "about 10 minutes" in said[0]
        list(stream)
    assert len(said) == 1


def test_the_clock_never_changes_the_deals(monkeypatch):
    setting = tw.Setting(north="@1nt", south="s5m10")
    expected = tw.deal(setting, 100_000, seed=1).array
    monkeypatch.setattr(dealer, "perf_counter", count(step=100).__next__)
    with pytest.warns(tw.TrickwiseWarning, match="Dealing will take"):
        assert np.array_equal(tw.deal(setting, 100_000, seed=1).array, expected)
