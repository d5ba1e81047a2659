"""The pages at 390 px, with a finger."""

import json
from itertools import combinations
from math import comb

import pytest
from playwright.sync_api import expect

import trickwise as tw
from tests.web.browsing import box, button, fill, first_in_ci, headline, link, press, solve

DEEP_TREE = {
    "deals": 30,
    "options": [
        {"name": "A plan with a long name", "contract": "1NT"},
        {"name": "Ask", "branches": [
            {"seat": "north", "when": "h4", "branches": [{"seat": "north", "when": "m12 s3", "contract": "4H-N"}, {"contract": "3H-N"}]},
            {"seat": "north", "when": "s4", "branches": [{"seat": "north", "when": "m12", "contract": "4S-N"}, {"contract": "3S-N"}]},
            {"contract": "2NT-N"},
        ]},
    ],
}  # fmt: skip
CROWDED_CHARTS = {
    "patterns": (link("odds", ask="standard", name="patterns"), 39),
    "points": (link("odds", ask="standard", name="hcp"), 10),
    "heat map": (link("odds", ask="standard", name="pattern-hcp"), 39),
    "why": (link("contracts", contracts="1NT", deals=60, why="hcp(ns)", seed=1), 10),
    "why by pattern": (link("contracts", contracts="1NT", deals=60, why="pattern", seed=1), 10),
    "ribbons": (link("advanced", study=json.dumps(DEEP_TREE), seed=1), 9),
}
TWO_ACES_TWO_KINGS = comb(4, 2) ** 2 * comb(44, 9) / comb(52, 13)
RECTANGLES = (
    "all => all.map(one => ({...one.getBoundingClientRect().toJSON(), text: one.textContent}))"
)


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return across > 1 and down > 1


def test_error_bars_take_no_axis_of_percentages_past_its_bounds(phone):
    study = {"auction": "1NT-3NT", "hand": "QJT62 A43 K5 872", "why": "north", "deals": 8}
    phone.goto(link("leads", **study, double_dummy="yes", seed=1))
    chart = phone.locator(".js-plotly-plot:has(.scatterlayer .trace)")
    axis, lines = chart.evaluate("chart => [chart.layout.yaxis, chart.data]")
    pairs = [one for line in lines for one in zip(line["y"], line["error_y"]["array"], strict=True)]
    ends = [y + sign * error for y, error in pairs if error for sign in (-1, 1)]
    assert min(ends) < 0 and max(ends) > 100
    assert axis["range"] == [0, 100]


def test_a_large_table_keeps_its_labels_in_view_as_it_scrolls(phone):
    phone.goto(link("odds", ask="standard", name="pattern-hcp"))
    frame = phone.locator(".scroller:has(table)")
    frame.evaluate("frame => { frame.scrollIntoView(); frame.scrollTo(700, 500) }")
    assert frame.evaluate("frame => [frame.scrollLeft, frame.scrollTop]") == [700, 500]
    edges = frame.bounding_box()
    x, y = edges["x"] + edges["width"] / 2, edges["y"] + edges["height"] / 2
    row, column, cell = (
        phone.evaluate("([x, y]) => document.elementFromPoint(x, y).textContent", point)
        for point in ([edges["x"] + 5, y], [x, edges["y"] + 5], [x, y])
    )
    assert cell == f"{100 * float(tw.table('pattern-hcp')[row, column]):.2f}".replace(
        "0.00", "<0.01"
    )


@pytest.mark.parametrize("chart", first_in_ci(*CROWDED_CHARTS))
def test_labels_are_neither_cut_off_nor_printed_over_each_other(phone, chart):
    address, least = CROWDED_CHARTS[chart]
    phone.goto(address)
    labels = phone.locator(".chart").first.locator("text:not(:empty)")
    expect(labels.nth(least)).to_be_attached()
    [frame] = phone.locator(".chart").first.locator("svg").first.evaluate_all(RECTANGLES)
    boxes = [one for one in labels.evaluate_all(RECTANGLES) if one["text"]]
    assert frame["width"] < 390
    assert [(a["text"], b["text"]) for a, b in combinations(boxes, 2) if overlap(a, b)] == []
    for start, end in (("left", "right"), ("top", "bottom")):
        outside = [
            one for one in boxes if one[start] < frame[start] - 1 or one[end] > frame[end] + 1
        ]
        assert outside == []


