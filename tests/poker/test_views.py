"""Each result in each of its forms, and the commands."""

import csv
import io
import json
import pickle

import pytest

from trickwise import poker


@pytest.mark.parametrize(
    ("function", "arguments", "shown", "rows"),
    [
        ("ranksets", {"n": 5, "straight": 5}, "10 of 1,287", 4),
        ("ranksets", {"n": 5, "straight": 5, "listed": True}, "A5432", 10),
        ("ranksets", {"n": 14, "straight": 5}, "too few ranks", 0),
        ("ranksets", {"n": 13, "given": "A", "disjoint": True}, "too few ranks", 0),
        ("ranksets", {"n": 5, "straight": 14, "cards": True}, "out of reach", 1),
        ("multisets", {"k": 4}, "1,820", 4),
        ("multisets", {"k": 53, "cap": "none"}, "0 card hands", 13),
        ("multisets", {}, "49,205", 25),
        ("suitsets", {"n": 2}, "6 sets", 1),
        ("flushes", {"n": 5}, "5,148 of 2,598,960", 6),
        ("hands", {"n": 5}, "1,302,540", 9),
        ("hands", {"hole": "AhKh", "board": "Qh7h2c"}, "15 outs", 9),
        ("hands", {"hole": "AhKh", "board": "QhJhTh"}, "No outs", 9),
        ("gin", {"n": 3}, "22,100", 3),
        ("equity", {"hands": ["AhKh", "QQ+"], "board": "Qh7h2c"}, "Combinations", 2),
        ("equity", {"hands": ["random"] * 3, "deals": 100, "seed": 1}, "Estimate", 3),
    ],
)
def test_every_view(function, arguments, shown, rows):
    result = getattr(poker, function)(**arguments)
    assert shown in repr(result)
    assert shown in result._repr_html_()
    assert len(list(csv.DictReader(io.StringIO(result.to_csv())))) == rows
    assert result.figure().data[0].type == "bar"
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False)) == result.to_dict()
    assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(AttributeError):
        result._context = ()


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("ranksets 3 --straight 5 --with JT98 --using 2", {"count": 20, "total": 286}),
        ("multisets 7 --cap none", {"multisets": 50_388, "hands": 133_784_560}),
        ("suitsets 2 --suits 5", {"count": 10}),
        ("flushes 5 --straight --ace high", {"multisets": 4, "hands": 36, "total": 2_598_960}),
        ("gin 3", {"total": 22_100, "run": 44, "set": 52, "meld": 96}),
    ],
)
def test_commands_give_json(cli, command, expected):
    answer = json.loads(cli("poker", *command.split(), "--json").stdout)
    assert {key: answer[key] for key in expected} == expected


def test_hands_shows_outs_and_writes_rows(cli, tmp_path):
    done = cli("poker", "hands", "--hole", "A♥ K♥", "--board", "Qh7h2c", "--csv", "odds.csv")
    assert "J♥ T♥ 9♥ 8♥ 6♥ 5♥ 4♥ 3♥ 2♥" in done.stdout
    assert "flush,377," in (tmp_path / "odds.csv").read_text(encoding="utf-8")


def test_bad_input_writes_nothing(cli, tmp_path):
    done = cli("poker", "hands", "--hole", "AhAh", "--csv", "odds.csv", status=2)
    assert "repeated" in done.stderr
    assert not done.stdout
    assert not (tmp_path / "odds.csv").exists()
