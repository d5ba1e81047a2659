"""Which engines there are, and the one function that a worker runs."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray
from trickwise.errors import InputError, SolverError
from trickwise.solving import dds, native
from trickwise.solving.engine import Engine

_ENGINES: dict[str, tuple[Callable[[], bool], Callable[[], Engine]]] = {
    "native": (native.is_available, native.NativeEngine),
    "dds": (dds.is_available, dds.DdsEngine),
}
_MISSING = {
    "native": "install Trickwise again with a C++ compiler at hand",
    "dds": "install the endplay package (Python 3.13 or older) or your system's libdds",
}
_started = threading.local()  # an engine keeps its memory between calls, and serves one thread


def available_engines() -> list[str]:
    """The fastest first."""
    return [name for name, (is_available, _) in _ENGINES.items() if is_available()]


def check_engine(name: str | None) -> None:
    if name is not None and name not in _ENGINES:
        raise InputError(f"There is no engine {name!r}. Write {' or '.join(_ENGINES)}.", "engine")


def choose_engine(name: str | None) -> str:
    available = available_engines()
    if name is None and not available:
        raise SolverError(
            f"No double-dummy engine is installed: {', or '.join(_MISSING.values())}."
        )
    if name is not None and name not in available:
        raise InputError(f"The {name} engine is not installed: {_MISSING[name]}.", "engine")
    return name or available[0]


@dataclass(frozen=True)
class Question:
    """The tricks of each declarer in a strain, or of one declarer after each opening lead."""

    strain: int
    declarers: tuple[int, ...]
    leads: bool = False

    @property
    def width(self) -> int:
        """The numbers in one declarer's answer."""
        return 52 if self.leads else 1


def answer(name: str | None, question: Question, deals: DealArray) -> NDArray[np.int8]:
    """`(n, declarers, width)`."""
    engines: dict[str | None, Engine] = vars(_started).setdefault("engines", {})
    if name not in engines:
        engines[name] = _ENGINES[choose_engine(name)][1]()
    if question.leads:
        tricks = engines[name].leads(deals, question.strain, question.declarers[0])
    else:
        tricks = engines[name].tricks(deals, question.strain, question.declarers)
    return tricks.reshape(len(deals), len(question.declarers), question.width)
