import csv
import io

import numpy as np
import pytest

import trickwise as tw
from trickwise.cards.scoring import imps
from trickwise.simulation.statistics.equilibrium import best_mix
from trickwise.simulation.statistics.means import SCALES

RAISE = tw.Setting(north="h3H3m6M9", south="bh5m15M18")


@pytest.fixture(scope="module")
def run():
    return tw.simulate(RAISE, 150, seed=1, solver=tw.Solver(cache=False))


def near(value, error, published, its_error=0):
    return abs(value - published) < 3.5 * np.hypot(error, its_error)


def test_bodells_study_of_3nt_against_4s():
    """Michael Bodell's figures, from 100,000 deals."""
    run = tw.simulate(tw.Setting(north="s5bm11M15", south="b108S3m13M15"), 1200, seed=1)
    result = run.contracts("4S", "3NT", why="north")
    for name, make, tricks in (("3NT", 0.77982, 9.46106), ("4S", 0.67985, 9.9334)):
        assert near(result[name].make, result[name].make_se, make)
        assert near(result[name].tricks, result[name].tricks_se, tricks)
    assert near(result.imps[0][1], result.imps_se[0][1], -0.78712)
    assert near(result.mp[0][1], result.mp_se[0][1], 0.3656)
    for row, published in zip(result.why.rows, (-1.361, -0.987, -0.517, -0.142), strict=False):
        assert near(row.imps, row.imps_se, published)
    vulnerable = run.contracts("4S", "3NT", vul="ns")
    assert near(vulnerable.imps[0][1], vulnerable.imps_se[0][1], -0.99426)
    assert result.answer.startswith("3NT is best at IMPs")


def test_the_margins_of_1h_2h_point_by_point():
    """Figures from 24,000 deals by the dealer program, solved with DDS."""
    run = tw.simulate(RAISE, 1500, seed=2)
    for vul, margins in (("none", (-2.13, -0.9, 0.59, 2.38)), ("ns", (-2.33, -0.36, 1.94, 4.65))):
        result = run.contracts("4H", "2H", vul=vul, why="south")
        for row, published in zip(result.why.rows, margins, strict=True):
            assert near(row.imps, row.imps_se, published, 0.13)
    assert near(result["4H"].make, result["4H"].make_se, 0.391)
    assert near(result["2H"].make, result["2H"].make_se, 0.938)
    assert run.contracts("4H", "2H", why="south").why.turns() == 17


def test_figures_follow_from_the_rows(run):
    result = run.contracts("2H", "4HX", "pass", vul="ns")
    rows = list(csv.DictReader(io.StringIO(result.to_csv())))
    low, high = (np.array([int(row[f"{name} score"]) for row in rows]) for name in ("2H", "4HX"))
    margins = imps(high - low)
    assert result.imps[1][0] == pytest.approx(margins.mean()) == -result.imps[0][1]
    assert result.imps_se[0][1] == pytest.approx(margins.std(ddof=1) / np.sqrt(150))
    assert result.mp[1][0] == pytest.approx(np.mean(high > low) + np.mean(high == low) / 2)
    assert result["4HX"].make == np.mean([int(row["4HX tricks"]) >= 10 for row in rows])
    assert {row["Pass score"] for row in rows} == {"0"} and result["Pass"].make is None
    assert all(15 <= int(row["south_hcp"]) <= 18 for row in rows)
    assert run.contracts("2H", side="ew", vul="ns")[0].score == -low.mean()


def test_only_a_new_strain_or_declarer_is_solved(run):
    run.contracts("2H", "4H")
    tree = tw.Option("Invite", branches=[tw.Branch("north", "m8", "4H"), tw.Branch(contract="3H")])
    assert run.contracts("3H", "5HX", vul="both").solved == run.compare([tree]).solved == 0
    assert run.contracts("4H", "4H-N").solved == 150


def mix_of(scores, scale):
    margins = SCALES[scale].convert(np.array(scores)[:, None] - scores).mean(axis=2)
    return best_mix(margins - SCALES[scale].even).tolist()


@pytest.mark.parametrize("scale", ["imps", "mp"])
def test_a_cycle_gets_a_third_each_and_twins_share(scale):
    cycle = [[0, 100, 200], [100, 200, 0], [200, 0, 100]]
    assert mix_of(cycle, scale) == pytest.approx([1 / 3] * 3)
    assert mix_of([*cycle, cycle[0], [-50] * 3], scale) == pytest.approx(
        [1 / 6, 1 / 3, 1 / 3, 1 / 6, 0]
    )


def test_a_margin_within_the_noise_is_called_so():
    result = tw.simulate(tw.Setting(north="h3H3m8M8", south="bh5m16M16"), 12, seed=1).contracts(
        "2H", "4H"
    )
    assert abs(result.imps[0][1]) < 2 * result.imps_se[0][1]
    assert result.answer.startswith("Too close to call")


def test_precision_keeps_dealing():
    result = tw.simulate(RAISE, 20, seed=1).contracts("2H", "4H", precision=0.35)
    assert result.imps_se[0][1] <= 0.35 and 150 < result.deals < 400


def test_a_tree_of_one_leaf_is_its_contract(run):
    trees = run.compare(
        [tw.Option("2H", "2H"), tw.Option("4H", branches=[tw.Branch(contract="4H")])]
    )
    contracts = run.contracts("2H", "4H")
    for ours, theirs in zip(trees.options, contracts.options, strict=True):
        assert vars(ours) | {"tree": None} == vars(theirs) | {"tree": None}


