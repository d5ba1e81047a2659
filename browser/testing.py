"""Runs tests under Pyodide, where an index has 32 bits: python -m browser.testing TEST..."""

import sys

from browser.libraries import as_here, bundled
from browser.tools import run_in_pyodide

if __name__ == "__main__":
    # The usual fixtures start processes, and there are no file descriptors to capture.
    options = [
        "-q",
        "--noconftest",
        "--capture=sys",
        "-p",
        "no:cacheprovider",
        "-p",
        "no:faulthandler",
    ]
    run_in_pyodide([*bundled(), as_here("pytest")], "pytest", *options, *sys.argv[1:])
