"""Studies at the table: the arithmetic, the verdicts, and what must hold of any contract."""

import csv
import io
import json

import numpy as np
import pytest

import trickwise as tw
from trickwise.cards.contracts import Contract
from trickwise.cards.names import Seat, Side, Strain, Vul
from trickwise.cards.scoring import imps, matchpoints, scores_by_tricks
from trickwise.real_play.model import CERTAIN, FILE, play_model
from trickwise.simulation.statistics.prospects import Prospects

RAISE = tw.Setting(north="6-9, 3 hearts", south="15-18, 5 hearts, balanced")
GAME = {"auction": "1NT-2C-2S", "south": "11-13, 4333, 4 spades"}


@pytest.fixture(scope="module")
def run():
    return tw.simulate(RAISE, 60, seed=1)


def shape(data):
    if isinstance(data, dict):
        return {key: shape(one) for key, one in data.items() if key != "at_table"}
    return [shape(one) for one in data[:1]] if isinstance(data, list) else None


@pytest.mark.parametrize("convert", [imps, matchpoints])
@pytest.mark.parametrize("shares_luck", [True, False])
def test_margins_are_the_means_over_every_draw(convert, shares_luck):
    rng, step = np.random.default_rng(1), CERTAIN // 50
    chances = -np.sort(-rng.integers(-20, 70, (2, 9, 13)).clip(0, 50)).astype(np.int16) * step
    scores = [scores_by_tricks(Contract.parse(one), Vul.NS, Side.NS) for one in ("3NT", "4HX")]
    one, other = (
        Prospects(chances[n], np.zeros(9, np.int32), scores[n][None], [shares_luck or n + 2])
        for n in (0, 1)
    )
    tricks = (chances[..., None] > np.arange(0, CERTAIN, step)).sum(axis=2)
    ours, theirs = scores[0][tricks[0]], scores[1][tricks[1]]
    every = convert(ours - theirs if shares_luck else ours[:, :, None] - theirs[:, None])
    assert one.margins(other, convert) == pytest.approx(every.reshape(9, -1).mean(axis=1))
    assert one.mean_scores == pytest.approx(ours.mean(axis=1))


def test_two_levels_of_one_strain_share_their_luck(run):
    same = tw.Option("Again", "4H")
    table = run.compare(["3H", "4H", same]).at_table
    spread = np.array(table["4H"].spread)
    assert table["3H"].spread == table["4H"].spread and spread.sum() == pytest.approx(1)
    # Not vulnerable, game gains 6 when it makes, loses 5 with nine tricks, and otherwise 2.
    expected = 6 * spread[10:].sum() - 5 * spread[9] - 2 * spread[:9].sum()
    assert table.imps[1][0] == pytest.approx(expected)
    assert (table.imps[1][2], table.imps_se[1][2], table.mp[1][2]) == (0, 0, 0.5)


def test_its_errors_are_no_wider(run):
    both = run.contracts("2H", "4H", "3NT")
    assert (np.array(both.at_table.imps_se) <= both.imps_se).all()
    assert both.at_table["4H"].make_se < both["4H"].make_se


@pytest.mark.parametrize(
    "command",
    [
        ["contracts", "2H", "4H", "--why", "south", "-n", 12],
        ["leads", "4H", "--hand", "K73 85 QJT4 J962", "--why", "east", "-n", 6],
        ["decide", "2H", "4H", "--hands", 3, "-n", 4, "--extra", 3],
    ],
    ids=lambda command: command[0],
)
def test_every_key_and_column_stays_double_dummy(cli, tmp_path, command):
    command = [*command, "-N", RAISE.north, "-S", RAISE.south, "--seed", 1]
    alone = json.loads(cli(*command, "--double-dummy", "--json", "--csv", "a.csv").stdout)
    both = json.loads(cli(*command, "--json", "--csv", "b.csv").stdout)
    assert both.keys() - alone.keys() == {"at_table", "play_model", "model_error"}
    assert all(both[key] == alone[key] for key in alone.keys() - {"seconds", "solved", "asked"})
    said_once = {"seconds", "solved", "workers", "setting", "asked", "release", "warnings"}
    assert shape(both["at_table"]) == shape({key: both[key] for key in both.keys() - said_once})
    old, new = (
        list(csv.reader(io.StringIO((tmp_path / name).read_text()))) for name in ("a.csv", "b.csv")
    )
    assert [row[: len(old[0])] for row in new] == old and new[0][-1].endswith("at table")
    printed = " ".join(cli(*command).stdout.split())
    assert printed.startswith("{verdict} {answer}".format(**both["at_table"]))
    assert both["at_table"]["answer"].startswith("At the table")
    assert printed.count("Double dummy") == 1
    assert "table" not in cli(*command, "--double-dummy").stdout.partition("--details")[0]


def test_the_rows_add_up_to_the_figures(run):
    result = run.contracts("4H", "pass")
    rows = result.to_pandas()
    assert rows["4H makes at table"].mean() == pytest.approx(result.at_table["4H"].make)
    assert rows["4H score at table"].mean() == pytest.approx(result.at_table["4H"].score, abs=0.05)
    assert result.at_table["Pass"].make is None
    leads = run.leads("4H")
    rows = leads.to_pandas().groupby("lead")["beats at table"].mean()
    assert [rows[one.lead] for one in leads.at_table.leads] == pytest.approx(
        [one.beats for one in leads.at_table.leads]
    )