def test_every_node_is_the_weighted_mean_of_what_lies_below(run):
    inner = [
        tw.Branch("east", "s5", "4SX-E"),
        tw.Branch("south", "m19", "6H"),
        tw.Branch(contract="4H"),
    ]
    result = run.compare(
        [
            tw.Option(
                "Plan",
                branches=[tw.Branch("north", "m8", branches=inner), tw.Branch(contract="2H")],
            )
        ]
    )
    root = result[0].tree
    upper, rest = root.branches
    assert upper.deals == sum(
        int(row["north_hcp"]) >= 8 for row in csv.DictReader(io.StringIO(result.to_csv()))
    )
    assert sum(leaf.contribution for leaf in (*upper.branches, rest)) == pytest.approx(
        result[0].score
    )
    assert upper.score == pytest.approx(
        sum(one.share_of_parent * (one.score or 0) for one in upper.branches)
    )
    assert (upper.branches[1].deals, upper.branches[1].score) == (0, None)
    assert "too tight" in repr(result) and result.figure().data[0].type == "sankey"


def test_a_deal_with_no_branch_is_an_error_before_any_solving():
    solver = tw.Solver(cache=False)
    with pytest.raises(tw.InputError, match=r"'Gappy'.*North holds \w*\.\w{3}\."):
        tw.simulate(RAISE, 30, solver=solver).compare(
            [tw.Option("Gappy", branches=[tw.Branch("north", "m8", "4H")])]
        )
    assert solver.solved == 0


def test_the_why_chart(run):
    figure = run.contracts("2H", "4H", vul="ns", why="hcp(ns)", margin="imps").figure()
    first, second = figure.data
    counts = [int(text.split("<i>")[1][:-4]) for text in figure.layout.xaxis.ticktext]
    assert sum(counts) == 150 and list(first.y) == [-y for y in second.y]
    assert [symbol == "circle-open" for symbol in first.marker.symbol] == [n < 10 for n in counts]
    assert "North–South vulnerable" in figure.layout.title.text.replace("<br>", " ")


def test_a_users_text_stays_text(run):
    result = run.compare([tw.Option("=1+1<img src=x>\x1b[2J", "2H"), "4H"])
    assert "\x1b" not in repr(result) and "<img" not in result._repr_html_()
    assert "<img" not in result.figure().data[0].name
    assert next(csv.reader(io.StringIO(result.to_csv())))[8].startswith("'=")


def test_kinds_of_lead_are_scored_on_the_deals_that_offer_them(run):
    result = run.leads("4H")
    rows = list(csv.DictReader(io.StringIO(result.to_csv())))
    by_name = {lead.lead: lead for lead in result.leads}
    holders = [line.split()[3].split(".")[0].startswith("A") for line in run.deals]
    aces = [int(row["tricks"]) for row in rows if row["lead"] == "♠A"]
    assert by_name["♠A"].available == np.mean(holders) and by_name["♠A"].tricks == np.mean(aces)
    assert all(lead.available == 1 for lead in result.leads if lead.imps_mix or lead.mp_mix)
    for row in rows:
        holdings = dict(zip("SHDC", row["west"].split("."), strict=True))
        held = holdings[row["card"][0]]
        if row["lead"] == "Low from the longest suit":
            assert (len(held), held[-1]) == (max(map(len, holdings.values())), row["card"][1])
        if row["lead"] == "A side singleton":
            assert held == row["card"][1] and row["card"][0] != "H"
    assert run.leads("4H", side="ns").leads[0].score == -result.leads[0].score


def test_decide_sorts_hands_and_keeps_extra_deals_out_of_the_overall_figure():
    plain, extra = (
        tw.decide(RAISE, "2H", "4H", hands=8, deals=15, extra=n, seed=1) for n in (0, 10)
    )
    margins = [hand.imps for hand in plain.hands]
    assert margins == sorted(margins, reverse=True) and plain.line == sum(m > 0 for m in margins)
    assert plain.overall.imps == pytest.approx(np.mean(margins))
    assert plain.overall.imps_se == pytest.approx(np.std(margins, ddof=1) / np.sqrt(8))
    assert extra.overall == plain.overall
    assert (
        {h.hand for h in extra.hands if h.deals == 25}
        == {h.hand for h in plain.hands if h.close}
        != set()
    )


def test_decide_draws_my_hands_given_the_whole_setting():
    result = tw.decide(
        tw.Setting(east="s10", west="s3"), "2S-E", "4S-E", hands=4, deals=2, me="north", seed=1
    )
    assert all(hand.hand.startswith(".") for hand in result.hands)


def test_a_twin_is_no_rival_and_two_deals_prove_nothing():
    run = tw.simulate(RAISE, 20, seed=1)
    result = run.compare([tw.Option("a", "2H"), tw.Option("a", "2H"), "4H"], precision=0.4)
    assert result.imps_se[0][2] <= 0.4 and "a and a (2) score the same" in result.answer
    assert tw.simulate(deals=2, seed=1).contracts("4H", "3H").answer.startswith("Too close")
    assert "too close" in tw.decide(None, "pass", "pass", hands=12, deals=1).answer
