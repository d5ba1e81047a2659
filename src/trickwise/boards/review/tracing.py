"""Follows declarer's double-dummy tricks through the play, to find the costly cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from trickwise.cards.names import Side
from trickwise.cards.play import Card, Position
from trickwise.progress import Progress
from trickwise.solving.queries import Tricks
from trickwise.solving.solver import Solver


class Line(NamedTuple):
    """The position before the lead and after each card, and whose tricks to count."""

    positions: Sequence[Position]
    declaring: Side


@dataclass(frozen=True)
class Trace:
    """Declarer's tricks in all: at each position, and after each legal card at some of them. Those
    are the last, and any whose card cost a trick."""

    tricks: list[int]
    options: dict[int, dict[Card, int]]

    @property
    def costly(self) -> list[int]:
        return _costly(self.tricks)


def trace(lines: Sequence[Line], solver: Solver, progress: Progress) -> list[Trace]:
    outcomes = solver.score([line.positions for line in lines], False, progress)
    traces = [
        Trace([_declarers(line, int(tricks)) for tricks in found[:, 0]], {})
        for line, found in zip(lines, outcomes, strict=True)
    ]
    wanted = [[*one.costly, len(one.tricks) - 1] for one in traces]
    asked = [[line.positions[at] for at in some] for line, some in zip(lines, wanted, strict=True)]
    scored = solver.score(asked, True, progress)
    for line, one, places, by_card in zip(lines, traces, wanted, scored, strict=True):
        for place, tricks in zip(places, by_card, strict=True):
            one.options[place] = _options(line, place, tricks)
    return traces


def last_options(line: Line, solver: Solver, progress: Progress) -> dict[Card, int]:
    """Declarer's tricks in all, after each card that could come next."""
    return _options(line, -1, solver.score([line.positions[-1:]], True, progress)[0][0])


def _options(line: Line, place: int, by_card: Tricks) -> dict[Card, int]:
    """From North–South's tricks after each of the 52 cards."""
    return {card: _declarers(line, int(by_card[card])) for card in line.positions[place].legal}


def _declarers(line: Line, north_souths: int) -> int:
    in_all = line.positions[0].tricks_left
    return north_souths if line.declaring == Side.NS else in_all - north_souths


def _costly(tricks: list[int]) -> list[int]:
    return [place for place in range(len(tricks) - 1) if tricks[place] != tricks[place + 1]]
