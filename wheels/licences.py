"""The licences of the runtime libraries that Zig links into the engine."""

from dataclasses import dataclass
from importlib.metadata import distribution
from pathlib import Path

from wheels.platforms import Platform

_LLVM = "Apache-2.0 WITH LLVM-exception"


@dataclass(frozen=True)
class Licence:
    library: str
    spdx: str
    path_in_zig: str

    @property
    def name(self) -> str:
        return f"LICENSE.{self.library}"

    @property
    def file(self) -> Path:
        return Path(str(distribution("ziglang").locate_file(f"ziglang/{self.path_in_zig}")))


_EVERYWHERE = (
    Licence("zig", "MIT", "LICENSE"),
    Licence("libcxx", _LLVM, "lib/libcxx/LICENSE.TXT"),
    Licence("libcxxabi", _LLVM, "lib/libcxxabi/LICENSE.TXT"),
)
_UNWINDER = Licence("libunwind", _LLVM, "lib/libunwind/LICENSE.TXT")
_MINGW = Licence("mingw-w64", "ZPL-2.1", "lib/libc/mingw/COPYING")


def linked_licences(platform: Platform) -> list[Licence]:
    own = {"windows": [_UNWINDER, _MINGW], "macos": [], "linux": [_UNWINDER]}
    return [*_EVERYWHERE, *own[platform.system]]
