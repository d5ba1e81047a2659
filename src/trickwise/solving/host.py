"""Answers queries about deals, with the runner and the cache that it is handed."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass

from trickwise.cards.deals import DealArray
from trickwise.cards.play import Position
from trickwise.conditions.matching import TrickSource
from trickwise.errors import SolverError, check_count
from trickwise.limits import MOST_DEALS
from trickwise.progress import Progress
from trickwise.solving.cache import Cache
from trickwise.solving.planning import Worklist
from trickwise.solving.positions import PlayWorklist
from trickwise.solving.queries import Query, Runner, Tricks


class Unfinished(SolverError):
    """`answers` are those that were to be given, with `UNSOLVED` for what did not come."""

    def __init__(self, message: str, answers: list[Tricks]) -> None:
        super().__init__(message)
        self.answers = answers


@dataclass
class Host:
    """What the machine offers to a question. Nothing is started until something is solved."""

    get_runner: Callable[[], Runner]
    open_cache: Callable[[], Cache]
    most_deals: int = MOST_DEALS
    solved: int = 0  # solves that the cache did not serve
    clock: Callable[[], float] = time.perf_counter  # it runs on while the runner is waited for

    @property
    def workers(self) -> int:
        return self.get_runner().workers

    def check_deals(self, deals: int) -> None:
        check_count(deals, "deals", 1, self.most_deals)

    def solve(self, deals: DealArray, queries: Sequence[Query], progress: Progress) -> list[Tricks]:
        """For each query, a `(declarers, n, width)` array."""
        runner = self.get_runner()
        with closing(self.open_cache()) as cache:
            work = Worklist(deals, queries, cache)
            try:
                runner.run(work.chunks(runner.workers, progress), progress)
            except SolverError as error:
                raise Unfinished(str(error), work.answers) from error
            finally:
                self.solved += work.solved
        return work.answers

    def score(
        self, lines: Sequence[Sequence[Position]], each_card: bool, progress: Progress
    ) -> list[Tricks]:
        """For each line of positions from one deal, an `(n, width)` array of the tricks that
        North–South will have in all: with best play, or after each card."""
        with closing(self.open_cache()) as cache:
            work = PlayWorklist(lines, each_card, cache)
            try:
                self.get_runner().run(work.chunks(progress), progress)
            finally:
                self.solved += work.solved
        return work.answers()

    def declarers(
        self, deals: DealArray, wanted: Sequence[tuple[int, int]], leads: bool, progress: Progress
    ) -> list[Tricks]:
        """For each strain and declarer, an `(n, width)` array. The declarers of a strain are solved
        together, which is quicker."""
        seats: dict[int, list[int]] = {}
        for strain, declarer in wanted:
            seats.setdefault(int(strain), []).append(int(declarer))
        queries = [Query(strain, tuple(some), leads) for strain, some in seats.items()]

        def as_wanted(by_query: list[Tricks]) -> list[Tricks]:
            answers = dict(zip(seats, by_query, strict=True))
            return [answers[strain][seats[strain].index(declarer)] for strain, declarer in wanted]

        try:
            return as_wanted(self.solve(deals, queries, progress))
        except Unfinished as failure:
            failure.answers = as_wanted(failure.answers)
            raise

    def trick_source(self, progress: Progress) -> TrickSource:
        """Serves `tricks()` in a condition, which may be cancelled but is no stage of its own."""

        def tricks(deals: DealArray, wanted: Sequence[tuple[int, int]]) -> list[Tricks]:
            return [one[:, 0] for one in self.declarers(deals, wanted, False, progress.aside())]

        return tricks
