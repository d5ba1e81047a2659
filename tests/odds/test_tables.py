from fractions import Fraction
from math import comb

import numpy as np
import pytest

import trickwise as tw
from tests import figures
from trickwise.odds import probability, tabulation

PUBLISHED = figures.load("one_hand")
SEVERAL = figures.load("several_hands")


def printed(share, digits):
    return round(100 * float(share), digits) if share else None


def test_patterns():
    ours = {
        cell.row: [
            cell.extras["arrangements"],
            printed(cell.extras["one_arrangement"], 4),
            printed(cell.probability, 4),
        ]
        for cell in tw.table("patterns")
    }
    assert ours == PUBLISHED["patterns"]


def test_ranked_patterns_with_their_running_total():
    totals = tw.table("patterns-ranked").to_dict()["row_totals"]
    ours = [
        (one["row"], [printed(one["probability"], 2), printed(one["at_most"], 2)]) for one in totals
    ]
    assert ours[:19] == list(PUBLISHED["patterns-ranked"].items())


def test_points_with_both_running_totals():
    totals = tw.table("hcp").to_dict()["row_totals"]
    ours = {
        str(one["row"]): [printed(one[key], 4) for key in ("probability", "at_most", "at_least")]
        for one in totals
    }
    assert ours == PUBLISHED["hcp"]


@pytest.mark.parametrize(("name", "digits"), [("suit-length", 5), ("aces-given-16", 2)])
def test_one_way_tables(name, digits):
    assert {
        str(cell.row): printed(cell.probability, digits) for cell in tw.table(name)
    } == PUBLISHED[name]


@pytest.mark.parametrize(
    ("name", "columns", "digits"),
    [
        ("two-suit-lengths", range(7), 5),
        ("pattern-hcp", range(10, 19), 4),
        ("hcp-aces", range(5), 5),
        ("hcp-keycards", [f"{n}{queen}" for n in range(6) for queen in ("", "+Q")], 5),
    ],
)
def test_two_way_tables(name, columns, digits):
    ours = {(str(cell.row), cell.col): cell.probability for cell in tw.table(name)}
    for row, published in PUBLISHED[name].items():
        assert [printed(ours.get((row, column)), digits) for column in columns] == published, row


def test_partnership_tables():
    assert [cell.count for cell in tw.table("partnership-hcp")] == SEVERAL["partnership_hcp"]
    assert {str(cell.row): cell.count for cell in tw.table("best-fit")} == SEVERAL["best_fit"]


def test_shapes_breaks_and_basics():
    shapes, breaks, basics = tw.table("shapes"), tw.table("breaks"), tw.table("basics")
    assert len(shapes.cells) == 560
    assert shapes["4=3=3=3"] == Fraction(comb(13, 4) * comb(13, 3) ** 3, comb(52, 13))
    assert [printed(breaks[5, split], 2) for split in ("3-2", "4-1", "5-0")] == [67.83, 28.26, 3.91]
    assert tw.table("breaks", vacant=(6, 11))[2, "1-1"] == Fraction(6 * 11, comb(17, 2))
    assert (basics.hands, basics.deals) == (635013559600, 53644737765488792839237440000)
    assert round(basics.hands_for_even_chance_of_a_repeat, -3) == 938_000


def test_each_row_of_a_given_table_is_a_question_of_its_own():
    assert tw.table("partner-hcp")[37, 3] == Fraction(comb(36, 10), comb(39, 13))
    assert tw.table("fit-given-shape")["13-000", 13] == 1


def test_cells_are_both_given_the_setting_and_raw():
    (four,) = (
        cell for cell in tw.distribution("aces", None, tw.Setting(south="a3")) if cell.row == 4
    )
    assert four.fraction == Fraction(comb(48, 9), comb(48, 9) + 4 * comb(48, 10))
    assert four.raw == comb(48, 9) / comb(52, 13)


def test_an_impossible_event_has_probability_zero():
    assert tw.probability(tw.Setting(south="m30"), "hcp(north) > 10").fraction == 0
    busy = tw.Setting(north="@1s", east="@quiet", south="@passed", west="@quiet")
    assert tw.probability(busy, "spades(north) < 5").fraction == 0


