"""Counts that were worked out independently of this package.

A line of figures.jsonl is a function, its options, what to read from the result, and the value
of that for each size. Categories are in the game's own order, weakest first.
"""

import json
from pathlib import Path

import pytest

from trickwise import poker

LINES = Path(__file__).with_name("figures.jsonl").read_text(encoding="utf-8").splitlines()


def read(answer, view):
    if view == "rows":
        return {row["key"]: [row["multisets"], row["hands"]] for row in answer["rows"]}
    if view == "compositions_by_row":
        return {row["key"]: row["compositions"] for row in answer["rows"]}
    if view == "categories":
        return list(answer["categories"].values())
    return [answer[key] for key in view.split()] if " " in view else answer[view]


@pytest.mark.parametrize("line", LINES, ids=lambda line: line.split("}")[0][1:].replace('"', ""))
def test_known_figures(line):
    function, options, view, expected = json.loads(line)
    count = getattr(poker, function)
    found = {size: read(count(int(size), **options).to_dict(), view) for size in expected}
    assert found == expected
