"""The engines that `benchmarks.engine` times and the package lacks: an earlier commit's, and the
site's."""

import importlib.util
import os
import subprocess
import sysconfig
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

import numpy as np

from browser import HERE, ROOT
from browser.compiling import compile_engine
from trickwise.solving.native import TABLE_SIZE
from trickwise.solving.solve_queue import ANSWER_BYTES

RELEASE = "27702d2"


def unpack_release(folder: Path) -> None:
    archive = ["git", "archive", RELEASE, "native", "browser/engine.cpp"]
    sources = subprocess.check_output(archive, cwd=ROOT)
    subprocess.run(["tar", "x"], input=sources, cwd=folder, check=True)


def compile_release(folder: Path) -> ModuleType:
    """With the flags that its own install had."""
    flags = sysconfig.get_config_var("CFLAGS").split()
    flags += ["-std=c++17", "-O3", "-fno-wrapv", "-g0", "-fvisibility=hidden", "-shared", "-fPIC"]
    flags += ["-I", sysconfig.get_path("include"), "-o", str(library := folder / "_search.so")]
    subprocess.run([os.environ.get("CXX", "c++"), *flags, *folder.glob("native/*.cpp")], check=True)
    return importlib.util.module_from_spec(
        importlib.util.spec_from_file_location("_search", library)
    )


class ReleasedEngine:
    def __init__(self, module: ModuleType, *, portable: bool) -> None:
        self._module = module
        self._solver, _ = module.new_solver(portable, TABLE_SIZE)

    @property
    def nodes(self) -> int:
        return self._module.nodes(self._solver)

    def tricks(self, deals: np.ndarray, strain: int, declarers: Sequence[int]) -> np.ndarray:
        answers = np.empty((len(deals), len(declarers)), np.int8)
        self._module.tricks(self._solver, deals, strain, bytes(declarers), answers)
        return answers

    def leads(self, deals: np.ndarray, strain: int, declarer: int) -> np.ndarray:
        answers = np.empty((len(deals), 4, 13), np.int8)
        self._module.leads(self._solver, deals, strain, declarer, answers)
        return answers


class WasmEngine:
    """The site's engine in Node, which runs it as Chrome does. It takes one deal at a time."""

    nodes = 0  # it does not report them

    def __init__(self, module: Path, root: Path = ROOT) -> None:
        module.write_bytes(compile_engine(module.parent, root))
        command = ["node", "--no-liftoff", HERE / "node/engine.js", module]
        self._node = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.seconds = 0.0

    def tricks(self, deals: np.ndarray, strain: int, declarers: Sequence[int]) -> np.ndarray:
        return self._ask(deals, strain, False, declarers)[None, :, 0]

    def leads(self, deals: np.ndarray, strain: int, declarer: int) -> np.ndarray:
        return self._ask(deals, strain, True, [declarer]).reshape(1, 4, 13)

    def _ask(
        self, deals: np.ndarray, strain: int, leads: bool, declarers: Sequence[int]
    ) -> np.ndarray:
        problems = b"".join(deals.tobytes() + bytes([strain, leads, one, 0]) for one in declarers)
        print(problems.hex(), file=self._node.stdin, flush=True)
        milliseconds, answers = self._node.stdout.readline().split()
        self.seconds += float(milliseconds) / 1000
        return np.frombuffer(bytes.fromhex(answers), np.int8).reshape(-1, ANSWER_BYTES)
