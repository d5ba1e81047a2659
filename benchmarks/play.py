"""Reviewing the play of a board, beside endplay, and scoring the cards after a tap.

The boards are random, in the best fit or in notrump. Each card is one of the best, but one in
five is any legal card.
"""

import random
import statistics
from functools import partial

import numpy as np
from endplay.dds import analyse_play, calc_dd_table
from endplay.types import Deal, Denom, Player

import trickwise as tw
from benchmarks.measure import duration, header, row, timed
from native.tools.deals import NOTRUMP, best_fit
from trickwise.api.dispatch import dispatch
from trickwise.api.session import Session
from trickwise.boards.review.tracing import Line, last_options, trace
from trickwise.cards.contracts import Contract
from trickwise.cards.names import Seat, Strain
from trickwise.cards.play import Position, card_name
from trickwise.solving.runners import InlineRunner
from trickwise.solving.solver import Solver

BOARDS = 100
ONE_CORE = Solver(cache=False)
ONE_CORE.get_runner = partial(InlineRunner, "native")


def played_out(hands: np.ndarray, contract: Contract, rng: random.Random) -> list[int]:
    line, cards = Line([Position.opening(hands.tolist(), contract)], contract.declarer.side), []
    while options := last_options(line, ONE_CORE, tw.Progress()):
        now = line.positions[-1]
        best = (max if now.turn.side == line.declaring else min)(options.values())
        is_careless = rng.random() < 1 / 5
        cards.append(rng.choice([one for one in options if is_careless or options[one] == best]))
        line.positions.append(now.after(cards[-1]))
    return cards


def main() -> None:
    deals, rng = tw.deal(tw.Setting(), BOARDS, seed=2026), random.Random(2026)
    boards = []
    for index, hands in enumerate(deals.array):
        strain, declarer = best_fit(hands)
        contract = Contract(3, Strain(strain if index % 3 else NOTRUMP), Seat(declarer))
        boards.append((deals[index], hands, contract, played_out(hands, contract, rng)))

    solver, times, taps, mistakes = tw.Solver(workers=1, cache=False), [], [], 0
    tw.solve(deals[-1], solver=solver)
    for text, hands, contract, cards in boards:
        names = list(map(card_name, cards))
        theirs = Deal(text, first=Player(contract.declarer.left), trump=Denom(contract.strain))

        def review(hands=hands, contract=contract, cards=cards) -> int:
            positions, _ = Position.opening(hands.tolist(), contract).line(cards)
            (found,) = trace([Line(positions, contract.declarer.side)], ONE_CORE, tw.Progress())
            return len(found.costly)

        whole = partial(tw.play, text, contract=str(contract), played=" ".join(names))
        calls = review, partial(analyse_play, theirs, names)
        calls += partial(whole, solver=solver), partial(calc_dd_table, theirs)
        times.append([timed(call) for call in calls])
        mistakes += review()
    session = Session(tw.Solver(cache=False))
    for text, _, contract, cards in boards:
        played = " ".join(map(card_name, cards[: rng.randrange(48)]))
        for before in (played, ""):
            body = {"deal": text, "contract": str(contract), "played": before}
            taps.append(timed(partial(dispatch, "position", body, session=session)))

    ours, analysed, with_par, table = np.mean(times, axis=0)
    print(f"{BOARDS} boards, with {mistakes} cards that cost a trick.\n")
    header("Measure", "Trickwise", "endplay", "Target")
    peer = f"`analyse_play` {duration(analysed)} (ours is {ours / analysed:.2f} of it)"
    row("A board's 52 cards, and the better cards at each mistake", duration(ours), peer, "0.33")
    both = analysed + table
    peer = f"with `calc_dd_table` {duration(both)} (ours is {with_par / both:.2f} of it)"
    row("All of `play`, which solves for par too", duration(with_par), peer, "")
    row(
        "Scoring the cards after a tap, median",
        duration(statistics.median(taps[::2])),
        "",
        "100 ms",
    )
    row("The same before the lead", duration(statistics.median(taps[1::2])), "", "100 ms")


if __name__ == "__main__":
    main()
