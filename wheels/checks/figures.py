"""Prints figures that must be the same wherever Trickwise is installed.

    python -m wheels.checks.figures [--threads]

The study is solved by two processes, or with `--threads` by two threads.
"""

import json
import sys
from concurrent.futures import ThreadPoolExecutor

import trickwise as tw
from native.tools.compare import problems
from trickwise.solving.native import NativeEngine

PROBLEMS = 1000
DEALS = 200


def print_tricks() -> None:
    """Of single contracts, opening leads and whole tables, from both builds of the engine."""
    engines = NativeEngine(), NativeEngine(portable=True)
    for problem in problems(PROBLEMS, seed=1):
        print(problem, *(problem.ask(engine) for engine in engines))


def print_study(solver: tw.Solver) -> None:
    setting = tw.Setting(north="s5bm11M15", south="b108S3m13M15")
    print(tw.probability(setting).fraction)
    study = tw.simulate(setting, DEALS, seed=1, solver=solver).contracts("3NT", "4S").to_dict()
    del study["seconds"]
    # The last bits of a sum depend on the processor.
    rounded = json.loads(json.dumps(study), parse_float=lambda text: round(float(text), 9))
    print(json.dumps(rounded, indent=1))


if __name__ == "__main__":
    print_tricks()
    threads = ThreadPoolExecutor(2) if "--threads" in sys.argv else None
    with tw.Solver(workers=2, engine="native", cache=False, executor=threads) as solver:
        print_study(solver)
