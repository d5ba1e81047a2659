"""What `dispatch` does with a request."""

import dataclasses
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import trickwise as tw
from trickwise.api.dispatch import dispatch, prepare
from trickwise.api.failures import failure
from trickwise.api.session import Session
from trickwise.questions.registry import question_class
from trickwise.views.result import Result

ROOT = Path(__file__).parents[2]
RAISE = {"north": "h3H3m6M9", "south": "bh5m15M18"}
DEAL = "N:AQ964.K72.Q5.J83 J7.QJT4.KJ82.965 KT3.A83.A764.KQ2 852.965.T93.AT74"
STUDY = {
    "seats": RAISE,
    "deals": 20,
    "seed": 1,
    "options": [{"name": "a", "contract": "2H"}, {"name": "b", "contract": "4H"}],
}


def figures(answer):
    passing = ("seconds", "solved", "workers", "warnings", "id", "run")
    return {key: value for key, value in answer.items() if key not in passing}


def test_a_file_is_the_body_and_its_options_are_in_the_route():
    answer = dispatch("/api/solve?vul=both&dealer=west", DEAL.encode("utf-16"))
    assert answer["boards"] == tw.solve(DEAL, vul="both", dealer="west").to_dict()["boards"]
    assert dispatch(f"results/{answer['id']}/csv").content.startswith(b"board,dealer,vul")


def test_a_script_or_a_deal_file_comes_as_its_text_and_never_as_a_path():
    assert dispatch("odds", {"script": "aces(north) == 4"})["fraction"] == "11/4165"
    assert dispatch("contracts", {"contracts": ["4S"], "source": DEAL})["deals"] == 1
    with pytest.raises(tw.InputError, match="No deal could be read"):
        dispatch("contracts", {"contracts": ["4S"], "source": str(ROOT / "README.md")})


def test_a_decision_is_rescored_without_solving():
    body = RAISE | {"low": "2H", "high": "4H", "hands": 3, "deals": 4, "seed": 1}
    session = Session(tw.Solver(cache=False))
    first = dispatch("decide", body, session=session)
    again = dispatch(
        "decide", body | {"run": first["run"], "low": "3H", "vul": "ns"}, session=session
    )
    expected = tw.decide(tw.Setting(**RAISE), "3H", "4H", hands=3, deals=4, seed=1, vul="ns")
    assert (first["solved"], again["solved"], figures(again)) == (
        12,
        0,
        figures(expected.to_dict()),
    )
    with pytest.raises(Exception, match="no longer kept") as caught:
        dispatch("contracts", {"contracts": ["4H"], "run": first["run"]}, session=session)
    assert failure(caught.value)[0] == 410


