import json
import time

import httpx
import pytest

import trickwise as tw
from trickwise.web import answers
from trickwise.web.guard import Guard
from trickwise.web.shelf import Gone, Shelf

RAISE = {"north": "h3H3m6M9", "south": "bh5m15M18"}
STREAM = {"Accept": "application/x-ndjson"}


@pytest.fixture
def api(server):
    with httpx.Client(base_url=server.url + "api", timeout=120, trust_env=False) as client:
        yield client


@pytest.mark.parametrize(
    ("path", "body", "schema"),
    [
        ("explain", {"text": "bm15M17"}, answers.Explanation),
        ("odds", RAISE, answers.Chances),
        ("odds", {"rows": "aces", "cols": "pattern"}, answers.Chances),
        ("table", {"name": "basics"}, answers.Chances),
        ("deal", RAISE, answers.Deals),
        (
            "contracts",
            RAISE | {"contracts": ["2H", "pass"], "deals": 5, "why": "north"},
            answers.Comparison,
        ),
        ("leads", RAISE | {"contract": "4H", "deals": 3}, answers.RankedLeads),
        (
            "run",
            {"study": {"deals": 3, "options": [{"name": "a", "branches": [{"contract": "1NT"}]}]}},
            answers.Comparison,
        ),
        (
            "decide",
            RAISE | {"low": "2H", "high": {"name": "a", "contract": "4H"}, "hands": 2, "deals": 2},
            answers.Decision,
        ),
        ("lesson", {"name": "1h-2h", "hand": "K54.AQJ72.A93.Q6"}, answers.Advice),
        ("poker/hands", {"hole": "AhKh", "board": "Qh7h2c"}, answers.Poker),
        ("poker/ranksets", {"n": 5, "straight": 5}, answers.Poker),
        ("poker/flushes", {"n": 7}, answers.Poker),
        ("poker/multisets", {"k": 4}, answers.Poker),
        ("poker/suitsets", {"n": 2}, answers.Poker),
        ("poker/gin", {}, answers.Poker),
    ],
)
def test_each_answer_fits_its_published_schema(api, server, path, body, schema):
    schema.model_validate(api.post(path, json=body).raise_for_status().json())
    described = api.get(server.url + "openapi.json").json()["paths"][f"/api/{path}"]["post"]
    assert described["responses"]["200"]["content"]["application/json"]["schema"]["$ref"].endswith(
        schema.__name__
    )


def test_the_api_gives_the_librarys_json_and_rescores_a_kept_run(api):
    first = api.post(
        "contracts", json=RAISE | {"contracts": ["2H", "4H"], "deals": 20, "seed": 1}
    ).json()
    again = api.post(
        "contracts", json={"run": first["run"], "contracts": ["3H"], "vul": "ns"}
    ).json()
    expected = tw.simulate(tw.Setting(**RAISE), 20, seed=1).contracts("3H", vul="ns")
    assert (first["solved"], again["solved"], again["options"]) == (
        20,
        0,
        expected.to_dict()["options"],
    )
    assert api.get(f"results/{again['id']}/csv").text == expected.to_csv()


@pytest.mark.parametrize(
    ("path", "body", "status", "field"),
    [
        ("contracts", {"west": "s5q", "contracts": ["4H"]}, 422, "west"),
        ("contracts", {"contracts": ["4H", "9H"]}, 422, "contracts.1"),
        ("contracts", {"contracts": ["4H"], "deals": 100_001}, 422, "deals"),
        ("contracts", {"contracts": ["4H"], "dealz": 1}, 422, "dealz"),
        ("contracts", {"contracts": ["4H"], "run": "gone"}, 410, "run"),
        ("decide", {"low": "2H", "high": "4H", "hands": 1000, "deals": 101}, 422, "deals"),
        ("run", {"study": {"deals": 100_001}}, 422, "deals"),
        (
            "run",
            {"study": {"options": [{"name": "a", "contrat": "4H"}]}},
            422,
            "study.options.0.contrat",
        ),
        ("odds", {"south": "a3M11"}, 422, "setting"),
        ("explain", {"text": "\ud800"}, 422, "text"),
        ("lesson", {"name": "../x.json", "hand": ""}, 422, "name"),
    ],
)
def test_bad_input_names_its_field(api, path, body, status, field):
    response = api.post(
        path, content=json.dumps(body), headers={"Content-Type": "application/json"}
    )
    assert (response.status_code, response.json()["field"]) == (status, field)


def test_the_limits_on_deals_and_bodies(api):
    assert len(api.post("deal", json={"deals": 100_000}).json()["deals"]) == 100_000
    assert api.post("explain", json={"text": "m" * (5 << 20)}).status_code == 413


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "other.example"}, 400),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_other_sites_are_refused(api, headers, status):
    assert api.post("explain", json={"text": "b"}, headers=headers).status_code == status


def test_a_network_server_answers_to_addresses_but_not_to_strange_names():
    local, shared = Guard(None, ()), Guard(None, ["laptop"])
    assert [local._is_ours(name) for name in ("localhost", "::1", "192.168.1.9")] == [
        True,
        True,
        False,
    ]
    assert [shared._is_ours(name) for name in ("laptop", "192.168.1.9", "other.example")] == [
        True,
        True,
        False,
    ]


def test_a_small_job_gets_through_a_large_one_and_leaving_cancels_it(api, server):
    with api.stream(
        "POST", "contracts", json={"contracts": ["3NT"], "deals": 100_000}, headers=STREAM
    ) as large:
        lines = map(json.loads, large.iter_lines())
        next(
            line
            for line in lines
            if line["progress"]["stage"] == "Solving" and line["progress"]["done"]
        )
        assert (
            api.post("contracts", json=RAISE | {"contracts": ["4H"], "deals": 10}).json()["solved"]
            == 10
        )
    for _ in range(60):
        before = server.workers_seconds()
        time.sleep(1)
        if server.workers_seconds() <= before:
            return
    pytest.fail("the workers are still solving")


def test_the_shelf_drops_what_was_used_longest_ago():
    shelf = Shelf(most=3, most_bytes=100)
    first, second, _ = (shelf.put(name, 30) for name in "abc")
    shelf.get(first, str, "id")
    shelf.put("d", 30)
    with pytest.raises(Gone):
        shelf.get(second, str, "id")
    shelf.put("e", 90)
    with pytest.raises(Gone):
        shelf.get(first, str, "id")
