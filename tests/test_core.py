"""The core on a host that has NumPy and little else, such as a browser."""

import json
import subprocess
import sys

import pytest

import trickwise as tw

MISSING = "sqlite3 multiprocessing ctypes loky threadpoolctl platformdirs psutil pydantic fastapi starlette scipy click"
RAISE = {"north": "h3H3m6M9", "south": "bh5m15M18"}


@pytest.fixture
def bare():
    """Runs a program that sets `answer`, where no thread can start either."""

    def run(program):
        lines = [
            "import json, sys, threading",
            f"sys.modules.update(dict.fromkeys({MISSING.split()}))",
            "threading.Thread.start = None",
            "import trickwise as tw",
            f"RAISE = {RAISE}",
            program,
            "print(json.dumps(answer))",
        ]
        done = subprocess.run(
            [sys.executable, "-c", "\n".join(lines)], capture_output=True, text=True
        )
        assert not done.stderr, done.stderr
        return json.loads(done.stdout)

    return run


def test_odds_and_deals_need_only_numpy(bare):
    setting = tw.Setting(**RAISE)
    assert bare(
        "setting = tw.Setting(**RAISE)\n"
        "answer = [tw.probability(setting).to_dict(), list(tw.deal(setting, 50, seed=1))]"
    ) == [tw.probability(setting).to_dict(), list(tw.deal(setting, 50, seed=1))]


def test_dispatch_answers_a_study_and_rescores_it(bare):
    first, again = bare(
        "from trickwise.api.dispatch import dispatch\n"
        "body = RAISE | {'contracts': ['2H', '4H'], 'deals': 6, 'seed': 1}\n"
        "first = dispatch('contracts', body, tw.Progress())\n"
        "answer = [first, dispatch('contracts', body | {'run': first['run'], 'vul': 'ns'})]"
    )
    run = tw.simulate(tw.Setting(**RAISE), 6, seed=1)
    assert first["options"] == run.contracts("2H", "4H").to_dict()["options"]
    assert again["options"] == run.contracts("2H", "4H", vul="ns").to_dict()["options"]
    assert (first["solved"], first["workers"], again["solved"]) == (6, 1, 0)


def test_a_solver_can_have_another_runner_and_cache(bare):
    tricks, solves, kept = bare("""
import numpy as np

class Nines:
    workers, solves = 1, 0
    def run(self, chunks, progress):
        for chunk in chunks:
            self.solves += chunk.solves
            chunk.finish(np.full((len(chunk.deals), 1, 1), 9, np.int8))

class Memory(dict):
    keep = dict.__setitem__
    def find(self, keys): return {key: self[key] for key in keys if key in self}
    def close(self): pass

runner, cache = Nines(), Memory()
solver = tw.Solver()
solver.get_runner, solver.open_cache = lambda: runner, lambda: cache
for deals in (3, 5):
    tricks = tw.simulate(deals=deals, seed=1, solver=solver).tricks("3NT")
answer = [tricks.tolist(), runner.solves, len(cache)]
""")
    assert (tricks, solves, kept) == ([9] * 5, 5, 5)
