"""The systems that get a wheel."""

from dataclasses import dataclass
from typing import Literal

OLDEST_PYTHON = (3, 11)
OLDEST_GLIBC = (2, 17)
OLDEST_MACOS = (11, 0)


@dataclass(frozen=True)
class Platform:
    system: Literal["windows", "macos", "linux"]
    processor: Literal["x86_64", "aarch64"]

    @property
    def tag(self) -> str:
        """As pip names it."""
        match self.system:
            case "windows":
                return "win_amd64"
            case "macos":
                processor = "arm64" if self.processor == "aarch64" else self.processor
                return "macosx_{}_{}_{}".format(*OLDEST_MACOS, processor)
            case "linux":
                return "manylinux_{}_{}_{}".format(*OLDEST_GLIBC, self.processor)

    @property
    def target(self) -> str:
        """As Zig names it."""
        match self.system:
            case "windows":
                return f"{self.processor}-windows-gnu"
            case "macos":
                return "{}-macos.{}.{}".format(self.processor, *OLDEST_MACOS)
            case "linux":
                return "{}-linux-gnu.{}.{}".format(self.processor, *OLDEST_GLIBC)

    @property
    def engine(self) -> str:
        """Where the engine goes in the wheel."""
        return "trickwise/solving/_search" + (".pyd" if self.system == "windows" else ".abi3.so")


PLATFORMS = (
    Platform("windows", "x86_64"),
    Platform("macos", "aarch64"),
    Platform("macos", "x86_64"),
    Platform("linux", "x86_64"),
    Platform("linux", "aarch64"),
)
