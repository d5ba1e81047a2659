"""A study says what was asked, and no more than its figures show."""

import json
import warnings

import pytest

import trickwise as tw

RAISE = tw.Setting(north="h3H3m6M9", south="bh5m15M18")
NORTH, EAST, SOUTH = "AQ964.K72.Q5.J83", "J7.QJT4.KJ82.965", "KT3.A83.A764.KQ2"
ONE_DEAL = tw.Setting(NORTH, EAST, SOUTH)


@pytest.mark.parametrize(
    "run",
    [
        lambda: tw.simulate(ONE_DEAL, 1),
        lambda: tw.simulate(ONE_DEAL, 40),
        lambda: tw.simulate(source=tw.parse_deals(f"N:{NORTH} {EAST} {SOUTH} -")),
    ],
    ids=["once", "many times", "from a file"],
)
def test_a_result_on_one_given_deal_is_exact(run):
    result, leads = run().contracts("4S", "4H", "pass"), run().leads("4S")
    assert (
        result.answer == "On this deal 4S scores +420, and Pass 0. The difference is worth 9 IMPs."
    )
    assert leads.answer.startswith("On this deal") and all(len(one.cards) for one in leads.leads)
    for one in (result, leads):
        assert one.to_dict()["exact"] and "±" not in repr(one) and "noise" not in repr(one)


def test_one_sampled_deal_is_not_exact():
    result = tw.simulate(tw.Setting(NORTH, "", SOUTH), 1, seed=1).contracts("4S", "pass")
    assert not result.to_dict()["exact"] and "within the noise" in result.answer


def test_tied_leads_are_compared_with_the_first_that_differs():
    setting = tw.Setting(west="AQJ8.96.J9764.A2", south="@1nt", north="m10M15S3H3")
    result = tw.simulate(setting, 12, seed=1).leads("3NT")
    first, second, third = result.leads[:3]
    assert first.imps_par == second.imps_par == 0 > third.imps_par > -2 * third.imps_par_se
    at_imps, at_pairs = result.answer.split("Best at matchpoints: ")
    assert f"{third.lead} is {-third.imps_par:.2f} ± " in at_imps and "within the noise" in at_imps
    assert at_pairs.startswith(max(result.leads, key=lambda lead: lead.mp_mix).lead)


def test_the_side_shown_changes_only_the_signs_of_a_decision():
    ours, theirs = (
        tw.decide(RAISE, "2H", "4H", hands=6, deals=12, extra=5, seed=1, side=side)
        for side in ("ns", "ew")
    )
    assert ours.line == theirs.line and 0 < ours.line < 6
    assert (
        ours.answer.split("scores")[0].split(":")[0]
        == theirs.answer.split("scores")[0].split(":")[0]
    )
    for one, other in zip(
        (ours.overall, *ours.hands), (theirs.overall, *theirs.hands), strict=True
    ):
        assert (one.imps, one.mp) == pytest.approx((-other.imps, 1 - other.mp))
        assert (one.imps_se, one.close) == (other.imps_se, other.close)


def test_with_my_cards_given_there_is_one_answer_from_all_the_deals():
    result = tw.decide(
        tw.Setting(north="h3H3m6M9", south="AK4.AQJ72.A93.76"),
        "2H",
        "4H",
        deals=100,
        seed=1,
        vul="ns",
    )
    (hand,) = result.hands
    assert (hand.deals, hand.imps, hand.imps_se) == (
        100,
        result.overall.imps,
        result.overall.imps_se,
    )
    assert result.answer.startswith("With this hand 4H is better") and not result.overall.close


def test_five_hands_that_all_gain_are_not_too_close_to_call():
    setting = tw.Setting(south="AKQJT98xxx.A.x.x", north="#.#.#.#", where="aces(east) == 2")
    result = tw.decide(setting, "2S", "4S", hands=5, deals=20, seed=1)
    assert {hand.imps for hand in result.hands} == {6}
    assert "4S is better" in result.answer and result.overall.imps_se > 0


