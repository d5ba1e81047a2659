"""What can be asked of a batch of deals, and the pieces in which it is solved."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray
from trickwise.progress import Progress

Tricks = NDArray[np.int8]


@dataclass(frozen=True)
class Query:
    """The tricks of each declarer in a strain, or of one declarer after each opening lead."""

    strain: int
    declarers: tuple[int, ...]
    leads: bool = False

    @property
    def width(self) -> int:
        """The numbers in one declarer's answer."""
        return 52 if self.leads else 1


@dataclass(frozen=True)
class Chunk:
    """One piece of work. Whoever solves it hands `finish` an `(n, declarers, width)` array."""

    query: Query
    deals: DealArray
    finish: Callable[[Tricks], None]

    @property
    def solves(self) -> int:
        return len(self.deals) * len(self.query.declarers)


class Runner(Protocol):
    """Where chunks are solved."""

    @property
    def workers(self) -> int: ...

    def run(self, chunks: Iterator[Chunk], progress: Progress) -> None:
        """Finish every chunk, in any order, and advance `progress` by its solves."""
