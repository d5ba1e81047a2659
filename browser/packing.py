"""Puts Python and all that it imports in one file, which `js/workers/booting.js` reads.

It is compressed here, since a plain host may not do that.
"""

import gzip
import json
from pathlib import Path
from typing import Any, NamedTuple

from browser import NPM, ROOT
from browser.sources import files_under
from browser.tools import run_in_pyodide


class Packed(NamedTuple):
    pack: bytes
    catalogue: dict[str, Any]


def pack_python(libraries: list[Path], scratch: Path) -> Packed:
    packages = [found.parent for folder in libraries for found in folder.glob("*/__init__.py")]
    scratch.mkdir()
    run_in_pyodide(libraries, "browser.precompiling", scratch, ROOT / "src/trickwise", *packages)
    made = files_under(scratch)
    catalogue = json.loads(made.pop("catalogue.json"))
    lock = json.loads((NPM / "pyodide/pyodide-lock.json").read_bytes())
    files = {
        "pyodide.wasm": (NPM / "pyodide/pyodide.asm.wasm").read_bytes(),
        "stdlib.zip": made.pop("stdlib.zip"),
        "lock.json": json.dumps(lock | {"packages": {}}).encode(),
        **made,
    }
    index = json.dumps([(name, len(content)) for name, content in files.items()])
    return Packed(
        gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), mtime=0), catalogue
    )
