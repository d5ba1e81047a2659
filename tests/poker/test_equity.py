"""Equities, against counts that were made with phevaluator, one board at a time."""

import json
import random
from fractions import Fraction
from itertools import combinations, product

import pytest
from phevaluator import evaluate_cards, evaluate_omaha_cards

import trickwise as tw
from tests.poker.test_hands import short_deck_value
from trickwise import poker
from trickwise.api.dispatch import dispatch
from trickwise.poker import equities

RANKS = "23456789TJQKA"


@pytest.mark.parametrize(
    ("hands", "board", "game", "boards", "wins", "shares"),
    [
        ("AhKh QsQd", "", "holdem", 1_712_304, [787_966, 917_606], "197833/428076 230243/428076"),
        ("AsKs AdKd", "", "holdem", 1_712_304, [122_556, 122_556], "1/2 1/2"),
        ("AhKh QsQd", "Qh7h2c", "holdem", 990, [253, 737], "23/90 67/90"),
        ("9s8s AcAd 7c7d", "7h6d2c", "holdem", 903, [240, 65, 598], "80/301 65/903 598/903"),
        ("AhKhQsJs TcTd9c8d", "Th9h2s", "omaha", 820, [430, 390], "43/82 39/82"),
    ],
)
def test_known_figures(hands, board, game, boards, wins, shares):
    answer = poker.equity(hands.split(), board=board, game=game).to_dict()
    assert (answer["exact"], answer["boards"]) == (True, boards)
    assert [one["wins"] for one in answer["hands"]] == wins
    assert [one["fraction"] for one in answer["hands"]] == shares.split()
    assert [one["equity"] for one in answer["hands"]] == [
        float(Fraction(s)) for s in shares.split()
    ]


def value_by_phevaluator(hole, board):
    return (evaluate_omaha_cards if len(hole) == 4 else evaluate_cards)(*board, *hole)


def listed(ranges, board, live, value=value_by_phevaluator):
    """The number of showdowns, and each player's wins, ties and share. The least value wins."""
    boards, figures = 0, [[0, 0, Fraction(0)] for _ in ranges]
    for hands in product(*ranges):
        held = {card for hand in hands for card in hand}
        if len(held) < sum(map(len, hands)) or not held <= set(live):
            continue
        for more in combinations([card for card in live if card not in held], 5 - len(board)):
            values = [value(hand, [*board, *more]) for hand in hands]
            boards += 1
            for own, figure in zip(values, figures, strict=True):
                if own == min(values):
                    figure[values.count(own) > 1] += 1
                    figure[2] += Fraction(1, values.count(own))
    return boards, [(wins, ties, pots / boards) for wins, ties, pots in figures]


def counted(result):
    return result.boards, [(one.wins, one.ties, one.fraction) for one in result.hands]


def check(seed, ranks, players, hole, board, stock, value=value_by_phevaluator, **options):
    """Half of the deals come from few ranks or suits, where pots are split and flushes collide."""
    rng = random.Random(seed)
    deck = [rank + suit for rank in ranks for suit in "shdc"]
    rng.shuffle(deck)
    if seed % 2:
        near = ("A" + ranks)[rng.randrange(len(ranks) - 4) :][:6]
        deck.sort(key=lambda card: (card[0] not in near) + (card[1] != "h") + rng.random())
    size = players * hole + board + stock
    cards, dead = rng.sample(deck[:size], size), deck[size:]
    shared, live = cards[:board], cards[board:]
    hands = [live[hole * player :][:hole] for player in range(players)]
    result = poker.equity(
        list(map("".join, hands)), board="".join(shared), dead="".join(dead), **options
    )
    assert counted(result) == listed([[hand] for hand in hands], shared, live, value)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("game", "players", "board", "stock"),
    [
        ("holdem", 2, 0, 15),
        ("holdem", 4, 0, 13),
        ("holdem", 9, 0, 11),
        ("holdem", 3, 3, 30),
        ("holdem", 9, 4, 30),
        ("holdem", 5, 5, 0),
        ("omaha", 2, 0, 13),
        ("omaha", 9, 0, 9),
        ("omaha", 3, 3, 25),
        ("omaha", 4, 4, 30),
        ("omaha", 2, 5, 4),
    ],
)
def test_agrees_with_phevaluator(seed, game, players, board, stock):
    check(seed, RANKS, players, 4 if game == "omaha" else 2, board, stock, game=game)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("trips", [False, True])
@pytest.mark.parametrize(("players", "board", "stock"), [(2, 0, 9), (3, 3, 15), (9, 4, 14)])
def test_short_deck(seed, trips, players, board, stock):
    value = short_deck_value(trips)
    check(seed, RANKS[4:], players, 2, board, stock, value, game="short", trips_beat_straight=trips)


def holdings(classes):
    """Every way to hold each of some classes, such as "QQ AKs T9o"."""
    return [
        (low, high)
        for low, high in combinations(without(), 2)
        if {f"{high[0]}{low[0]}{end}" for end in ("", "os"[low[1] == high[1]])}
        & set(classes.split())
        or classes == "random"
    ]


def without(*gone):
    return [rank + suit for rank in RANKS for suit in "shdc" if rank + suit not in gone]


