"""A program that has solved something, and then forks, can solve in the child too."""

import os
import subprocess
import sys

import pytest

PROGRAM = """
import multiprocessing, os, sys, warnings
import trickwise as tw

warnings.simplefilter("ignore", DeprecationWarning)  # of forking with threads
solver = tw.Solver(cache=False, workers=2)

def tricks(_=None):
    return tw.simulate(deals=3, seed=1, solver=solver).tricks("3NT").tolist()

def child():
    print(tricks(), flush=True)

context = multiprocessing.get_context("fork")
leave = sys.exit
if {parent_solves}:
    tricks()
    leave = os._exit  # or the child would run its parent's exit handlers
{forking}
print(tricks())
"""
FORKING = {
    "process": "process = context.Process(target=child); process.start(); process.join()",
    "pool": "with context.Pool(1) as pool: print(pool.map(tricks, [0])[0])",
    "fork": "if not os.fork(): child(); leave(0)\nos.wait()",
}


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.parametrize("parent_solves", [False, True])
@pytest.mark.parametrize("how", FORKING)
def test_a_child_solves_and_exits(how, parent_solves):
    program = PROGRAM.format(parent_solves=parent_solves, forking=FORKING[how])
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=120
    )
    in_child, in_parent = done.stdout.splitlines()
    assert (in_child, done.stderr, done.returncode) == (in_parent, "", 0)