@pytest.mark.parametrize(
    ("address", "target", "value"),
    first_in_ci(
        (link("odds", ask="standard", name="hcp"), ".bars .point >> nth=10", "10: 9.405"),
        (link("odds", ask="standard", name="patterns"), ".bars .point >> nth=1", "4432: 21.55"),
        (
            link("odds", ask="table", rows="aces", cols="kings"),
            ".heatmaplayer image",
            f"2, 2: {TWO_ACES_TWO_KINGS:.3%}",
        ),
        (CROWDED_CHARTS["ribbons"][0], ".sankey-node rect >> nth=0", "30 deals"),
    ),
    ids=["bars", "bars on their side", "heat map", "ribbons"],
)
def test_a_tap_on_a_chart_gives_its_value(phone, address, target, value):
    phone.goto(address)
    phone.locator(target).evaluate("mark => mark.scrollIntoView({block: 'center'})")
    mark = phone.locator(target).bounding_box()
    phone.touchscreen.tap(mark["x"] + mark["width"] / 2, mark["y"] + mark["height"] / 2)
    expect(phone.locator(".hoverlayer").first).to_contain_text(value)


def test_the_answer_or_its_first_line_comes_into_view(phone):
    phone.goto("#/contracts")
    solve(phone, deals=3)
    expect(headline(phone)).to_be_in_viewport(ratio=1)
    for page_id, fields in (("lessons", {"hand": "K54.AQJ72.A93.Q6"}), ("odds", {"rows": "aces"})):
        phone.goto(f"#/{page_id}")
        fill(phone, **fields)
        expect(phone.locator(".peek")).to_contain_text(headline(phone).inner_text())
        expect(phone.locator(".peek")).to_be_in_viewport(ratio=1)
    phone.locator(".peek").tap()
    expect(headline(phone)).to_be_in_viewport(ratio=1)


def test_a_whole_hand_fits_its_box_and_a_card_key_fits_a_thumb(phone):
    for page_id, names in (("odds", ["north", "east", "south", "west"]), ("leads", ["hand"])):
        phone.goto(f"#/{page_id}")
        for name in names:
            box(phone, name).fill("♠AQJ8 ♥96 ♦J9764 ♣A2")
            assert box(phone, name).evaluate("box => box.scrollWidth <= box.clientWidth")
    phone.goto("#/poker")
    expect(phone.locator(".picker button")).to_have_count(52)
    keys = phone.locator(".picker button").evaluate_all(RECTANGLES)
    assert min(min(key["width"], key["height"]) for key in keys) >= 44


@pytest.mark.slow
def test_nothing_covers_the_control_that_has_the_focus(phone):
    phone.goto("#/advanced")
    solve(phone, deals=2)
    expect(phone.locator(".usually:not(.stale)").first).to_be_visible()
    is_on_top = """() => {
        const control = document.activeElement, {left, right, top, bottom} = control.getBoundingClientRect();
        return [top + 3, bottom - 3].every(y => control.contains(document.elementFromPoint((left + right) / 2, y)));
    }"""
    box(phone, "title").focus()
    for key in ["Tab"] * 60 + ["Shift+Tab"] * 60:
        phone.keyboard.press(key)
        assert phone.evaluate(is_on_top), phone.evaluate("document.activeElement.outerHTML")


def test_the_navigation_takes_one_row_until_it_is_opened(phone):
    phone.goto("#/contracts")
    assert phone.locator("header").bounding_box()["height"] < 60
    press(phone, "Menu")
    phone.get_by_role("group", name="Play").get_by_role("link", name="Solve").tap()
    expect(phone.locator("h1")).to_have_text("Solve")
    expect(button(phone, "Menu")).to_have_attribute("aria-expanded", "false")
