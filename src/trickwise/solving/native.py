"""Our own double-dummy engine, which is written in C++ and described in docs/engine.md.

The extension is missing from an install that had no compiler, and this module imports all the same.
"""

import threading
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from trickwise.errors import InputError, SolverError
from trickwise.solving.engine import check_moments, check_problem

try:
    import trickwise.solving._search as _search
except ImportError:
    _IS_BUILT = False
else:
    _IS_BUILT = True

_BATCH = 8  # deals between returns to Python, which is when it can act on Ctrl-C
_TABLE_SIZES = [2**power for power in range(15, 26)]
TABLE_SIZE = 2**22


def is_available() -> bool:
    """Whether the extension was built."""
    return _IS_BUILT


class NativeEngine:
    """One search and its memory. It releases the GIL, so each thread can run an engine of its own.

    `instructions` is "avx2" or "portable": the faster that the processor has, unless `portable`.
    `table_size` is the most verdicts that it keeps, at up to 27 bytes each.
    """

    def __init__(self, *, portable: bool = False, table_size: int = TABLE_SIZE) -> None:
        if not _IS_BUILT:
            raise SolverError("The native engine is not built. Reinstall with a C++ compiler.")
        if table_size not in _TABLE_SIZES:
            raise InputError("A table's size is a power of two, from 2**15 to 2**25.", "table_size")
        self._solver, self.instructions = _search.new_solver(portable, table_size)
        self._lock = threading.Lock()

    @property
    def nodes(self) -> int:
        """The positions at the start of a trick that all calls so far have visited."""
        with self._lock:
            return _search.nodes(self._solver)

    def tricks(
        self, deals: NDArray[np.uint16], strain: int, declarers: Sequence[int]
    ) -> NDArray[np.int8]:
        """`(n, len(declarers))`: the tricks of each declarer."""
        check_problem(deals, [strain], declarers)
        seats = bytes(map(int, declarers))
        return self._solve(
            deals,
            (len(seats),),
            lambda batch, tricks: _search.tricks(self._solver, batch, strain, seats, tricks),
        )

    def leads(self, deals: NDArray[np.uint16], strain: int, declarer: int) -> NDArray[np.int8]:
        """`(n, 4, 13)`: the tricks after each opening lead, by suit and rank, or `NOT_HELD`."""
        check_problem(deals, [strain], [declarer])
        return self._solve(
            deals,
            (4, 13),
            lambda batch, tricks: _search.leads(self._solver, batch, strain, declarer, tricks),
        )

    def outcomes(self, moments: NDArray[np.uint16], strain: int) -> NDArray[np.int8]:
        """`(n,)`: North–South's tricks from each moment on."""
        return self._play(moments, strain, ())

    def cards(self, moments: NDArray[np.uint16], strain: int) -> NDArray[np.int8]:
        """`(n, 4, 13)`: the outcome after each legal card, or `NOT_HELD`."""
        return self._play(moments, strain, (4, 13))

    def perform(self, task: bytes) -> bytes:
        """One that `tasks.py` has made, and so has checked."""
        with self._lock:
            return _search.perform(self._solver, np.frombuffer(task, np.int32).copy())

    def _play(
        self, moments: NDArray[np.uint16], strain: int, shape: tuple[int, ...]
    ) -> NDArray[np.int8]:
        check_moments(moments, strain)
        return self._solve(
            moments,
            shape,
            lambda batch, tricks: _search.play(self._solver, batch, strain, bool(shape), tricks),
        )

    def _solve(
        self,
        deals: NDArray[np.uint16],
        shape: tuple[int, ...],
        fill: Callable[[NDArray[np.uint16], NDArray[np.int8]], None],
    ) -> NDArray[np.int8]:
        deals = np.ascontiguousarray(deals)
        answers = np.empty((len(deals), *shape), np.int8)
        with self._lock:
            for start in range(0, len(deals), _BATCH):
                fill(deals[start : start + _BATCH], answers[start : start + _BATCH])
        return answers
