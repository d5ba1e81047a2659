"""Each page's main job, in a real browser and with the real solver."""

import pytest
from playwright.sync_api import expect

import trickwise as tw
from tests.web.browsing import (
    address,
    box,
    button,
    download,
    fill,
    headline,
    link,
    named_download,
    press,
    solve,
    upload,
    visit,
)


def test_contracts_rescore_without_solving(page):
    page.goto(
        link("contracts", north="s5bm11M15", south="b108S3m13M15", contracts="3NT 4S", why="north")
    )
    answer, notes = page.locator(".answer"), page.locator(".notes")
    solve(page, deals=30)
    expect(notes).to_contain_text("60 new solves")
    seed = address(page)["seed"]
    page.select_option("[name=vul]", "ns")
    expect(answer).to_contain_text("with North–South vulnerable")
    expect(notes).to_contain_text(" 0 new solves")
    press(page, "IMPs")
    expect(page.locator("figcaption").first).to_contain_text("IMPs a deal by North's HCP")
    page.fill("[name=contracts]", "2NT 4S 4H")
    expect(notes).to_contain_text("30 new solves")
    expect(button(page, "IMPs")).to_be_disabled()
    expect(answer).to_contain_text("exactly two options")
    run = tw.simulate(tw.Setting(north="s5bm11M15", south="b108S3m13M15"), 30, seed=int(seed))
    assert named_download(page, "Download CSV") == (
        f"contracts-2NT-4S-4H-seed-{seed}.csv",
        run.contracts("2NT", "4S", "4H", vul="ns").to_csv(),
    )
    press(page, "Next")
    expect(answer).to_contain_text("Deal 2 of 30")
    expect(page.locator(".diagram")).to_contain_text(run.deals[1][2:].split(".")[0])
    page.press("[name=deals]", "Enter")
    expect(notes).not_to_contain_text(seed)


def test_seats_are_read_as_they_are_typed_and_follow_the_user(page):
    page.goto("#/contracts?v=1&north=h3H3m6M9&south=bh5m15M18&contracts=4H")
    expect(page.locator(".rarity")).to_have_text("1 deal in 1,706")
    expect(page.locator("[name=south]")).to_have_attribute("autocapitalize", "none")
    page.fill("[name=south]", "s5q1")
    expect(page.locator("#south-reading mark")).to_have_text("q")
    page.fill("[name=south]", "a3M11")
    expect(page.locator(".rarity")).to_contain_text("impossible")
    page.fill("[name=south]", "KJx.#.#.#")
    expect(page.locator("#south-reading .hand")).to_contain_text("♠KJx")
    visit(page, "Opening leads")
    page.reload()
    expect(page.locator("[name=south]")).to_have_value("KJx.#.#.#")


def test_a_long_study_shows_progress_and_can_be_cancelled(page):
    page.goto("#/contracts")
    page.fill("[name=deals]", "20,000")
    press(page, "Deal and solve")
    expect(page.get_by_text("Solving")).to_contain_text("left")
    press(page, "Cancel")
    expect(page.get_by_text("Cancelled.")).to_be_visible()
    solve(page, deals=5)


def test_leads(page):
    page.goto("#/leads")
    solve(page, deals=6)
    expect(page.get_by_role("rowheader", name="♠QJ")).to_be_visible()
    rows = page.locator(".answer tbody").first.locator("tr").count()
    expect(page.locator(".chart .bars .point")).to_have_count(rows)
    assert download(page, "Download CSV").count("\n") == 1 + 6 * 11


