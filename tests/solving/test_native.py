"""The native engine against DDS, and what only it can do."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import trickwise as tw
from native.tools.compare import Problem, problems
from native.tools.deals import NOTRUMP, best_fit, random_deal
from trickwise.cards.deals import parse_hand
from trickwise.cards.names import Seat, Strain
from trickwise.cards.play import Position
from trickwise.solving import dds, native
from trickwise.solving.positions import moments_of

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
def test_a_small_table_gives_the_same_answers_with_more_work():
    usual, small = native.NativeEngine(), native.NativeEngine(table_size=2**15)
    for problem in problems(30, seed=3):
        assert problem.ask(small) == problem.ask(usual), problem
    assert small.nodes > usual.nodes
    with pytest.raises(tw.InputError, match="power of two"):
        native.NativeEngine(table_size=100_000)


@needs_native
def test_a_table_that_keeps_filling_up_keeps_what_matters():
    hands = ".Q853.AJ962.KT74 Q853.AJ962.KT74. AJ962.KT74..Q853 KT74..Q853.AJ962"
    deal = np.array([[parse_hand(hand) for hand in hands.split()]], np.uint16)
    usual, small = native.NativeEngine(), native.NativeEngine(table_size=2**15)
    assert small.tricks(deal, NOTRUMP, [0]) == usual.tricks(deal, NOTRUMP, [0])
    assert usual.nodes > 10 * 2**15
    assert small.nodes < 2 * usual.nodes


@needs_native
def test_the_portable_engine_can_be_chosen_by_name(monkeypatch):
    started = []

    class Watched(native.NativeEngine):
        def __init__(self, **options):
            super().__init__(**options)
            started.append(self.instructions)

    monkeypatch.setattr(native, "NativeEngine", Watched)
    with ThreadPoolExecutor(1) as threads:
        solver = tw.Solver(engine="portable", cache=False, executor=threads)
        tw.simulate(tw.Setting(), 2, seed=1, solver=solver).contracts("3NT")
    assert started == ["portable"]


@needs_native
def test_the_search_visits_as_many_nodes_as_it_did():
    """A fingerprint. After a change that is meant to move it, put the new counts here."""
    rng, nodes = np.random.default_rng(17), {}
    deals = [random_deal(rng) for _ in range(60)]
    for strain, contract_of in (("suit", best_fit), ("notrump", lambda _: (NOTRUMP, 2))):
        for question in ("contract", "leads"):
            engine = native.NativeEngine()
            for deal in deals:
                Problem("random", question, deal, *contract_of(deal)).ask(engine)
            nodes[strain, question] = engine.nodes
    assert nodes == {
        ("suit", "contract"): 595_020,
        ("suit", "leads"): 1_418_846,
        ("notrump", "contract"): 409_416,
        ("notrump", "leads"): 1_072_457,
    }


@needs_native
def test_the_table_is_kept_from_one_card_to_the_next():
    hands = random_deal(np.random.default_rng(5)).tolist()
    line = [Position(tuple(map(tuple, hands)), Strain.NOTRUMP, Seat.WEST)]
    for _ in range(12):
        line.append(line[-1].after(line[-1].legal[0]))
    together, afresh = native.NativeEngine(), [native.NativeEngine() for _ in line]
    for engine, moment in zip(afresh, moments_of(line), strict=True):
        assert together.outcomes(moment[None], NOTRUMP) == engine.outcomes(moment[None], NOTRUMP)
    assert together.nodes < 0.8 * sum(engine.nodes for engine in afresh)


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
@pytest.mark.long
@pytest.mark.slow
def test_memory_stays_under_300_mb_on_a_freak_deal():
    # Each hand has the same two holdings, in different suits.
    output = run_python(
        "import numpy as np\n"
        "from trickwise.solving.native import NativeEngine\n"
        "kj9753, aqt8642 = 0b0101010101010, 0b1010101010101\n"
        "north, east = [kj9753, 0, aqt8642, 0], [0, 0, kj9753, aqt8642]\n"
        "south, west = [0, aqt8642, 0, kj9753], [aqt8642, kj9753, 0, 0]\n"
        "engine = NativeEngine()\n"
        "engine.tricks(np.array([[north, east, south, west]], np.uint16), 4, range(4))\n"
        "print(engine.nodes, open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    nodes, peak_kilobytes = map(int, output.split())
    assert nodes > 3_000_000, "this deal is no longer hard enough to test the limit"
    assert peak_kilobytes < 300_000
