import io
import os
import shutil
import signal
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

from tests.web.serving import Server
from trickwise.cli import main

# The tests run in parallel, where idle BLAS threads only take time from the others.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

NO_SHARED_FOLDER = "there is no shared/ folder beside the repository"


def pytest_addoption(parser):
    parser.addoption("--site", action="store_true", help="test the built site, and not the server")


def fail_a_skip_in_ci(report):
    """CI installs every program, so there only other people's files may be missing."""
    if os.environ.get("CI") and report.skipped and NO_SHARED_FOLDER not in str(report.longrepr):
        report.outcome, report.longrepr = "failed", f"No test may skip in CI. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return fail_a_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return fail_a_skip_in_ci((yield))


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    """No test touches the user's own cache."""
    os.environ["TRICKWISE_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def shared():
    """Reference files that belong to others, kept beside the repository."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip(NO_SHARED_FOLDER)
    return folder


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs the command's `main` in an empty folder, and checks its exit status."""

    def run(*arguments, status=0, stdin=None):
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in "12")
        with monkeypatch.context() as patch, warnings.catch_warnings():
            warnings.resetwarnings()
            patch.chdir(tmp_path)
            patch.setenv("COLUMNS", "100")
            patch.setattr(signal, "signal", lambda *_: None)
            patch.setattr(sys, "argv", ["trickwise", *map(str, arguments)])
            patch.setattr(
                sys, "stdin", io.TextIOWrapper(io.BytesIO((stdin or "").encode()), "utf-8")
            )
            patch.setattr(sys, "stdout", out)
            patch.setattr(sys, "stderr", err)
            with pytest.raises(SystemExit) as end:
                main()
        printed = (one.buffer.getvalue().decode(errors="replace") for one in (out, err))
        done = subprocess.CompletedProcess(
            arguments, end.value.code, *(text.replace("\r\n", "\n") for text in printed)
        )
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def cli_process(tmp_path):
    """As `cli`, in a process of its own, for what depends on its environment or its streams."""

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


@pytest.fixture(scope="session")
def server():
    running = Server()
    yield running
    running.stop()


@pytest.fixture
def start_server():
    started = []
    yield lambda port=0: started.append(Server(port)) or started[-1]
    for one in started:
        if one.process.poll() is None:
            one.stop()