def test_trees_are_edited_walked_and_exported(page):
    attack = '<img src=x onerror="document.title=1">'
    study = (
        'deals = 12\nseed = 1\n[seats]\nNorth = "@1nt"\n[[options]]\nname = "A"\ncontract = "1NT"\n'
    )
    page.goto("#/advanced")
    upload(page, "in.toml", study, "utf-16")
    expect(page.locator("[name='options.0.name']")).to_have_value("A")
    press(page, "Add option")
    page.fill("[name='options.1.name']", attack)
    page.fill("[name='options.1.contract']", "2NT")
    page.click("[data-key='options.1.add']")
    page.keyboard.type("m16")
    page.fill("[name='options.1.branches.0.contract']", "3NT")
    page.click("[data-key='options.1.up']")
    solve(page)
    expect(page.locator(".walked strong").first).to_have_text(attack)
    expect(page.locator(".sankey")).to_contain_text("<img src=x")
    assert page.locator("main img").count() == 0 and "Advanced" in page.title()
    page.locator(".walked summary", has_text="North m16").click()
    expect(page.locator(".walked details[open]").first).to_contain_text("standard error")
    press(page, "Contribution")
    page.fill("[name='options.0.branches.0.when']", "m30")
    expect(page.locator(".walked")).to_contain_text("too tight")
    expect(page.locator(".notes")).to_contain_text(" 0 new solves")

    press(page, "Text")
    box(page, "text").fill(box(page, "text").input_value().replace("m30", "m17"))
    press(page, "Tree")
    expect(page.locator("[name='options.0.branches.0.when']")).to_have_value("m17")
    page.click("[data-key='options.1.remove']")
    branches = (tw.Branch("north", "m17", "3NT"), tw.Branch(contract="2NT"))
    assert [
        (o.name, tuple(o.branches)) for o in tw.Study.parse(download(page, "Export")).options
    ] == [(attack, branches)]


def test_bid_or_pass_draws_its_line(page):
    page.goto("#/decide")
    solve(page, hands=4, deals=5)
    expect(page.locator("table")).to_have_count(2)
    expect(page.locator(".line-before, .line-after")).to_have_count(1)


def test_lessons(page):
    page.goto("#/lessons")
    page.fill("[name=hand]", "K54.AQJ72.A93.Q6")
    expect(page.locator(".headline")).to_have_text(
        tw.lesson("1h-2h").show("K54.AQJ72.A93.Q6").answer
    )
    page.fill("[name=hand]", "K54.AJ972.A93.76")
    expect(page.get_by_role("alert")).to_contain_text("outside the lesson")
    expect(page.locator(".headline")).to_be_hidden()
    page.get_by_role("group", name="Hands to try").get_by_role("button").first.click()
    expect(page.locator(".headline")).to_contain_text("Choose 2H")


def test_odds_and_the_helps_examples(page, on_site):
    page.goto("#/help")
    expect(page.locator("main")).to_contain_text("Bo Haglund and Søren Hein")
    expect(page.locator("main")).to_contain_text("the licences" if on_site else "Apache License")
    press(page, "@1nt")
    expect(page.locator(".headline")).to_contain_text("4.8656%")
    press(page, "Pattern by points")
    expect(page.locator(".chart .heatmaplayer image")).to_be_visible()
    press(page, "Suit breaks")
    expect(page.locator(".answer")).to_contain_text("67.8%")
    press(page, "More digits")
    expect(page.locator(".answer")).to_contain_text("67.8261%")
    name, rows = named_download(page, "Download CSV")
    assert name == "odds-breaks.csv" and '5,"=""3-2""",0.678' in rows


def test_rows_and_columns_are_picked_from_a_list(page):
    page.goto(link("odds", ask="table"))
    page.get_by_label("Rows, from a list").select_option(label="N–S's best fit")
    expect(box(page, "rows")).to_have_value("fit(ns)")
    expect(headline(page)).to_have_text(tw.distribution("fit(ns)").title)
    offered = page.get_by_label("Columns, from a list").locator("optgroup option")
    quantities = offered.evaluate_all("options => options.map(option => option.value)")
    names = {tw.distribution(quantity, deals=1).rows for quantity in quantities}
    assert len(names) == len(quantities) > 50


def test_solve_takes_a_paste_or_a_file(page):
    page.goto("#/solve")
    press(page, "A sacrifice")
    press(page, "Solve")
    par = tw.solve(box(page, "text").input_value(), vul="ew")
    expect(headline(page)).to_have_text(repr(par).split("\n")[0])
    upload(page, "a.lin", tw.deal(None, 2, seed=1).to_text("lin") + "qx|o3|md|1SA|")
    expect(headline(page)).to_contain_text("1 skipped")
    assert download(page, "Download the boards").count("OptimumScore") == 2


