"""The compiled search, from `native/module.cpp`. Use it through `native.NativeEngine`.

`tricks`, `leads` and `play` fill `answers`.
"""

from typing import NewType

import numpy as np
from numpy.typing import NDArray

_Solver = NewType("_Solver", object)

def new_solver(portable: bool, table_size: int, /) -> tuple[_Solver, str]: ...
def tricks(
    solver: _Solver,
    deals: NDArray[np.uint16],
    strain: int,
    declarers: bytes,
    answers: NDArray[np.int8],
    /,
) -> None: ...
def leads(
    solver: _Solver,
    deals: NDArray[np.uint16],
    strain: int,
    declarer: int,
    answers: NDArray[np.int8],
    /,
) -> None: ...
def play(
    solver: _Solver,
    moments: NDArray[np.uint16],
    strain: int,
    each_card: bool,
    answers: NDArray[np.int8],
    /,
) -> None: ...
def perform(solver: _Solver, task: NDArray[np.int32], /) -> bytes: ...
def nodes(solver: _Solver, /) -> int: ...
