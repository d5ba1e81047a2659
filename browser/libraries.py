"""Installs packages for Pyodide, each in a folder of its own under `build/`."""

import shutil
from importlib.metadata import version
from pathlib import Path

from browser import ROOT
from browser.tools import run_module

# These go with the release of Pyodide in package.json.
_PLATFORM = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
_NUMPY = "numpy==2.6.0rc1"

_PLAINLY = [
    *("--quiet", "--no-compile", "--only-binary=:all:", "--root-user-action=ignore"),
    "--ignore-requires-python",  # or an older pip would check the Python that it runs on
]


def bundled() -> list[Path]:
    """What the site imports."""
    return [_installed(_NUMPY), as_here("charset-normalizer"), as_here("tomli-w")]


def as_here(name: str) -> Path:
    """A pure Python package, at the version that this environment has."""
    return _installed(f"{name}=={version(name)}")


def _installed(requirement: str) -> Path:
    folder = ROOT / "build/pyodide" / requirement.replace("==", "-")
    if not folder.exists():
        unfinished = folder.with_name(f"{folder.name}.part")
        shutil.rmtree(unfinished, ignore_errors=True)
        run_module("pip", "install", *_PLAINLY, *_PLATFORM, "--target", unfinished, requirement)
        unfinished.rename(folder)
    return folder
