"""Fills `dist/` with the source archive and every wheel, or with nothing if any of them fails."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from wheels import ROOT
from wheels.audit import faults
from wheels.compiling import compile_engine
from wheels.packing import build_without_engine, pack
from wheels.platforms import PLATFORMS, Platform

DIST = ROOT / "dist"


def build_wheel(bare_wheel: Path, platform: Platform, scratch: Path) -> Path:
    print(f"Building for {platform.tag}", flush=True)
    wheel = pack(bare_wheel, compile_engine(platform, scratch), platform, scratch)
    if found := list(faults(wheel, platform)):
        sys.exit("\n  ".join([f"{wheel.name} is not fit to publish:", *found]))
    return wheel


def main() -> None:
    DIST.mkdir(exist_ok=True)
    for stale in DIST.glob("trickwise-*"):
        stale.unlink()
    with TemporaryDirectory(dir=ROOT / "build") as folder:
        scratch = Path(folder)
        source, bare_wheel = build_without_engine(scratch)
        wheels = [build_wheel(bare_wheel, one, scratch / one.tag) for one in PLATFORMS]
        for file in (source, *wheels):
            shutil.move(file, DIST)
            print(f"dist/{file.name}")


if __name__ == "__main__":
    main()