@pytest.mark.parametrize(("line", "side"), [('side = "ns"', "ns"), ("", "ew")])
def test_decide_takes_the_side_that_its_study_file_states(cli, tmp_path, line, side):
    (tmp_path / "study.toml").write_text(f'{line}\n[seats]\nwest = "h6m16"\n')
    asked = [
        "decide",
        "2H-W",
        "4H-W",
        "--me",
        "west",
        "--study",
        "study.toml",
        "--hands",
        2,
        "-n",
        2,
    ]
    assert json.loads(cli(*asked, "--json").stdout)["side"] == side


def test_our_contracts_and_theirs_are_counted_apart():
    run = tw.simulate(tw.Setting(east="s7M10", south="KQ.AJT9.AJ962.AK"), 40, seed=1)
    tree = tw.Option(
        "Double", branches=[tw.Branch("north", "h4", "4H-N"), tw.Branch(contract="3SX-E")]
    )
    bids = [len(line[2:].split(".")[1]) >= 4 for line in run.deals]
    ours, theirs = run.tricks("4H-N")[bids], run.tricks("3SX-E")[[not bid for bid in bids]]
    result = run.compare([tree])
    (option,) = result.options
    assert (option.make, option.tricks) == ((ours >= 10).mean(), ours.mean())
    assert (option.their_make, option.their_tricks) == ((theirs >= 9).mean(), theirs.mean())
    assert (option.tree.make, option.tree.their_make) == (option.make, option.their_make)
    assert "East–West declare " in repr(result)
    assert "North declares 4H-N; East declares 3SX-E" in repr(result)


@pytest.mark.parametrize(
    ("setting", "ask", "words"),
    [
        ({"west": "s6m16"}, lambda run: run.contracts("4S"), "If West declares, write 4S-W"),
        ({"east": "@1nt", "west": "m10"}, lambda run: run.contracts("3NT"), "write 3NT-E"),
        (
            {"south": "AQJ8.96.J9764.A2"},
            lambda run: run.leads("3NT"),
            "If South is on lead, write 3NT-E",
        ),
        ({"east": "AQJ8.96.J9764.A2"}, lambda run: run.leads("3NTX"), "write 3NTX-N"),
    ],
)
def test_an_unlikely_declarer_or_leader_is_asked_about(setting, ask, words):
    with pytest.raises(tw.InputError, match=words):
        ask(tw.simulate(tw.Setting(**setting), 3, seed=1))


def test_a_poor_fit_with_nothing_said_of_the_other_side_gets_a_warning():
    with pytest.warns(tw.TrickwiseWarning, match="only about 5 of the hearts"):
        tw.simulate(tw.Setting(south="AK432.2.A932.762"), 3, seed=1).contracts("4H")


@pytest.mark.parametrize(
    ("setting", "contract"),
    [
        ({}, "4H"),
        ({"south": "AK432.2.A932.762", "north": "h6"}, "4H"),
        ({"north": "s7M8", "south": "s3M5"}, "4SX"),
    ],
)
def test_a_likely_declarer_gets_none(setting, contract):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for seed in range(5):
            assert "South declares" in repr(
                tw.simulate(tw.Setting(**setting), 2, seed=seed).contracts(contract)
            )


def test_two_contracts_print_one_table_unless_more_are_asked_for(cli):
    asked = ["contracts", "2H", "4H", "-n", 4, "--seed", 1]
    assert [cli(*asked, *more).stdout.count("\n───") for more in ([], ["--details"])] == [1, 4]


def test_many_options_can_be_cancelled_after_the_solving():
    run = tw.simulate(None, 20, seed=1)
    run.tricks("1NT")
    calls = []
    progress = tw.Progress(lambda now: calls.append(now) or (len(calls) == 1000 and now.cancel()))
    with pytest.raises(tw.Cancelled):
        run.compare([tw.Option(str(n), f"{1 + n % 7}NT") for n in range(200)], progress=progress)
