"""Files that earlier releases wrote. They are never made again."""

import json
import tomllib
from pathlib import Path

import pytest

import trickwise as tw
from trickwise.errors import collecting_warnings

STORED = Path(__file__).with_name("stored")


def test_a_fitted_lesson_of_version_1_gives_the_figures_that_it_gave():
    path = STORED / "v1.lesson.json"
    lesson = tw.lesson(path)
    # The sums of the file's own terms, as release 1.0.0 printed them.
    advice = lesson.show("K54.AQJ72.A93.Q6", "ns")
    assert advice.call is None and advice.answer.startswith("No firm choice")
    assert (advice.base, advice.suits, advice.total) == (-0.35, (-0.25, -0.25, 0.8, -0.8), -0.85)
    stored, again = json.loads(path.read_text("utf-8")), lesson.to_dict()
    assert again["definition"].items() >= stored["definition"].items()
    assert again["vulnerable"]["terms"] == stored["vulnerable"]["terms"]


@pytest.mark.parametrize(
    ("version", "kind", "total"), [(2, "double dummy", -0.8), (3, "at the table", -0.6)]
)
def test_a_fitted_lesson_says_which_kind_it_is(version, kind, total):
    advice = tw.lesson(STORED / f"v{version}.lesson.json").show("K54.AQJ72.A93.Q6", "ns")
    assert (advice.to_dict()["kind"], advice.total) == (kind, total) and kind in repr(advice)


def test_a_lesson_definition_of_version_1_is_fitted():
    path = STORED / "v1.lesson.toml"
    stored = tomllib.loads(path.read_text("utf-8"))
    lesson = tw.fit_lesson(path, deals=100).to_dict()
    assert lesson["release"] == tw.__version__ and lesson["play_model"]
    assert tw.fit_lesson(path, deals=100, double_dummy=True).kind == "double dummy"
    fitted = lesson["definition"]
    kept = stored.keys() - {"version", "deals", "held_out"}
    assert {key: fitted[key] for key in kept} == {key: stored[key] for key in kept}


def test_a_system_of_version_1_gives_the_meanings_that_it_gave():
    def last_call(calls, vul="none"):
        return tw.read_auction(calls, vul=vul, system=STORED / "v1.system.toml").calls[-1].to_dict()

    assert last_call("1C")["meaning"] == "strong: 16+ HCP"
    assert last_call("1NT", "ns")["shows"] == "14-15 HCP, balanced"
    assert last_call("1H")["meaning"] == "10-15 HCP, 5+ hearts; denies 1NT"
    assert last_call("1S-(X)-3S")["shows"] == "3+ spades, 0-3 hearts"
    assert last_call("1S-3D")["shows"] == "6+ diamonds"
    assert last_call("1D P 1H X")["shows"] == "3+ spades"
    assert last_call("1S-3S-4NT-5D")["shows"] == "1 ace"
    sources = [last_call(calls)["source"] for calls in ("2D", "1S-2NT", "2S")]
    assert sources == ["none", "natural", "system"]


def test_a_saved_run_of_version_1_gives_its_tricks_without_solving():
    solver = tw.Solver(cache=False)
    run = tw.Run.load(STORED / "v1.run.json", solver=solver)
    assert (run.seed, len(run), run.tricks("4H").tolist()) == (1, 4, [10, 10, 11, 10])
    assert run.leads("4H").to_dict()["setting"]["auction"] == "1H P 2H"
    assert solver.solved == 0
    afresh = tw.simulate(run.setting, source=run.deals)
    assert run.leads("4H").leads == afresh.leads("4H").leads


@pytest.mark.parametrize("error", ["standard_error", "hand_error"])
def test_a_lesson_with_a_negative_error_is_damaged(tmp_path, error):
    data = tw.lesson("1h-2h").to_dict()
    data["vulnerable"][error] = -0.3
    (tmp_path / "a.json").write_text(json.dumps(data))
    with pytest.raises(tw.InputError, match="damaged"):
        tw.lesson(tmp_path / "a.json")


def test_a_run_keeps_the_meaning_that_its_mistakes_were_dealt_with(tmp_path):
    run = tw.Run.load(STORED / "v1.mistakes.run.json")
    run.save(tmp_path / "again.json")
    run = tw.Run.load(tmp_path / "again.json")
    with pytest.warns(tw.TrickwiseWarning, match="fresh deals"):
        run.extend(200)
    rows = run.frame("hcp(south)", "clubs(south)", "hcp(north)")
    assert set(rows["hcp(south)"]) == {5}
    assert rows["clubs(south)"].min() < 3 and rows["hcp(north)"].min() < 12
    with pytest.raises(tw.ParseError, match="not a condition"):
        run.frame("hcp(south) ? 1 : 0")


def test_a_saved_run_of_version_2_has_the_meanings_of_its_own_release():
    with collecting_warnings():  # that its model is not today's
        run = tw.Run.load(STORED / "v2.run.json", solver=(solver := tw.Solver(cache=False)))
    assert "South: at most 5 HCP" in run.setting.english
    afresh = tw.simulate(source=run.deals).tricks("3NT-N")
    assert run.tricks("3NT").tolist() == afresh.tolist() and solver.solved == 0


def test_a_lesson_keeps_the_meaning_that_it_was_fitted_with(tmp_path):
    data = tw.lesson("1h-2h").to_dict() | {"release": "1.1.0"}
    data["definition"]["seats"]["south"] = "bh5m15m16"
    (tmp_path / "a.json").write_text(json.dumps(data))
    with pytest.warns(tw.TrickwiseWarning, match="m15M16"):
        assert tw.lesson(tmp_path / "a.json").show("K54.AQJ72.A93.K6").hcp == 17


def test_a_study_with_a_mistake_opens_and_points_it_out():
    text = '[seats]\nsouth = "S5 H4"\n[[options]]\nname = "a"\ncontract = "4S"\n'
    with pytest.warns(tw.TrickwiseWarning, match="Mend this.*5S 4H"):
        study = tw.Study.parse(text)
    with pytest.raises(tw.ParseError, match="5S 4H"):
        study.run()


def test_a_study_file_with_a_name_and_a_why():
    study = tw.Study.load(STORED / "v1.named.study.toml")
    assert (study.name, study.why, study.options[0].contract) == ("Game?", "north", "4H")