@pytest.mark.parametrize(
    ("route", "body", "field", "words"),
    [
        ("contract", {}, "route", "Did you mean 'contracts'?"),
        ("deal", "{", "body", "not valid JSON"),
        ("deal", "[" * 100_000, "body", "not valid JSON"),
        ("deal", "[]", "body", "JSON object"),
        ("deal", {"deals": "many"}, "deals", "'deals' should be a whole number, not 'many'."),
        ("deal", {"deals": 1.5}, "deals", "whole number"),
        ("deal", {"deals": True}, "deals", "cannot be true or false"),
        ("deal", {"deals": 0}, "deals", "from 1 up"),
        ("table", {"name": "breaks", "vacant": [1]}, "vacant", "a list of 2"),
        ("leads", {}, "contract", "Give a contract, such as 3NT, or an auction."),
        ("odds", {"deals": 100_001}, "deals", "limit of 100,000"),
        ("run", {"study": STUDY, "precision": 0.001}, "precision", "limit of 100,000"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_bad_request_names_its_field(route, body, field, words):
    with pytest.raises(tw.InputError) as caught:
        dispatch(route, body)
    assert caught.value.field == field and words in str(caught.value)


def test_odds_that_need_solving_never_hold_up_counting():
    session = Session(tw.Solver())
    solved = "tricks(south, notrump) > 8"
    bodies = [
        {"event": solved},
        {"south": "@t", "types": {"t": f"{{{solved}}}"}},
        {"script": solved},
    ]
    assert {prepare("odds", body, session).pace for body in bodies} == {"solving"}
    assert prepare("odds", RAISE, session).pace == "counting"


def test_a_standard_table_refuses_before_it_solves():
    stages = set()
    with pytest.raises(tw.InputError, match="needs solving"):
        body = {"name": "hcp", "where": "tricks(south, notrump) >= 9"}
        dispatch("table", body, tw.Progress(lambda now: stages.add(now.stage)))
    assert stages <= {"", "Counting"}


def test_the_recipe_for_adding_a_study_is_true(tmp_path):
    """Its folder and its line, as the architecture page gives them, are all that it takes."""
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    (tmp_path / "makes").mkdir()
    for name, text in re.findall(r"(?s)```py\n# (\S+)\n(.*?)```", page):
        (tmp_path / "makes" / Path(name).name).write_text(text, "utf-8")
    line = re.search(r"`(\"makes\": .*?),`", page)[1]
    start = (
        "import trickwise.studies\ntrickwise.studies.__path__.append('.')\n"
        f"from trickwise.questions.registry import QUESTIONS\nQUESTIONS |= {{{line}}}\n"
    )

    def run(program, *arguments):
        command = [sys.executable, "-c", start + program, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")

    command = "from trickwise.cli import main\nmain()"
    arguments = [
        "makes",
        "4H",
        "-N",
        RAISE["north"],
        "-S",
        RAISE["south"],
        "-n",
        "12",
        "--seed",
        "1",
    ]
    expected = tw.simulate(tw.Setting(**RAISE), 12, seed=1).contracts("4H")[0]
    assert f"4H makes {expected.make:.1%}" in run(
        command, *arguments, "--csv", "a.csv", "--plot", "a.html"
    )
    assert "makes" in run("import sys\nassert 'numpy' not in sys.modules\n" + command, "--help")

    answer, document = json.loads(
        run(
            "import json\n"
            "from starlette.testclient import TestClient\n"
            "import trickwise as tw\n"
            "from trickwise.web.app import Jobs, Session, create_app\n"
            "client = TestClient(create_app(Session(tw.Solver()), Jobs()), 'http://localhost')\n"
            f"answer = client.post('/api/makes', json={RAISE | {'contract': '4H', 'deals': 12, 'seed': 1}})\n"
            "print(json.dumps([answer.json(), client.get('/openapi.json').json()]))"
        )
    )
    assert (answer["make"], answer["make_se"]) == (expected.make, expected.make_se)
    assert "/api/makes" in document["paths"]
    keys = document["components"]["schemas"]["MakeRateAnswer"]["properties"].keys()
    assert keys - {"dealt_by", "model", "usually"} == answer.keys()
    called = run(
        "import json, trickwise as tw\n"
        f"print(json.dumps(tw.makes('4H', deals=12, seed=1, **{RAISE}).to_dict()))"
    )
    assert figures(json.loads(called)) == figures(answer)


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("odds", {"auction": "1NT-2C", "system": "acol", "north": "4 spades", "event": "fit(ns) > 7"}),
        ("odds", {"south": "@a", "types": {"a": "s6"}, "rows": "aces", "cols": "kings"}),
        ("odds", {"script": "long = spades(north) > 5\nlong", "where": "hcp(east) > 9"}),
        ("odds", {"rows": "par", "vul": "ew", "dealer": "east", "deals": 2}),
        ("table", {"name": "breaks", "vacant": [12, 6]}),
        ("deal", RAISE | {"deals": 2}),
        ("contracts", RAISE | {"contracts": ["4H", "par"], "dealer": "west", "vul": "ns", "deals": 2}),
        ("leads", {"auction": "1NT-3NT", "hand": "QJTxx Axx Kx xxx", "why": "north", "deals": 3}),
        ("decide", RAISE | {"low": "2H", "high": "4H", "hands": 2, "deals": 2}),
        ("card", {"contract": "3NT", "south": "AK6.K53.AQ43.K65", "played": "SQ S2 S4", "deals": 3, "double_dummy": True}),
        ("poker/multisets", {"k": 5, "cap": "none"}),
        ("poker/equity", {"hands": ["22+", "random", "random"], "deals": 100}),
    ],
)  # fmt: skip
def test_the_json_has_what_it_takes_to_repeat_it(route, body):
    first = dispatch(route, body)
    assert first["release"] == tw.__version__
    fields = {one.name for one in dataclasses.fields(question_class(route))}
    stated = {key: first[key] for key in {"seed", "deals", "vul", "side"} & fields & first.keys()}
    if route == "deal":
        stated["deals"] = len(first["deals"])
    elif route == "odds":  # which says how many deals it came to, and has them in `asked` if given
        stated.pop("deals", None)
    assert figures(dispatch(route, stated | first["setting"] | first["asked"])) == figures(first)


def test_a_table_of_huge_counts_does_not_push_out_the_kept_results():
    session = Session(tw.Solver())
    first = dispatch("odds", {"south": "s5"}, session=session)
    dispatch("table", {"name": "basics"}, session=session)
    assert session.results.get(first["id"], Result, "id").exact
