"""How declarer's plan goes on, in a line. It is told from the deals that were played out."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from trickwise.cards.names import SUIT_NAMES, Strain
from trickwise.cards.play import Card, Position, cards_english, cards_in, trick_winner
from trickwise.simulation.wording import listed
from trickwise.studies.next_card.declaring import Traces

_OFTEN = 0.2  # of the deals, for a turn of events to be worth a word


class _Trick(NamedTuple):
    words: str  # none if the defenders led
    suit: int
    is_routine: bool  # a winner that is cashed
    is_won: bool
    third: Card | None  # if it is meant to win


def plan_in_words(now: Position, needed: int, traces: Traces) -> str:
    """What most often follows where the contract is made, as far as the next trick that is not just
    cashed. `needed` counts the tricks that are won already."""
    needed -= now.won[now.turn.side]
    plays = [list(_tricks(now, trace, needed)) for trace in traces.tolist()]
    plays = [play for play in plays if sum(one.is_won for one in play) >= needed] or plays
    third = Counter(play[0].third for play in plays).most_common(1)[0][0]
    first = "" if now.trick or third is None else f"Play {cards_english([third])} on it. "
    outcomes = [[play for play in plays if play[0].is_won == is_won] for is_won in (True, False)]
    ways = [_next_steps(some, now.strain) for some in outcomes if len(some) > _OFTEN * len(plays)]
    if len(set(ways)) == 1:
        return f"{first}Then {ways[0]}." if now.tricks_left > 1 else ""
    return f"{first}If you win the trick, {ways[0]}. If not, {ways[1]}."


def _next_steps(plays: list[list[_Trick]], strain: Strain) -> str:
    leads = [[trick for trick in play[1:] if trick.words] for play in plays]
    turns = [next((trick.words for trick in play if not trick.is_routine), "") for play in leads]
    counts = Counter(turns)
    turn = max(counts, key=lambda one: counts[one] if one else _OFTEN * len(turns))
    doubt = " if need be" * (counts[""] > _OFTEN * len(turns))
    cashed = takewhile(lambda trick: trick.is_routine, leads[turns.index(turn)])
    suits = list(dict.fromkeys(trick.suit for trick in cashed))
    names = [SUIT_NAMES[suit] for suit in suits if suit != strain]
    steps = ["draw trumps"] * (strain in suits[:1])
    if not turn:
        return " and ".join([*steps, "cash your winners"])
    if names and (steps or strain == Strain.NOTRUMP):  # with trumps out, they are only entries
        steps.append(f"cash top {listed(names)}" if len(names) < 3 else "cash winners")
    return (f"{', '.join(steps)} and {turn}" if steps else turn) + doubt


def _tricks(now: Position, trace: list[Card], needed: int) -> Iterator[_Trick]:
    """Until the contract is made, if it is not made already."""
    cards, leader, side = [*now.trick, *trace], now.leader, now.turn.side
    theirs = {card for seat in side.other.seats for card in cards_in(now.hands[seat])}
    for start in range(0, len(cards), 4):
        lead, second, third, _ = trick = cards[start : start + 4]
        is_ruff = third // 13 == now.strain != lead // 13
        best = third if third // 13 == lead // 13 and third > lead else lead
        suit, theirs = SUIT_NAMES[lead // 13][:-1], theirs - {second}
        is_master = not any(card // 13 == best // 13 and card > best for card in theirs)
        if is_ruff:
            words = f"ruff a {suit}"
        elif best == third:
            words = f"lead a {suit} to {cards_english([third])}"
        else:
            words = f"lead {cards_english([lead])}"
        winner = trick_winner(leader, trick, now.strain)
        high = third if is_ruff or best == third else None
        is_won = winner.side == side
        yield _Trick(
            words * (leader.side == side), lead // 13, is_master and not is_ruff, is_won, high
        )
        if (needed := needed - is_won) == 0 and is_won:
            return
        theirs, leader = theirs - set(trick), winner
