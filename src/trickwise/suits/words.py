"""A line of play in a player's words. `native/plans/lines.h` has the rules that `RULES` states."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from typing import NamedTuple, Self

from trickwise.suits.combination import Combination

RULES = (
    "In every line, third hand covers a higher card as cheaply as it can. If a card that is named "
    "has gone, play that hand's next lower one. When the line ends, play from the top. Once a "
    "defender shows out, every card is known, so take any marked finesse."
)
WITH_ENTRIES = "If you cannot reach the hand that is to lead, lead the top card that you can."
CARDS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905

_NOTHING, _LOW, _DUCK = -1, -2, -3
_MOST_RUNS = 7
_HANDS, _DEFENDERS = ("North", "South"), {1: "West", 2: "East"}
_ROUNDS = ("one round", "two rounds", "three rounds", "four rounds", "five rounds", "six rounds")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


class _Sign(NamedTuple):
    who: int
    round: int
    first_run: int
    last_run: int
    is_denied: int


@dataclass(frozen=True)
class Line:
    signs: list[_Sign]
    exceptions: list["Line"]
    hand: int
    lead: int
    third: int
    replies: list[int]  # by second hand's run
    rest: "Line | None"

    @classmethod
    def read(cls, numbers: Iterator[int]) -> Self:
        signs = [_Sign(*islice(numbers, 5)) for _ in range(next(numbers))]
        exceptions: list[Line] = [cls.read(numbers) for _ in range(next(numbers))]
        hand, lead, third, *replies = islice(numbers, 3 + _MOST_RUNS)
        rest = None if hand == _NOTHING else cls.read(numbers)
        return cls(signs, exceptions, hand, lead, third, replies, rest)


def in_words(line: Line, suit: Combination) -> str:
    steps, exceptions = _parts(line, suit, 0)
    return " ".join(f"{one[0].upper()}{one[1:]}." for one in (steps, *exceptions))


def _parts(first: Line, suit: Combination, played: int) -> tuple[str, list[str]]:
    """The steps from `first` on, and each exception to them."""
    steps, exceptions = list[str](), list[str]()
    line: Line | None = first
    while line:
        for odd in line.exceptions:
            signs = " and ".join(_sign(one, suit) for one in odd.signs)
            instead, inner = _parts(odd, suit, played)
            aside = f" (but {'; '.join(inner)})" if inner else ""
            exceptions.append(f"after {_ROUNDS[played - 1]}, if {signs}, {instead}{aside}")
        if line.hand != _NOTHING:
            steps.append(_step(line, suit, played))
        line, played = line.rest, played + 1
    return ", then ".join(steps) or "play from the top", exceptions


def _step(line: Line, suit: Combination, played: int) -> str:
    def name(card: int) -> str:
        is_small = card < 0 or (suit.has_all_entries and suit.unnamed >> card & 1)
        return "low" if is_small else f"the {CARDS[card]}"

    lead, third, opposite = name(line.lead), name(line.third), suit.holdings[1 - line.hand]
    second = "West" if line.hand else "East"
    if lead == "low" and third == "low":
        words = f"lead low from {_HANDS[line.hand]}"
        if opposite.bit_count() > played:
            words += " and duck" if line.third == _DUCK else f" and just cover {second}'s card"
    elif third != "low":
        words = f"lead {lead} to {third}"
    elif line.third == _DUCK:
        words = f"lead {lead} and duck"
    elif 1 << line.lead > suit.missing:
        words = f"cash {lead}"
    else:
        words = (
            f"{'run' if opposite >> line.lead and opposite.bit_count() > played else 'lead'} {lead}"
        )
    replies = sorted((card, run) for run, card in enumerate(line.replies) if card != _NOTHING)
    asides = [
        f"{name(card)} if {second} plays {_any_of([r for _, run in some for r in suit.runs[run]])}"
        for card, some in groupby(replies, lambda reply: reply[0])
    ]
    return f"{words} (playing {', and '.join(asides)})" if asides else words


def _any_of(ranks: list[int]) -> str:
    if len(ranks) > 3 and ranks[-1] - ranks[0] == len(ranks) - 1:
        return f"a card from the {CARDS[ranks[0]]} to the {CARDS[ranks[-1]]}"
    return "the " + " or ".join(CARDS[rank] for rank in reversed(ranks))


def _sign(sign: _Sign, suit: Combination) -> str:
    ranks = [rank for run in suit.runs[sign.first_run : sign.last_run + 1] for rank in run]
    is_many = len(ranks) > 2 and sign.last_run == len(suit.runs) - 1
    cards = f"the {CARDS[ranks[0]]} or higher" if is_many else _any_of(ranks)
    when = "" if sign.round == _NOTHING else f" on the {_ORDINALS[sign.round]} round"
    if sign.who in _DEFENDERS:
        return f"{_DEFENDERS[sign.who]} has {'not ' * sign.is_denied}played {cards}{when}"
    return f"{'nobody' if sign.is_denied else 'someone'} has played {cards}{when}"
