"""Builds the double-dummy engine. Everything else is in pyproject.toml."""

import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


class BuildEngine(build_ext):
    def build_extension(self, extension: Extension) -> None:
        if self.compiler.compiler_type == "msvc":
            extension.extra_compile_args = ["/std:c++17", "/O2", "/EHsc"]
        else:
            speed = ["-O3", "-fno-wrapv"]  # Python asks for -fwrapv, which slows indexing
            extension.extra_compile_args = ["-std=c++17", *speed, "-g0", "-fvisibility=hidden"]
        super().build_extension(extension)


NATIVE = Path("native")
FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))  # which has no limited API

engine = Extension(
    "trickwise.solving._search",
    sources=sorted(path.as_posix() for path in NATIVE.glob("*.cpp")),
    depends=sorted(path.as_posix() for path in [*NATIVE.rglob("*.h"), *NATIVE.glob("*.inc")]),
    language="c++",
    py_limited_api=not FREE_THREADED,
    define_macros=[] if FREE_THREADED else [("Py_LIMITED_API", "0x030b0000")],
    optional=True,  # with no compiler the install goes on, and the dds extra can do the solving
)

setup(
    ext_modules=[engine],
    cmdclass={"build_ext": BuildEngine},
    options={"bdist_wheel": {"py_limited_api": False if FREE_THREADED else "cp311"}},
)
