"""`card` for declarer and `suit`: how true they are, and how long they take.

python -m benchmarks.declaring [ENDINGS]
"""

import random
import sys
import time
from collections.abc import Iterator
from functools import cache
from itertools import islice

import numpy as np

import trickwise as tw
from benchmarks.forecasts import TABLES
from benchmarks.measure import header, row
from fitting.tables import Table, read_tables
from trickwise.cards.deals import hand_texts
from trickwise.cards.names import RANKS, Side
from trickwise.cards.play import Card, Position, card_name, parse_cards
from trickwise.errors import collecting_warnings
from trickwise.progress import Progress

ENDINGS, TRICK_TWOS, SUITS = 100, 12, 200
SOLVER = tw.Solver(cache=False)


@cache
def tables() -> list[Table]:
    return read_tables(TABLES, "test")


def positions(cards: int) -> Iterator[tuple[Table, list[Card], Position]]:
    """One for each deal on which declarer has a choice after so many, and may make or fail."""
    seen = set()
    for table in tables():
        contract, played = table.auction.contract, parse_cards(table.play)[:cards]
        if not contract or len(played) < cards or table.deal.tobytes() in seen:
            continue
        line, fault = Position.opening(table.deal.tolist(), contract).line(played)
        now, side = line[-1], contract.declarer.side
        if (
            not fault
            and now.turn.side == side
            and 0 < contract.tricks_needed - now.won[side] <= now.tricks_left
        ):
            seen.add(table.deal.tobytes())
            yield table, played, now


def asked_of(table: Table, played: list[Card]) -> dict[str, object]:
    """What declarer can see, as a request for `card`."""
    contract = table.auction.contract
    assert contract
    hands = {seat.key: hand_texts(table.deal)[seat] for seat in contract.declarer.side.seats}
    cards = " ".join(map(card_name, played))
    return {**hands, "contract": contract.in_full, "played": cards, "seed": 1}


def ranked(table: Table, played: list[Card], **options: object) -> tw.Cards:
    with collecting_warnings():
        return tw.card(**asked_of(table, played), solver=SOLVER, **options)


def played_out(
    table: Table, played: list[Card], now: Position, double_dummy: bool
) -> tuple[float, bool]:
    """The first forecast, and whether it makes. Defenders play the lowest of their best cards."""
    contract, played, forecast = table.auction.contract, list(played), None
    assert contract
    side = contract.declarer.side
    while forecast is None or now.won[side] < contract.tricks_needed:
        (found,) = SOLVER.score([[now]], True, Progress())[0]
        tricks = {card: found[card] if side == Side.NS else 13 - found[card] for card in now.legal}
        if forecast is not None and max(tricks.values()) < contract.tricks_needed:
            return forecast, False
        card = min(tricks, key=lambda one: (tricks[one], one % 13))
        if now.turn.side == side and (forecast is None or len(tricks) > 1):
            best = ranked(table, played, deals=200, double_dummy=double_dummy).cards[0]
            card, forecast = (
                parse_cards(best.cards[0])[0],
                best.makes if forecast is None else forecast,
            )
        played.append(card)
        now = now.after(card)
    return forecast, True


def in_doubt(table: Table, played: list[Card], _: Position) -> bool:
    """By what declarer can see: some card makes on some deals, and some card fails on some."""
    chances = [one.makes for one in ranked(table, played, deals=30, double_dummy=True).cards]
    return max(chances) > 0 and min(chances) < 1


def can_be_made(table: Table, _: list[Card], now: Position) -> bool:
    (found,) = SOLVER.score([[now]], True, Progress())[0]
    best = max(found[card] if now.turn.side == Side.NS else 13 - found[card] for card in now.legal)
    return bool(table.auction.contract and best >= table.auction.contract.tricks_needed)


def endings(count: int) -> None:
    chosen = list(islice((one for one in positions(24) if in_doubt(*one)), count))
    header(f"{len(chosen)} endings of seven cards", "Forecast", "Made", "Forecast less made")
    row("With every card in view", "", sum(can_be_made(*one) for one in chosen), "")
    for name, double_dummy in (("With no peeking", False), ("Double dummy", True)):
        forecasts, made = np.array([played_out(*one, double_dummy) for one in chosen]).T
        miss = 100 * (forecasts - made)
        error = miss.std(ddof=1) / len(miss) ** 0.5
        row(name, f"{forecasts.mean():.1%}", int(made.sum()), f"{miss.mean():+.1f} ± {error:.1f}")


def times() -> None:
    header("Job", "Median", "19 in 20", "Longest", "Target")

    def spread(title: str, values: list[float], unit: str, target: str = "") -> None:
        row(title, *(f"{one:.2f}{unit}" for one in np.percentile(values, [50, 95, 100])), target)

    def seconds(work: object, *given: object, **options: object) -> float:
        started = time.perf_counter()
        work(*given, **options)  # type: ignore[operator]
        return time.perf_counter() - started

    seconds(tw.contracts, "3NT", deals=10, solver=SOLVER)  # which starts the workers
    pairs = [
        [seconds(ranked, table, played, double_dummy=one) for one in (False, True)]
        for table, played, _ in islice(positions(4), TRICK_TWOS)
    ]
    spread("`card` at trick two", [ours for ours, _ in pairs], " s")
    spread(
        "The same, against `--double-dummy`", [ours / theirs for ours, theirs in pairs], "×", "10×"
    )
    rng, suits = random.Random(1), list[float]()
    while len(suits) < SUITS:
        seats = rng.choices(range(4), k=13)
        hands = [
            "".join(rank for rank, one in zip(RANKS, seats, strict=True) if one == seat)
            for seat in (0, 2)
        ]
        if len("".join(hands)) >= 5:
            suits.append(seconds(tw.suit, *hands, solver=SOLVER))
    spread("`suit`, with five cards or more", suits, " s", "the next row")
    setting = tw.Setting(auction="1NT-2C-2S")
    study = [
        seconds(tw.contracts, "3NT", "4S", setting=setting, deals=100, solver=SOLVER)
        for _ in range(3)
    ]
    spread("`contracts`, 100 deals", study, " s")


def main() -> None:
    times()
    endings(int(sys.argv[1]) if sys.argv[1:] else ENDINGS)


if __name__ == "__main__":
    main()
