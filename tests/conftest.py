import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

# The tests run in parallel, where idle BLAS threads only take time from the others.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    """No test touches the user's own cache."""
    os.environ["TRICKWISE_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def shared():
    """Reference files that belong to others, kept beside the repository."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("there is no shared/ folder beside the repository")
    return folder


@pytest.fixture
def cli(tmp_path):
    """Runs the real command in an empty folder, and checks its exit status."""

    def run(*arguments, status=0, stdin=None, env=None):
        done = subprocess.run(
            [sys.executable, "-m", "trickwise", *map(str, arguments)],
            cwd=tmp_path,
            input=stdin or "",
            env=os.environ | {"PYTHONIOENCODING": "utf-8", "COLUMNS": "100"} | (env or {}),
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=240,
        )
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def dealer():
    """The dealer program, which Debian keeps among its games."""
    found = shutil.which("dealer") or shutil.which("dealer", path="/usr/games")
    if not found:
        pytest.skip("the dealer program is not installed")
    return found
