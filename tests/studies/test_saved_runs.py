import json

import numpy as np
import pytest

import trickwise as tw
from trickwise.api.dispatch import dispatch
from trickwise.formats import saved_runs

RAISE = tw.Setting(north="6-9, 3 hearts", south="@mine", types={"mine": "15-18, 5 hearts"})
SEATS = ["-N", "6-9, 3 hearts", "-S", "15-18, 5 hearts"]


def figures(result):
    answer = result if isinstance(result, dict) else result.to_dict()
    return {key: value for key, value in answer.items() if key not in ("seconds", "solved")}


@pytest.fixture
def solver():
    return tw.Solver(cache=False)


@pytest.fixture(scope="module")
def run():
    run = tw.simulate(RAISE, 8, seed=3)
    run.contracts("4H", "3NT-N")
    run.leads("4H")
    return run


@pytest.fixture
def path(run, tmp_path):
    run.save(tmp_path / "run.json")
    return tmp_path / "run.json"


def test_a_loaded_run_gives_the_same_answers_and_solves_nothing(run, path, solver):
    loaded = tw.Run.load(path, solver=solver)
    assert (loaded.seed, list(loaded.deals)) == (3, list(run.deals))
    assert loaded.setting.english == RAISE.english
    assert figures(loaded.contracts("2H", "3NT-N")) == figures(run.contracts("2H", "3NT-N"))
    assert figures(loaded.leads("4H")) == figures(run.leads("4H"))
    assert solver.solved == 0
    assert loaded.contracts("4S").solved == solver.solved == 8


def test_it_goes_on_as_the_first_run_would_have(path, solver):
    loaded, longer = tw.Run.load(path, solver=solver), tw.simulate(RAISE, 15, seed=3)
    loaded.extend(3)
    loaded.save(path)  # with three deals unsolved
    loaded = tw.Run.load(path, solver=solver)
    loaded.extend(4)
    assert list(loaded.deals) == list(longer.deals)
    assert figures(loaded.contracts("4H")) == figures(longer.contracts("4H"))
    assert solver.solved == 7


def test_a_later_release_goes_on_with_fresh_deals_and_says_so(run, path, monkeypatch):
    first = tw.__version__
    monkeypatch.setattr("trickwise.simulation.run.RELEASE", "9.0.0")
    loaded = tw.Run.load(path)
    with pytest.warns(tw.TrickwiseWarning, match=f"Release {first} dealt this run.*fresh deals"):
        loaded.extend(8)
    assert list(loaded.deals)[:8] == list(run.deals)
    assert set(list(loaded.deals)[8:]).isdisjoint(tw.deal(RAISE, 50, seed=3))
    result = loaded.contracts("4H")
    assert result.to_dict()["dealt_by"] == [first, "9.0.0"]
    assert f"in release {first}, then 9.0.0" in repr(result)

    loaded.save(path)
    again = tw.Run.load(path)
    for one in (loaded, again):
        one.extend(5)
    assert list(again.deals) == list(loaded.deals) and len(set(again.deals)) == 21


def test_an_auction_and_a_script_are_kept(tmp_path):
    auction = tw.read_auction("(1H) 1S (4H)", dealer="west", vul="ew").setting_with(south="0-7")
    scripted = tw.Script("long = spades(north) >= 6\ncondition long").setting()
    for setting, why in ((auction, "north"), (scripted, "long")):
        run = tw.simulate(setting, 3, seed=1)
        run.save(tmp_path / "run.json", overwrite=True)
        loaded = tw.Run.load(tmp_path / "run.json")
        for one in (run, loaded):
            one.extend(1)
        assert figures(loaded.contracts("4S", why=why)) == figures(run.contracts("4S", why=why))


def test_the_deals_of_a_file_are_saved_but_cannot_grow(run, tmp_path):
    tw.simulate(source=run.deals).save(tmp_path / "run.json")
    loaded = tw.Run.load(tmp_path / "run.json")
    assert (loaded.seed, list(loaded.deals)) == (None, list(run.deals))
    with pytest.raises(tw.InputError, match="no more can be dealt"):
        loaded.extend(1)