def test_equity_is_tapped_in_and_takes_ranges(page):
    page.goto(link("poker", ask="equity"))
    for card in ("Ah", "Kh", "Qs", "Qd"):
        page.click(f"[data-key='{card}']")
    expect(headline(page)).to_have_text("A♥ K♥ has 46.21% and Q♠ Q♦ has 53.79%.")
    fill(page, hand3="QQs")
    expect(page.locator("#hand3-fault")).to_contain_text("neither suited nor offsuit")
    fill(page, hand3="JJ+, AK")
    expect(headline(page)).to_have_text(tw.poker.equity(["AhKh", "QsQd", "JJ+, AK"]).answer)
    fill(page, hand3="random", hand4="random")
    expect(headline(page)).to_contain_text("Estimate")
    hands, seed = ["AhKh", "QsQd", "random", "random"], int(address(page)["seed"])
    expect(headline(page)).to_have_text(tw.poker.equity(hands, seed=seed).answer)


def test_par_asks_for_the_dealer_and_each_deal_shows_where_it_ended(page):
    page.goto(link("contracts", south="20+", contracts="3NT", deals=3))
    expect(box(page, "dealer")).to_have_count(0)
    fill(page, contracts="best(3NT, 4S) par(4S) par")
    box(page, "dealer").select_option("east")
    solve(page)
    run = tw.simulate(tw.Setting(south="20+"), 3, seed=int(address(page)["seed"]))
    expected = run.contracts("best(3NT,4S)", "par(4S)", "par", dealer="east")
    expect(headline(page)).to_have_text(expected.report().headline)
    expect(page.locator(".answer")).to_contain_text("par: East deals")
    expect(page.locator(".card:has(.pager)")).to_contain_text("par(4S)")


def test_leads_are_broken_down(page):
    page.goto(link("leads", auction="1NT-3NT", hand="QJTxx Axx Kx xxx", why="north", deals=12))
    solve(page)
    expect(page.locator(".answer")).to_contain_text("beaten, by North's HCP")
    expect(page.locator(".answer")).to_contain_text("♠x")


def test_poker_cards_and_ranks_are_picked(page):
    page.goto("#/poker")
    expect(page.locator(".headline")).to_contain_text("1,081")
    press(page, "Board")
    page.click("[data-key='3d']")
    expect(page.locator(".headline")).to_contain_text("46 ways")
    press(page, "Filling a straight")
    page.click("[data-key='6']")
    expect(page.locator(".headline")).to_contain_text(
        str(tw.poker.ranksets(2, straight=5, given="9876").count)
    )


def test_help_and_examples_lead_to_the_published_poker_tables(page):
    page.goto("#/help")
    for example, full_houses in (("Five", "3,744"), ("Six", "165,984"), ("Seven", "3,473,184")):
        press(page, f"{example}-card hands")
        expect(page.get_by_role("row", name="Full house")).to_contain_text(full_houses)


def test_the_first_page_says_what_every_page_is_for(page):
    page.goto("")
    expect(page.locator("main a").first).to_contain_text("which contract does best")
    targets = "links => links.map(link => link.hash)"
    assert page.locator("main a").evaluate_all(targets) == page.locator("nav a").evaluate_all(
        targets
    )


def test_detail_tables_are_shown_on_request(page):
    page.goto(link("contracts", contracts="3NT 4S", deals=4, seed=1))
    expect(page.locator(".diagram")).to_be_visible()
    expect(page.locator("table")).to_have_count(2)  # the summary, and the deal's outcomes
    expect(page.locator(".chart")).to_have_count(0)
    page.get_by_text("More tables").click()
    expect(page.get_by_role("heading", name="IMPs, row against column")).to_be_visible()
    expect(page.locator(".chart .bars")).to_have_count(2)


@pytest.mark.server_only
def test_a_node_with_both_sides_contracts_gives_both_make_rates(page):
    def with_both(route):
        answer = route.fetch(headers=route.request.headers | {"accept": "application/json"}).json()
        answer["at_table"]["options"][0]["tree"] |= {"make": 0.75, "their_make": 0.25}
        answer["at_table"]["options"][0]["tree"]["their_played"] = 4
        route.fulfill(json=answer)

    page.route("**/api/run?*", with_both)
    study = '{"deals": 2, "options": [{"name": "A", "contract": "3NT"}]}'
    page.goto(link("advanced", study=study, seed=1))
    expect(page.locator(".walked")).to_contain_text(
        "Our 2 contracts make 75.0%, and their 4 make 25.0%."
    )
