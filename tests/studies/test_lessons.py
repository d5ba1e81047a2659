import json

import pytest

import trickwise as tw


@pytest.mark.parametrize("name", ["1h-2h", "1nt-3nt"])
def test_each_lesson_beats_points_alone_on_held_out_deals(name):
    lesson = tw.lesson(name)
    stored = lesson.to_dict()
    assert stored["definition"]["deals"] == 32_000
    for vul in ("not_vulnerable", "vulnerable"):
        assert stored[vul]["held_out"]["error"] < stored[vul]["held_out"]["error_points_alone"]
    for hand in lesson.examples:
        advice = lesson.show(hand, "ns")
        assert advice.total == pytest.approx(advice.base + sum(advice.suits))


@pytest.mark.parametrize(
    ("vul", "margins"), [("none", (-2.13, -0.9, 0.59, 2.38)), ("ns", (-2.33, -0.36, 1.94, 4.65))]
)
def test_the_worth_of_each_point_count_matches_an_independent_study(vul, margins):
    hands = ["K54.AQ972.A93.Q6", "K54.AQJ72.A93.Q6", "K54.AQJ72.A93.K6", "A54.AQJ72.A93.K6"]
    assert [tw.lesson("1h-2h").show(hand, vul).base for hand in hands] == pytest.approx(
        margins, abs=0.4
    )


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
    (row,) = (row for row in truth.why.rows if row.value == safe["hcp"])
    assert safe["base"] == pytest.approx(row.imps, abs=0.026) != risky["base"]
