"""Works out which positions have to be solved. Those of one deal go to one engine, in order, so
that each can use what it found in the last."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

import numpy as np

from trickwise.cards.deals import DealArray
from trickwise.cards.play import Position
from trickwise.errors import warn
from trickwise.progress import Progress
from trickwise.solving.cache import Cache
from trickwise.solving.engine import NOT_HELD
from trickwise.solving.queries import Chunk, PlayQuery, Tricks

_CHUNK = 4  # positions in one piece of work, at least


def moments_of(positions: Sequence[Position]) -> DealArray:
    """As engines take them."""
    moments = []
    for position in positions:
        hands = list(map(list, position.hands))
        for seat, card in enumerate(position.trick, position.leader):
            hands[seat % 4][card // 13] |= 1 << card % 13
        trick = [card + 1 for card in position.trick]
        moments.append([*hands, [position.leader, *trick, 0, 0, 0][:4]])
    return np.array(moments, np.uint16).reshape(-1, 5, 4)


class PlayWorklist:
    """`solved` counts the positions that the chunks have brought."""

    def __init__(self, lines: Sequence[Sequence[Position]], each_card: bool, cache: Cache) -> None:
        self._lines, self._each_card, self._cache = lines, each_card, cache
        self._found: dict[bytes, bytes] = {}
        self._keys = [[self._key(position) for position in line] for line in lines]
        self.solved = 0

    def chunks(self, progress: Progress) -> Iterator[Chunk]:
        stored = self._cache.find([key for keys in self._keys for key in keys if key])
        pieces: list[dict[bytes, Position]] = [{}]
        seen = {b""}
        for keys, line in zip(self._keys, self._lines, strict=True):
            if len(pieces[-1]) >= _CHUNK:
                pieces.append({})
            for key, position in zip(keys, line, strict=True):
                if key in stored and self._is_possible(stored[key], position):
                    self._found[key] = stored[key]
                elif key not in seen:
                    pieces[-1][key] = position
                seen.add(key)
        progress.start("Solving", sum(map(len, pieces)))
        for piece in pieces:
            for strain, items in groupby(piece.items(), lambda item: item[1].strain):
                some = dict(items)
                query, finish = PlayQuery(strain, self._each_card), partial(self._record, [*some])
                yield Chunk(query, moments_of([*some.values()]), finish)

    def answers(self) -> list[Tricks]:
        """Once the chunks are finished. They count the tricks already won."""
        width, answers = 52 if self._each_card else 1, []
        at_the_end = np.full(width, NOT_HELD if self._each_card else 0, np.int8).tobytes()
        for keys, line in zip(self._keys, self._lines, strict=True):
            found = b"".join(self._found[key] if key else at_the_end for key in keys)
            tricks = np.frombuffer(found, np.int8).reshape(-1, width)
            won = np.array([position.won[0] for position in line], np.int8)
            answers.append(np.where(tricks == NOT_HELD, tricks, tricks + won[:, None]))
        return answers

    def _key(self, position: Position) -> bytes:
        """Empty once the play is over."""
        if not position.tricks_left:
            return b""
        query = PlayQuery(position.strain, self._each_card)
        return query.problems(moments_of([position])[0])[0].key

    def _record(self, keys: list[bytes], tricks: Tricks) -> None:
        for key, answer in zip(keys, tricks, strict=True):
            self._found[key] = answer.tobytes()
            self._cache.keep(key, self._found[key])
        self.solved += len(keys)

    def _is_possible(self, answer: bytes, position: Position) -> bool:
        scored = {place for place, tricks in enumerate(answer) if tricks <= position.tricks_left}
        width, wanted = (52, {*position.legal}) if self._each_card else (1, {0})
        if (len(answer), scored, answer.count(0xFF)) == (width, wanted, width - len(wanted)):
            return True
        warn("The cache held an impossible number of tricks, so that deal is solved again.")
        return False
