"""Answers queries about deals, with a runner and a cache.

Both are imported when they are first used, since most odds need neither.
"""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from copy import copy
from functools import partial
from typing import Any, Self

from trickwise.cards.deals import DealArray
from trickwise.cards.play import Position
from trickwise.conditions.matching import TrickSource
from trickwise.errors import InputError, SolverError, check_count
from trickwise.limits import MOST_DEALS
from trickwise.progress import Progress
from trickwise.solving.cache import Cache, NoCache
from trickwise.solving.engines import check_engine
from trickwise.solving.planning import Worklist
from trickwise.solving.positions import PlayWorklist
from trickwise.solving.queries import Query, Runner, Task, Tricks


class Unfinished(SolverError):
    """`answers` are those that were to be given, with `UNSOLVED` for what did not come."""

    def __init__(self, message: str, answers: list[Tricks]) -> None:
        super().__init__(message)
        self.answers = answers


class Solver:
    """Where and how deals are solved. Nothing is started until something is.

    By default that is the fastest engine, in a process for each core, with the cache. `executor` is
    a `concurrent.futures` executor or a Dask client, and `scheduler` is a Dask scheduler's address.
    `solved` counts the solves that the cache did not serve.
    """

    def __init__(
        self,
        *,
        workers: int | None = None,
        engine: str | None = None,
        cache: bool = True,
        executor: Any = None,
        scheduler: str | None = None,
    ) -> None:
        if workers is not None:
            check_count(workers, "workers", 1, 256)
        check_engine(engine)
        if executor is not None and scheduler is not None:
            raise InputError("Give an executor or a scheduler, not both.", "scheduler")
        self.solved, self.most_deals, self._client = 0, MOST_DEALS, None
        self.clock: Callable[[], float] = time.perf_counter  # it runs on while a runner works
        self.get_runner: Callable[[], Runner] = partial(_local_runner, workers, engine)
        self.open_cache: Callable[[], Cache] = _own_cache if cache else NoCache
        if executor is not None or scheduler is not None:
            from trickwise.solving.runners import PoolRunner
            from trickwise.solving.workers import LentWorkers, connect

            if scheduler is not None:
                executor = self._client = connect(scheduler)
            self.get_runner = partial(PoolRunner, LentWorkers(executor, workers), engine)

    def limited_to(self, most_deals: int) -> Self:
        """The same workers and cache, with a count of its own."""
        limited = copy(self)
        limited.most_deals = most_deals
        return limited

    def close(self) -> None:
        """Leave the scheduler, if there is one."""
        if self._client is not None:
            from trickwise.solving.workers import disconnect

            disconnect(self._client)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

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

    def perform(self, tasks: Sequence[bytes], stage: str, progress: Progress) -> list[bytes]:
        """The answer to each of `tasks.py`'s. None is kept in the cache."""
        answers = [b""] * len(tasks)
        progress.start(stage, len(tasks))
        work = (Task(one, partial(answers.__setitem__, at)) for at, one in enumerate(tasks))
        self.get_runner().run(work, progress)
        return answers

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


def solver_or_default(solver: Solver | None) -> Solver:
    if solver is not None and not isinstance(solver, Solver):
        raise InputError(f"Expected a solver, such as Solver(workers=2), not {solver!r}.", "solver")
    return solver or Solver()


def _local_runner(workers: int | None, engine: str | None) -> Runner:
    from trickwise.solving.runners import local_runner

    return local_runner(workers, engine)


def _own_cache() -> Cache:
    try:
        from trickwise.solving.sqlite_cache import SqliteCache, cache_file
    except ImportError:  # a Python without SQLite
        return NoCache()
    return SqliteCache(cache_file())
