"""Python, the command and the API give the same JSON, for every question."""

import dataclasses
import json
import shlex
import warnings

import pytest

import trickwise as tw
from trickwise.api.dispatch import dispatch
from trickwise.questions.registry import QUESTIONS, question_class

RAISE = {"north": "6-9, 3 hearts", "south": "15-18 balanced, 5 hearts"}
SEATS = "-N '6-9, 3 hearts' -S '15-18 balanced, 5 hearts'"
DEAL = "N:AQ964.K72.Q5.J83 J7.QJT4.KJ82.965 KT3.A83.A764.KQ2 852.965.T93.AT74"
LEADER = "J853 Q74 K6 T932"
FEW = {"deals": 4, "seed": 1}
STUDY = {
    "seats": RAISE,
    "deals": 20,
    "seed": 1,
    "options": [{"name": "a", "contract": "2H"}, {"name": "b", "contract": "4H"}],
}


def on_lead():
    return tw.read_auction("1NT-3NT").setting_with(east=LEADER)


# A route, its command and its body, and each way to ask it in Python.
CASES = [
    ("explain", "explain '8+ card spade fit' --seat west", {"text": "8+ card spade fit", "seat": "west"},
     [lambda: tw.explain("8+ card spade fit", "west")]),
    ("auction", "auction '1S-(2H)-X' --dealer south --ew-system acol",
     {"calls": "1S-(2H)-X", "dealer": "south", "ew_system": "acol"},
     [lambda: tw.read_auction("1S-(2H)-X", "south", system=("standard", "acol")),
      lambda: tw.read_auction("1S-(2H)-X", dealer="south", ew_system="acol")]),
    ("odds", f"odds {SEATS} --event 'fit(ns) > 8'", RAISE | {"event": "fit(ns) > 8"},
     [lambda: tw.probability(tw.Setting(**RAISE), "fit(ns) > 8"),
      lambda: tw.probability(event="fit(ns) > 8", **RAISE)]),
    ("odds", "odds --rows aces --cols kings -S '12+, 12+'", {"rows": "aces", "cols": "kings", "south": "12+, 12+"},
     [lambda: tw.distribution("aces", "kings", tw.Setting(south="12+, 12+"))]),
    ("table", "table breaks --vacant 12 6", {"name": "breaks", "vacant": [12, 6]},
     [lambda: tw.table("breaks", vacant=(12, 6))]),
    ("deal", "deal --auction 1NT-2C --vul ns -n 4 --seed 1 --rotate",
     {"auction": "1NT-2C", "vul": "ns", "rotate": True} | FEW,
     [lambda: tw.deal(tw.read_auction("1NT-2C", vul="ns").setting, 4, seed=1, rotate=True)]),
    ("solve?vul=both", f"solve '{DEAL}' --vul both", DEAL, [lambda: tw.solve(DEAL, vul="both")]),
    ("play?contract=4S-N&played=HQ", f"play '{DEAL}' --contract 4S-N --played HQ", DEAL,
     [lambda: tw.play([DEAL], contract="4S-N", played="HQ")]),
    ("contracts", f"contracts 2H 4H {SEATS} -n 4 --seed 1 --vul ns --why north",
     RAISE | FEW | {"contracts": ["2H", "4H"], "vul": "ns", "why": "north"},
     [lambda: tw.contracts("2H", "4H", vul="ns", why="north", **RAISE, **FEW),
      lambda: tw.simulate(tw.Setting(**RAISE), **FEW).contracts("2H", "4H", vul="ns", why="north")]),
    ("leads", f"leads --auction 1NT-3NT --hand '{LEADER}' -n 4 --seed 1",
     {"auction": "1NT-3NT", "hand": LEADER} | FEW,
     [lambda: tw.leads(auction="1NT-3NT", hand=LEADER, **FEW),
      lambda: tw.leads("3NT", setting=on_lead(), **FEW),
      lambda: tw.simulate(on_lead(), **FEW).leads()]),
    ("card", f"card --auction 1NT-3NT -E '{LEADER}' -n 4 --seed 1 --no-restricted-choice",
     {"auction": "1NT-3NT", "east": LEADER, "no_restricted_choice": True} | FEW,
     [lambda: tw.card(on_lead(), restricted_choice=False, **FEW)]),
    ("suit", "suit AQ109 xxx --vacant 9 11", {"north": "AQ109", "south": "xxx", "vacant": [9, 11]},
     [lambda: tw.suit("AQ109", "xxx", vacant=(9, 11))]),
    ("run", "run study.json --precision 0.5", {"study": STUDY, "precision": 0.5},
     [lambda: tw.Study.parse(json.dumps(STUDY)).run(precision=0.5)]),
    ("decide", f"decide 2H 4H {SEATS} --me north --hands 2 -n 4 --extra 2 --seed 1",
     RAISE | FEW | {"low": "2H", "high": "4H", "me": "north", "hands": 2, "extra": 2},
     [lambda: tw.decide(tw.Setting(**RAISE), "2H", "4H", me="north", hands=2, extra=2, **FEW)]),
    ("system", "system acol --after 2NT", {"system": "acol", "after": "2NT"},
     [lambda: tw.system_coverage("acol", after="2NT")]),
    ("convert", "convert in.txt out.pbn --seed 1 --force", None,
     [lambda: tw.convert("in.txt", "out.pbn", seed=1, overwrite=True)]),
    ("lesson", "lesson show 1h-2h K54.AQJ72.A93.Q6 --vul ns",
     {"name": "1h-2h", "hand": "K54.AQJ72.A93.Q6", "vul": "ns"},
     [lambda: tw.lesson("1h-2h").show("K54.AQJ72.A93.Q6", "ns")]),
    ("poker/equity", "poker equity AhKh QsQd --board Qh7h2c", {"hands": ["AhKh", "QsQd"], "board": "Qh7h2c"},
     [lambda: tw.poker.equity(["AhKh", "QsQd"], board="Qh7h2c")]),
    ("poker/ranksets", "poker ranksets 3 --straight 4 --adding 1 --exactly --with A --disjoint --cards",
     {"n": 3, "straight": 4, "adding": 1, "exactly": True, "given": "A", "disjoint": True, "cards": True},
     [lambda: tw.poker.ranksets(3, straight=4, adding=1, exactly=True, given="A", disjoint=True, cards=True)]),
    ("poker/multisets", "poker multisets 5 --of suits --cap none", {"k": 5, "of": "suits", "cap": "none"},
     [lambda: tw.poker.multisets(5, of="suits", cap=None)]),
    ("poker/suitsets", "poker suitsets 2", {"n": 2}, [lambda: tw.poker.suitsets(2)]),
    ("poker/flushes", "poker flushes 6 --length 4", {"n": 6, "length": 4}, [lambda: tw.poker.flushes(6, length=4)]),
    ("poker/hands", "poker hands 6 --game short --dead As", {"n": 6, "game": "short", "dead": "As"},
     [lambda: tw.poker.hands(6, game="short", dead="As")]),
    ("poker/gin", "poker gin", {}, [tw.poker.gin]),
]  # fmt: skip


