"""What the server prepares for the pages alone: brief figures, and files for spreadsheets."""

import csv
import io
from fractions import Fraction

import pytest

import trickwise as tw
from trickwise.api.dispatch import dispatch
from trickwise.views.figures import brief_chance
from trickwise.views.sheet import Sheet


def cells_for_spreadsheets(*values):
    Sheet(["x"], [values]).write_for_spreadsheets(text := io.StringIO())
    return list(csv.reader(io.StringIO(text.getvalue())))[1]


@pytest.mark.parametrize(
    "text", ["3-2", "1/4", "5-4-3", "10-111", "1/1", "2:1", "1.2.24", "May 1", "3-Dec"]
)
def test_what_a_spreadsheet_would_take_for_a_date_is_kept_a_text(text):
    assert cells_for_spreadsheets(text) == [f'="{text}"']


def test_other_cells_are_written_as_usual():
    cells = cells_for_spreadsheets(-3, 1e-05, "4333", "3NT-N", "9876.543.432.432", "=1+1", None)
    assert cells == ["-3", "1e-05", "4333", "3NT-N", "9876.543.432.432", "'=1+1", ""]


def test_the_published_csv_is_still_for_programs():
    kept = dispatch("table", {"name": "breaks"})["id"]
    assert b"\n5,3-2," in dispatch(f"results/{kept}/csv").content
    assert "\n5,3-2," in tw.table("breaks").to_csv()


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0, "0%"), (1, "100%"), (1 + 1e-15, "100%"), (Fraction(78, 115), "67.8%"), (0.048656, "4.87%"),
        (0.00000972, "0.00097%"), (1.6e-12, "1.6e-10%"), (0.95, "95.0%"), (0.99996, "99.996%"),
        (1 - 1e-12, ">99.9999%"),
    ],
)  # fmt: skip
def test_a_brief_chance_never_rounds_to_never_or_always(share, text):
    assert brief_chance(share) == text
