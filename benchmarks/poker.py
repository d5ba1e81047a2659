"""Counting by classes, beside listing every hand with phevaluator.

The poker package stores nothing, so each call starts afresh. A time is the median of five calls.
The listing runs once and must give the same counts. Its seven-card table takes minutes, and
`--quick` leaves that out.
"""

import sys
import time
from bisect import bisect_left
from collections import Counter
from functools import partial
from itertools import combinations, starmap

from phevaluator import evaluate_cards, evaluate_omaha_cards

from benchmarks.measure import timed
from trickwise import poker

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]  # in phevaluator's order
LAST_OF_CATEGORY = [10, 166, 322, 1599, 1609, 2467, 3325, 6185, 7462]  # best first
# measure, hole, board, target
CASES = [
    ("Seven-card table", "", "", "0.3 s"),
    ("Hold'em before the flop", "Ah Kh", "", "0.3 s"),
    ("Hold'em after the flop, with outs", "Ah Kh", "Qh 7h 2c", "0.3 s"),
    ("Omaha before the flop", "Ah Kh Qs Js", "", "2 s"),
    ("Omaha after the flop, with outs", "Ah Kh Qs Js", "Th 9h 2s", "0.1 s"),
]

# measure, hands, target
EQUITIES = [
    (
        "Equity, heads-up before the flop",
        ["Ah Kh", "Qs Qd"],
        "0.2 s, and 20 times the peer's speed",
    ),
    ("The same in Omaha", ["Ah Kh Qs Js", "Tc Td 9c 8d"], "3 s"),
]


median_seconds = partial(timed, repeats=5)


def listed_counts(hole: str, board: str) -> list[int]:
    """The count of each category, weakest first, from evaluating every completion."""
    own, shared = ([DECK.index(card) for card in text.split()] for text in (hole, board))
    stock = [card for card in range(len(DECK)) if card not in own + shared]
    completions = combinations(stock, (5 if own else 7) - len(shared))
    if len(own) == 4:
        values = Counter(evaluate_omaha_cards(*shared, *more, *own) for more in completions)
    else:
        values = Counter(starmap(partial(evaluate_cards, *own, *shared), completions))
    counts = [0] * len(LAST_OF_CATEGORY)
    for value, count in values.items():
        counts[bisect_left(LAST_OF_CATEGORY, value)] += count
    return counts[::-1]


def listed_wins(hands: list[str]) -> list[int]:
    """The outright wins of each of two hands, from evaluating both on every board."""
    one, other = ([DECK.index(card) for card in hand.split()] for hand in hands)
    evaluate = evaluate_omaha_cards if len(one) == 4 else evaluate_cards
    stock, wins = [card for card in range(len(DECK)) if card not in one + other], [0, 0]
    for board in combinations(stock, 5):
        if margin := evaluate(*board, *one) - evaluate(*board, *other):
            wins[margin > 0] += 1
    return wins


def show(measure: str, ours: float, peer: float | None, target: str) -> None:
    def text(seconds: float) -> str:
        return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.1f} ms"

    beside = "–" if peer is None else f"{text(peer)} (phevaluator)"
    print(f"| {measure} | {text(ours)} | {beside} | under {target} |", flush=True)


def main() -> None:
    print("| Measure | Trickwise | Peer | Target |\n|---|---|---|---|")
    for measure, hole, board, target in CASES:
        game = "omaha" if len(hole.split()) == 4 else "holdem"
        count = partial(poker.hands, game=game, hole=hole, board=board)
        ours, peer = median_seconds(count), None
        if hole or "--quick" not in sys.argv:
            started = time.perf_counter()
            listed = listed_counts(hole, board)
            peer = time.perf_counter() - started
            if listed != list(count().categories.values()):
                raise SystemExit(f"{measure}: phevaluator gives other counts, {listed}.")
        show(measure, ours, peer, target)

    for measure, hands, target in EQUITIES:
        game = "omaha" if len(hands[0].split()) == 4 else "holdem"
        equity, started = partial(poker.equity, hands, game=game), time.perf_counter()
        wins, peer = listed_wins(hands), time.perf_counter() - started
        if wins != [one.wins for one in equity().hands]:
            raise SystemExit(f"{measure}: phevaluator gives other wins, {wins}.")
        show(measure, median_seconds(equity), peer, target)
    against_any = partial(poker.equity, ["Ah Kh", "random"])
    show("Equity against a random hand, exactly", median_seconds(against_any), None, "3 s")

    # The most work there is: seven cards to come, and no two suits alike.
    uneven = partial(poker.hands, dead="2c 3d 4h")
    show("Seven-card table, three dead cards", median_seconds(uneven), None, "0.3 s")
    for measure, cards in (("Rank-set question", False), ("The same, for card hands", True)):
        question = partial(poker.ranksets, 7, straight=5, adding=1, ace="wrap", cards=cards)
        show(measure, median_seconds(question), None, "10 ms")


if __name__ == "__main__":
    main()
