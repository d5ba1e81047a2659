"""Runs under Pyodide, and writes the files that it will start from, compiled, and the catalogue.

python -m browser.precompiling FOLDER PACKAGE...
"""

import json
import marshal
import os
import re
import sys
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from trickwise.api.dispatch import dispatch

_UNUSED_STANDARD = re.compile(
    r"(_pyrepl|ctypes/macholib|dbm|email|http|multiprocessing|sqlite3|unittest|wsgiref|xml|xmlrpc)/"
    r"|(_pydatetime|_pyio|argparse|bdb|doctest|ftplib|imaplib|mailbox|modulefinder|optparse|pdb"
    r"|pickletools|plistlib|poplib|profile|pstats|pydoc|smtplib|socketserver|tarfile|trace|wave)\.py"
)
_UNUSED = re.compile(
    r"trickwise/(cli/|web/|.*\.(so|pyd)$)"
    r"|numpy/(_pyinstaller|_core/include|_core/lib|doc|f2py|polynomial|testing)/"
    r"|numpy/random/(_examples|lib)/|numpy/linalg/lapack_lite|numpy/.*_tests\."
    r"|.*/(tests|__pycache__)/|.*\.(pyi|pxd|md|typed)$"
)


def compiled(name: str, source: bytes) -> tuple[str, bytes]:
    """Anything but Python stays as it is. Only our own docstrings are ever read."""
    if not name.endswith(".py"):
        return name, source
    level = 0 if name.startswith("trickwise/") else 2
    code = compile(source, name, "exec", dont_inherit=True, optimize=level)
    return f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def write_standard_library(target: Path) -> None:
    """It is not compressed, since the whole pack will be."""
    source = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile(source) as plain, ZipFile(target, "w") as quick:
        for name in sorted(plain.namelist()):
            if not _UNUSED_STANDARD.match(name):
                name, content = compiled(name, plain.read(name))
                quick.writestr(ZipInfo(name), content)


def files_of(package: Path) -> Iterator[tuple[str, bytes]]:
    for folder, _, names in os.walk(package):
        for path in map(Path(folder).joinpath, names):
            name = path.relative_to(package.parent).as_posix()
            if not _UNUSED.match(name):
                yield compiled(name, path.read_bytes())


def main(folder: Path, *packages: Path) -> None:
    write_standard_library(folder / "stdlib.zip")
    for package in packages:
        for name, content in files_of(package):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    (folder / "catalogue.json").write_text(json.dumps(dispatch("catalogue")))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
