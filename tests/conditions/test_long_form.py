import re
import subprocess

import numpy as np
import pytest

import trickwise as tw
from trickwise.conditions.matching import evaluate

PER_SUIT = ["hcp", "control", "loser", "tens", "jacks", "queens", "kings", "aces", "c13"]
PER_SUIT += [f"top{n}" for n in range(2, 6)]
EXPRESSIONS = [
    *(
        f"{name}(north)"
        for name in (*PER_SUIT, *(f"pt{n}" for n in range(10)), "cccc", "spades", "club")
    ),
    *(f"{name}(east, hearts)" for name in (*PER_SUIT, "quality")),
    "quality(north, spades)",
    "hascard(west, TC)",
    "shape(south, any 4333 + any 4432 + 5xxx - any 0xxx - x5xx)",
    "(hcp(north) - 13) / 3",
    "(hcp(north) - 13) % 4",
    "not hcp(north) + 1",
    "hcp(north) < 10 == hcp(south) < 10",
    "hcp(north) > 9 ? spades(north) : hearts(east) > 3 ? 20 : -1",
    "(spades(north) > 4) * 3 + (hcp(east) > 12 or hcp(west) > 12 and aces(south))",
    "imps(50 * (hcp(north) - hcp(south)) % 1200)",  # dealer departs from the Laws at 420 and 1,200
    "score(vul, x4S, spades(north)) + score(nv, x1N, 6 + aces(south))",
]


def value(text, deals):
    return evaluate(tw.Setting().constraints.quantity(text, "rows").formula, deals).astype(int)


@pytest.mark.parametrize("condition", ["1", "spades(north) >= 7"])
def test_functions_agree_with_dealer_on_its_own_deals(dealer, condition):
    items = ', " ", '.join(EXPRESSIONS)
    script = f"produce 2000\ncondition {condition}\naction printoneline, printes({items}, \\n)\n"
    output = subprocess.run(
        [dealer, "-s", "5"], input=script, capture_output=True, text=True
    ).stdout
    lines = output.splitlines()[:4000]
    deals = tw.parse_deals("\n".join(lines[::2])).array
    theirs = np.array([line.split() for line in lines[1::2]], dtype=int)
    for text, column in zip(EXPRESSIONS, theirs.T, strict=True):
        assert value(text, deals).tolist() == column.tolist(), text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hcp", 16),
        ("hcp(spades)", 3),
        ("hcp(ns)", 28),
        ("spades(ew)", 5),
        ("fit(ns)", 8),
        ("100 * longest(north) + 10 * second(north) + shortest(north)", 532),
        ("pattern(east)", 4432),
        ("nines(west)", 2),
        ("stops(north)", 3),
        ("keycards(ns, hearts)", 4),
        ("points(north, 3, 2, 1)", 7),
        ('is(south, "bm15M17") + is(north, "{aces + kings}")', 2),
        ("west", 4),
    ],
)
def test_our_additions(text, expected):
    deals = tw.parse_deals(
        "N:AQ964.K72.Q5.J83 J7.QJT4.KJ82.965 KT3.A83.A764.KQ2 852.965.T93.AT74"
    ).array
    assert value(text, deals)[0] == expected


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("shape(north, any 4333+4432)", "one pattern only"),
        ("12 <= hcp <= 14", "compares the 0 or 1"),
        ("17 >= hcp >= 15", "compares the 0 or 1"),
        ("not spades == 5", "tighter"),
        ("not hcp > 10", "tighter"),
        ("hcp / aces > 4", "zero"),
    ],
)
def test_a_scripts_traps_are_warned_of(text, warning):
    with pytest.warns(tw.TrickwiseWarning, match=warning):
        tw.Script(f"condition {text}").setting()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hpc(north) > 1", "Did you mean 'hcp'"),
        ("hcp(North) > 1", "lower case"),
        ("hcp = 12", "=="),
        ("hcp / 0", "zero"),
        ("hcp > 1.5", "whole"),
        ("lengths == 5332", "shape("),
        ("keycards(ns) > 1", "trump"),
        ("shape(4444)", "13"),
        ("seed > 1", "a line of a script"),
        ("__import__('os')", "not a function"),
    ],
)
def test_mistakes_say_what_would_be_right(text, words):
    with pytest.raises(tw.InputError, match=re.escape(words)):
        tw.Setting(where=text)


def test_nt_is_notrump():
    assert tw.Setting(where="tricks(south, nt) >= 9").english == (
        "Where: South's tricks in notrump is at least 9"
    )


def heading(text):
    return tw.Setting().constraints.quantity(text, "rows").name


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("top2(north)", "North's AK honours"),
        ("top5(ns, clubs)", "North–South's AKQJT honours in clubs"),
        ("losers(north)", "North's losers"),
        ("keycards(ns, hearts)", "North–South's keycards for hearts"),
        ("points(east, 9, 8, 7, 6, 5)", "East's points (9-8-7-6-5 from the ace down)"),
        ("cccc", "South's Four Cs (×100)"),
        ("quality(west, spades)", "West's quality in spades (×100)"),
        ("score(nv, x3N, tricks(south, nt))", "the score of 3NT with South's tricks in notrump"),
    ],
)
def test_a_quantity_has_a_name_that_can_head_a_table(text, expected):
    assert heading(text) == expected


def test_a_table_of_hundredths_says_so_and_keeps_its_values():
    table = tw.distribution("quality(south, spades)", None, tw.Setting(south="AKQ32.#.#.#"))
    assert "quality in spades (×100)" in repr(table)
    assert [cell.row for cell in table.cells] == [450]  # five cards times nine HCP, over ten
