"""Solving for a device whose engines are out of Python's reach, as a browser's are.

Python cannot wait there. So the work is `Paused` at the first thing that needs solving, the page
`bring`s the answers, and the work is asked again.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from trickwise.progress import Paused, Progress
from trickwise.solving.queries import Chunk, Task

ANSWER_BYTES = 52  # the tricks after each card, or else the tricks and then padding


class _Lacking(NamedTuple):
    key: bytes
    width: int
    problem: bytes


class SolveQueue:
    """The runner and the cache of one request."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self.waited = 0.0  # the seconds that the page took over the answers used so far
        self.is_catching_up = False  # whether the work is still short of where it last paused
        self._lacking: list[_Lacking] = []
        self._tasks: list[bytes] = []
        self._stored: dict[bytes, bytes] = {}  # what the page had already
        self._solved: dict[bytes, tuple[bytes, float]] = {}  # what it solved, and how long it took
        self._used: dict[bytes, bytes] = {}

    def bring(self, answers: bytes, were_solved: Sequence[int], seconds: float) -> None:
        """The answers to the last pause's problems, each either solved or found in a store."""
        each = seconds / max(sum(were_solved), 1)
        starts = range(0, len(answers), ANSWER_BYTES)
        for (key, width, _), start, solved in zip(self._lacking, starts, were_solved, strict=True):
            if solved:
                self._solved[key] = answers[start : start + width], each
                self._stored.pop(key, None)
            else:
                self._stored[key] = answers[start : start + width]
        self.is_catching_up = True

    def bring_tasks(self, answers: Sequence[bytes], seconds: float) -> None:
        """The answers to the last pause's tasks."""
        for task, answer in zip(self._tasks, answers, strict=True):
            self._solved[task] = answer, seconds / len(answers)
        self.is_catching_up = True

    def start_over(self) -> None:
        """For work that has kept nothing, and so must count each solve again."""
        self._used.clear()

    def find(self, keys: Sequence[bytes]) -> Mapping[bytes, bytes]:
        found = {key: self._used.get(key) or self._stored.get(key) for key in keys}
        return {key: answer for key, answer in found.items() if answer}

    def keep(self, key: bytes, answer: bytes) -> None:
        self._used[key] = answer

    def close(self) -> None:
        pass

    def run(self, chunks: Iterator[Chunk | Task], progress: Progress) -> None:
        lacking, tasks = list[_Lacking](), list[bytes]()
        for chunk in chunks:
            if isinstance(chunk, Task):
                tasks += [] if self._finish(chunk, progress) else [chunk.numbers]
                continue
            asked = list(_problems_in(chunk))
            if unsolved := [one for one in asked if one.key not in self._solved]:
                lacking += unsolved
                continue
            answers, seconds = zip(*(self._solved[one.key] for one in asked), strict=True)
            self.waited += sum(seconds)
            tricks = np.frombuffer(b"".join(answers), np.int8)
            chunk.finish(tricks.reshape(len(chunk.deals), -1, chunk.query.width))
            progress.advance(chunk.solves)
        if tasks:
            self._tasks = tasks
            raise Paused(b"", False, progress, tasks)
        if lacking:
            self._lacking = lacking
            afresh = any(one.key in self._stored for one in lacking)
            raise Paused(b"".join(one.problem for one in lacking), afresh, progress)
        if self._lacking and self.find([self._lacking[0].key]):
            self.is_catching_up = False

    def _finish(self, task: Task, progress: Progress) -> bool:
        if task.numbers not in self._solved:
            return False
        answer, seconds = self._solved[task.numbers]
        self.waited += seconds
        task.finish(answer)
        progress.advance(1)
        return True


def _problems_in(chunk: Chunk) -> Iterator[_Lacking]:
    for deal in chunk.deals:
        for key, record in chunk.query.problems(deal):
            yield _Lacking(key, chunk.query.width, record)
