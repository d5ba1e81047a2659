"""A player's work is never lost."""

import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

import trickwise as tw
from tests.web.browsing import (
    box,
    button,
    download,
    fill,
    link,
    named_download,
    press,
    saved_studies,
    solve,
    upload,
    visit,
)

FIRST_OPTION = "options.0.name"
COMMENTED = '# Ask Pat\ndeals = 4\n[seats]\nnorth = "AKx.#.#.#"\n[[options]]\nname = "A"\ncontract = "1NT"\n'

# What each release has stored. These samples never change.
RELEASED_WORK = {
    "version": 1,
    "study": {"seats": {"north": "@1nt"}, "deals": "1,000", "options": [{"name": "Old", "contract": "4H"}]},
    "text": '# half done\n[[options]]\nname = "Old',
    "offer": {"seats": {"south": "m20", "east": ""}, "where": "", "vul": "ns", "deals": 40, "options": [{"name": "6NT", "contract": "6NT"}]},
    "previous": {
        "study": {"version": 1, "deals": "", "seed": 3, "types": {"big": "m20"}, "options": [{"name": "Before", "branches": [{"seat": "north", "when": "@big", "contract": "3NT"}, {"contract": "pass"}]}]},
        "text": None,
    },
}  # fmt: skip
NAMED_STUDY_1 = {
    "version": 1,
    "saved": 1700000000000,
    "question": {
        "id": "1-2", "title": "Kept", "north": "@big", "where": "hcp(east) < 9", "vul": "ew", "side": "ew",
        "deals": "40", "fixed_seed": "9", "why": "north", "types": '[["big","m20"]]',
        "options": '[{"name":"Game","contract":"3NT"}]', "text": "", "unread": "", "view": "tree",
    },
}  # fmt: skip
TAB_QUESTION_1 = {"version": 1, "question": {"west": "M6", "contract": "6NT"}}


def store(page, area, name, item):
    page.add_init_script(f"{area}.setItem('trickwise.{name}', {json.dumps(json.dumps(item))})")


def build_study(page, name="My own plan"):
    page.goto("#/advanced")
    press(page, "New")
    fill(page, **{"title": "Mine", FIRST_OPTION: name, "options.0.contract": "4H"})


def open_study(page, title):
    box(page, "saved").select_option(label=title)
    expect(box(page, "title")).to_have_value(title)


def exported(page):
    return replace(tw.Study.parse(download(page, "Export")), name=None, why=None)


def test_a_hand_over_in_one_tab_leaves_another_tabs_study_alone(page):
    page.goto("#/contracts")
    solve(page, deals=3)
    other = page.context.new_page()
    build_study(other)
    press(page, "Open in Advanced")
    box(page, FIRST_OPTION).fill("Changed here")
    expect(saved_studies(other)).to_have_text(["3NT or 4S", "Mine"])
    other.reload()
    expect(box(other, FIRST_OPTION)).to_have_value("My own plan")
    open_study(page, "Mine")
    expect(box(page, FIRST_OPTION)).to_have_value("My own plan")


def test_two_tabs_on_one_study_never_write_over_each_other(page):
    build_study(page)
    other = page.context.new_page()
    other.goto("#/advanced")
    box(other, FIRST_OPTION).fill("Second thoughts")
    expect(box(page, FIRST_OPTION)).to_have_value("Second thoughts")
    press(page, "Invite or blast?")
    box(other, FIRST_OPTION).fill("Third thoughts")
    fill(other, title="Renamed")
    expect(saved_studies(page)).to_have_text(["Renamed"])
    press(page, "Undo")
    expect(saved_studies(other)).to_have_text(["Mine", "Renamed"])
    expect(box(page, FIRST_OPTION)).to_have_value("Second thoughts")
    expect(box(other, FIRST_OPTION)).to_have_value("Third thoughts")


def test_a_link_with_a_saved_studys_name_does_not_overwrite_it(page):
    build_study(page)
    page.goto(link("advanced", title="Mine", study='{"options": [{"name": "Theirs"}]}'))
    expect(box(page, FIRST_OPTION)).to_have_value("Theirs")
    fill(page, deals=9)
    expect(saved_studies(page)).to_have_text(["Mine (2)", "Mine"])
    open_study(page, "Mine")
    expect(box(page, FIRST_OPTION)).to_have_value("My own plan")


