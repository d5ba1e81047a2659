"""Makes each wheel from one that setuptools built with no engine."""

import re
import shutil
from pathlib import Path
from zipfile import ZipFile

from wheels import ROOT
from wheels.licences import Licence, linked_licences
from wheels.platforms import OLDEST_PYTHON, Platform
from wheels.tools import run


def build_without_engine(scratch: Path) -> tuple[Path, Path]:
    """The source archive, and the wheel that it gives where there is no compiler."""
    run("build", "--no-isolation", "--outdir", scratch, ROOT, CC="false", CXX="false")
    (source,), (wheel,) = scratch.glob("*.tar.gz"), scratch.glob("*.whl")
    return source, wheel


def pack(bare_wheel: Path, engine: Path, platform: Platform, scratch: Path) -> Path:
    contents = scratch / "contents"
    with ZipFile(bare_wheel) as archive:
        archive.extractall(contents)
    shutil.copy(engine, contents / platform.engine)
    (info,) = contents.glob("*.dist-info")
    _add_licences(info, linked_licences(platform))
    _replace_field(info / "WHEEL", "Tag", "cp{}{}-abi3-{}".format(*OLDEST_PYTHON, platform.tag))
    run("wheel", "pack", "--dest-dir", scratch, contents)
    (wheel,) = scratch.glob("*.whl")
    return wheel


def _add_licences(info: Path, licences: list[Licence]) -> None:
    for licence in licences:
        shutil.copy(licence.file, info / "licenses" / licence.name)
    names = sorted(path.name for path in (info / "licenses").iterdir())
    terms = dict.fromkeys(["MIT", *(licence.spdx for licence in licences)])
    _replace_field(info / "METADATA", "License-File", *names)
    _replace_field(info / "METADATA", "License-Expression", " AND ".join(terms))


def _replace_field(file: Path, field: str, *values: str) -> None:
    lines = "\n".join(f"{field}: {value}" for value in values)
    text, found = re.subn(rf"(?m)^{field}: .*$", lines, file.read_text("utf-8"))
    if found != 1:
        raise ValueError(f"{file} should have one {field}, and has {found}.")
    file.write_text(text, "utf-8")
