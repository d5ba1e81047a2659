"""The best line for each goal, and what each takes on each layout."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from trickwise.cards.holdings import holding_text
from trickwise.cards.names import JACK
from trickwise.progress import Progress
from trickwise.records.record import derived, hidden
from trickwise.solving.effort import Effort, Stopwatch
from trickwise.solving.solver import Solver
from trickwise.solving.tasks import numbers_in, suit_task
from trickwise.suits.combination import Combination
from trickwise.suits.question import SuitCombination
from trickwise.suits.words import Line, in_words
from trickwise.views.result import Result

NO_LINE = "No line takes so many."


@dataclass(frozen=True)
class Goal:
    """The best chance of at least so many `tricks`."""

    tricks: int
    probability: float
    fraction: Fraction
    line: str


@dataclass(frozen=True)
class SuitLine:
    """`at_least` has its chance of one trick, of two, and so on."""

    name: str
    line: str
    average: float
    fraction: Fraction  # the average
    at_least: tuple[float, ...]


@dataclass(frozen=True)
class SuitLayout:
    """`tricks` are those of each of the lines, against the best defence to it."""

    west: str
    east: str
    probability: float
    tricks: tuple[int, ...]


class SuitPlay(Effort, Result):
    """The first of the `lines` takes the most tricks on average. Any others serve some goal."""

    north: str
    south: str
    goals: tuple[Goal, ...]
    lines: tuple[SuitLine, ...]
    layouts: tuple[SuitLayout, ...]
    combination: Combination = hidden()

    @derived
    def answer(self) -> str:
        return str(self._views().answer(self))


class _Found(NamedTuple):
    words: str
    tricks: tuple[int, ...]  # by layout


def play_suit(asked: SuitCombination, solver: Solver, progress: Progress) -> SuitPlay:
    suit, watch = Combination.read(asked), Stopwatch(solver)
    tasks = [suit_task(suit.holdings, suit.entries, *one, suit.weights) for one in suit.first_leads]
    with watch.running():
        answers = solver.perform(tasks, "Trying each first lead", progress)
    found = sorted({one for answer in answers for one in _lines_in(answer, suit)})
    goals, total = range(1, suit.rounds + 1), sum(suit.weights)

    def mean(line: _Found, worth: Callable[[int], int] = int) -> Fraction:
        return Fraction(sum(map(int.__mul__, suit.weights, map(worth, line.tricks))), total)

    chances = {one: [mean(one, goal.__le__) for goal in goals] for one in found}
    best = list(map(max, zip(*chances.values(), strict=True)))

    def merit(line: _Found) -> tuple[Fraction, int, int]:
        return mean(line), sum(map(Fraction.__eq__, chances[line], best)), -len(line.words)

    chosen, by_goal = [max(found, key=merit)], {}
    for goal in reversed(goals):
        able = [one for one in found if chances[one][goal - 1] == best[goal - 1]]
        if not set(able) & set(chosen):
            chosen.append(min(able, key=lambda one: (len(one.words) // 20, -mean(one), one)))
        by_goal[goal] = next(one for one in chosen if one in able)
    return SuitPlay(
        north=suit.text(0),
        south=suit.text(1),
        goals=tuple(
            Goal(goal, float(chance), chance, by_goal[goal].words if chance else NO_LINE)
            for goal, chance in zip(goals, best, strict=True)
        ),
        lines=tuple(
            SuitLine(name, one.words, float(mean(one)), mean(one), tuple(map(float, chances[one])))
            for name, one in zip("ABCDEFGHIJKLMN", chosen, strict=False)
        ),
        layouts=_layouts(suit, chosen),
        combination=suit,
        **watch.report(),
    )


def _lines_in(answer: bytes, suit: Combination) -> Iterator[_Found]:
    numbers = iter(numbers_in(answer).tolist())
    while tricks := tuple(islice(numbers, len(suit.layouts))):
        yield _Found(in_words(Line.read(numbers), suit), tricks)


def _layouts(suit: Combination, lines: Sequence[_Found]) -> tuple[SuitLayout, ...]:
    """With an x for as many small cards as make no difference to any line."""
    results = dict(zip(suit.layouts, zip(*(one.tricks for one in lines), strict=True), strict=True))
    possible = {
        wests: results[suit.layout_of(wests)]
        for wests in range(suit.missing + 1)
        if not wests & ~suit.missing and suit.ways_to_hold(wests.bit_count())
    }
    for small in ((1 << rank) - 1 for rank in range(JACK, -1, -1)):
        rows: dict[tuple[int, int], list[int]] = {}
        for wests in possible:
            rows.setdefault((wests.bit_count(), wests & ~small), []).append(wests)
        if all(len({possible[wests] for wests in alike}) == 1 for alike in rows.values()):
            break

    def text(cards: int) -> str:
        return holding_text(cards & ~small) + "x" * (cards & small).bit_count() or "—"

    return tuple(
        SuitLayout(
            text(alike[0]),
            text(suit.missing ^ alike[0]),
            len(alike) * suit.ways_to_hold(length) / sum(suit.weights),
            possible[alike[0]],
        )
        for (length, _), alike in sorted(rows.items(), reverse=True)
    )
