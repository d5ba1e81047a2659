"""Runs the build's tools."""

import subprocess
import sys
from pathlib import Path

from browser import HERE, ROOT


def run(*command: str | Path) -> None:
    """If it fails, so does the build."""
    if status := subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(f"{' '.join(map(str, command[:3]))} failed with status {status}.")


def run_module(module: str, *arguments: str | Path) -> None:
    run(sys.executable, "-m", module, *arguments)


def run_in_pyodide(libraries: list[Path], module: str, *arguments: str | Path) -> None:
    """As `python -m`, with the repository and these folders of packages on the path."""
    path = ":".join(map(str, [ROOT, ROOT / "src", *libraries]))
    run("node", HERE / "node/python.js", path, module, *arguments)
