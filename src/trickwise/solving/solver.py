"""The user's choice of where and how deals are solved.

Runners and the cache are imported when they are first used, since most odds need neither.
"""

from functools import partial
from typing import Any, Self

from trickwise.errors import InputError, check_count
from trickwise.facade import Facade, inner
from trickwise.solving.cache import Cache, NoCache
from trickwise.solving.engines import check_engine
from trickwise.solving.host import Host
from trickwise.solving.queries import Runner

__all__ = ["Solver"]


class Solver(Facade[Host]):
    """Where and how deals are solved.

    By default that is the fastest engine, in a process for each core, with the cache. `executor` is
    a `concurrent.futures` executor or a Dask client, and `scheduler` is a Dask scheduler's address.
    `solved` counts the solves that the cache did not serve.
    """

    _client: Any = None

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
        self._inner = Host(
            partial(_local_runner, workers, engine), _own_cache if cache else NoCache
        )
        if executor is not None or scheduler is not None:
            from trickwise.solving.runners import PoolRunner
            from trickwise.solving.workers import LentWorkers, connect

            if scheduler is not None:
                executor = self._client = connect(scheduler)
            self._inner.get_runner = partial(PoolRunner, LentWorkers(executor, workers), engine)

    @property
    def workers(self) -> int:
        return self._inner.workers

    @property
    def solved(self) -> int:
        return self._inner.solved

    @solved.setter
    def solved(self, count: int) -> None:
        self._inner.solved = count

    def close(self) -> None:
        """Leave the scheduler, if there is one."""
        if self._client is not None:
            from trickwise.solving.workers import disconnect

            disconnect(self._client)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def host_of(solver: Solver | None) -> Host:
    """What lies behind a user's argument, where None is the default."""
    if solver is not None and not isinstance(solver, Solver):
        raise InputError(f"Expected a solver, such as Solver(workers=2), not {solver!r}.", "solver")
    return inner(solver or Solver())


def _local_runner(workers: int | None, engine: str | None) -> Runner:
    from trickwise.solving.runners import local_runner

    return local_runner(workers, engine)


def _own_cache() -> Cache:
    try:
        from trickwise.solving.sqlite_cache import SqliteCache, cache_file
    except ImportError:  # a Python without SQLite
        return NoCache()
    return SqliteCache(cache_file())
