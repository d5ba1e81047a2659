"""Checks that a wheel is whole, and that its engine needs no more than the wheel's name says."""

import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

import lief

from wheels import ROOT
from wheels.platforms import OLDEST_MACOS, Platform
from wheels.tools import run

_PART_OF_WINDOWS = re.compile(r"(?i)(kernel32|ntdll|api-ms-win-crt-[\w-]+)\.dll")
_PART_OF_MACOS = "/usr/lib/libSystem.B.dylib"
_FOUND_AT_LOAD_TIME = -2  # in place of the number of a Mach-O's library

lief.logging.disable()


def faults(wheel: Path, platform: Platform) -> Iterator[str]:
    with ZipFile(wheel) as archive:
        yield from (f"It lacks {name}." for name in _package_files() - set(archive.namelist()))
        engine = archive.read(platform.engine)
    if str(ROOT).encode() in engine:
        yield "The engine holds a path of this machine."
    run("abi3audit", "--strict", wheel)
    match platform.system:
        case "windows":
            yield from _windows_faults(engine)
        case "macos":
            yield from _macos_faults(engine, platform)
        case "linux":
            yield from _linux_faults(wheel, platform)


def _package_files() -> set[str]:
    return set(subprocess.check_output(["git", "ls-files"], cwd=ROOT / "src", text=True).split())


def _windows_faults(engine: bytes) -> Iterator[str]:
    binary = lief.parse(engine)
    if binary.header.machine.name != "AMD64":
        yield f"The engine is for {binary.header.machine.name}."
    for library in binary.libraries:
        if library != "python3.dll" and not _PART_OF_WINDOWS.fullmatch(library):
            yield f"The engine needs {library}."


def _macos_faults(engine: bytes, platform: Platform) -> Iterator[str]:
    binary = lief.parse(engine)
    if not platform.tag.endswith(binary.header.cpu_type.name.lower()):
        yield f"The engine is for {binary.header.cpu_type.name}."
    if tuple(binary.build_version.minos[:2]) > OLDEST_MACOS:
        yield "The engine needs macOS {}.{}.".format(*binary.build_version.minos)
    if platform.processor == "aarch64" and not binary.has_code_signature:
        yield "The engine is not signed, so macOS on Arm would refuse it."
    for library in binary.libraries:
        if library.command.name != "ID_DYLIB" and library.name != _PART_OF_MACOS:
            yield f"The engine needs {library.name}."
    # The linker takes on trust whatever it cannot find, and only Python's functions will be there.
    for binding in binary.bindings:
        name = binding.symbol.name
        if binding.library_ordinal == _FOUND_AT_LOAD_TIME and not name.lstrip("_").startswith("Py"):
            yield f"The engine needs {name}, which no library has."


def _linux_faults(wheel: Path, platform: Platform) -> Iterator[str]:
    report = json.loads(run("auditwheel", "show", "--json", wheel))
    if report["overall_tag"] != platform.tag:
        yield f"auditwheel finds it to be {report['overall_tag']}."
