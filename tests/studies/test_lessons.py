import json
from contextlib import suppress

import numpy as np
import pytest

import trickwise as tw
from trickwise.studies.lessons.fitting import typical_miss
from trickwise.studies.lessons.regression import regress


def test_a_fit_finds_the_worth_that_was_planted_in_the_gains():
    hands = tw.deal(tw.Setting(south="m12M14"), 40_000, seed=1).array[:, 2]
    tens, short = (
        (hands[:, 0] >> 8 & 1).astype(int),
        (np.bitwise_count(hands[:, 1:]) == 2).sum(axis=1),
    )
    gains = 2 * tens + 4 * short + np.random.default_rng(1).integers(-3, 4, len(hands))
    figures = regress(hands, gains, ["trumps", "side", "side", "side"], 30_000)
    trumps, side = figures.terms["trumps"], figures.terms["side"]
    assert trumps["ten"] == pytest.approx(2, abs=0.25)
    assert side["doubleton"] - side["3 cards"] == pytest.approx(4, abs=0.4)
    assert figures.held_out.error == pytest.approx(2, abs=0.05)  # of seven equally likely values
    assert figures.held_out.error_points_alone > 2.3


@pytest.mark.parametrize("miss", [0.3, 0.6, 1.2])
def test_the_models_own_error_is_told_from_the_luck_of_the_deals(miss):
    rng = np.random.default_rng(2)
    gains = rng.normal(rng.normal(0, miss, (2000, 1)), 5, (2000, 300))
    assert typical_miss(np.zeros(2000), gains) == pytest.approx(miss, rel=0.1)


@pytest.mark.long
def test_a_lesson_fitted_here_beats_points_and_covers_direct_studies(tmp_path):
    """With a fit, shape matters so much that a few hundred deals show it."""
    seats = {"north": "s4m7M9", "south": "s5m12M13"}
    definition = {"name": "raise", "low": "2S", "high": "4S", "deals": 700, "held_out": 300}
    (tmp_path / "raise.json").write_text(json.dumps(definition | {"seed": 1, "seats": seats}))
    lesson = tw.fit_lesson(tmp_path / "raise.json")
    tested = lesson.to_dict()["not_vulnerable"]["held_out"]
    assert tested["error"] < tested["error_points_alone"]
    direct = tw.decide(tw.Setting(**seats), "2S", "4S", hands=6, deals=50, seed=5)
    misses = []
    for hand in direct.hands:
        with suppress(tw.InputError):  # a shape that the fit never saw
            advice = lesson.show(hand.hand)
            misses.append(abs(advice.total - hand.imps) / np.hypot(advice.se, hand.imps_se))
    assert len(misses) >= 4 and max(misses) < 2.5


def test_the_notrump_lesson_covers_a_direct_study_of_a_hand_full_of_tens():
    """A direct study gives +2.1 ± 0.2."""
    advice = tw.lesson("1nt-3nt").show("KT9.T98.AJT98.98")
    assert abs(advice.total - 2.1) < 2 * advice.se < 1.2
    assert advice.total == pytest.approx(advice.base + sum(advice.suits))


def test_the_worth_of_each_point_count_matches_a_direct_study():
    """The study's own double-dummy margins are checked against another program's."""
    published = {"none": (-2.13, -0.9, 0.59, 2.38), "ns": (-2.33, -0.36, 1.94, 4.65)}
    hands = ["K54.AQ972.A93.Q6", "K54.AQJ72.A93.Q6", "K54.AQJ72.A93.K6", "A54.AQJ72.A93.K6"]
    run = tw.simulate(tw.Setting(north="h3H3m6M9", south="bh5m15M18"), 2000, seed=2)
    for vul, margins in published.items():
        study = run.contracts("4H-S", "2H-S", why="south", vul=vul)
        for row, margin in zip(study.why.rows, margins, strict=True):
            assert row.imps == pytest.approx(margin, abs=3 * row.imps_se)
        for row, hand in zip(study.at_table.why.rows, hands, strict=True):
            advice = tw.lesson("1h-2h").show(hand, vul)
            assert advice.base == pytest.approx(row.imps, abs=3 * row.imps_se)


def test_aces_and_tens_beat_queens_and_jacks():
    lesson = tw.lesson("1h-2h")
    assert lesson.show("AT9.AT9xx.Axx.Ax").total > lesson.show("QJ2.KQ543.QJ2.KQ").total + 1


@pytest.mark.parametrize("hand", ["K54.AJ972.A93.76", "K5.AQJ732.A93.Q6", "AQJ72.K54.A93.Q6"])
def test_a_hand_outside_the_lesson_gets_no_number(hand):
    with pytest.raises(tw.InputError, match="outside the lesson"):
        tw.lesson("1h-2h").show(hand)


def test_any_definition_can_be_fitted(cli, tmp_path):
    definition = 'name = "slam"\nlow = "4S-E"\nhigh = "6S-E"\nme = "west"\ndeals = 160\nseed = 1\n'
    (tmp_path / "slam.toml").write_text(
        definition + '[seats]\neast = "s6m19M20"\nwest = "bs4m10M11"\n'
    )
    hand = json.loads(cli("lesson", "fit", "slam.toml", "--json").stdout)["examples"][2]
    safe, risky = (
        json.loads(cli("lesson", "show", "slam", hand, "--vul", vul, "--json").stdout)
        for vul in ("ns", "ew")
    )
    truth = tw.simulate(tw.Setting(east="s6m19M20", west="bs4m10M11"), 160, seed=1).contracts(
        "6S-E", "4S-E", side="ew", why="west"
    )
    (row,) = (row for row in truth.at_table.why.rows if row.value == safe["hcp"])
    assert safe["base"] == pytest.approx(row.imps, abs=0.026) != risky["base"]
