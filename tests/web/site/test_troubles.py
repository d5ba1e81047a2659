"""Whatever goes wrong on a device gets a plain message, and a way to try again."""

import pytest
from playwright.sync_api import expect

from tests.web.browsing import box, fill, headline, press, solve
from tests.web.site.visiting import STUDY, banner, study_answer, workers

NO_MEMORY = b"""WebAssembly.instantiate = WebAssembly.instantiateStreaming = async () => {
  throw new RangeError("WebAssembly.instantiate(): Out of memory: Cannot allocate Wasm memory");
};"""


def flipped(content):
    return content[:-5000] + bytes(100) + content[-4900:]


def test_the_form_works_while_each_way_of_failing_to_start_is_tried_again(visitor, host):
    failures = [
        ("python.pack", lambda _: None, "could not be downloaded"),
        ("python.pack", lambda _: b"<html>Sign in to this hotel's network", "could not be downloaded"),
        ("python.pack", flipped, "could not be downloaded"),
        ("pyodide.asm.js", lambda _: None, "could not be downloaded"),
        ("workers/python.js", lambda content: NO_MEMORY + content, "too little free memory"),
    ]  # fmt: skip
    for number, (file, fault, words) in enumerate(failures):
        host.faults = {file: fault}
        if number:
            with visitor.context.expect_event("console", lambda said: "Trickwise:" in said.text):
                press(visitor, "Try again")
        else:
            visitor.goto("#/contracts")
            fill(visitor, auction="", hand="12-14 bal", deals=2)
            press(visitor, "Deal and solve")
        expect(banner(visitor)).to_contain_text(words)
    host.faults = {}
    press(visitor, "Try again")
    expect(headline(visitor)).to_be_visible()
    expect(visitor.get_by_text("12–14 HCP, balanced").first).to_be_visible()
    expect(banner(visitor)).to_be_empty()


@pytest.mark.slow
def test_a_worker_that_crashes_is_replaced(new_player, host):
    page = new_player(host.url, may_fail=".", service_workers="block")
    host.faults["workers/engine.js"] = lambda content: NO_MEMORY + content
    page.goto(STUDY)
    expect(page.get_by_role("alert")).to_contain_text("too little free memory")
    host.faults.clear()
    press(page, "Try again")
    expect(headline(page)).to_have_text(study_answer())

    crash = "() => { postMessage = () => { throw new Error('crash') } }"
    workers(page, "engine")[0].evaluate(crash)
    fill(page, contracts="3NT 4H")
    expect(headline(page)).to_contain_text("3NT")

    for python in workers(page, "python"):
        python.evaluate("() => { FileReaderSync = () => { throw new Error('crash') } }")
    fill(page, contracts="2H 4H")
    expect(page.get_by_role("alert")).to_contain_text("stopped in the middle")
    press(page, "Try again")
    expect(headline(page)).to_have_text(study_answer())
    expect(box(page, "contracts")).to_have_value("2H 4H")


@pytest.mark.slow
def test_it_answers_where_nothing_can_be_stored(page):
    page.add_init_script(
        """delete Navigator.prototype.serviceWorker;
        Object.defineProperty(window, "caches", { value: undefined });
        indexedDB.open = () => { throw new DOMException("Refused", "SecurityError") };"""
    )
    page.goto("#/contracts")
    solve(page, deals=2)


@pytest.mark.parametrize("lack", ["WebAssembly", "DecompressionStream"])
def test_too_old_a_browser_is_told_so(page, lack):
    page.add_init_script(f"delete window.{lack}")
    page.goto("")
    expect(page.get_by_role("alert")).to_contain_text("too old")


def test_a_script_that_does_not_arrive_is_tried_again(visitor, host):
    host.faults["view/frame.js"] = lambda _: None
    visitor.goto("#/help")
    expect(visitor.get_by_role("alert")).to_contain_text("could not be downloaded")
    host.faults.clear()
    press(visitor, "Try again")
    expect(visitor.locator("h1")).to_have_text("Help")


def test_a_study_outlasts_a_background_count_that_is_slow_to_be_cancelled(page):
    page.goto(STUDY)
    expect(page.locator(".rarity")).to_contain_text("1 deal in")
    expect(headline(page)).to_be_visible()
    worker = workers(page, "python")[-1]
    worker.evaluate("() => { FileReaderSync = function () { console.log('busy'); for (;;); } }")
    with page.expect_console_message(lambda said: said.text == "busy"):
        fill(page, east="0-9")
    fill(page, east="0-8", deals=2)
    with worker.expect_event("close"):
        press(page, "Deal and solve")
    expect(headline(page)).to_be_visible()