def test_undo_and_redo_go_through_examples_views_and_deleting(page):
    build_study(page)
    press(page, "Invite or blast?")
    press(page, "Text")
    expect(box(page, "text")).to_be_visible()
    press(page, "Double their 3♠?")
    for _ in range(3):
        press(page, "Undo")
    expect(box(page, FIRST_OPTION)).to_have_value("My own plan")
    press(page, "Redo")
    expect(box(page, "title")).to_have_value("Invite or blast?")
    open_study(page, "Mine")
    press(page, "Delete")
    expect(saved_studies(page)).to_have_count(0)
    press(page, "Undo")
    expect(saved_studies(page)).to_have_text(["Mine"])
    box(page, FIRST_OPTION).press_sequentially("abc")
    press(page, "Undo")
    expect(box(page, FIRST_OPTION)).to_have_value("My own plan")


def test_a_double_click_removes_one_option(page):
    page.goto("#/advanced")
    press(page, "New")
    press(page, "Add option")
    press(page, "Add option")
    page.dblclick("[data-key='options.0.remove']")
    expect(page.locator(".node.option")).to_have_count(2)


def test_typed_hands_follow_but_replace_no_pages_own(page):
    page.goto("#/contracts")
    fill(page, north="m20")
    visit(page, "Help")
    press(page, "@1nt")
    expect(box(page, "south")).to_have_value("@1nt")
    page.reload()
    visit(page, "Contracts")
    expect(box(page, "north")).to_have_value("m20")

    fill(page, north="m21")
    visit(page, "Odds")
    expect(box(page, "south")).to_have_value("@1nt")
    press(page, "Use the hands from Contracts")
    expect(box(page, "north")).to_have_value("m21")
    press(page, "Clear the seats")
    for seat in ("north", "south"):
        expect(box(page, seat)).to_have_value("")


def test_the_leaders_cards_stay_on_their_page(page):
    page.goto("#/leads")
    fill(page, west="K73.85.QJT4.J962")
    visit(page, "Contracts")
    expect(button(page, "Use the hands from Opening leads")).to_be_visible()
    expect(box(page, "west")).to_have_value("")


@pytest.mark.slow
def test_work_outlasts_back_where_there_is_no_storage(page):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    build_study(page)
    expect(page.get_by_text("not keeping your studies")).to_be_visible()
    visit(page, "Contracts")
    solve(page, deals=3)
    press(page, "Open in Advanced")
    expect(box(page, FIRST_OPTION)).to_have_value("3NT")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Contracts")
    visit(page, "Advanced")
    expect(box(page, FIRST_OPTION)).to_have_value("3NT")
    open_study(page, "Mine")
    page.reload()
    expect(box(page, FIRST_OPTION)).to_have_value("My own plan")


def test_comments_are_kept_until_the_tree_is_edited_and_then_can_be_had_back(page):
    page.goto("#/advanced")
    upload(page, "club night.toml", COMMENTED)
    expect(page.get_by_text("The text has comments")).to_be_visible()
    assert named_download(page, "Export") == (
        "club-night.toml",
        f'name = "club night"\n{COMMENTED}',
    )
    fill(page, deals=5)
    expect(page.get_by_text("comments are dropped")).to_be_visible()
    press(page, "Text")
    expect(box(page, "text")).not_to_have_value(COMMENTED)
    press(page, "Tree")
    expect(box(page, "north")).to_have_value("AKx.#.#.#")
    expect(page.get_by_text("The text has comments")).to_have_count(0)
    for _ in range(3):
        press(page, "Undo")
    press(page, "Text")
    expect(box(page, "text")).to_have_value(COMMENTED)


def test_export_writes_only_what_import_takes(page):
    downloads = []
    page.on("download", lambda one: downloads.append(one))
    page.goto("#/advanced")
    for deals, complaint in (("0", "whole number"), ("20,000,000", "over the limit")):
        fill(page, deals=deals)
        press(page, "Export")
        page.wait_for_timeout(400)  # the fault outlasts the pause after typing
        expect(page.locator("#deals-fault")).to_contain_text(complaint)
    fill(page, deals="1,000")
    press(page, "Add option")  # which has no contract yet
    unfinished = download(page, "Export")
    press(page, "Text")
    fill(page, text="deals = ")
    press(page, "Export")
    expect(page.locator("#text-fault")).to_contain_text("not valid TOML")
    upload(page, "back.toml", unfinished)
    expect(page.locator(".node.option")).to_have_count(3)
    assert len(downloads) == 1


