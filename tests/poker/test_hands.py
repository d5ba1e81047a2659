"""Seeded random deals, against evaluators that look at one hand at a time."""

import random
from bisect import bisect_left
from collections import Counter
from itertools import combinations

import pytest
from phevaluator import evaluate_cards, evaluate_omaha_cards

from trickwise import poker

BEST_FIRST = "straight_flush quads full_house flush straight trips two_pair pair high_card"
STANDARD = BEST_FIRST.split()
# phevaluator numbers the 7,462 distinct hands from the best. These end each category.
LAST_OF_CATEGORY = [10, 166, 322, 1599, 1609, 2467, 3325, 6185, 7462]


def by_phevaluator(hole, board):
    if len(hole) < 4:
        value = evaluate_cards(*hole, *board)
    elif len(board) == 5:
        value = evaluate_omaha_cards(*board, *hole)
    else:
        plays = (
            (*two, *three) for two in combinations(hole, 2) for three in combinations(board, 3)
        )
        value = min(evaluate_cards(*play) for play in plays)
    return STANDARD[bisect_left(LAST_OF_CATEGORY, value)]


def short_deck_order(trips_beat_straight):
    order = BEST_FIRST.replace("full_house flush", "flush full_house")
    if trips_beat_straight:
        order = order.replace("straight trips", "trips straight")
    return order.split()


def short_deck_value(trips_beat_straight):
    """The best hand has the least: its category's place, and then phevaluator's number."""
    order = short_deck_order(trips_beat_straight)

    def of_five(cards):
        if {card[0] for card in cards} == set("A6789"):  # the ace plays as a five
            cards = [card.replace("A", "5") for card in cards]
        return order.index(by_phevaluator((), cards)), evaluate_cards(*cards)

    return lambda hole, board: min(map(of_five, combinations([*hole, *board], 5)))


def short_deck_judge(trips_beat_straight):
    order, value = short_deck_order(trips_beat_straight), short_deck_value(trips_beat_straight)
    return lambda hole, board: order[value(hole, board)[0]]


def check(seed, judge, ranks, hole_size, board_size, stock_size, n=7, **options):
    """Half of the deals come from few ranks or suits, where the rare categories collide."""
    rng = random.Random(seed)
    deck = [rank + suit for rank in ranks for suit in "shdc"]
    rng.shuffle(deck)
    if seed % 2:
        start = rng.randrange(len(ranks) - 4)
        near = ("A" + ranks)[start : start + 6]
        deck.sort(key=lambda card: (card[0] not in near) + (card[1] != "h") / 2 + rng.random())
    live, dead = (
        deck[: hole_size + board_size + stock_size],
        deck[hole_size + board_size + stock_size :],
    )
    if seed % 4 == 1:
        rng.shuffle(live)
    hole, board, stock = live[:hole_size], live[hole_size:][:board_size], live[-stock_size:]
    result = poker.hands(n, hole="".join(hole), board="".join(board), dead="".join(dead), **options)

    to_come = n - board_size - (2 if hole else 0)
    expected = Counter(judge(hole, [*board, *more]) for more in combinations(stock, to_come))
    assert {name: count for name, count in result.categories.items() if count} == expected
    assert result.total == expected.total()
    if not (hole and board and to_come):
        assert result.outs is None
        return
    assert result.made == judge(hole, board)
    after = {card: judge(hole, [*board, card]) for card in stock}
    outs = {card: name for name, cards in result.outs.items() for card in cards}
    assert outs == {card: name for card, name in after.items() if name != result.made}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("game", "hole", "board", "stock", "n"),
    [
        ("holdem", 0, 0, 14, 7),
        ("holdem", 0, 0, 14, 5),
        ("holdem", 0, 3, 16, 7),
        ("holdem", 2, 0, 15, 7),
        ("holdem", 2, 0, 20, 5),
        ("holdem", 2, 3, 47, 7),
        ("holdem", 2, 3, 40, 6),
        ("holdem", 2, 4, 46, 7),
        ("holdem", 2, 5, 45, 7),
        ("omaha", 4, 0, 15, 7),
        ("omaha", 4, 0, 8, 6),
        ("omaha", 4, 3, 45, 7),
        ("omaha", 4, 4, 44, 7),
        ("omaha", 4, 5, 43, 7),
    ],
)
def test_agrees_with_phevaluator(seed, game, hole, board, stock, n):
    check(seed, by_phevaluator, "23456789TJQKA", hole, board, stock, n, game=game)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("trips", [False, True])
@pytest.mark.parametrize(("board", "stock"), [(0, 10), (3, 20), (4, 30)])
def test_short_deck(seed, trips, board, stock):
    judge = short_deck_judge(trips)
    check(seed, judge, "6789TJQKA", 2, board, stock, game="short", trips_beat_straight=trips)


@pytest.mark.parametrize(
    ("game", "hole", "board", "own", "shared"),
    [
        ("holdem", "9s8s", "7h6d2c", {"straight": 8, "pair": 6}, {"pair": 9}),
        ("holdem", "QsQd", "7h6d2c", {"trips": 2}, {"two_pair": 9}),
        ("holdem", "7s7d", "7h6d2c", {"quads": 1, "full_house": 6}, {}),
        ("holdem", "2s2d", "9h8d7c6c", {"trips": 2}, {"straight": 8, "two_pair": 12}),
        ("omaha", "AsAd3c3h", "Kh8d2c", {"trips": 4}, {"two_pair": 9}),
    ],
)
def test_outs_that_help_everybody_are_listed_apart(game, hole, board, own, shared):
    result = poker.hands(game=game, hole=hole, board=board)
    assert {name: len(cards) for name, cards in result.own_outs.items()} == own
    assert {name: len(cards) for name, cards in result.board_outs.items()} == shared
    assert f"{sum(own.values())} outs among" in repr(result)


def test_an_omaha_straight_flush_outranks_the_quads_beside_it():
    result = poker.hands(game="omaha", hole="7c8h9h2d", board="5h6h7h7s7d")
    assert result.categories["straight_flush"] == result.total == 1
