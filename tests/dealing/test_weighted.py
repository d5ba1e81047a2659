"""Deals after an auction come in proportion to their weights, and are independent."""

import numpy as np
import pytest

import trickwise as tw
from trickwise.cards.holdings import HCP, LENGTH
from trickwise.conditions.weights import log_weights
from trickwise.dealing import dealer

SLAM = "1S-2NT-3C-4C-4D-4NT-5H-6S-AP"
LEADER = "J853 Q74 K6 T932"


def traits(deals):
    held = [deals[:, :, suit] >> rank & 1 for suit in range(4) for rank in (12, 11, 8, 0)]
    return np.hstack([HCP[deals].sum(axis=2), LENGTH[deals].reshape(-1, 16), *held]).astype(float)


def by_brute_force(setting, count):
    """Even deals that keep to the limits, and each one's weight."""
    limits = tw.Setting(**setting.hands.seats, where=setting.where)
    deals = tw.deal(limits, count, seed=9).array
    return deals, np.exp(log_weights(setting.constraints.weights, deals)), limits


@pytest.mark.parametrize("can_lean", [True, False])
@pytest.mark.parametrize(
    "fields",
    [
        {"auction": "1NT-2C-2H-4H-AP"},
        {"auction": "1H (1S) 2H", "system": "unknown", "west": "♠K, 3+ spades"},
        {"auction": "1NT-3NT-AP", "east": LEADER, "where": "aces(ns) == 3"},
    ],
    ids=["four hidden", "a card given", "a hand given"],
)
def test_deals_come_as_often_as_their_weights_say(fields, can_lean, monkeypatch):
    if not can_lean:
        monkeypatch.setattr(dealer, "plan_for", lambda *_: None)
        fields = fields | {"system": "standard"}
    setting = tw.Setting(**fields)
    even, weights, _ = by_brute_force(setting, 300_000 if "system" in fields else 60_000)
    shares, theirs = weights / weights.sum(), traits(even)
    ours = traits(tw.deal(setting, 4000 if can_lean else 2000, seed=1).array)
    errors = np.hypot(
        np.linalg.norm(shares[:, None] * (theirs - shares @ theirs), axis=0),
        ours.std(axis=0) / len(ours) ** 0.5,
    )
    assert (abs(ours.mean(axis=0) - shares @ theirs) <= 3.5 * errors + 1e-9).all()
    assert (abs(ours.mean(axis=0) - theirs.mean(axis=0)) > 3.5 * errors).any()  # and not evenly


def test_the_chance_of_an_auction_is_that_of_its_calls():
    setting = tw.Setting(auction="1NT-3NT-AP")
    even, _, limits = by_brute_force(setting, 40_000)
    calls = np.exp(setting.constraints.weights.of_calls(even))
    expected = tw.probability(limits).probability * calls.mean()
    found = tw.probability(setting, seed=1)
    assert not found.exact and found.probability == pytest.approx(expected, rel=0.05)


@pytest.mark.parametrize("auction", ["1NT-3NT-AP", SLAM])
def test_two_errors_cover_the_truth_19_times_in_20(auction):
    setting = tw.Setting(auction=auction)
    runs = np.array([tw.deal(setting, 60, seed=seed).array for seed in range(150)])
    assert len(np.unique(runs.reshape(-1, 16), axis=0)) == 150 * 60
    values = traits(runs.reshape(-1, 4, 4))[:, :20].reshape(150, 60, -1)
    values = values[..., values.std(axis=(0, 1)) > 0.5]
    misses = abs(values.mean(axis=1) - values.mean(axis=(0, 1)))
    assert 0.93 < (misses < 2 * values.std(axis=1, ddof=1) / 60**0.5).mean() < 0.97


def test_a_longer_run_starts_with_a_shorter_runs_deals():
    run = tw.simulate(tw.Setting(auction=SLAM), 7, seed=3)
    run.extend(300)
    assert list(run.deals) == list(tw.deal(tw.Setting(auction=SLAM), 400, seed=3))[:307]


def test_a_rare_condition_is_met_and_an_impossible_one_is_named():
    rare = tw.Setting(auction="1S-2S", system="unknown", where="tens(west) == 4 and c13(west) > 17")
    assert (tw.deal(rare, 5, seed=1).array[:, 3] >> 8 & 1).all()
    with pytest.raises(tw.ImpossibleError, match="North"):
        tw.deal(tw.Setting(auction="1NT", north="also 6+ spades"))
