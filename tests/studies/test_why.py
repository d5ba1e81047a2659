"""Results broken down by a quantity, frames, and the leads of a hand with x's."""

import numpy as np
import pytest

import trickwise as tw
from tests.plain import Facts, unpacked

LEADER = tw.Setting(south="15-17, balanced", north="10-12", west="QJTxx.Axx.Kx.xxx")


@pytest.fixture(scope="module")
def run():
    return tw.simulate(LEADER, 40, seed=1)


def test_a_frame_has_a_row_for_each_deal(run):
    frame = run.frame("hcp(ns)", "fit(ns)", "tricks(south, notrump)", "nltc(west)", "pattern(west)")
    facts = Facts(unpacked(run.deals))
    assert frame["hcp(ns)"].tolist() == facts.hcp[:, ::2].sum(axis=(1, 2)).tolist()
    assert frame["fit(ns)"].tolist() == facts.length[:, ::2].sum(axis=1).max(axis=1).tolist()
    assert frame["tricks(south, notrump)"].tolist() == run.tricks("3NT").tolist()
    assert set(frame["nltc(west)"]) == {2.5 + 1.5 + 1.5 + 3}
    assert set(frame["pattern(west)"]) == {"5332"}
    with pytest.raises(tw.InputError, match="Name a quantity"):
        run.frame()


def test_many_values_are_grouped_into_ranges(run):
    values, tricks = run.frame("cccc(north)")["cccc(north)"], run.tricks("3NT")
    scores = np.where(tricks >= 9, 400 + 30 * (tricks - 9.0), 50 * (tricks - 9.0))
    result = run.contracts("3NT", "2NT", why="cccc(north)")
    rows = result.why.rows
    assert 1 < len(rows) <= 5 and values.nunique() > 12 and sum(row.deals for row in rows) == 40
    for row in rows:
        inside = values.between(row.value, row.up_to)
        assert (row.deals, row.scores[0]) == (inside.sum(), pytest.approx(scores[inside].mean()))
        assert f"{row.value} to {row.up_to}" in repr(result)
    assert {row.up_to for row in run.contracts("3NT", why="hcp(ns)").why.rows} == {None}


def test_a_hand_with_xs_has_a_row_for_each_kind_of_card(run):
    leads = run.leads("3NT").leads
    assert {one.lead for one in leads} == {"♠QJT", "♠x", "♥A", "♥x", "♦K", "♦x", "♣x"}
    assert {one.available for one in leads} == {1}
    # On one deal, the x is the lowest card.
    (line,) = tw.deal(LEADER, 1, seed=1)
    hands = dict(zip(("north", "east", "south", "west"), line[2:].split(), strict=True))
    exact = tw.simulate(tw.Setting(**hands), 1).leads("3NT").leads
    lowest = "S" + hands["west"].split(".")[0][-1]
    small = next(
        one for one in tw.simulate(LEADER, 1, seed=1).leads("3NT").leads if one.lead == "♠x"
    )
    assert small.tricks == next(one.tricks for one in exact if lowest in one.cards)


def test_each_row_of_a_leads_why_is_the_study_of_its_own_deals(run):
    result = run.leads("3NT", why="north")
    assert [row.value for row in result.why] == [10, 11, 12]
    for row in result.why:
        narrower = tw.Setting(north=f"{row.value} hcp", west="QJTxx.Axx.Kx.xxx")
        alone = tw.simulate(narrower, source=run.deals).leads("3NT")
        assert (row.deals, row.best) == (alone.deals, alone.leads[0].lead)
        assert [one.score for one in row.leads] == [one.score for one in alone.leads]
    assert "North's HCP" in repr(result)
    assert len(result.to_dict()["why"]) == 3
