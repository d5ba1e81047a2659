"""The native engine against DDS, and what only it can do."""

import subprocess
import sys

import numpy as np
import pytest

from native.tools.compare import problems
from native.tools.deals import random_deal
from trickwise.solving import dds, native

needs_native = pytest.mark.skipif(not native.is_available(), reason="the extension is not built")
needs_dds = pytest.mark.skipif(not dds.is_available(), reason="DDS is not installed")


def run_python(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True).strip()


@needs_native
@needs_dds
def test_a_slice_of_the_comparison_agrees_with_dds():
    reference, engine = dds.DdsEngine(), native.NativeEngine()
    for problem in problems(60, seed=4):
        assert problem.ask(engine) == problem.ask(reference), problem


@needs_native
def test_the_portable_build_searches_the_same_nodes():
    fastest, portable = native.NativeEngine(), native.NativeEngine(portable=True)
    assert portable.instructions == "portable"
    for problem in problems(30, seed=3):
        assert problem.ask(portable) == problem.ask(fastest), problem
    assert portable.nodes == fastest.nodes > 0


@needs_native
def test_a_search_does_not_depend_on_earlier_deals():
    rng = np.random.default_rng(4)
    first, second = random_deal(rng)[None], random_deal(rng)[None]
    fresh, used = native.NativeEngine(), native.NativeEngine()
    used.tricks(first, 0, [0])
    nodes_before = used.nodes
    assert used.tricks(second, 1, [0]) == fresh.tricks(second, 1, [0])
    assert used.nodes - nodes_before == fresh.nodes


def test_without_the_extension_the_module_imports_and_says_so():
    output = run_python(
        "import sys\n"
        "sys.modules['trickwise.solving._search'] = None\n"
        "from trickwise.solving import native\n"
        "try:\n"
        "    native.NativeEngine()\n"
        "except native.SolverError as error:\n"
        "    print(native.is_available(), error)"
    )
    assert output.startswith("False The native engine is not built")


@needs_dds
def test_dds_loads_without_importing_endplay():
    output = run_python(
        "import sys\n"
        "from trickwise.solving import dds\n"
        "dds.DdsEngine()\n"
        "print('endplay' in sys.modules)"
    )
    assert output == "False"


@needs_native
@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_memory_stays_under_300_mb_on_a_freak_deal():
    # Each hand has the same three holdings, in different suits.
    output = run_python(
        "import numpy as np\n"
        "from trickwise.solving.native import NativeEngine\n"
        "q853, aj962, kt74 = 0b0010001001010, 0b1001010010001, 0b0100100100100\n"
        "hands = [np.roll([q853, aj962, kt74, 0], -seat) for seat in range(4)]\n"
        "engine = NativeEngine()\n"
        "engine.tricks(np.array([hands], np.uint16), 4, [0])\n"
        "print(engine.nodes, open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    nodes, peak_kilobytes = map(int, output.split())
    assert nodes > 3_000_000, "this deal is no longer hard enough to test the limit"
    assert peak_kilobytes < 300_000
