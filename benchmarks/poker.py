"""Counting by classes, beside listing every hand with phevaluator.

The poker package stores nothing, so each call starts afresh. A time is the median of five calls.
The listing runs once and must give the same counts. Its seven-card table takes minutes, and
`--quick` leaves that out.
"""

import statistics
import sys
import time
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import combinations, starmap

from phevaluator import evaluate_cards, evaluate_omaha_cards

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


def median_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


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

    # The most work there is: seven cards to come, and no two suits alike.
    uneven = partial(poker.hands, dead="2c 3d 4h")
    show("Seven-card table, three dead cards", median_seconds(uneven), None, "0.3 s")
    for measure, cards in (("Rank-set question", False), ("The same, for card hands", True)):
        question = partial(poker.ranksets, 7, straight=5, adding=1, ace="wrap", cards=cards)
        show(measure, median_seconds(question), None, "10 ms")


if __name__ == "__main__":
    main()
