import json
import socket
import time

import httpx
import pytest
from jsonschema import Draft202012Validator

import trickwise as tw
from tests.web import samples
from trickwise.api.recent import Gone, Recent
from trickwise.web.guard import Guard
from trickwise.web.server import listen

RAISE = {"north": "h3H3m6M9", "south": "bh5m15M18"}
STREAM = {"Accept": "application/x-ndjson"}


@pytest.fixture
def api(server):
    with httpx.Client(base_url=server.url + "api", timeout=120, trust_env=False) as client:
        yield client


def test_the_schema_lists_every_key_that_is_sent(server):
    """Each schema forbids the keys that it does not list."""
    with httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client:
        document = client.get("openapi.json").json()
        for path, response in samples.responses(client):
            described = document["paths"][path][response.request.method.lower()]["responses"]
            content = described["200" if response.is_success else "4XX"]["content"]
            check = Draft202012Validator(document | content["application/json"]["schema"])
            check.validate(response.json())
            assert not check.is_valid(response.json() | {"stray": 1}), path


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


def test_what_was_used_longest_ago_is_dropped():
    recent = Recent(most=3, most_bytes=100)
    first, second, _ = (recent.put(name, 30) for name in "abc")
    recent.get(first, str, "id")
    recent.put("d", 30)
    with pytest.raises(Gone):
        recent.get(second, str, "id")
    recent.put("e", 90)
    with pytest.raises(Gone):
        recent.get(first, str, "id")


def test_a_server_on_every_ipv6_address_takes_ipv4_too():
    with listen("::" if socket.has_dualstack_ipv6() else "0.0.0.0", 0) as listener:
        socket.create_connection(("127.0.0.1", listener.getsockname()[1]), timeout=10).close()
