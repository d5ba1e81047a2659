"""Declarer's tricks by a plan that could really be followed, and how that plan goes on."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray
from trickwise.cards.names import SUIT_NAMES, SUITS, Seat, Strain
from trickwise.cards.play import Card, Position, cards_english, trick_winner
from trickwise.progress import Progress
from trickwise.simulation.wording import listed
from trickwise.solving.engine import NOT_HELD
from trickwise.solving.queries import Tricks
from trickwise.solving.solver import Solver
from trickwise.solving.tasks import numbers_in, playout_task
from trickwise.studies.next_card.evidence import Evidence

POOL = 2000  # the other deals, on which declarer judges each card
_LAYOUTS_AT_ONCE = 500
_OFTEN = 0.2  # of the deals, for a turn of events to be worth a word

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
    seed: int,
    solver: Solver,
    progress: Progress,
) -> Played:
    """After each of these cards. The deals have only what is still held."""
    won = now.won[now.turn.side]
    needed = evidence.contract.tricks_needed - won
    voids = [[evidence.has_shown_out(seat, suit) for suit in SUITS] for seat in Seat]
    parts = [(card, start) for card in cards for start in range(0, len(deals), _LAYOUTS_AT_ONCE)]
    tasks = [
        playout_task(now, needed, voids, card, deals[start:][:_LAYOUTS_AT_ONCE], pool, seed + start)
        for card, start in parts
    ]
    played = Played(np.full((len(deals), 52), NOT_HELD, np.int8), {})
    answers = map(numbers_in, solver.perform(tasks, "Playing out each card", progress))
    for (card, start), numbers in zip(parts, answers, strict=True):
        column = played.by_card[start : start + _LAYOUTS_AT_ONCE, card]
        column[:] = won + numbers[: len(column)]
        to_come = 4 * now.tricks_left - len(now.trick)
        played.traces.setdefault(card, numbers[len(column) :].reshape(-1, to_come))
    return played


@dataclass(frozen=True)
class _Trick:
    """As declarer would tell it."""

    words: str  # none if the defenders led
    suit: int
    is_routine: bool  # a winner that is cashed
    is_won: bool


def plan_in_words(now: Position, traces: Traces) -> str:
    """What most often follows, as far as the next trick that is not just cashed."""
    plays = [list(_tricks(now, trace)) for trace in traces.tolist()]
    outcomes = [[play for play in plays if play[0].is_won == is_won] for is_won in (True, False)]
    ways = [_next_steps(some, now.strain) for some in outcomes if len(some) > _OFTEN * len(plays)]
    first = ""
    if len(now.trick) < 2:  # so that partner is still to play
        usual = Counter(trace[2] for trace in traces.tolist()).most_common(1)[0][0]
        first = f"Play {cards_english([usual])} on it, as a rule. "
    if len(set(ways)) == 1:
        return first + (ways[0] and f"Then {ways[0]}.")
    wins, loses = (one or "take what you can" for one in ways)
    return f"{first}If you win the trick, {wins}. If not, {loses}."


def _next_steps(plays: list[list[_Trick]], strain: Strain) -> str:
    leads = [[trick for trick in play[1:] if trick.words] for play in plays]
    turns = [next((trick.words for trick in play if not trick.is_routine), "") for play in leads]
    turn = Counter(turns).most_common(1)[0][0]
    usual = leads[turns.index(turn)]
    before = next(
        (list(some) for is_so, some in groupby(usual, lambda one: one.is_routine) if is_so), []
    )
    suits = list(dict.fromkeys(one.suit for one in before if usual[0].is_routine))
    names = [SUIT_NAMES[suit] for suit in suits if suit != strain]
    steps = ["draw trumps"] * (strain in suits[:1])
    if names:
        steps.append(f"cash {listed(names)}" if turn else "cash your winners")
    return ", then ".join([*steps, *filter(None, [turn])])


def _tricks(now: Position, trace: list[Card]) -> Iterator[_Trick]:
    cards, leader, side = [*now.trick, *trace], now.leader, now.turn.side
    theirs = {
        13 * suit + rank
        for seat in side.other.seats
        for suit in SUITS
        for rank in range(13)
        if now.hands[seat][suit] >> rank & 1
    }
    for start in range(0, len(cards), 4):
        lead, _, third, _ = trick = cards[start : start + 4]
        winner = trick_winner(leader, trick, now.strain)
        is_ruff = third // 13 == now.strain != lead // 13
        best = third if third // 13 == lead // 13 and third > lead else lead
        is_master = not any(card // 13 == best // 13 and card > best for card in theirs)
        suit = SUIT_NAMES[lead // 13][:-1]
        if is_ruff:
            words = f"ruff a {suit}"
        elif best == third:
            words = f"lead a {suit} to {cards_english([third])}"
        else:
            words = f"lead {cards_english([lead])}"
        yield _Trick(
            words * (leader.side == side),
            lead // 13,
            is_master and not is_ruff,
            winner.side == side,
        )
        theirs -= set(trick)
        leader = winner
