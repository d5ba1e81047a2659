"""The site gives the library's figures, and keeps what it has solved."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

import trickwise as tw
from native.tools.compare import problems
from tests.web.browsing import box, download, fill, headline, link, press, solve, upload, visit
from tests.web.site.visiting import (
    RAISE,
    SLOW_TO_DEAL,
    STUDY,
    small_print,
    study_answer,
    until,
    workers,
)
from trickwise.solving.native import NativeEngine

STORED = json.loads((Path(__file__).parents[2] / "release/stored/v1.tricks.json").read_text())
IN_THE_STORE = """(work) => new Promise((done) => {
  const opening = indexedDB.open("trickwise.tricks", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("answers");
  opening.onsuccess = () => {
    const store = opening.result.transaction("answers", "readwrite").objectStore("answers");
    const request = work(store);
    store.transaction.oncomplete = () => done(request?.result);
  };
})"""
BYTES = "(hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16))"


def test_studies_tables_and_files_are_the_librarys(page):
    page.goto(STUDY)
    setting = tw.Setting(**RAISE)
    expected = tw.simulate(setting, 20, seed=1).contracts("2H", "4H")
    expect(headline(page)).to_have_text(expected.at_table.answer)
    assert download(page, "Download CSV") == expected.to_csv()
    expect(small_print(page)).to_contain_text("20 new solves")
    fill(page, contracts="3H 4H")
    expect(headline(page)).to_contain_text("3H")
    expect(small_print(page)).to_contain_text("0 new solves")

    where = "tricks(south, hearts) >= 10"
    page.goto(link("contracts", **RAISE, where=where, contracts="3NT 4H", deals=9, seed=2))
    run = tw.simulate(tw.Setting(**RAISE, where=where), 9, seed=2)
    expect(headline(page)).to_have_text(run.contracts("3NT", "4H").at_table.answer)

    hand = "J853 Q74 K6 T932"
    page.goto(link("leads", west=hand, south="15-17 balanced", contract="3NT", deals=5, seed=3))
    run = tw.simulate(tw.Setting(west=hand, south="15-17 balanced"), 5, seed=3)
    expect(headline(page)).to_have_text(run.leads("3NT").at_table.answer)

    slam = {"auction": "1S-4C-4D-4H-4NT-5H-6S", "hand": "73 K952 QT84 A63", "deals": 5, "seed": 3}
    page.goto(link("leads", **slam))
    assert download(page, "Download CSV") == tw.leads(**slam).to_csv()

    page.goto(link("odds", **RAISE, ask="table", rows="hcp(east)"))
    table = re.sub(r'"=""(.*?)"""', r"\1", download(page, "Download CSV"))
    assert table == tw.distribution("hcp(east)", setting=setting).to_csv()

    visit(page, "Solve")
    deal = str(tw.deal(setting, 1, seed=4)[0])
    upload(page, "club.pbn", f'[Board "1"]\n[Deal "{deal}"]\n')
    expect(page.get_by_text("club.pbn").first).to_be_visible()
    expect(headline(page)).to_be_visible()
    assert download(page, "Download CSV") == tw.solve(f'[Board "1"]\n[Deal "{deal}"]\n').to_csv()


@pytest.mark.slow
def test_plans_that_cannot_see_the_cards_are_the_librarys_and_can_be_cancelled(page):
    page.goto(link("suit", north="AQT98", south="5432"))
    expect(headline(page)).to_have_text(tw.suit("AQT98", "5432").answer)

    north, south, played = "AJT.432.432.5432", "K92.AKQ.AKQ.AKQJ", "H5 H2 H6 HA"
    deal = f"N:{north} Q87.876.8765.876 {south} 6543.JT95.JT9.T9"
    page.goto(link("play", text=deal, contract="7NT-S", played=played))
    press(page, "Hide the other hands: which card was best?")
    expect(page.get_by_text("Playing out each card")).to_be_visible()
    press(page, "Cancel")
    press(page, "Which card was best?")
    expect(page.locator(".ranking tbody tr").first).to_contain_text(re.compile(r"[4-7]\d\.\d%"))


def test_solved_tricks_are_kept_and_those_of_version_1_are_used(page):
    page.goto("#/help")
    puts = f"for (const [key, value] of {json.dumps(STORED)}) store.put(bytes(value), bytes(key))"
    page.evaluate(f"({IN_THE_STORE})((store) => {{ const bytes = {BYTES}; {puts} }})")
    deal = "N:AKQ2.J54.T98.763 J54.T98.763.AKQ2 T98.763.AKQ2.J54 763.AKQ2.J54.T98"
    page.goto("#/solve")
    box(page, "text").fill(deal)
    press(page, "Solve")
    assert download(page, "Download CSV") == tw.solve(deal).to_csv()
    assert not workers(page, "engine")

    page.goto(STUDY)
    expect(small_print(page)).to_contain_text("20 new solves")
    until(page, f"await ({IN_THE_STORE})((store) => store.count()) === 40")
    page.reload()
    expect(headline(page)).to_have_text(study_answer())
    expect(small_print(page)).to_contain_text(" 0 new solves")


def test_cancelling_stops_the_engines_and_python_and_typing_goes_on_meanwhile(page):
    page.goto(link("contracts", contracts="3NT", deals=20_000, seed=1))
    expect(page.get_by_text("Solving")).to_contain_text("left")
    assert len(workers(page, "engine")) == page.evaluate("navigator.hardwareConcurrency")
    pythons = workers(page, "python")
    with workers(page, "engine")[0].expect_event("close"):
        press(page, "Cancel")

    fill(page, where=SLOW_TO_DEAL)
    press(page, "Deal and solve")
    expect(page.get_by_text("Dealing")).to_contain_text("left")
    fill(page, hand="12-14 bal")
    expect(page.get_by_text("12–14 HCP, balanced")).to_be_visible()
    expect(page.get_by_text("Dealing")).to_be_visible()
    press(page, "Cancel")
    solve(page, where="", deals=2)
    assert workers(page, "python") == pythons


@pytest.mark.slow
def test_the_engine_agrees_with_the_native_one(page):
    asked, expected, native = [], [], NativeEngine()
    for problem in problems(5000, seed=1):
        contracts = [(problem.strain, problem.declarer)]
        if problem.question == "table":
            contracts = [(strain, declarer) for strain in range(5) for declarer in range(4)]
        for strain, declarer in contracts:
            about = [strain, problem.question == "leads", declarer, 0]
            asked.append((problem.deal.astype("<u2").tobytes() + bytes(about)).hex())
        expected += map(int, problem.ask(native).split(","))
    page.goto("#/help")
    answers = page.evaluate(
        f"""async (asked) => {{
          const folder = document.querySelector("link[rel=icon]").href;
          const {{ solve }} = await import(new URL("js/device/engines.js", folder));
          const [problems, answers] = [asked.map({BYTES}), []];
          const [indices, signal] = [[...problems.keys()], new AbortController().signal];
          await solve(indices, (index) => problems[index], signal, (index, answer) => {{
            answers[index] = [...new Int8Array(answer).slice(0, problems[index][33] ? 52 : 1)];
          }});
          return answers.flat();
        }}""",
        asked,
    )
    assert len(asked) > 5000 and np.array_equal(answers, expected)
