"""What can be asked of an engine, and the pieces in which it is solved.

Keys and records are part of the stored formats.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray
from trickwise.progress import Progress
from trickwise.solving.cache import deal_key
from trickwise.solving.engine import Engine

Tricks = NDArray[np.int8]


class Problem(NamedTuple):
    """One solve. The `record` is for an engine outside Python, and has 36 bytes: 16 holdings of
    two, the strain, the kind of question, and the declarer or leader. The cards of a trick take the
    top six bits of those last two bytes, and the byte after them."""

    key: bytes  # in the cache
    record: bytes


@dataclass(frozen=True)
class Query:
    """The tricks of each declarer in a strain, or of one declarer after each opening lead."""

    strain: int
    declarers: tuple[int, ...]
    leads: bool = False

    @property
    def columns(self) -> int:
        return len(self.declarers)

    @property
    def width(self) -> int:
        """The numbers in one declarer's answer."""
        return 52 if self.leads else 1

    def put_to(self, engine: Engine, deals: DealArray) -> Tricks:
        if self.leads:
            return engine.leads(deals, self.strain, self.declarers[0])
        return engine.tricks(deals, self.strain, self.declarers)

    def key(self, declarer: int) -> bytes:
        """It follows the deal's key."""
        return bytes([self.leads << 5 | self.strain << 2 | declarer])

    def problems(self, deal: DealArray) -> list[Problem]:
        key, holdings = deal_key(deal), deal.astype("<u2").tobytes()
        return [
            Problem(key + self.key(one), holdings + bytes([self.strain, self.leads, one, 0]))
            for one in self.declarers
        ]


@dataclass(frozen=True)
class PlayQuery:
    """North–South's tricks from a moment of the play on: with best play, or after each card."""

    strain: int
    each_card: bool
    columns = 1

    @property
    def width(self) -> int:
        return 52 if self.each_card else 1

    def put_to(self, engine: Engine, moments: DealArray) -> Tricks:
        return (engine.cards if self.each_card else engine.outcomes)(moments, self.strain)

    def problems(self, moment: DealArray) -> list[Problem]:
        leader, first, second, third = moment[4].tolist()
        asked = [self.strain, first << 2 | 2 + self.each_card, second << 2 | leader, third]
        record = moment[:4].astype("<u2").tobytes() + bytes(asked)
        return [Problem(record, record)]


@dataclass(frozen=True)
class Chunk:
    """One piece of work, on deals or on moments. Whoever solves it hands `finish` an
    `(n, columns, width)` array."""

    query: Query | PlayQuery
    deals: DealArray
    finish: Callable[[Tricks], None]

    @property
    def solves(self) -> int:
        return len(self.deals) * self.query.columns


@dataclass(frozen=True)
class Task:
    """A piece of a search that cannot see the defenders' cards, as `tasks.py` writes it."""

    numbers: bytes
    finish: Callable[[bytes], None]
    solves = 1


class Runner(Protocol):
    """Where chunks are solved."""

    @property
    def workers(self) -> int: ...

    def run(self, chunks: Iterator[Chunk | Task], progress: Progress) -> None:
        """Finish every chunk, in any order, and advance `progress` by its solves."""