def test_the_command_saves_cuts_extends_and_narrows(cli):
    def answer(*arguments):
        return json.loads(cli("contracts", "2H", "4H", *arguments, "--no-cache", "--json").stdout)

    first = answer(*SEATS, "-n", 6, "--seed", 1, "--save-run", "run.json")
    again = answer("--from", "run.json")
    assert (figures(again), again["solved"]) == (figures(first), 0)
    longer = answer("--from", "run.json", "-n", 9, "--save-run", "run.json")
    assert longer["solved"] == 3
    assert figures(longer) == figures(answer(*SEATS, "-n", 9, "--seed", 1))
    assert figures(answer("--from", "run.json", "-n", 6)) == figures(first)

    rows = answer("--from", "run.json", "--why", "north")["why"]
    some = answer("--from", "run.json", "-N", f"{rows[-1]['value']}+")
    assert (some["deals"], some["solved"], some["seed"]) == (rows[-1]["deals"], 0, None)
    assert [one["score"] for one in some["options"]] == rows[-1]["scores"]
    done = cli("contracts", "4H", "--from", "run.json", "--seed", 2, status=2)
    assert "has its own seed" in done.stderr


def test_a_narrowed_run_keeps_its_auctions_vulnerability_and_stays_a_sample(cli, tmp_path):
    setting = tw.read_auction("1NT-3NT", dealer="south", vul="ns").setting
    run = tw.simulate(setting, 5, seed=1)
    pars, points = run.frame("par", "hcp(east)").to_numpy().T
    run.save(tmp_path / "run.json")
    asked = {"contracts": ["3NT"], "source": (tmp_path / "run.json").read_text("utf-8")}
    assert dispatch("contracts", asked | {"where": "par >= 600"})["deals"] == sum(pars >= 600) > 0
    one = dispatch("contracts", asked | {"east": f"{points[0]} hcp", "deals": 1})
    assert (one["exact"], one["options"][0]["score_se"]) == (False, None)
    with pytest.raises(tw.InputError, match="South deals, and not East"):
        dispatch("contracts", asked | {"contracts": ["par"], "dealer": "east"})
    done = cli(
        "contracts", "3NT", "--from", "run.json", "-n", 2, "--save-run", "run.json", status=2
    )
    assert "would be lost" in done.stderr
    assert len(tw.Run.load(tmp_path / "run.json")) == 5


def test_it_is_a_source_for_the_api_and_a_file_of_deals(run, path):
    answer = dispatch("leads", {"contract": "4H", "source": path.read_text("utf-8")})
    assert (answer["solved"], answer["leads"]) == (0, run.leads("4H").to_dict()["leads"])
    assert np.array_equal(tw.read_deals(path).array, run.deals.array)


def test_it_takes_the_place_of_no_other_file(run, cli, tmp_path):
    (tmp_path / "study.json").write_text('{"deals": 5}')
    with pytest.raises(tw.InputError, match="would be lost"):
        run.save(tmp_path / "study.json")
    assert not cli("contracts", "4H", "--save-run", "study.json", status=2).stdout
    assert (tmp_path / "study.json").read_text() == '{"deals": 5}'


def test_its_layout_and_encoding_do_not_matter(run, path):
    data = json.loads(path.read_text("utf-8"))
    path.write_text(json.dumps(data, sort_keys=True, ensure_ascii=False), "utf-16")
    assert list(tw.Run.load(path).deals) == list(run.deals)


@pytest.mark.parametrize(
    ("change", "signed_again", "message"),
    [
        ({"format": "other"}, True, "'format' should be"),
        ({"version": 3}, True, "Upgrade Trickwise"),
        ({"seed": 4}, False, "changed since it was saved"),
        ({"solved": []}, False, "changed since it was saved"),
        ({"seed": -1}, True, "seed"),
        ({"deals": []}, True, "deals"),
        ({"deals": ["N:AKQ"]}, True, "four hands of 13"),
        ({"settings": []}, True, "how its deals were made"),
        ({"continued": [{"release": "1", "first": 99}]}, True, "how its deals were made"),
        (
            {"solved": [{"strain": "H", "declarer": "S", "each_lead": False, "tricks": "ze"}]},
            True,
            "tricks",
        ),
    ],
)
def test_a_damaged_file_is_refused(path, change, signed_again, message):
    data = json.loads(path.read_text("utf-8")) | change
    if signed_again:
        data["checksum"] = saved_runs._checksum(data)
    path.write_text(json.dumps(data))
    with pytest.raises(tw.InputError, match=message):
        tw.Run.load(path)
    with pytest.raises(tw.InputError, match=message):
        dispatch("contracts", {"contracts": ["4H"], "source": json.dumps(data)})
