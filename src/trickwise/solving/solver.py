"""Solves batches of deals: from the cache where it can, and else in small chunks on the workers."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray
from trickwise.errors import InputError, SolverError, check_count
from trickwise.progress import Progress
from trickwise.solving.cache import Cache, cache_file
from trickwise.solving.engines import Question, answer, check_engine, choose_engine
from trickwise.solving.workers import LentWorkers, LocalWorkers, Workers, connect

__all__ = ["Solver"]

Tricks = NDArray[np.int8]

_WINDOW = 20_000  # deals looked up in the cache at a time
_CHUNK = 12  # solves in one piece of work: enough to hide the cost of sending it
_MOST_ATTEMPTS = 5


@dataclass(frozen=True)
class _Chunk:
    question: Question
    rows: list[list[int]]  # for each distinct deal, where it stands in the batch
    answers: list[Tricks]  # for each declarer, the `(n, width)` array to fill in
    attempts: int = 1

    @property
    def solves(self) -> int:
        return len(self.rows) * len(self.answers)


class Solver:
    """Where and how deals are solved.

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
        self.solved = 0
        self._engine = engine
        self._cache = cache
        self._client = None if scheduler is None else connect(scheduler)
        lent = executor if self._client is None else self._client
        self._workers: Workers = (
            LocalWorkers(workers) if lent is None else LentWorkers(lent, workers)
        )

    @property
    def workers(self) -> int:
        return self._workers.count

    def close(self) -> None:
        """Leave the scheduler, if there is one."""
        if self._client is not None:
            self._client.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _source(self, progress: Progress) -> Callable[[DealArray, int, int], Tricks]:
        """Serves `tricks()` in a condition, which may be cancelled but is no stage of its own."""

        def tricks(deals: DealArray, strain: int, declarer: int) -> Tricks:
            return self._solve(deals, [Question(strain, (declarer,))], progress.aside())[0][0, :, 0]

        return tricks

    def _solve(
        self, deals: DealArray, questions: Sequence[Question], progress: Progress
    ) -> list[Tricks]:
        """For each question, a `(declarers, n, width)` array."""
        answers = [
            np.empty((len(q.declarers), len(deals), q.width), dtype=np.int8) for q in questions
        ]
        progress.start("Solving", len(deals) * sum(len(q.declarers) for q in questions))
        cache = Cache(cache_file() if self._cache else None)
        chunks = (
            chunk
            for start in range(0, len(deals), _WINDOW)
            for chunk in self._unsolved(
                deals, start, list(zip(questions, answers, strict=True)), cache, progress
            )
        )
        running: dict[Future[Tricks], _Chunk] = {}
        try:
            self._work(deals, chunks, running, cache, progress)
        except BaseException as error:
            self._workers.abandon(running, at_once=not isinstance(error, Exception))
            raise
        finally:
            cache.close()
        return answers

    def _unsolved(
        self,
        deals: DealArray,
        start: int,
        asked: Sequence[tuple[Question, Tricks]],
        cache: Cache,
        progress: Progress,
    ) -> list[_Chunk]:
        """Fill in what the cache has for one window of deals, and cut the rest into chunks."""
        places: dict[bytes, list[int]] = {}
        for row in range(start, min(start + _WINDOW, len(deals))):
            places.setdefault(_deal_key(deals[row]), []).append(row)
        chunks = []
        for question, answers in asked:
            suffixes = [_question_key(question, declarer) for declarer in question.declarers]
            found = cache.find([deal + suffix for deal in places for suffix in suffixes])
            lacking: dict[tuple[int, ...], list[list[int]]] = {}
            for deal, rows in places.items():
                missing = []
                for column, suffix in enumerate(suffixes):
                    if known := found.get(deal + suffix):
                        answers[column, rows] = np.frombuffer(known, dtype=np.int8)
                    else:
                        missing.append(column)
                progress.total -= len(rows) * len(suffixes) - len(missing)
                if missing:
                    lacking.setdefault(tuple(missing), []).append(rows)
            for columns, distinct in lacking.items():
                part = replace(question, declarers=tuple(question.declarers[c] for c in columns))
                size = _CHUNK // (3 if question.leads else len(columns))
                size = max(min(size, len(distinct) // (4 * self.workers)), 1)
                chunks += [
                    _Chunk(part, distinct[first : first + size], [answers[c] for c in columns])
                    for first in range(0, len(distinct), size)
                ]
        return chunks

    def _work(
        self,
        deals: DealArray,
        chunks: Iterator[_Chunk],
        running: dict[Future[Tricks], _Chunk],
        cache: Cache,
        progress: Progress,
    ) -> None:
        again: deque[_Chunk] = deque()
        while True:
            # A short queue keeps the workers busy, and lets two studies take turns.
            while len(running) < 2 * self.workers and (
                chunk := again.popleft() if again else next(chunks, None)
            ):
                running[self._submit(deals, chunk)] = chunk
            if not running:
                return
            finished = 0
            for future in wait(running, 0.1, FIRST_COMPLETED).done:
                chunk = running.pop(future)
                try:
                    tricks = future.result()
                except (InputError, SolverError):
                    raise
                except Exception as error:
                    if chunk.attempts == _MOST_ATTEMPTS:
                        reason = str(error).partition("\n")[0] or type(error).__name__
                        raise SolverError(f"The workers keep failing: {reason}") from error
                    again.append(replace(chunk, attempts=chunk.attempts + 1))
                else:
                    _record(deals, chunk, tricks, cache)
                    finished += chunk.solves
            self.solved += finished
            progress.advance(finished)

    def _submit(self, deals: DealArray, chunk: _Chunk) -> Future[Tricks]:
        if isinstance(self._workers, LocalWorkers):
            self._engine = self._engine or choose_engine(None)
        return self._workers.submit(
            answer, self._engine, chunk.question, deals[[rows[0] for rows in chunk.rows]]
        )


def _record(deals: DealArray, chunk: _Chunk, tricks: Tricks, cache: Cache) -> None:
    for rows, by_declarer in zip(chunk.rows, tricks, strict=True):
        deal = _deal_key(deals[rows[0]])
        for declarer, answers, one in zip(
            chunk.question.declarers, chunk.answers, by_declarer, strict=True
        ):
            answers[rows] = one
            cache.keep(deal + _question_key(chunk.question, declarer), one.tobytes())


def _deal_key(deal: DealArray) -> bytes:
    """Three hands, since they decide the fourth. Keys are part of the cache's format."""
    return deal[:3].astype("<u2").tobytes()


def _question_key(question: Question, declarer: int) -> bytes:
    return bytes([question.leads << 5 | question.strain << 2 | declarer])
