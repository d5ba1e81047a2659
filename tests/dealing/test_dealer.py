import random

import numpy as np
import pytest
from scipy.stats import chisquare

import trickwise as tw
from tests import figures, plain
from trickwise.counting import costs
from trickwise.dealing.dealer import Batch, shuffle_numbers

SEVERAL = figures.load("several_hands")


def dealt(count, seed=1, **setting):
    cards = plain.unpacked(tw.deal(tw.Setting(**setting), count, seed=seed))
    assert (cards.sum(axis=1) == 1).all() and (cards.sum(axis=(2, 3)) == 13).all()
    return plain.Facts(cards)


def assert_distributed(values, exact):
    """A chi-squared test, with the rare values pooled."""
    common = [cell for cell in exact if cell.probability * len(values) >= 20][1:]
    seen = [np.count_nonzero(values == cell.row) for cell in common]
    expected = [cell.probability * len(values) for cell in common]
    assert (
        chisquare([*seen, len(values) - sum(seen)], [*expected, len(values) - sum(expected)]).pvalue
        > 1e-4
    )


@pytest.mark.parametrize(
    ("seats", "event", "truth"),
    [
        ({"south": "m22|s8"}, lambda f: f.length[:, 2, 0] >= 8, 0.2298),
        ({"north": "s5", "south": "s5"}, lambda f: f.length[:, 0, 0] == 5, 0.8554),
        ({"north": "m15M17", "south": "m16"}, lambda f: f.hcp[:, 0].sum(axis=1) == 15, 0.545),
        ({"south": "A**.#.#.#"}, lambda f: f.cards[:, 2, 0, 3], 0.2),
        ({"south": "Axx.#.#.#"}, lambda f: f.cards[:, 2, 0, 4], 2 / 9),
    ],
)
def test_marginals_match_independent_figures(seats, event, truth):
    assert plain.is_near(event(dealt(60_000, **seats)).mean(), truth, 60_000)


@pytest.mark.parametrize(
    "setting",
    [
        {},
        {"north": "h3H3m6M9", "south": "bh5m15M18"},
        {"north": "s6Q0M9|h6Q1M9|bm22", "south": "m10.s5|h5!"},
        {"north": "w00", "south": "r0Af09"},
        {"north": "{hcp + longest + second >= 28}", "east": "s5"},
        {"where": "hcp(ns) >= 33 and aces(ns) == 3"},
    ],
)
def test_deals_follow_the_exact_distributions(setting):
    facts, given = dealt(30_000, **setting), tw.Setting(**setting)
    assert_distributed(facts.hcp[:, 0].sum(axis=1), tw.distribution("hcp(north)", None, given))
    assert_distributed(facts.length[:, 0, 0], tw.distribution("spades(north)", None, given))


@pytest.mark.parametrize(
    "setting", [{}, {"north": "m15s5", "east": "h6Q1"}, {"where": "hcp(ns) >= 30"}]
)
def test_spot_cards_that_nothing_tells_apart_are_spread_evenly(setting):
    held = dealt(30_000, **setting).cards[..., 5:].sum(axis=0).reshape(16, 8)
    assert chisquare(held, axis=1).pvalue.min() > 1e-4


@pytest.mark.parametrize("seed", range(25))
def test_random_conditions_are_dealt_as_plain_rejection_deals_them(seed):
    rng = random.Random(seed)
    shuffles, matched = plain.Facts(plain.shuffled(40_000, seed)), np.zeros(1)
    while matched.sum() < 200:
        parts = [plain.random_condition(rng, [0, 1, 2, 3], 1) for _ in range(3)]
        matched = np.all([holds(shuffles) for _, holds in parts], axis=0)
    ours = dealt(20_000, seed, where=" and ".join(text for text, _ in parts))
    assert all(holds(ours).all() for _, holds in parts)
    for name in ("hcp", "length"):
        mine, theirs = getattr(ours, name), getattr(shuffles, name)[matched]
        error = mine.std(axis=0) * np.sqrt(1 / len(mine) + 1 / len(theirs))
        assert (abs(mine.mean(axis=0) - theirs.mean(axis=0)) <= 4.8 * error).all()


def test_a_setting_of_five_in_a_trillion_is_dealt():
    facts = dealt(1000, north="bm25", east="h6d6M3", south="s7m8M10", west="c8")
    assert facts.hcp[:, 0].sum(axis=1).min() >= 25 and facts.length[:, 3, 3].min() >= 8
    assert len(np.unique(facts.cards, axis=0)) == 1000


@pytest.mark.parametrize("seats", SEVERAL["impossible"])
def test_impossible_settings_are_refused_with_every_seat_that_clashes(seats):
    for ask in (tw.deal, tw.probability):
        with pytest.raises(tw.ImpossibleError, match="impossible") as caught:
            ask(tw.Setting(**seats))
        assert all(seat.title() in str(caught.value) for seat in seats)


def test_a_clash_leaves_out_innocent_terms():
    with pytest.raises(tw.ImpossibleError) as caught:
        tw.deal(tw.Setting(north="h4s7m5", east="d3", south="m10s7"))
    assert str(caught.value).splitlines()[1:] == [
        "  North: 7+ spades [s7]",
        "  South: 7+ spades [s7]",
    ]


def test_without_proof_it_gives_up_and_does_not_say_impossible(monkeypatch):
    monkeypatch.setattr(costs, "PATIENCE", 0.3)
    with pytest.raises(tw.LimitError, match=r"no deal found in [\d,]+ tries") as caught:
        tw.deal(tw.Setting(where="hcp(north) * hcp(south) == 391"), seed=1)
    assert "impossible" not in str(caught.value)


def test_a_seed_fixes_the_deals_and_a_longer_run_starts_with_them():
    setting = tw.Setting(north="@1nt|@weak-2s", south="m13")
    short, long, other = (
        list(tw.deal(setting, n, seed=seed)) for n, seed in ((7, 3), (9000, 3), (7, 4))
    )
    assert short == long[:7] != other
    run = tw.simulate(setting, 7, seed=3)
    run.extend(8993)
    assert list(run.deals) == long


class NarrowGenerator(np.random.Generator):
    def choice(self, limit, *arguments, **named):
        assert limit < 2**31, "on a 32-bit host this never returns"
        return super().choice(limit, *arguments, **named)


@pytest.mark.parametrize("shuffles", [2**31 - 1, 2**31, 2**32 + 5, 10**15])
@pytest.mark.parametrize("deals", [0, 1, 200_000])  # so many that some first picks collide
def test_shuffles_past_32_bits_are_numbered_as_numpy_would_choose_them(shuffles, deals):
    ours, theirs = NarrowGenerator(np.random.PCG64(1)), np.random.default_rng(1)
    numbers = shuffle_numbers(Batch(np.empty((deals, 4, 4), dtype=np.uint16), shuffles), ours)
    assert numbers == sorted((theirs.choice(shuffles, deals, replace=False) + 1).tolist())
