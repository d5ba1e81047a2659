import json
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress

import psutil
import pytest

import trickwise as tw
from trickwise.solving.engines import available_engines

POSIX = os.name == "posix"
posix_only = pytest.mark.skipif(not POSIX, reason="it needs signals or sh")
STUDY = [
    "contracts",
    "4H",
    "-N",
    "h3H3m6M9",
    "-S",
    "bh5m15M18",
    "--seed",
    "1",
    "--json",
    "--workers",
    "2",
]


def heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture
def start(tmp_path):
    def started(*arguments):
        return psutil.Popen(
            [sys.executable, "-m", "trickwise", *arguments],
            cwd=tmp_path,
            env=os.environ | {"TRICKWISE_CACHE": str(tmp_path / "cache")},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            preexec_fn=heed_ctrl_c if POSIX else None,
        )

    return started


@pytest.fixture(scope="module")
def expected():
    setting = tw.Setting(north="h3H3m6M9", south="bh5m15M18")
    return tw.simulate(setting, 400, seed=1).contracts("4H").to_dict()["options"]


def until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def cached(folder):
    with (
        suppress(sqlite3.Error),
        closing(
            sqlite3.connect(f"file:{folder}/cache/tricks-v1.sqlite?mode=ro", uri=True)
        ) as database,
    ):
        return database.execute("SELECT count(*) FROM answers").fetchone()[0]
    return 0


def workers(process):
    marks = "LokyProcess" if POSIX else "--multiprocessing-fork"
    return [one for one in process.children(recursive=True) if marks in " ".join(one.cmdline())]


def all_gone(processes):
    def is_gone(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE
        return True

    return until(lambda: all(map(is_gone, processes)))


@pytest.mark.long
@pytest.mark.slow
def test_a_killed_worker_is_replaced(start, tmp_path, expected):
    slowest = available_engines()[-1]  # so that it is still at work when the blow falls
    command = start(*STUDY, "-n", "400", "--engine", slowest)
    until(lambda: cached(tmp_path))
    workers(command)[0].kill()
    output, errors = command.communicate()
    assert (json.loads(output)["options"], errors) == (expected, "")


@posix_only
@pytest.mark.parametrize("moment", ["starting", "solving"])
@pytest.mark.parametrize("stop", ["SIGINT", "SIGHUP"])
def test_ctrl_c_leaves_no_workers_and_keeps_what_was_solved(start, tmp_path, moment, stop):
    command = start(*STUDY, "-n", "50000", "--csv", "rows.csv")
    until(lambda: workers(command) if moment == "starting" else cached(tmp_path))
    children = command.children(recursive=True)
    os.killpg(command.pid, signal.Signals[stop])
    assert command.communicate(timeout=30) == ("", "")
    assert command.returncode == 128 + signal.Signals[stop] and all_gone(children)
    assert [path.name for path in tmp_path.iterdir()] == ["cache"]
    if moment == "solving":
        assert json.loads(start(*STUDY, "-n", "100").communicate()[0])["solved"] < 100


def test_workers_leave_with_a_killed_command(start, tmp_path):
    command = start(*STUDY, "-n", "50000")
    until(lambda: cached(tmp_path))
    children = command.children(recursive=True)
    command.kill()
    command.communicate()
    assert children and all_gone(children)


def test_two_commands_share_one_cache(start, tmp_path, expected):
    for output, errors in [
        command.communicate() for command in [start(*STUDY, "-n", "400") for _ in range(2)]
    ]:
        assert (json.loads(output)["options"], errors) == (expected, "")
    assert cached(tmp_path) == 400


def test_a_cache_folder_that_cannot_be_made_is_done_without(start, tmp_path):
    (tmp_path / "cache").write_text("a file")
    output, errors = start(*STUDY, "-n", "5").communicate()
    assert json.loads(output)["solved"] == 5 and "runs without it" in errors


def test_a_closed_pipe_ends_quietly_with_no_half_written_file(start, tmp_path):
    command = start("deal", "-n", "5000000", "--csv", "rows.csv")
    assert command.stdout.readline().startswith("N:")
    command.stdout.close()
    assert command.stderr.read() == "" and command.wait(30) != 0
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="there is no /dev/full")
def test_a_full_disk_is_a_clear_error_that_loses_neither_the_result_nor_its_seed(cli):
    done = cli("contracts", "1NT", "-n", 3, "--json", "--csv", "/dev/full", status=2)
    assert "no space left" in done.stderr
    assert f"--seed {json.loads(done.stdout)['seed']}" in done.stderr


