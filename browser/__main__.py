"""Fills `site/`."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

from browser import HERE, NPM, ROOT
from browser.compiling import compile_engine
from browser.installing import manifest_and_icons
from browser.libraries import bundled
from browser.licences import licences
from browser.packing import pack_python
from browser.publishing import publish
from browser.sources import files_under, plotly_script

PAGES = ROOT / "src/trickwise/web/static"


def own_files() -> dict[str, bytes]:
    """The site's take the place of the server's. Only the type checker reads `.ts` files."""
    files = files_under(PAGES) | files_under(HERE / "static")
    return {name: one for name, one in files.items() if not re.search(r"\.ts$|(^|/)\.", name)}


def borrowed_scripts() -> dict[str, bytes]:
    """Pyodide's are renamed, since a plain host may not know that `.mjs` is JavaScript."""
    return {
        "plotly.min.js": plotly_script().read_bytes(),
        "js/pyodide/pyodide.js": (NPM / "pyodide/pyodide.mjs").read_bytes(),
        "js/pyodide/pyodide.asm.js": (NPM / "pyodide/pyodide.asm.mjs").read_bytes(),
    }


def main() -> None:
    libraries = bundled()
    files = own_files() | borrowed_scripts()
    files["licences.txt"] = licences(libraries).encode("utf-8-sig")  # a host may name no encoding
    with TemporaryDirectory(dir=ROOT / "build") as folder:
        scratch = Path(folder)
        files |= manifest_and_icons(PAGES / "icon.svg", scratch)
        files["engine.wasm"] = compile_engine(scratch)
        files["python.pack"], catalogue = pack_python(libraries, scratch / "python")
    publish(files, catalogue, ROOT / "site")
    print("The site is in site/. To try it: python3 -m http.server --directory site")


if __name__ == "__main__":
    main()
