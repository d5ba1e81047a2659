"""Seeds. One that the user did not give is drawn here, and can be reported if the work fails."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from trickwise.errors import check_count
from trickwise.limits import MOST_SEED, SEED_BITS

_drawn: ContextVar[list[int] | None] = ContextVar("seeds", default=None)
_repeated: ContextVar[int | None] = ContextVar("repeated seed", default=None)


def choose_seed(seed: int | None) -> int:
    """For a study, whose fresh seed is short enough to type."""
    return _chosen(seed, 10**9)


def choose_secret_seed(seed: int | None) -> int:
    """For boards that may be played. One hand would give a short seed away, and so the rest."""
    return _chosen(seed, MOST_SEED + 1)


def _chosen(seed: int | None, limit: int) -> int:
    if seed is not None:
        check_count(seed, "seed", 0, MOST_SEED)
        return int(seed)
    if (repeated := _repeated.get()) is not None:
        return repeated % limit
    fresh = int.from_bytes(os.urandom(SEED_BITS // 8)) % limit
    if (drawn := _drawn.get()) is not None:
        drawn.append(fresh)
    return fresh


@contextmanager
def noting_fresh_seeds() -> Iterator[list[int]]:
    drawn: list[int] = []
    token = _drawn.set(drawn)
    try:
        yield drawn
    finally:
        _drawn.reset(token)


@contextmanager
def repeating(seed: int) -> Iterator[None]:
    """Make `seed` the fresh one, for work that may have to be done again in the same way."""
    token = _repeated.set(seed)
    try:
        yield
    finally:
        _repeated.reset(token)
