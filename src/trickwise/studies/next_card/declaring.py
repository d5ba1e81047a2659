"""Declarer's tricks by a plan that could really be followed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray
from trickwise.cards.names import SUITS, Seat
from trickwise.cards.play import Card, Position
from trickwise.progress import Progress
from trickwise.simulation.run import Run
from trickwise.solving.engine import NOT_HELD
from trickwise.solving.queries import Tricks
from trickwise.solving.tasks import numbers_in, playout_task
from trickwise.studies.next_card.evidence import Evidence

POOL = 2000  # the other deals, on which declarer judges each card
_LAYOUTS_AT_ONCE = 500
_EFFORT = 60_000  # nodes of rehearsal for each deal

Traces = NDArray[np.int32]  # (some deals, cards): the rest of the play


class Played(NamedTuple):
    by_card: Tricks  # (deals, 52): declarer's tricks in all
    traces: dict[Card, Traces]


def play_out(
    now: Position,
    evidence: Evidence,
    cards: Sequence[Card],
    deals: DealArray,
    pool: DealArray,
    run: Run,
    progress: Progress,
) -> Played:
    """After each of these cards. The deals have only what is still held."""
    assert run.seed is not None
    seed, won = run.seed, now.won[now.turn.side]
    needed = evidence.contract.tricks_needed - won
    voids = [[evidence.has_shown_out(seat, suit) for suit in SUITS] for seat in Seat]
    parts = [(card, start) for card in cards for start in range(0, len(deals), _LAYOUTS_AT_ONCE)]
    tasks = [
        playout_task(
            now,
            needed,
            voids,
            card,
            deals[start:][:_LAYOUTS_AT_ONCE],
            pool,
            seed + start,
            _EFFORT * min(max(len(deals), 100), _LAYOUTS_AT_ONCE) // len(cards),
        )
        for card, start in parts
    ]
    played = Played(np.full((len(deals), 52), NOT_HELD, np.int8), {})
    answers = map(numbers_in, run.solver.perform(tasks, "Playing out each card", progress))
    for (card, start), numbers in zip(parts, answers, strict=True):
        column = played.by_card[start : start + _LAYOUTS_AT_ONCE, card]
        column[:] = won + numbers[: len(column)]
        to_come = 4 * now.tricks_left - len(now.trick)
        played.traces.setdefault(card, numbers[len(column) :].reshape(-1, to_come))
    return played
