"""Compiles the engine for another system, with the Clang and the system libraries inside Zig.

The limited API is the same everywhere, so this Python's headers serve for every system.
"""

import shutil
import sysconfig
from pathlib import Path

from wheels import ROOT
from wheels.platforms import OLDEST_PYTHON, Platform
from wheels.tools import run

_HERE = Path(__file__).parent
_CACHE = str(ROOT / "build" / "zig-cache")


def compile_engine(platform: Platform, scratch: Path) -> Path:
    headers = shutil.copytree(sysconfig.get_path("include"), scratch / "include")
    shutil.copy(_HERE / "pyconfig.h", headers)
    engine = scratch / Path(platform.engine).name
    _zig(
        "c++",
        *("-target", platform.target, "-std=c++17", "-O3", "-s", "-shared", "-fvisibility=hidden"),
        "-DPy_LIMITED_API=0x{:02x}{:02x}0000".format(*OLDEST_PYTHON),
        *("-I", headers, "-o", engine),
        *sorted((ROOT / "native").glob("*.cpp")),
        *_linking(platform, scratch),
    )
    return engine


def _linking(platform: Platform, scratch: Path) -> list[str | Path]:
    """Only Windows must be told where Python's functions are. The others look when they load."""
    match platform.system:
        case "windows":
            library = scratch / "python3.lib"
            _zig("dlltool", "-m", "i386:x86-64", "-d", _HERE / "python3.def", "-l", library)
            return [library]
        case "macos":
            return ["-undefined", "dynamic_lookup", "-Wl,-install_name,_search.abi3.so"]
        case "linux":
            # Another C++ library's `new` would throw an exception that ours cannot catch.
            return ["-Wl,-Bsymbolic"]


def _zig(*arguments: str | Path) -> None:
    run("ziglang", *arguments, ZIG_GLOBAL_CACHE_DIR=_CACHE, ZIG_LOCAL_CACHE_DIR=_CACHE)