def test_released_saved_work_opens_whole(page):
    store(page, "localStorage", "advanced", RELEASED_WORK)
    page.goto("#/advanced")
    expect(box(page, "text")).to_have_value(RELEASED_WORK["text"])
    page.reload()
    expect(saved_studies(page)).to_have_text(["My study", "Waiting setting", "Previous study"])
    open_study(page, "Waiting setting")
    slam = tw.Option("6NT", "6NT")
    assert exported(page) == tw.Study(seats={"south": "m20"}, vul="ns", deals=40, options=[slam])
    open_study(page, "Previous study")
    before = RELEASED_WORK["previous"]["study"] | {"deals": 500}
    assert exported(page) == tw.Study.parse(json.dumps(before))


def test_released_work_from_the_tree_view_opens_there(page):
    store(
        page,
        "localStorage",
        "advanced",
        RELEASED_WORK | {"text": None, "offer": None, "previous": None},
    )
    page.goto("#/advanced")
    expect(box(page, FIRST_OPTION)).to_have_value("Old")
    assert exported(page) == tw.Study(
        seats={"north": "@1nt"}, deals=1000, options=[tw.Option("Old", "4H")]
    )


def test_named_studies_and_tab_questions_of_version_1_open(page):
    store(page, "localStorage", "study.1-2", NAMED_STUDY_1)
    store(page, "sessionStorage", "page.leads", TAB_QUESTION_1)
    page.goto("#/advanced")
    expect(box(page, "why")).to_have_value("north")
    assert exported(page) == tw.Study(
        seats={"north": "@big"},
        where="hcp(east) < 9",
        types={"big": "m20"},
        vul="ew",
        side="ew",
        deals=40,
        seed=9,
        options=[tw.Option("Game", "3NT")],
    )
    visit(page, "Opening leads")
    expect(box(page, "contract")).to_have_value("6NT")


@pytest.mark.server_only
def test_a_press_on_text_just_after_an_edit_is_not_lost(page):
    def late(route):
        page.wait_for_timeout(600)  # by when the pause in typing has ended
        route.continue_()

    page.goto("#/advanced")
    page.route("**/api/study/text", late)
    box(page, "deals").evaluate(
        """(deals) => {
          deals.value = "7";
          deals.dispatchEvent(new Event("input", { bubbles: true }));
          [...document.querySelectorAll("button")].find((one) => one.innerText === "Text").click();
        }"""
    )
    expect(box(page, "text")).to_have_value(re.compile("deals = 7"))


def test_back_comes_to_the_saved_study_itself_and_no_two_share_a_name(page):
    page.goto("#/advanced")
    fill(page, title="Mine", deals=2)
    page.goto(link("contracts", contracts="3NT 4S", deals=2, seed=1))
    press(page, "Open in Advanced")
    expect(box(page, "title")).to_have_value("3NT or 4S")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Contracts")
    page.go_back()
    expect(box(page, "title")).to_have_value("Mine")
    fill(page, deals=3)
    expect(saved_studies(page)).to_have_text(["Mine"])
    press(page, "New")
    fill(page, title="Mine")
    expect(page.get_by_text("saved as “Mine (2)”")).to_be_visible()
    expect(saved_studies(page)).to_have_text(["Mine (2)", "Mine"])
    press(page, "New")
    fill(page, title="mine (2)")
    expect(saved_studies(page)).to_have_text(["mine (3)", "Mine (2)", "Mine"])


def test_copy_link_gives_the_study_that_is_open(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("#/advanced")
    solve(page, deals=2)
    for change in (lambda: fill(page, title="Renamed"), lambda: press(page, "Invite or blast?")):
        change()
        press(page, "Copy link")
        assert page.evaluate("navigator.clipboard.readText()") == page.url


def test_a_study_that_another_tab_deletes_stays_deleted(page):
    page.goto("#/advanced")
    fill(page, title="Mine")
    other = page.context.new_page()
    other.goto("#/advanced")
    expect(box(other, "title")).to_have_value("Mine")
    press(page, "Delete")
    expect(saved_studies(other)).to_have_count(0)
    other.reload()
    expect(box(other, "title")).to_have_value("Mine")
    expect(saved_studies(other)).to_have_count(0)


def test_the_name_and_why_are_exported_and_an_empty_file_is_no_study(page):
    page.goto("#/advanced")
    fill(page, title="Stayman, with 8?")
    box(page, "why").select_option("fit(ns)")
    exported = download(page, "Export")
    press(page, "Delete")
    upload(page, "empty.toml", "")
    expect(page.get_by_role("alert")).to_contain_text("holds no study")
    upload(page, "other.toml", exported)
    expect(box(page, "title")).to_have_value("Stayman, with 8?")
    expect(box(page, "why")).to_have_value("fit(ns)")