@posix_only
def test_ctrl_c_gives_the_fresh_seed_so_that_what_was_solved_is_used(start, tmp_path):
    command = start("contracts", "4H", "-n", "50000")
    until(lambda: cached(tmp_path))
    os.killpg(command.pid, signal.SIGINT)
    seed = re.search(r"--seed (\d+)", command.communicate(timeout=30)[1])[1]
    # Enough deals to take in the first chunk of whichever worker finished first.
    again = start("contracts", "4H", "-n", "400", "--seed", seed, "--json").communicate()[0]
    assert json.loads(again)["solved"] < 400


@posix_only
@pytest.mark.parametrize(
    ("command", "status", "words"),
    [
        ("contracts 1NT -n 2 --csv rows.csv >&-", 1, "output is closed"),
        ("contracts 1NT -n 2 --csv rows.csv 2>&- <&-", 0, ""),
        ("table shapes --csv rows.csv | true", 0, ""),
        ("solve - <&-", 2, "nothing in"),
        ("contracts 9NT 2>&-", 2, ""),
        ("table hcp --csv loop", 2, "Cannot write 'loop'"),
        ("table hcp --plot " + "x" * 300, 2, "too long"),
        ("solve loop", 2, "Cannot read"),
    ],
)
def test_closed_streams_and_hopeless_paths_are_plain_errors(tmp_path, command, status, words):
    (tmp_path / "loop").symlink_to("loop")
    line = f"{sys.executable} -m trickwise {command}"
    done = subprocess.run(["sh", "-c", line], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == status and words in done.stderr and "Traceback" not in done.stderr
    assert (tmp_path / "rows.csv").exists() == ("rows.csv" in command)


@posix_only
def test_a_hang_up_leaves_no_half_written_file(start, tmp_path):
    command = start("deal", "-n", "1000000000", "--seed", "1", "-o", "a.pbn")
    until(lambda: list(tmp_path.glob(".a.pbn*")))
    os.killpg(command.pid, signal.SIGHUP)
    assert command.communicate(timeout=30) == ("", "") and list(tmp_path.iterdir()) == []


@posix_only
@pytest.mark.parametrize("lost", ["scheduler", "worker"])
@pytest.mark.long
@pytest.mark.slow
def test_a_cluster_that_goes_ends_the_study_and_what_was_solved_is_kept(start, tmp_path, lost):
    def dask(*arguments):
        return psutil.Popen([sys.executable, "-m", "dask", *arguments], stderr=subprocess.DEVNULL)

    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"tcp://127.0.0.1:{free.getsockname()[1]}"
    quietly = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    cluster = {
        "scheduler": dask("scheduler", "--host", address, *quietly),
        "worker": dask(
            "worker", address, "--host", "127.0.0.1", "--no-nanny", "--nthreads", "1", *quietly
        ),
    }
    try:
        until(lambda: any(one.raddr for one in cluster["scheduler"].net_connections()))
        command = start(*STUDY, "-n", "50000", "--scheduler", address, "--save-run", "run.json")
        until(lambda: cached(tmp_path) > 50)
        cluster[lost].kill()
        output, errors = command.communicate(timeout=60)
    finally:
        for process in cluster.values():
            process.kill()
            process.wait()
    assert (command.returncode, output) == (1, "")
    assert errors.startswith("Error: The workers cannot be reached") and errors.count("\n") == 1
    for source in ([], ["--from", "run.json", "--no-cache"]):
        assert json.loads(start(*STUDY, "-n", "20", *source).communicate()[0])["solved"] == 0
