"""Works out what has to be solved: each distinct deal once, less what the cache has already."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from trickwise.cards.deals import DealArray
from trickwise.errors import warn
from trickwise.progress import Progress
from trickwise.solving.cache import Cache, deal_key
from trickwise.solving.engine import NOT_HELD
from trickwise.solving.queries import Chunk, Query, Tricks

UNSOLVED = -2
_WINDOW = 20_000  # deals looked up in the cache at a time
_CHUNK = 48  # solves in one piece of work, at most: enough to hide the cost of sending it
_COST_OF_LEADS = 3  # in plain solves
_CHUNKS_FOR_A_WORKER = 4  # in what is left, so that pieces shrink and all finish together

Places = dict[bytes, list[int]]  # for each distinct deal's key, where it stands in the batch


class Worklist:
    """`answers` has a `(declarers, n, width)` array for each query, which the chunks fill in.
    `solved` counts the solves that they have brought."""

    def __init__(self, deals: DealArray, queries: Sequence[Query], cache: Cache) -> None:
        self._deals, self._queries, self._cache = deals, queries, cache
        self.answers = [
            np.full((len(query.declarers), len(deals), query.width), UNSOLVED, np.int8)
            for query in queries
        ]
        self.solved = 0

    def chunks(self, workers: int, progress: Progress) -> Iterator[Chunk]:
        """What is left to solve. Whatever turns out to be known comes off the total."""
        progress.start("Solving", sum(len(one) for one in self.answers) * len(self._deals))
        for start in range(0, len(self._deals), _WINDOW):
            places: Places = {}
            for row in range(start, min(start + _WINDOW, len(self._deals))):
                places.setdefault(deal_key(self._deals[row]), []).append(row)
            chunks: list[Chunk] = []
            for query, answers in zip(self._queries, self.answers, strict=True):
                chunks += self._unsolved(places, query, answers, workers)
                progress.total -= sum(map(len, places.values())) * len(answers)
            progress.total += sum(chunk.solves for chunk in chunks)
            yield from chunks

    def _unsolved(
        self, places: Places, query: Query, answers: Tricks, workers: int
    ) -> Iterator[Chunk]:
        known = [
            self._fill_from_cache(places, query, declarer, column)
            for declarer, column in zip(query.declarers, answers, strict=True)
        ]
        lacking: dict[tuple[int, ...], list[list[int]]] = {}
        for deal, rows in places.items():
            if columns := tuple(index for index, some in enumerate(known) if deal not in some):
                lacking.setdefault(columns, []).append(rows)
        for columns, distinct in lacking.items():
            part = replace(query, declarers=tuple(query.declarers[index] for index in columns))
            most = _CHUNK // (len(columns) * (_COST_OF_LEADS if query.leads else 1))
            for piece in _pieces(len(distinct), most, workers):
                some = distinct[piece]
                finish = partial(self._record, part, some, [answers[index] for index in columns])
                yield Chunk(part, self._deals[[rows[0] for rows in some]], finish)

    def _fill_from_cache(
        self, places: Places, query: Query, declarer: int, answers: Tricks
    ) -> set[bytes]:
        """Gives the deals that it could fill in."""
        suffix, known = query.key(declarer), set()
        for key, stored in self._cache.find([deal + suffix for deal in places]).items():
            deal, answer = key.removesuffix(suffix), np.frombuffer(stored, dtype=np.int8)
            if _is_possible(answer, query, self._deals[places[deal][0], (declarer + 1) % 4]):
                answers[places[deal]] = answer
                known.add(deal)
            else:
                warn("The cache held an impossible number of tricks, so that deal is solved again.")
        return known

    def _record(
        self, query: Query, places: list[list[int]], answers: list[Tricks], tricks: Tricks
    ) -> None:
        for rows, by_declarer in zip(places, tricks, strict=True):
            deal = deal_key(self._deals[rows[0]])
            for declarer, column, one in zip(query.declarers, answers, by_declarer, strict=True):
                column[rows] = one
                self._cache.keep(deal + query.key(declarer), one.tobytes())
                self.solved += 1


def _pieces(deals: int, most: int, workers: int) -> Iterator[slice]:
    done = 0
    while done < deals:
        size = max(min((deals - done) // (_CHUNKS_FOR_A_WORKER * workers), most), 1)
        yield slice(done, done + size)
        done += size


def _is_possible(answer: Tricks, query: Query, leader: DealArray) -> bool:
    if len(answer) != query.width:
        return False
    if not query.leads:
        return bool(0 <= answer[0] <= 13)
    held = (leader[:, None] >> np.arange(13) & 1).ravel()
    return bool(np.where(held, (answer >= 0) & (answer <= 13), answer == NOT_HELD).all())
