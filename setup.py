"""Builds the double-dummy engine. Everything else is in pyproject.toml."""

from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


class BuildEngine(build_ext):
    def build_extension(self, extension: Extension) -> None:
        if self.compiler.compiler_type == "msvc":
            extension.extra_compile_args = ["/std:c++17", "/O2", "/EHsc"]
        else:
            extension.extra_compile_args = ["-std=c++17", "-O3", "-g0", "-fvisibility=hidden"]
        super().build_extension(extension)


NATIVE = Path("native")

engine = Extension(
    "trickwise.solving._search",
    sources=sorted(path.as_posix() for path in NATIVE.glob("*.cpp")),
    depends=sorted(path.as_posix() for path in [*NATIVE.glob("*.h"), *NATIVE.glob("*.inc")]),
    language="c++",
    py_limited_api=True,
    optional=True,  # with no compiler the install goes on, and DDS does the solving
)

setup(
    ext_modules=[engine],
    cmdclass={"build_ext": BuildEngine},
    options={"bdist_wheel": {"py_limited_api": "cp311"}},
)