def test_past_the_budget_an_estimate_is_labelled_and_right(monkeypatch):
    setting = tw.Setting(north="h3H3m6M9", south="bh5m15M18")
    events = (None, "hcp(ns) >= 25", "hcp(east) >= 18")
    exact = [tw.probability(setting, event) for event in events]
    exact_table = tw.distribution("hcp(south)", None, setting)
    monkeypatch.setattr(probability, "COUNTING_SECONDS", 0)
    monkeypatch.setattr(tabulation, "COUNTING_SECONDS", 0)
    for event, truth in zip(events, exact, strict=True):
        guess = tw.probability(setting, event, seed=1)
        keys = guess.to_dict().keys() - {"setting", "asked", "release", "warnings"}
        assert keys == {"probability", "exact", "se", "seed", "deals"} and not guess.exact
        assert abs(guess.probability - truth.probability) < 4 * guess.se < 0.04 * truth.probability
        assert "Estimate" in repr(guess) and "Seed 1" in repr(guess)
    table = tw.distribution("hcp(south)", None, setting, seed=1, deals=20_000)
    assert "Estimate" in repr(table)
    for cell, truth in zip(table, exact_table, strict=True):
        assert cell.fraction is None and abs(cell.probability - truth.probability) < 4 * cell.se
        assert cell.raw == pytest.approx(truth.raw, rel=0.1)


def test_hand_map_one_by_one_and_vectorised():
    def singleton_king(lengths, honours, points):
        return (points >= 12, 0) if (1, "K") in zip(lengths, honours, strict=True) else None

    def singleton_kings(lengths, honours, points):
        return points >= 12, 0, ((lengths == 1) & (honours == 4)).any(axis=0)

    table = tw.hand_map(singleton_king)
    assert round(100 * sum(cell.raw for cell in table), 6) == 2.456142
    assert sum(cell.fraction for cell in table) == 1
    assert tw.hand_map(singleton_kings, vectorised=True).cells == table.cells


def test_hand_map_agrees_with_the_counter():
    table = tw.hand_map(
        lambda lengths, _, points: (np.max(lengths, axis=0), points), vectorised=True
    )
    assert table.cells == tw.distribution("longest", "hcp").cells


@pytest.mark.parametrize("name", [one.name for one in tw.table().tables])
def test_every_table_has_every_view(name):
    table = tw.table(name)
    assert len(table.to_pandas()) == len(table.to_dict()["cells"]) == table.to_csv().count("\n") - 1
    assert table.figure().data[0].type == ("heatmap" if getattr(table, "cols", None) else "bar")
    assert "<table>" in table._repr_html_() and "─" in repr(table)


def test_an_impossible_event_does_not_make_its_setting_impossible():
    setting = tw.Setting(where="cccc(north) + cccc(south) > cccc(east) + cccc(west)")
    assert tw.probability(setting, "hcp(north) >= 21 and hcp(south) >= 20", seed=1).fraction == 0


def test_the_number_of_deals_bounds_the_solving():
    solver = tw.Solver(cache=False)
    odds = tw.probability(
        tw.Setting(where="tricks(south, spades) == 13"), deals=30, seed=1, solver=solver
    )
    assert solver.solved <= 32 and odds.se > 0.02


def test_a_mistaken_label_is_not_a_chance_of_zero():
    table = tw.distribution("pattern", "aces")
    assert (
        table[4333] == table["4333"] == Fraction(4 * comb(13, 4) * comb(13, 3) ** 3, comb(52, 13))
    )
    assert table["13-000", 2] == 0
    with pytest.raises(KeyError):
        table["4-3-3-3"]


def test_a_numeric_table_has_its_mean_and_spread():
    table = tw.distribution("hcp", "spades")
    # Both are sums over 13 of the 52 cards, which have 120 in squared points.
    for average, total, squares in ((table.average, 40, 120), (table.col_average, 13, 13)):
        variance = 13 * (squares / 52 - (total / 52) ** 2) * 39 / 51
        assert (average.mean, average.sd) == pytest.approx((total / 4, variance**0.5))
        assert average.mean_se == average.sd_se == 0
    assert "mean 10.00, standard deviation 4.13" in repr(table)
    assert tw.distribution("pattern").average is None


def test_an_estimated_mean_has_its_error():
    table = tw.distribution("tricks(south, spades)", None, tw.Setting(south="s9"), deals=60, seed=1)
    tricks = np.repeat([one.row for one in table], [round(60 * one.probability) for one in table])
    average = table.to_dict()["average"]
    assert (average["mean"], average["sd"]) == pytest.approx((tricks.mean(), tricks.std(ddof=1)))
    assert 1 <= average["mean_se"] / (tricks.std(ddof=1) / 60**0.5) + 1e-9 < 1.2
