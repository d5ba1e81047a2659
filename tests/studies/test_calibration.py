"""Error bars cover the truth, and turns are not named on noise. Tricks are drawn from known odds."""

import numpy as np
import pytest

import trickwise as tw
from trickwise.cards.contracts import Contract
from trickwise.cards.names import Side, Vul
from trickwise.cards.scoring import imps, scores_by_tricks
from trickwise.estimates import share_and_error

POOL = tw.deal(None, 400, seed=1).array
# The chances of 0 to 13 tricks. The first is like 31+ points with a spade fit.
NEARLY_ALWAYS_ELEVEN = [0] * 10 + [0.005, 0.095, 0.35, 0.55]
SELDOM_TEN = [0] * 9 + [0.002, 0.028, 0.2, 0.37, 0.4]
ORDINARY = [0] * 7 + [0.05, 0.15, 0.3, 0.3, 0.15, 0.05, 0]
HALF_MAKE_SLAM = [0] * 11 + [0.5, 0.35, 0.15]


class Lottery:
    """A runner that draws each deal's tricks, whatever its cards."""

    workers = 1

    def __init__(self, chances, seed):
        self.chances, self.rng = chances, np.random.default_rng(seed)

    def run(self, chunks, progress):
        for chunk in chunks:
            chunk.finish(
                self.rng.choice(14, (len(chunk.deals), 1, 1), p=self.chances).astype(np.int8)
            )


def solver(chances, seed):
    runner = Lottery(chances, seed)
    solver = tw.Solver(cache=False)
    solver.get_runner = lambda: runner
    return solver


def runs(chances, deals, count=150):
    for seed in range(count):
        yield tw.Run(tw.Setting(), POOL[:deals], seed, solver(chances, seed))


def scores(contract):
    return scores_by_tricks(Contract.parse(contract), Vul.NONE, Side.NS)


@pytest.mark.parametrize(
    ("chances", "deals"),
    [
        (NEARLY_ALWAYS_ELEVEN, 100),
        (NEARLY_ALWAYS_ELEVEN, 400),
        (SELDOM_TEN, 100),
        (SELDOM_TEN, 200),
        (ORDINARY, 100),
    ],
)
def test_two_errors_cover_the_truth_nine_times_in_ten(chances, deals):
    gap = scores("4S") - scores("5S")
    truths = (
        np.array([imps(gap), (np.sign(gap) + 1) / 2, scores("5S"), np.arange(14) >= 11]) @ chances
    )
    covered = []
    for run in runs(chances, deals):
        result = run.contracts("4S", "5S")
        five = result["5S"]
        values = [result.imps[0][1], result.mp[0][1], five.score, five.make]
        errors = np.array([result.imps_se[0][1], result.mp_se[0][1], five.score_se, five.make_se])
        covered.append(np.abs(values - truths) <= 2 * errors)
    assert np.mean(covered, axis=0).min() >= 0.9


@pytest.mark.parametrize("expected_hits", [0.5, 1.5, 2.1, 3.05, 4.5, 6, 8, 11, 15, 25])
def test_estimated_odds_with_few_hits_are_covered(expected_hits):
    truth = expected_hits / 500
    estimates = [
        share_and_error(hits, 500) for hits in np.random.default_rng(1).binomial(500, truth, 4000)
    ]
    assert np.mean([abs(share - truth) <= 2 * error for share, error in estimates]) >= 0.9


def test_a_precision_is_not_met_by_a_sample_with_no_swing():
    for seed in range(5):
        run = tw.simulate(None, 100, seed=seed, solver=solver(NEARLY_ALWAYS_ELEVEN, seed))
        result = run.contracts("4S", "5S", precision=0.02)
        assert result.deals > 700 and 0 < result.imps_se[0][1] <= 0.02


def test_only_options_that_are_provably_the_same_have_no_error():
    run = tw.simulate(None, 50, seed=1, solver=solver([0] * 13 + [1], 1))
    rare = tw.Option("Rare", branches=[tw.Branch("north", "m30", "7NT"), tw.Branch(contract="4S")])
    same = tw.Option("Same", branches=[tw.Branch("north", "m10", "4S"), tw.Branch(contract="4S")])
    result = run.compare(["4S", "5S", rare, same, rare], why="north")
    assert [error > 0 for error in result.imps_se[0]] == [False, True, True, False, True]
    assert result.imps_se[2][4] == result.mp_se[2][4] == 0
    assert "are level on these deals" in result.answer
    rows = run.contracts("4S", "5S", why="aces(north)").why.rows
    assert all(row.imps_se > 0 and min(row.scores_se) > 0 for row in rows if row.deals > 1)


@pytest.mark.parametrize(
    ("why", "deals"), [("nines(west)", 200), ("north", 400), ("cccc(north)", 100)]
)
def test_a_turn_is_seldom_named_on_pure_noise(why, deals):
    results = [run.contracts("4S", "6S", why=why) for run in runs(HALF_MAKE_SLAM, deals, 100)]
    for scale in ("imps", "mp"):
        assert np.mean([result.why.turns(scale) is not None for result in results]) <= 0.05
    quiet = next(result for result in results if result.why.turns() is None)
    assert "no clear turn" in repr(quiet) and quiet.to_dict()["why_turns"]["imps"] is None


def test_no_option_is_called_best_while_one_further_behind_is_within_the_noise():
    """3♠ doubled is one sure IMP behind 2♠ doubled. The redoubled slam is a gamble."""
    seen = set()
    for run in runs(HALF_MAKE_SLAM, 200, count=12):
        result = run.contracts("2SX", "3SX", "6SXX")
        gap, error = result.imps[0][2], result.imps_se[0][2]
        if gap > result.imps[0][1]:
            seen.add(is_clear := gap > 2 * error)
            assert ("2SX is best" in result.answer) == is_clear
            assert ("within the noise against 6SXX" in result.answer) != is_clear
    assert seen == {True, False}
