"""A host that solves outside Python gets the answers that any other host gets."""

import json
from itertools import count

import numpy as np
import pytest

import trickwise as tw
from trickwise.api import pausing
from trickwise.api.dispatch import dispatch
from trickwise.api.pausing import Device
from trickwise.api.session import Session
from trickwise.counting import costs
from trickwise.dealing.dealer import Dealer
from trickwise.solving.engines import solve_query
from trickwise.solving.queries import Query

RAISE = {"north": "6-9, 3 hearts", "south": "15-18 balanced, 5 hearts"}
GAME = RAISE | {"contracts": ["2H", "4H"], "deals": 12, "seed": 1}
MAKES = "tricks(south, hearts) >= 10"
DEAL = "N:AKQ2.J54.T98.763 J54.T98.763.AKQ2 T98.763.AKQ2.J54 763.AKQ2.J54.T98"
SECONDS_A_SOLVE = 1000


class Outside:
    """What the site's JavaScript does."""

    def __init__(self):
        self.device, self.stored, self.stages, self.pauses = Device(2), {}, [], 0

    def ask(self, route, body):
        request = self.device.ask(route, (body if route == "solve" else json.dumps(body)).encode())
        while "problems" in (step := request.step(self.report)):
            request.bring(*self.find(step))
        return json.loads(step["content"]) | {"status": step["status"]}

    def report(self, stage, done, total):
        self.stages.append((stage, done))
        return False

    def find(self, pause):
        self.pauses += 1
        problems = [pause["problems"][at : at + 36] for at in range(0, len(pause["problems"]), 36)]
        were_solved = [pause["afresh"] or one not in self.stored for one in problems]
        for problem, is_new in zip(problems, were_solved, strict=True):
            if is_new:
                strain, leads, declarer, _ = problem[32:]
                deal = np.frombuffer(problem[:32], np.uint16).reshape(1, 4, 4)
                tricks = solve_query(None, Query(strain, (declarer,), bool(leads)), deal)
                self.stored[problem] = tricks.tobytes().ljust(52, b"\0")
        answers = b"".join(self.stored[one] for one in problems)
        return answers, were_solved, SECONDS_A_SOLVE * sum(were_solved)


def figures(answer):
    apart = ("id", "run", "seconds", "solved", "status")
    return {key: value for key, value in json.loads(json.dumps(answer)).items() if key not in apart}


def usual(route, body):
    return dispatch(route, body, session=Session(tw.Solver(workers=2, cache=False)))


QUESTIONS = {
    "contracts": ("contracts", GAME | {"contracts": ["4H", "3NT-N", "3NT-S"]}),
    "precision": ("contracts", GAME | {"precision": 0.9}),
    "why": ("contracts", GAME | {"why": "tricks(north, spades) + tricks(south, clubs)"}),
    "a setting that needs solving": ("contracts", GAME | {"where": MAKES, "contracts": ["3NT"]}),
    "leads": ("leads", {"auction": "1NT-3NT", "hand": "J853 Q74 K6 T932", "deals": 4, "seed": 2}),
    "decide": ("decide", RAISE | {"low": "2H", "high": "4H", "hands": 3, "deals": 4, "extra": 3, "seed": 3}),
    "odds": ("odds", RAISE | {"event": MAKES, "deals": 20, "seed": 4}),
    "a table of tricks": ("solve", DEAL),
}  # fmt: skip


@pytest.mark.parametrize("name", QUESTIONS)
def test_the_answer_is_the_usual_one_and_counts_each_solve_once(name):
    route, body = QUESTIONS[name]
    answer = (host := Outside()).ask(route, body)
    assert figures(answer) == figures(usual(route, body))
    if route != "odds":
        assert answer["solved"] == len(host.stored) == answer["seconds"] // SECONDS_A_SOLVE


@pytest.mark.parametrize("where", ["", MAKES])
def test_a_fresh_seed_lasts_through_every_pause(where):
    answer = Outside().ask("contracts", GAME | {"seed": None, "where": where})
    again = usual("contracts", GAME | {"seed": answer["seed"], "where": where})
    assert figures(answer) == figures(again)


@pytest.mark.parametrize("route", ["contracts", "decide"])
def test_a_setting_that_needs_solving_is_not_dealt_over_and_over(route, monkeypatch):
    monkeypatch.setattr(costs, "SOLVED_AT_ONCE", 2)
    asked = {"contracts": GAME | {"deals": 40}, "decide": QUESTIONS["decide"][1] | {"extra": 0}}
    body, dealers, host = asked[route] | {"where": MAKES}, [], Outside()
    expected, make = usual(route, body), Dealer.__init__
    monkeypatch.setattr(Dealer, "__init__", lambda *given: dealers.append(make(*given)))
    assert figures(host.ask(route, body)) == figures(expected)
    assert len(dealers) <= host.pauses + 6 and host.pauses < 30


def test_kept_deals_are_rescored_and_stored_tricks_are_not_solved_again():
    host = Outside()
    run = host.ask("contracts", GAME)["run"]
    assert host.ask("contracts", GAME | {"run": run, "vul": "ns"})["solved"] == 0
    assert host.ask("contracts", GAME | {"run": run, "contracts": ["3NT", "4H"]})["solved"] == 12
    assert host.ask("contracts", GAME | {"deals": 15})["solved"] == 3


def test_an_impossible_stored_answer_is_solved_again_with_a_warning():
    host = Outside()
    first = host.ask("contracts", GAME)
    host.stored[next(iter(host.stored))] = bytes([14] * 52)
    again = host.ask("contracts", GAME)
    assert (again["options"], again["solved"]) == (first["options"], 1)
    assert "impossible number of tricks" in again["warnings"][0]


def test_two_requests_take_turns():
    host, bodies = Outside(), [GAME, GAME | {"seed": 2}]
    requests = [host.device.ask("contracts", json.dumps(body).encode()) for body in bodies]
    for request, pause in [(one, one.step(host.report)) for one in requests]:
        request.bring(*host.find(pause))
    for request, body in zip(requests, bodies, strict=True):
        answer = json.loads(request.step(host.report)["content"])
        assert figures(answer) == figures(usual("contracts", body))


def test_repeated_work_shows_no_stage_and_a_report_can_cancel(monkeypatch):
    monkeypatch.setattr(pausing.time, "monotonic", count().__next__)
    host = Outside()
    request = host.device.ask("contracts", json.dumps(GAME).encode())
    pause = request.step(host.report)
    assert pause["is_a_stage"] and host.stages[-1] == ("Solving", 0)
    assert ("Dealing", 12) in host.stages
    request.bring(*host.find(pause))
    host.stages.clear()
    request.step(host.report)
    assert {done for stage, done in host.stages if stage} <= {12} and ("", 0) in host.stages

    assert Device(2).ask("deal", b"{}").step(lambda *_: True)["status"] == 503


def test_the_limits_suit_a_phone():
    assert "limit of 20,000" in Outside().ask("contracts", GAME | {"deals": 20_001})["error"]
    reply = Device(2).ask("solve", bytes(6 << 20)).step(lambda *_: False)
    assert reply["status"] == 422 and b"limit of 5 MB" in reply["content"]
