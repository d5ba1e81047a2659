"""Runs the build tools, which are all Python packages."""

import os
import subprocess
import sys
from pathlib import Path

from wheels import ROOT


def run(module: str, *arguments: str | Path, **environment: str) -> str:
    """What the tool printed. If it fails, so does the build."""
    done = subprocess.run(
        [sys.executable, "-m", module, *arguments],
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        sys.exit(f"{done.stdout}{done.stderr}\n{module} failed with status {done.returncode}.")
    return done.stdout
