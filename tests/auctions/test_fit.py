"""Fitting the models, and how well the shipped model of bidding forecasts."""

import gzip
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import trickwise as tw
from fitting.contracts import conditional_logit
from trickwise.bidding.notation import parse_auction
from trickwise.cards.deals import points
from trickwise.cards.names import Seat, Strain, Vul
from trickwise.judgement.contracts import KINDS
from trickwise.judgement.model import described, judges, model_in
from trickwise.real_play.model import CERTAIN, play_model_in

CONTRACTS = ["2S", "1NT", "4S", "3NT", "5C", "6S", "6NT", "7S", "7NT", "2S X", "4S X"]


def fitted(model, rows, epochs, folder):
    (folder / "t.gz").write_bytes(gzip.compress("\n".join(rows).encode()))
    command = [sys.executable, "-m", "fitting", model, folder / "t.gz", "--epochs", str(epochs)]
    subprocess.run([*command, "--output", folder / "m"], cwd=Path(__file__).parents[2], check=True)
    return (folder / "m").read_bytes()


@pytest.mark.long
@pytest.mark.slow
def test_a_fit_learns_a_planted_way_of_playing(tmp_path):
    """Here declarer steals a trick half the time in notrump, and never in spades."""
    pytest.importorskip("jax")
    run = tw.simulate(tw.Setting(north="13-15, 4 spades", south="11-13, 4 spades"), 150, seed=1)
    rows, rng = ["deal\tdealer\tvul\tcalls\ttricks\tplay"], np.random.default_rng(1)
    for contract, stolen in (("3NT", 1), ("4S", 0)) * 4:
        taken = (run.tricks(f"{contract}-N") + stolen * rng.integers(2, size=150)).clip(max=13)
        for line, tricks in zip(run.deals, taken, strict=True):
            held = [
                suit + cards
                for suit, cards in zip("SHDC", line.split()[1].split("."), strict=True)
                if cards
            ]
            lead = held[rng.integers(len(held))][:2]
            rows.append(f"{line}\tN\tnone\t{contract} AP\t{tricks}\t{lead}")
    model = play_model_in(fitted("play", rows, 60, tmp_path))
    for strain, gain in ((Strain.NOTRUMP, 0.5), (Strain.SPADES, 0)):
        tricks = run.tricks("3NT-N" if gain else "4S-N")
        found = model.chances(run.array, strain, Seat.NORTH, tricks).sum(axis=1) / CERTAIN
        assert (found - tricks).mean() == pytest.approx(gain, abs=0.15)


def test_the_logit_finds_the_worth_that_was_planted():
    rng, worth = np.random.default_rng(1), np.array([1.0, -0.5, 0])
    choices = rng.normal(size=(3000, 8, 3))
    order = np.argsort(-(choices @ worth + rng.gumbel(size=(3000, 8))), axis=1)
    chosen_first = np.take_along_axis(choices, order[..., None], axis=1)
    assert conditional_logit(chosen_first) == pytest.approx(worth, abs=0.08)


@pytest.mark.long
@pytest.mark.slow
def test_a_fit_learns_a_planted_way_of_bidding(tmp_path):
    """Here the dealer passes with under 15 points, and otherwise bids a contract at random."""
    pytest.importorskip("jax")
    assert len(CONTRACTS) == len(KINDS)
    deals = tw.deal(deals=1200, seed=1)
    rows = ["deal\tdealer\tvul\tcalls\ttricks\tplay"]
    for index, (line, hcp) in enumerate(zip(deals, points(deals.array)[:, 0], strict=True)):
        rows.append(f"{line}\tN\tnone\t{CONTRACTS[index % 11] * int(hcp > 14)} AP\t\t")
    model, hands = model_in(fitted("bidding", rows, 25, tmp_path)), tw.deal(deals=500, seed=2).array
    (judge,) = judges(model, parse_auction("", Seat.NORTH), Vul.NONE)
    passes = judge.chances(described(hands[:, 0]))[0] > 0.5
    assert (passes == (points(hands)[:, 0] < 15)).mean() > 0.93


@pytest.mark.long
@pytest.mark.slow
def test_real_auctions_are_dealt_at_their_real_strength(shared):
    from benchmarks.forecasts import unseen_tables
    from fitting.tables import setting_of

    misses = []
    for index, table in enumerate(unseen_tables(80)):
        side = list(table.auction.contract.declarer.side.seats)
        system = "standard" if index % 3 else "unknown"
        dealt = tw.deal(setting_of(table, system, with_leader=index % 4 > 0), 20, seed=1).array
        misses.append(points(dealt)[:, side].sum(1).mean() - points(table.deal)[side].sum())
    assert abs(np.mean(misses)) < 0.6 and np.std(misses) < 2.5