@pytest.mark.parametrize(
    ("text", "classes"),
    [
        ("AKs", "AKs"),
        ("ako", "AKo"),
        ("KA", "AK"),
        ("QQ+", "QQ KK AA"),
        ("A2s-A5s", "A2s A3s A4s A5s"),
        ("A5s - A2s", "A2s A3s A4s A5s"),
        ("66-44", "44 55 66"),
        ("KTo+", "KTo KJo KQo"),
        ("76s-109s", "76s 87s 98s T9s"),
        ("JJ+, AK, AKs QQ", "JJ QQ KK AA AK"),
        ("random", "random"),
    ],
)
def test_a_range_has_its_holdings_once_each_less_the_known_cards(text, classes):
    board = ["Ah", "Qh", "7h", "5s"]
    result = poker.equity([text, "KhQs"], board="".join(board), dead="4c")
    expected = listed([holdings(classes), [("Kh", "Qs")]], board, without(*board, "4c"))
    assert counted(result) == expected
    assert result.hands[0].combinations * 43 == result.boards


FLOP, THREE_RANGES = ["Kh", "Th", "4c"], ["AQs, JJ", "KK+", "AhKd, QhJh, AsAd"]


@pytest.fixture(scope="module")
def three_ranges():
    named = [("Ah", "Kd"), ("Qh", "Jh"), ("As", "Ad")]
    return listed([holdings("AQs JJ"), holdings("KK AA"), named], FLOP, without(*FLOP))


def test_ranges_take_cards_from_one_another(three_ranges):
    assert counted(poker.equity(THREE_RANGES, board="".join(FLOP))) == three_ranges


@pytest.mark.parametrize("most_tried", [1, 10**6])
def test_an_estimate_is_fair_and_labelled(three_ranges, monkeypatch, most_tried):
    monkeypatch.setattr(equities, "_MOST_JUDGED", 0)
    monkeypatch.setattr("trickwise.poker.matchups._MOST_TRIED", most_tried)
    result = poker.equity(THREE_RANGES, board="".join(FLOP), deals=200_000, seed=5)
    for one, (_, _, share) in zip(result.hands, three_ranges[1], strict=True):
        assert one.se == pytest.approx((share * (1 - share) / 200_000) ** 0.5, rel=0.1)
        assert abs(one.equity - share) < 4 * one.se
    answer = result.to_dict()
    assert (answer["exact"], answer["seed"], answer["boards"]) == (False, 5, 200_000)
    assert answer["answer"].startswith("Estimate: ")
    assert "fraction" not in answer["hands"][0]
    assert "with seed 5" in repr(result)


def test_random_hands_share_the_pot_alike_and_the_seed_repeats_an_estimate():
    result = poker.equity(["random"] * 6, deals=30_000, seed=1)
    assert all(abs(one.equity - 1 / 6) < 4 * one.se for one in result.hands)
    fresh = poker.equity(["random"] * 6, deals=100)
    assert poker.equity(["random"] * 6, deals=100, seed=fresh.seed) == fresh


def test_aces_against_a_random_hand_have_the_published_share():
    result = poker.equity(["AA", "random"])
    assert (result.exact, round(100 * result.hands[0].equity, 2)) == (True, 85.20)


@pytest.mark.parametrize(
    ("hands", "options", "message"),
    [
        (["AhKh"], {}, "2 to 9 hands"),
        (["random"] * 10, {}, "2 to 9 hands"),
        ("AhKh QsQd", {}, "each on its own"),
        (["AhKh", "AhQd"], {}, "repeated"),
        (["AhKh", "QsQd"], {"board": "Qs7h2c"}, "repeated"),
        (["AhKh", "QsQd"], {"board": "7h2c"}, "3, 4 or 5 cards"),
        (["AhKh", "Qs"], {}, "needs 2 hole cards"),
        (["AhKhQsJs", "TcTd9c8d"], {}, "the game is omaha"),
        (["AhKhQsJs", "QQ+"], {"game": "omaha"}, "Omaha takes four cards"),
        (["AhKh", "2s2d"], {"game": "short"}, "deck"),
        (["AhKh", "22+"], {"game": "short"}, "deck"),
        (["AhKh", ""], {}, "empty"),
        (["JJ", "QQ+,", "AK"], {}, "unfinished"),
        (["AhKh", "QQs"], {}, "neither suited nor offsuit"),
        (["AhKh", "76s+"], {}, "or 76s-AKs"),
        (["AhKh", "A2s-K5s"], {}, "ends must be alike"),
        (["AhKh", "A2s-A5o"], {}, "ends must be alike"),
        (["AhKh", "QQ+, 15%"], {}, "not understood"),
        (["AhAs", "AA"], {"dead": "Ad"}, "leave nothing in the range"),
        (["AA", "AA", "AA"], {}, "too few cards"),
        (["AhKh", "QsQd"], {"dead": " ".join(without("Ah", "Kh", "Qs", "Qd")[4:])}, "too few"),
    ],
)
def test_a_mistake_is_named(hands, options, message):
    with pytest.raises(tw.InputError, match=message):
        poker.equity(hands, **options)


def test_the_command_and_the_route_agree(cli):
    asked = ["poker", "equity", "AhKh", "vs", "QsQd", "--board", "Qh7h2c"]
    assert cli(*asked).stdout.startswith("On Q♥ 7♥ 2♣, A♥ K♥ has 25.56% and Q♠ Q♦ has 74.44%.")
    answer = json.loads(cli(*asked, "--json").stdout)
    assert [(one["wins"], one["ties"]) for one in answer["hands"]] == [(253, 0), (737, 0)]
    assert dispatch("poker/equity", answer["setting"])["hands"] == answer["hands"]
