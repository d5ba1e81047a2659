"""`card`: fair deals that fit the play, and the cards ranked on them."""

import json

import pytest

import trickwise as tw
from tests.plain import is_near
from tests.studies.played import CARDS, DEAL

NINE_TRUMPS = tw.Setting(north="AT987 432 432 32", south="K654 AKQ AKQ AKQ")
JACK_DROPS = "H5 H2 H6 HA SK S2 S7 SJ S4 S3"
DEFENDING = {"west": "J853 Q74 K6 T932", "north": "K4 A93 QJ852 J64"}


def makes(result):
    return {one.cards[0]: one.makes for one in result.cards}


@pytest.mark.parametrize(("restricted", "finesse"), [(True, 10 / (10 + 11 / 2)), (False, 10 / 21)])
def test_the_finesse_after_an_honour_drops(restricted, finesse):
    """West has 10 unknown cards and East 11. With both honours, East plays the jack half the time."""
    inferences = {"restricted_choice": restricted, "lead_inference": False}
    result = tw.card(NINE_TRUMPS, "7S", JACK_DROPS, deals=4000, seed=1, **inferences)
    assert (result.turn, {one.cards for one in result.cards}) == (
        "N",
        {("SA",), ("ST", "S9", "S8")},
    )
    assert is_near(makes(result)["ST"], finesse, 4000)
    assert makes(result)["SA"] == pytest.approx(1 - makes(result)["ST"])
    assert ("Restricted choice applies" in repr(result)) == restricted


def test_three_equals_and_cards_that_have_gone_count_too():
    """East plays the king when the queen has gone. The jack is then its equal, and so is the ten
    if East has the jack too."""
    setting = tw.Setting(north="A987 432 432 432", south="Q65 AKQ AKQ AKQ5")
    played = "S2 SA S3 SQ S7 SK S5 S4"
    with pytest.raises(tw.InputError, match="East is to play"):
        tw.card(setting, "3NT", played)
    result = tw.card(setting, "3NT", f"{played} H5", deals=3000, seed=2, double_dummy=True)
    east = result.array[:, 1, 0] >> 8 & 3  # the jack and the ten
    # West has 11 unknown cards, and East 10.
    weights = [11 * 10, 10 * 11, 10 * 11 / 2, 10 * 9 / 3]
    for holding, weight in enumerate(weights):
        assert is_near((east == holding).mean(), weight / sum(weights), 3000)


def test_hidden_hands_hold_what_they_played_and_are_void_where_they_showed_out():
    setting = tw.Setting(north="AT987 432 432 32", south="K654 AKQ AKQ AKQ", west="0-4")
    result = tw.card(setting, "7S", "H5 H2 H6 HA SK S2 S7 D5", deals=200, seed=1)
    for row in result.to_pandas().itertuples():
        west, east = row.west.split("."), row.east.split(".")
        assert (west[0], east[0]) == ("QJ32", "")
        assert ("5" in west[1], "6" in east[1], "5" in east[2], row.west_hcp <= 4) == (True,) * 4


@pytest.mark.parametrize("count", [0, 1, 5, 10, 19])
def test_with_every_hand_given_it_is_the_double_dummy_answer(count):
    played = " ".join(CARDS.split()[:count])
    result = tw.card(tw.Setting(*DEAL[2:].split()), "4S-N", played, deals=3)
    (board,) = tw.play(DEAL, contract="4S-N", played=played).boards
    assert {card: one.tricks for one in result.cards for card in one.cards} == board.cards
    assert (result.turn, result.cards[0].tricks) == (board.turn, board.tricks[-1])
    assert result.answer.startswith("On this deal")


def test_east_west_can_declare():
    turned = tw.Setting(east="AT987 432 432 32", west="K654 AKQ AKQ AKQ")
    result = tw.card(turned, "7S-W", JACK_DROPS, deals=600, seed=1)
    assert (result.turn, result.side, result.cards[0].cards[0]) == ("E", "ew", "ST")
    assert result.cards[0].tricks == pytest.approx(12 + result.cards[0].makes)


def test_before_any_card_it_ranks_as_leads_does():
    setting = tw.Setting(west=DEFENDING["west"], south="1NT")
    cards = tw.card(setting, "3NT", deals=30, seed=5).cards
    leads = tw.simulate(setting, 30, seed=5).leads("3NT").leads
    assert [(one.cards, one.tricks, one.imps_par) for one in cards] == [
        (one.cards, one.tricks, one.imps_par) for one in leads
    ]


@pytest.mark.parametrize(
    ("played", "words"),
    [
        ("S2", "trick 1, West does not hold ♠2"),
        ("S3 S4 SK", "trick 1, East does not hold ♠K, which is North's"),
        ("S3 H3", "trick 1, North revokes: ♥3 .* ♠K4"),
        ("S3 S4 H2 SA S2 S5 SK SQ", "trick 1, East revokes: ♥2 .* ♠Q"),
        ("S3 S4 SQ SQ", "trick 1, South plays ♠Q, which has been played"),
        ("S3 S4", "East is to play, in 3NT by South. Give all 13"),
    ],
)
def test_a_play_that_cannot_be_is_named(played, words):
    with pytest.raises(tw.InputError, match=words):
        tw.card(tw.Setting(**DEFENDING), "3NT", played, deals=5)


@pytest.mark.parametrize(
    ("hands", "played", "words"),
    [
        ({"west": DEFENDING["west"]}, "S3 S4 SQ SA D3", "North's cards are in view"),
        (DEFENDING, "S3 S4 SQ SA D3 DK", "West's cards are given, but"),
    ],
)
def test_hands_that_are_not_those_in_view_get_a_warning(hands, played, words):
    with pytest.warns(tw.TrickwiseWarning) as caught:
        tw.card(tw.Setting(**hands), "3NT", played, deals=2, double_dummy=True)
    assert any(words in str(one.message) for one in caught)


def test_a_play_that_the_description_rules_out_is_impossible():
    with pytest.raises(tw.ImpossibleError):
        tw.card(tw.Setting(**DEFENDING, south="1NT"), "3NT", "S3 S4 SQ H2 D4 D3", deals=5)


def test_the_command_takes_an_auction(cli):
    hands = "-W", DEFENDING["west"], "-N", DEFENDING["north"]
    asked = "card", "--auction", "1NT-3NT", "--dealer", "south", *hands, "-n", 20
    asked += "--played", "S3 S4 SQ SA D3"
    answer = json.loads(cli(*asked, "--json", "--no-restricted-choice").stdout)
    assert (answer["turn"], answer["contract"], answer["restricted_choice"]) == ("W", "3NT", False)
    assert sorted(one["cards"] for one in answer["cards"]) == [["D6"], ["DK"]]
    assert {"makes", "makes_se", "tricks", "tricks_se"} <= answer["cards"][0].keys()
    assert "Nothing else is inferred" in " ".join(cli(*asked).stdout.split())
