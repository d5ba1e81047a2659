"""Where solving happens: in processes on this machine, or on an executor such as a Dask cluster."""

import atexit
import logging
import os
import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, ClassVar, Protocol

from trickwise.errors import InputError, SolverError

_IDLE_SECONDS = 120
_GRACE_SECONDS = 0.5  # for abandoned work to finish, before its process is killed
_CONNECT_SECONDS = 8
_SECONDS_WITHOUT_WORKERS = 20  # time enough for one that has died to be started again
_LOST = "The workers cannot be reached"


class Workers(Protocol):
    @property
    def count(self) -> int: ...

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]: ...

    def abandon(self, futures: Iterable[Future[Any]], at_once: bool) -> None:
        """Stop work that is no longer wanted."""

    def check(self) -> None:
        """While nothing is coming back. Raises `SolverError` if nothing ever will."""


def can_start_processes() -> bool:
    """A child process may not: it can be a daemon, or hold a copy of its parent's pool."""
    try:
        import multiprocessing

        import loky  # noqa: F401
    except ImportError:
        return False
    return multiprocessing.parent_process() is None and not LocalWorkers.inherited()


@cache
def core_count() -> int:
    try:
        from loky import cpu_count  # it heeds container limits
    except ImportError:
        return os.cpu_count() or 1
    return int(cpu_count())


class LocalWorkers:
    """Processes that every study with this many workers shares. They start on first use, need
    neither `fork` nor a main guard, and are replaced if one dies."""

    _shared: ClassVar[dict[int, Executor]] = {}
    _owner: ClassVar[int | None] = None  # the process that started them
    _lock = threading.Lock()

    def __init__(self, count: int | None) -> None:
        self.count = count or core_count()

    @classmethod
    def inherited(cls) -> bool:
        """Whether this process is a fork of the one that the workers belong to."""
        return cls._owner not in (None, os.getpid())

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        with self._lock:
            if self.count in self._shared:
                with suppress(RuntimeError), _interrupts_held():  # it may be broken or shut down
                    return self._shared[self.count].submit(function, *arguments)
            self._shared[self.count] = self._start(self.count)
            with _interrupts_held():
                return self._shared[self.count].submit(function, *arguments)

    @classmethod
    def _start(cls, count: int) -> Executor:
        from multiprocessing import resource_tracker

        from loky import ProcessPoolExecutor
        from loky.backend import resource_tracker as lokys_tracker

        cls._owner = os.getpid()
        if os.name == "posix":
            # loky would start these along with the first worker, and that lets interrupts in again.
            for tracker in (resource_tracker, lokys_tracker):
                with _interrupts_held():
                    tracker.ensure_running()
        atexit.unregister(cls.stop_all)
        atexit.register(cls.stop_all)
        executor: Executor = ProcessPoolExecutor(
            count,
            timeout=_IDLE_SECONDS,
            initializer=_become_worker,
            initargs=(os.getpid(),),
            env={"OPENBLAS_NUM_THREADS": "1"},
        )
        return executor

    def abandon(self, futures: Iterable[Future[Any]], at_once: bool) -> None:
        # DDS cannot be interrupted. Other studies on these processes send their work again.
        running = list(futures)
        if running and (at_once or wait(running, _GRACE_SECONDS).not_done):
            self._stop(self.count)

    def check(self) -> None:
        pass  # a process that dies fails its own work

    @classmethod
    def _stop(cls, count: int) -> None:
        with cls._lock:
            executor: Any = cls._shared.pop(count, None)
        if executor:
            executor.shutdown(kill_workers=True)

    @classmethod
    def stop_all(cls) -> None:
        for count in () if cls.inherited() else list(cls._shared):
            cls._stop(count)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A new worker inherits this, so that what Ctrl-C or a hang-up does is left to its parent."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _become_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C does
    if hasattr(os, "nice"):
        os.nice(5)  # so that typing in the web app stays quick

    def leave_with_parent() -> None:
        if os.name == "posix":
            while os.getppid() == parent:
                time.sleep(0.5)
        else:  # where an orphan keeps its parent's number
            import psutil

            with suppress(psutil.NoSuchProcess):
                psutil.Process(parent).wait()
        os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()


class LentWorkers:
    """An executor that belongs to someone else."""

    def __init__(self, executor: Any, count: int | None) -> None:
        self._client = executor if hasattr(executor, "get_executor") else None  # Dask's
        self._deserted_at: float | None = None
        if self._client:
            count = count or sum(executor.nthreads().values())
            executor = executor.get_executor(pure=False)
        if not isinstance(executor, Executor):
            raise InputError("'executor' must be a concurrent.futures executor or a Dask client.")
        self._executor = executor
        self.count = count or core_count()

    def submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        self._check_connected()
        self._deserted_at = None
        try:
            return self._executor.submit(function, *arguments)
        except Exception as error:
            raise SolverError(f"{_LOST}: {error}") from error

    def abandon(self, futures: Iterable[Future[Any]], at_once: bool) -> None:
        # Cancelling on a client that has lost its scheduler only logs a traceback.
        for future in futures if self._is_connected else ():
            future.cancel()

    def check(self) -> None:
        """Dask would wait for ever, both for a scheduler that it has lost and for workers."""
        if not self._client:
            return
        self._check_connected()
        try:
            has_workers = bool(self._client.nthreads(callback_timeout=2 * _CONNECT_SECONDS))
        except Exception as error:
            raise SolverError(f"{_LOST}: the scheduler does not answer.") from error
        self._deserted_at = None if has_workers else self._deserted_at or time.monotonic()
        if self._deserted_at and time.monotonic() - self._deserted_at > _SECONDS_WITHOUT_WORKERS:
            raise SolverError(f"{_LOST}: the scheduler has none left.")

    @property
    def _is_connected(self) -> bool:
        return not self._client or self._client.status == "running"

    def _check_connected(self) -> None:
        if not self._is_connected:
            raise SolverError(f"{_LOST}: the scheduler has gone.")


def connect(address: str) -> Any:
    """A client of the Dask scheduler at `address`, once it has a worker."""
    try:
        from distributed import Client
    except ImportError:
        message = 'A scheduler needs Dask. In the Trickwise folder, run: pip install ".[cluster]"'
        raise InputError(message, "scheduler") from None
    client: Any
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        message = f"Cannot reach a Dask scheduler at {address!r}: {error}"
        raise InputError(message, "scheduler") from None
    try:
        client.wait_for_workers(1, timeout=_CONNECT_SECONDS)
    except TimeoutError:
        client.close()
        message = f"The scheduler has no workers. Start one with: dask worker {address}"
        raise InputError(message, "scheduler") from None
    return client


def disconnect(client: Any) -> None:
    """A client that is closed while it looks for a lost scheduler would log a traceback."""
    log = logging.getLogger("distributed.client")
    was_disabled, log.disabled = log.disabled, True
    try:
        client.close(timeout=_CONNECT_SECONDS)
    except TimeoutError:
        pass  # the scheduler does not answer, so there is nobody to take leave of
    finally:
        log.disabled = was_disabled