def test_it_says_when_double_dummy_disagrees():
    hands = {"north": "17 HCP, balanced", "south": "11 HCP", "vul": "ns", "seed": 1}
    result = tw.contracts("1NT-N", "3NT-N", deals=20, where="tricks(north, notrumps) == 8", **hands)
    assert (result.best.name, result.at_table.best.name) == ("1NT-N", "3NT-N")
    assert "Double dummy disagrees: 1NT-N leads 3NT-N by" in result.report().headline


def test_options_that_know_the_cards_keep_a_study_double_dummy(run):
    result = run.contracts("2H", "4H", "best(2H,4H)")
    assert result.at_table is None and "all are scored double dummy" in result.report().headline
    assert tw.decide(RAISE, "2H", "best(2H,4H)", hands=2, deals=2).at_table is None


def test_a_margin_inside_the_models_error_is_close_and_is_not_chased():
    # With the same cards in each major, the two games differ only by the luck of the deals.
    hands = {"north": "AQ32 AQ32 K2 A32", "south": "KJ54 KJ54 A43 K4", "seed": 1}
    result = tw.contracts("4S", "5S", deals=100, precision=0.0001, **hands).at_table
    assert 0 < result.imps[0][1] < result.model_error["imps"] and result.deals < 1000
    assert "too close to call" in result.answer and "model's own error" in result.answer


def test_a_precision_holds_both_ways():
    result = tw.contracts("1H", "6H", setting=RAISE, deals=10, precision=0.15, seed=1)
    assert max(result.imps_se[0][1], result.at_table.imps_se[0][1]) <= 0.15


def test_one_deal_is_exact_only_double_dummy():
    hands = {"north": "AJT 432 432 5432", "south": "K92 AKQ AKQ AKQJ", "west": "Q876 JT9 JT9 T98"}
    result = tw.contracts("7NT", east="543 8765 8765 76", **hands)
    assert result.exact and result.options[0].make == 1
    assert not result.at_table.exact and 0.4 < result.at_table.options[0].make < 0.95  # a guess
    assert "Estimates" in repr(result)


@pytest.mark.parametrize("strain", [Strain.SPADES, Strain.NOTRUMP])
def test_more_tricks_or_a_lower_level_never_make_less_often(strain):
    deals = tw.deal(deals=300, seed=2).array
    every = [
        play_model().chances(deals, strain, Seat.WEST, np.full(300, n, np.int8)) for n in range(14)
    ]
    assert (np.diff(every, axis=0) >= 0).all() and (np.diff(every, axis=2) <= 0).all()


@pytest.mark.parametrize(
    ("contract", "north", "south", "least", "most"),
    [
        ("7S", "AKQJ AKQ 432 432", "T98765 2 AKQ AKQ", 1, 1),
        ("7NT", "19+ HCP, balanced", "20+ HCP, balanced", 0.98, 1),
        ("7S", "KQJ2 AKQ 432 432", "T98765 2 AKQ AKQ", 0, 0),
        ("4S", "KJ43 KQ2 KQ2 KQ2", "QT987 JT3 JT3 JT", 0, 0),
        ("3NT", "AKQ2 J54 T98 763", "T98 763 AKQ2 J54", 0, 0),
        ("3NT", "6-8 balanced", "8-10 balanced", 0, 0.02),
        ("6NT", "10 HCP, balanced", "10 HCP, balanced", 0, 0.005),
        ("6S", "10 HCP, 3 spades", "10 HCP, 5 spades, balanced", 0, 0.02),
        ("4H-S", "0-1 hearts", "0-2 hearts", 0, 0.005),
    ],
)
def test_the_cold_stay_cold_and_the_hopeless_hopeless(contract, north, south, least, most):
    result = tw.contracts(contract, north=north, south=south, deals=25, seed=1)
    assert least <= result.at_table.options[0].make <= most


def test_leads_that_do_the_same_on_a_deal_score_the_same():
    rows = tw.leads("4S", hand="73 A952 QJT4 863", south="5 spades", deals=20, seed=1).to_pandas()
    three, six = (rows[rows["card"] == card].reset_index() for card in ("C3", "C6"))
    is_same = three["tricks"] == six["tricks"]
    assert is_same.sum() > 10 and (three["score at table"] == six["score at table"])[is_same].all()


def test_the_model_is_small():
    assert FILE.stat().st_size < 100_000


@pytest.mark.long
@pytest.mark.slow
def test_it_forecasts_real_tables_better_than_double_dummy(shared):
    from fitting.solved import solved_tables
    from fitting.tables import read_tables

    tables = read_tables(shared / "championships" / "tables.tsv.gz", "test")[:900]
    solved = solved_tables(tables, tw.Solver())
    needed = np.array([one.tricks_needed for one in solved.contracts])
    made = solved.taken >= needed
    for forecast, tricks in zip(
        solved.forecasts(play_model()), (solved.double_dummy, solved.after_lead), strict=True
    ):
        misses = forecast[range(len(made)), needed - 1] / CERTAIN - made
        assert abs(misses.mean()) < 0.03
        assert (misses**2).mean() < 0.87 * ((tricks >= needed) != made).mean()
