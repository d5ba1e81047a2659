"""Timing whole processes and single calls, and printing the figures as a table."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass

TRICKWISE = (sys.executable, "-m", "trickwise")
RAISE = ("-N", "h3H3m6M9", "-S", "bh5m15M18")
RARE = {
    "2 × 10⁻⁸": ("s5h5m16M21", "d7m5M9", "s4D1m10M12", "d4c5M5"),
    "5 × 10⁻¹²": ("bm25", "h6d6M3", "s7m8M10", "c8"),
    "four 4333 ten-counts": ("b108m10M10",) * 4,
}


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    ending: str  # the last of its output

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.megabytes:.0f} MB"


def process(*command: object, repeats: int = 1) -> Cost:
    """The median run, from start to exit, with the peak memory of its largest process."""
    costs = []
    for _ in range(repeats):
        with tempfile.TemporaryFile() as output:
            started = time.perf_counter()
            child = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output)
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - started
            child.returncode = os.waitstatus_to_exitcode(status)
            output.seek(max(output.seek(0, os.SEEK_END) - 100_000, 0))
            ending = output.read().decode(errors="replace")
        if child.returncode:
            raise RuntimeError(ending)
        costs.append(
            Cost(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), ending)
        )
    return sorted(costs, key=lambda cost: cost.seconds)[repeats // 2]


def timed(call: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        call()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def duration(seconds: float) -> str:
    return f"{1000 * seconds:.3g} ms" if seconds < 0.1 else f"{seconds:.2f} s"


def dealer_program() -> str:
    found = shutil.which("dealer") or shutil.which("dealer", path="/usr/games")
    return found or sys.exit("This benchmark needs the dealer program: apt install dealer")


def header(*columns: str) -> None:
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
