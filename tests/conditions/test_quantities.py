"""Quantities in halves, the functions of amounts, and a side's tricks, each worked out plainly."""

from fractions import Fraction
from itertools import product
from math import comb

import numpy as np
import pytest

import trickwise as tw
from tests.plain import Facts, unpacked


def quick_tricks(holding):
    for start, worth in (("AK", 2), ("AQ", 1.5), ("A", 1), ("KQ", 1)):
        if holding.startswith(start):
            return worth
    return 0.5 * (holding.startswith("K") and len(holding) > 1)


def new_losers(holding):
    missing = (("A", 1.5), ("K", 1), ("Q", 0.5))[: len(holding)]
    return sum(worth for card, worth in missing if card not in holding)


@pytest.fixture(scope="module")
def run():
    return tw.simulate(None, 2000, seed=1)


def by_holding(run, count, seat=2):
    return np.array([sum(map(count, line[2:].split()[seat].split("."))) for line in run.deals])


@pytest.mark.parametrize(("name", "count"), [("quicktricks", quick_tricks), ("nltc", new_losers)])
def test_a_count_in_halves(run, name, count):
    frame = run.frame(name, f"{name}(ns)")
    assert frame[name].tolist() == by_holding(run, count).tolist()
    assert (frame[f"{name}(ns)"] == frame[name] + by_holding(run, count, 0)).all()


@pytest.mark.parametrize(
    ("hand", "tricks"),
    [
        ("AKQJT987.432.32.", 8),
        ("KQJ8642.5.K4.963", 6.5),
        ("AQJ53.AQ2.KJ.Q32", 7.5),
        ("AK.AQT.KQ2.JT432", 8),
        ("K.Q2.J32.8765432", 4),
    ],
)
def test_playing_tricks(hand, tricks):
    assert tw.distribution("playingtricks", None, tw.Setting(south=hand))[tricks] == 1


def test_the_exact_table_of_quick_tricks():
    """Each suit by its top three honours and its number of other cards."""
    suit = [
        (len(top) + small, quick_tricks(top + "x" * small), comb(10, small))
        for top in map("".join, product(["A", ""], ["K", ""], ["Q", ""]))
        for small in range(11)
    ]
    hands = {(0, 0): 1}
    for _ in range(4):
        before, hands = hands, {}
        for ((cards, total), ways), (length, worth, more) in product(before.items(), suit):
            key = cards + length, total + worth
            hands[key] = hands.get(key, 0) + ways * more
    expected = {
        total: Fraction(n, comb(52, 13)) for (cards, total), n in hands.items() if cards == 13
    }
    assert {cell.row: cell.fraction for cell in tw.distribution("quicktricks")} == expected
    at_least = sum(share for total, share in expected.items() if total >= 2.5)
    for text in ("2.5+ quick tricks", "at least 2½ quick tricks", "quicktricks > 2"):
        assert tw.probability(tw.Setting(south=text)).fraction == at_least
    for text in ("no quick tricks", "0 quick tricks", "under ½ quick tricks"):
        assert tw.probability(tw.Setting(south=text)).fraction == expected[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("quicktricks + hcp", lambda q, n, h: q + h),
        ("2 * quicktricks - nltc", lambda q, n, h: 2 * q - n),
        ("quicktricks * nltc", lambda q, n, h: q * n),
        ("1.5 * hcp + 0.5", lambda q, n, h: 1.5 * h + 0.5),
        ("hcp / 1.5", lambda q, n, h: h // 1.5),
        ("nltc / 2", lambda q, n, h: n // 2),
        ("nltc % 2", lambda q, n, h: n % 2),
        ("quicktricks >= 2.5 ? hcp : nltc", lambda q, n, h: np.where(q >= 2.5, h, n)),
        ("quicktricks ? 3 : hcp", lambda q, n, h: np.where(q, 3, h)),
        ("max(nltc, hcp, 9)", lambda q, n, h: np.maximum(np.maximum(n, h), 9)),
        ("min(nltc, hcp)", lambda q, n, h: np.minimum(n, h)),
        ("abs(nltc - hcp)", lambda q, n, h: abs(n - h)),
        ("-abs(10 - hcp)", lambda q, n, h: -abs(10 - h)),
    ],
)
def test_arithmetic(run, text, expected):
    hcp = Facts(unpacked(run.deals)).hcp[:, 2].sum(axis=1)
    amounts = by_holding(run, quick_tricks), by_holding(run, new_losers), hcp
    assert run.frame(text)[text].tolist() == expected(*amounts).tolist()


def test_max_min_and_abs_are_counted_exactly():
    for short, long in (
        ("max(spades, hearts) >= 5", "spades >= 5 or hearts >= 5"),
        ("min(spades, hearts) >= 4", "spades >= 4 and hearts >= 4"),
        ("abs(hcp - 16) <= 1", "hcp >= 15 and hcp <= 17"),
    ):
        assert tw.probability(None, short).fraction == tw.probability(None, long).fraction > 0


def test_a_sides_tricks_are_its_better_declarers():
    run = tw.simulate(None, 6, seed=1)
    strains, facts = ("S", "H", "D", "C", "NT"), Facts(unpacked(run.deals))
    east, west = (np.array([run.tricks(f"1{one}-{seat}") for one in strains]) for seat in "EW")
    either, fits = np.maximum(east, west), facts.length[:, 1::2].sum(axis=1).T
    expected = {
        "tricks(ew, hearts)": either[1],
        "tricks(ew)": either.max(axis=0),
        "tricks(east, best)": east.max(axis=0),
        "tricks(ew, fit)": either[fits.argmax(axis=0), range(6)],
    }
    assert run.frame(*expected).to_dict("list") == {k: v.tolist() for k, v in expected.items()}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("max(hcp) > 3", "two or more"),
        ("nltc > 2.25", "whole numbers and halves"),
        ("imps(nltc) > 1", "whole numbers"),
        ("par(north) > 0", "ns or ew"),
        ("tricks(ns, trumps) > 8", "best or fit"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(tw.InputError, match=message):
        tw.Setting(where=text)
