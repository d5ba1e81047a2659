"""Compiles the engine to WebAssembly, with the Clang that is inside Zig."""

from pathlib import Path

from browser import ROOT
from browser.tools import run_module

_COMPILING = [
    *("-target", "wasm32-wasi", "-msimd128", "-mbulk-memory", "-std=c++17", "-O3"),
    *("-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics"),
    *("-Wall", "-Wextra", "-Werror", "-Wno-nullability-completeness"),
]
_LINKING = ["--no-entry", "--export=__wasm_call_ctors", "--strip-all", "-z", "stack-size=1048576"]


def compile_engine(scratch: Path, root: Path = ROOT) -> bytes:
    code, module = scratch / "engine.o", scratch / "engine.wasm"
    source = ["-I", str(root / "native"), "-c", str(root / "browser/engine.cpp")]
    run_module("ziglang", "c++", *_COMPILING, *source, "-o", code)
    run_module("ziglang", "wasm-ld", *_LINKING, code, "-o", module)
    return module.read_bytes()