def figures(answer):
    passing = ("seconds", "solved", "workers", "id", "run")
    return {
        key: value for key, value in json.loads(json.dumps(answer)).items() if key not in passing
    }


def test_every_question_has_a_case():
    assert {route.partition("?")[0] for route, *_ in CASES} == QUESTIONS.keys()


@pytest.mark.parametrize(("route", "command", "body", "calls"), CASES, ids=[c[0] for c in CASES])
def test_all_three_give_the_same_json(cli, tmp_path, monkeypatch, route, command, body, calls):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "study.json").write_text(json.dumps(STUDY))
    for name in ("in.txt", "out.pbn"):
        (tmp_path / name).write_text(DEAL)
    printed = figures(json.loads(cli(*shlex.split(command), "--json").stdout))
    if question_class(route.partition("?")[0]).has_route:
        assert figures(dispatch(route, body)) == printed
    for call in calls:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", tw.TrickwiseWarning)
            answer = call()
        assert figures(answer.to_dict()) == printed
        assert printed.keys() <= {field.name for field in dataclasses.fields(answer)}
        with pytest.raises(dataclasses.FrozenInstanceError):
            answer.release = ""


def test_a_request_cannot_convert_files_on_the_server(tmp_path):
    (tmp_path / "in.txt").write_text(DEAL)
    with pytest.raises(tw.InputError):
        dispatch(
            "convert", {"sources": [str(tmp_path / "in.txt")], "path": str(tmp_path / "a.pbn")}
        )
    assert not (tmp_path / "a.pbn").exists()


def test_a_runs_leads_are_solved_once_and_leave_its_own_deals_alone():
    solver = tw.Solver(cache=False)
    run = tw.simulate(tw.read_auction("1S-2S").setting, 3, seed=1, solver=solver)
    deals = list(run.deals)
    assert (run.leads().solved, run.leads(vul="both").solved, list(run.deals)) == (3, 0, deals)


def test_a_function_says_what_it_takes():
    assert "hands: How many of my hands to try." in tw.decide.__doc__
    with pytest.raises(TypeError, match=r"contracts\(\): .* 'deals'"):
        tw.simulate(deals=1).contracts("3NT", deals=5)


def test_with_no_engine_the_error_names_the_extra(monkeypatch):
    monkeypatch.setattr("trickwise.solving.engines._installed", dict)
    with pytest.raises(tw.SolverError, match=r"\[dds\]"):
        tw.solve(DEAL, solver=tw.Solver(cache=False))
