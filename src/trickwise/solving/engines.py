"""Which engines there are, and the functions that a worker runs."""

import threading
from collections.abc import Callable
from contextlib import suppress

from trickwise.cards.deals import DealArray
from trickwise.errors import InputError, SolverError
from trickwise.solving.engine import Engine
from trickwise.solving.queries import PlayQuery, Query, Tricks

_PORTABLE = "portable"  # the native engine, kept to the instructions that every processor has
_HOW_TO_INSTALL = {
    "native": "install Trickwise again with a C++ compiler at hand",
    "dds": 'install Trickwise with its dds extra, as in pip install ".[dds]" (Python 3.13 or '
    "older)",
}
_started = threading.local()  # an engine keeps its memory between calls, and serves one thread


def _installed() -> dict[str, Callable[[], Engine]]:
    from trickwise.solving import native

    engines: dict[str, Callable[[], Engine]] = {}
    if native.is_available():
        engines["native"] = native.NativeEngine
    with suppress(ImportError):  # a Python without ctypes
        from trickwise.solving import dds

        if dds.is_available():
            engines["dds"] = dds.DdsEngine
    return engines


def available_engines() -> list[str]:
    """The fastest first."""
    return list(_installed())


def check_engine(name: str | None) -> None:
    if name is not None and name not in (*_HOW_TO_INSTALL, _PORTABLE):
        raise InputError(f"There is no engine {name!r}. Write portable, native or dds.", "engine")


def choose_engine(name: str | None) -> str:
    available = available_engines()
    if name is None and not available:
        raise SolverError(
            f"No double-dummy engine is installed: {', or '.join(_HOW_TO_INSTALL.values())}."
        )
    needed = "native" if name == _PORTABLE else name
    if needed is not None and needed not in available:
        advice = _HOW_TO_INSTALL[needed]
        raise InputError(f"The {name} engine is not installed: {advice}.", "engine")
    return name or available[0]


def _start(name: str) -> Engine:
    from trickwise.solving.native import NativeEngine

    return NativeEngine(portable=True) if name == _PORTABLE else _installed()[name]()


def _engine(name: str | None) -> Engine:
    engines: dict[str | None, Engine] = vars(_started).setdefault("engines", {})
    if name not in engines:
        engines[name] = _start(choose_engine(name))
    return engines[name]


def solve_query(name: str | None, query: Query | PlayQuery, deals: DealArray) -> Tricks:
    """`(n, columns, width)`."""
    return query.put_to(_engine(name), deals).reshape(len(deals), query.columns, query.width)


def perform_task(name: str | None, task: bytes) -> bytes:
    """Only our own engine can."""
    from trickwise.solving import native

    if not native.is_available():
        raise SolverError(f"This needs our own engine: {_HOW_TO_INSTALL['native']}.")
    engine = _engine(name if name == _PORTABLE else "native")
    assert isinstance(engine, native.NativeEngine)
    return engine.perform(task)
