"""Every parser ends in a result or in our own error, and every limit holds on both sides."""

import io
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import trickwise as tw
from tests.studies.played import GIB, LIN, LINK_BY_FIELDS, PBN, RBN
from trickwise.cards.contracts import Contract
from trickwise.files import File
from trickwise.formats.reader import deals_in

ROOT = Path(__file__).parents[1]
# For a longer search with fresh seeds: TRICKWISE_FUZZ=20000 pytest tests/test_bad_input.py
ROUNDS = int(os.environ.get("TRICKWISE_FUZZ", "0"))
fuzz = settings(
    max_examples=ROUNDS or 150,
    derandomize=not ROUNDS,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
pytestmark = pytest.mark.filterwarnings("ignore::trickwise.TrickwiseWarning")

ODD = [*"♠♥—²٣ßİſ\0\n\r\t\"'\\#@{}[]()|!.,:;=-*/% ", "10", "0", "9" * 30, "\ud800", "\ufeff"]
DEALS = tw.deal(None, 2, seed=1)
MACHINES = [path.read_bytes() for path in sorted(ROOT.glob("tests/formats/cases/machine.*"))]


@st.composite
def mutated(draw, *samples):
    """A good text with a few cuts, splices and odd characters, which gets deep into a parser."""
    text = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(0, 4))):
        start, other = draw(st.integers(0, len(text))), draw(st.sampled_from(samples))
        place = draw(st.integers(0, len(other)))
        new = draw(
            st.sampled_from(["", other[place : place + 3], other[place : place + 25]])
            | st.sampled_from(ODD)
            | st.characters()
        )
        text = text[:start] + new + text[start + draw(st.sampled_from([0, 1, 1, 2, 8])) :]
    return text


@fuzz
@given(
    mutated(
        "bm15M17!m12.s5|h5",
        "KJx.#.A10*.# h5m8M10{hcp(hearts) > 2}",
        "♠AKJ ♥Q102 ♦— ♣AK65432",
        "SAKJ HQT2 D- CAK65432 f0A",
        "Q0x11t21z3o1f08r1Av2iAHw01:My0L7u72@1nt",
    )
)
def test_seat_texts(text):
    with suppress(tw.InputError):
        assert tw.explain(text).english


@fuzz
@given(
    mutated(
        "hcp(north) + hcp(ns, spades) >= 25 and shape(west, any 4333 + 5xxx - x5xx)",
        'not is(east, "@quiet") || fit(ew) * 2 % 3 ? points(north, 3, 2, 1) : -cccc / longest',
        "imps(score(vul, x3N, tricks(south, notrump)) - 100) > hascard(AS) != keycards(ns, clubs)",
        "pattern == 5332 && (lengths) /* c */",
    )
)
def test_the_long_form(text):
    with suppress(tw.InputError):
        assert tw.Setting(where=text).english


@fuzz
@given(mutated("3NT-N", "5cxx by west", "pass", "4♥ e"))
def test_contracts(text):
    with suppress(tw.InputError):
        contract = Contract.parse(text)
        assert Contract.parse(str(contract)) == contract


@fuzz
@given(
    mutated(
        'predeal north SA2, hearts(west) == 3\nx = hcp(north) # c\ncondition x > 5 vulnerable ns dealer east\naction printes("a", x, \\n), frequency "f" (x, 0, 9, aces, 0, 1),',
        'pointcount 3 2 1 altcount 2 1 1 produce 3 generate 99 action print(north), average "a" pt2(east), printoneline(1), printpbn',
    )
)
def test_scripts(text):
    with suppress(tw.InputError):
        assert tw.Script(text).run(io.StringIO(), produce=2, generate=500, seed=1).produced <= 2


@fuzz
@given(
    mutated(
        *(DEALS.to_text(format) for format in ("line", "diagram", "pbn", "lin", "csv")),
        f'{{c}}\r\n[Vulnerable "##All"]\r\n[Deal "{DEALS[0]}"]\r\n\r\n[Board "2"]\r\n[Deal "#"]',
        RBN,
        GIB,
        "n {} e {} s {} w {}".format(*DEALS[0][2:].split()),
        "https://example.org/handviewer.html?n=sAKQJT98765432&e=hAKQJT98765432&s=dAKQJT98765432&d=n&v=b",
    ),
    st.sampled_from(["utf-8", "utf-16", "latin-1"]),
)
def test_deal_files(text, encoding):
    check_deals(text.encode(encoding, "replace"))


@fuzz
@given(mutated(*(sample.decode("latin-1") * 2 for sample in MACHINES)))
def test_machine_files(text):
    check_deals(text.encode("latin-1", "replace"))


@fuzz
@given(mutated(LIN, PBN, RBN, LINK_BY_FIELDS), st.sampled_from(["pbn", "lin", "csv", "dge"]))
def test_whatever_is_read_can_be_converted_and_read_again(tmp_path, text, format):
    with suppress(tw.InputError):
        deals, path = tw.parse_deals(text), tmp_path / f"out.{format}"
        if tw.convert(deals, path).boards == len(deals):
            assert deals_or_fail(path) == deals.array.tolist()


def deals_or_fail(path):
    try:
        return tw.read_deals(path).array.tolist()
    except tw.InputError as error:
        pytest.fail(str(error))


def check_deals(data):
    with suppress(tw.InputError):
        deals = deals_in(File("it", data)).array
        sizes = np.bitwise_count(deals).sum(axis=2)
        assert (deals.sum(axis=1) == np.bitwise_or.reduce(deals, axis=1)).all()
        assert (sizes == sizes[:, :1]).all()


@fuzz
@given(mutated(LIN, PBN, LINK_BY_FIELDS), st.none() | mutated("D2 ♦A 3D d5 S10"))
def test_recorded_play(text, played):
    with suppress(tw.InputError):
        review = tw.play(text, played=played)
        assert repr(review)
        assert review.to_csv()
        for board in review.boards:
            assert len(board.tricks) in (0, len(board.played) + 1)


@fuzz
@given(
    mutated(
        (ROOT / "examples" / "stayman.toml").read_text("utf-8"),
        '{"version": 1, "deals": 5, "seats": {"N": "m5"}, "options": [{"name": "a", "branches": [{"contract": "4H"}]}]}',
    )
)
def test_study_files(text):
    with suppress(tw.InputError):
        study = tw.Study.parse(text)
        assert tw.Study.parse(study.to_toml()).to_dict() == study.to_dict()


@fuzz
@given(
    mutated((ROOT / "src/trickwise/studies/lessons/1h-2h.lesson.json").read_text("utf-8")),
    mutated("K54.AQJxx.A93.Q6"),
)
def test_lesson_files(tmp_path, text, hand):
    (tmp_path / "a.json").write_text(text, "utf-8", "replace")
    with suppress(tw.InputError):
        assert repr(tw.lesson(tmp_path / "a.json").show(hand))


@fuzz
@given(mutated("AhKh", "10♥,A♠"), mutated("qh 7h 2c"), mutated("6789TJQKA"))
def test_poker_cards(hole, board, ranks):
    with suppress(tw.InputError):
        assert tw.poker.hands(hole=hole, board=board).total
    with suppress(tw.InputError):
        assert tw.poker.ranksets(2, straight=3, given=hole, ranks=ranks).total


@fuzz
@given(
    mutated(
        "1S P 2C P 2H P 3NT AP",
        "1♠-(2H)-dbl-(P)-2 spades-3N",
        "pass 1NT X XX 2C, 2D 3H 4NT p 5d 7nt all pass",
    )
)
def test_auctions(text):
    with suppress(tw.ParseError):
        answer = tw.read_auction(text).to_dict()
        assert tw.read_auction(answer["auction"]).to_dict() == answer


@fuzz
@given(mutated((ROOT / "tests/release/stored/v1.system.toml").read_text("utf-8")))
def test_system_files(tmp_path, text):
    (tmp_path / "a.toml").write_text(text, "utf-8", "replace")
    with suppress(tw.InputError):
        for calls in ("1H X 2H 2S", "1C P 1S X 4NT P 5D", "1NT"):
            assert tw.read_auction(calls, system=tmp_path / "a.toml").setting.english


def padded(text, size):
    return text + " " * (size - len(text))


def nested_study(depth):
    return (
        '{"options": [{"name": "a", '
        + '"branches": [{' * depth
        + '"contract": "4H"'
        + "}]" * depth
        + "}]}"
    )


LIMITS = {
    "a seat's text": (
        10_000,
        lambda n: tw.probability(tw.Setting(south=padded("s5|" * 3332 + "h5", n))),
    ),
    "brackets": (200, lambda n: tw.deal(tw.Setting(where="(hcp > 3 and " * n + "1" + ")" * n))),
    "nots": (200, lambda n: tw.deal(tw.Setting(where="not " * n + "hcp"))),
    "negations": (200, lambda n: tw.explain("s5!" * n)),
    "types": (
        200,
        lambda n: tw.Setting(
            "@t1", types={f"t{i}": f"@t{i + 1}|@t{i + 1}" for i in range(1, n)} | {f"t{n}": "m5"}
        ),
    ),
    "branches": (
        200,
        lambda n: repr(tw.simulate(deals=1).compare(tw.Study.parse(nested_study(n)).options)),
    ),
    "a script": (1 << 20, lambda n: tw.Script(padded("produce 1", n))),
    "a study file": (1 << 20, lambda n: tw.Study.parse(padded(nested_study(1), n))),
    "a deal file": (100 << 20, lambda n: tw.parse_deals(padded(DEALS[0], n))),
    "deals": (10_000_000, lambda n: tw.simulate(deals=n)),
}


@pytest.mark.parametrize("name", LIMITS)
def test_each_limit_just_below_and_just_above(name):
    limit, attempt = LIMITS[name]
    assert attempt(limit) is not None
    with pytest.raises(tw.LimitError, match="limit of"):
        attempt(limit + 1)


MONSTERS = {
    "a flat chain": '" and ".join(f"hcp(north) != {40 + n} + aces(south)" for n in range(5000))',
    "a long sum": '" + ".join(["hcp(north)", "spades(east)"] * 20000) + " > 0"',
    "doubling variables": '"v0 = hcp(north) > 9\\n" + "".join(f"v{n + 1} = v{n} and hcp(east) != {n % 30} or v{n} and spades(west) > 2\\n" for n in range(1500)) + "v1500"',
    "every card in every seat": '" + ".join(f"points({seat}, 4096, 2048, 1024, 512, 256, 128, 64, 32, 16, 8, 4, 2, 1) * {n}" for n, seat in enumerate(["north", "east", "south", "west"], 1)) + " == 77777"',
    "a needle": '" and ".join(f"cccc({seat}) % 97 == 5" for seat in ["north", "east", "south", "west"]) + " and hcp(north) * hcp(south) == 299"',
}


@pytest.mark.skipif(not sys.platform.startswith("linux"), reason="the caps are set with setrlimit")
@pytest.mark.parametrize("name", MONSTERS)
@pytest.mark.long
@pytest.mark.slow
def test_a_condition_built_to_explode_ends_under_a_cap(name):
    program = f"""
import resource
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
resource.setrlimit(resource.RLIMIT_CPU, (120, 120))
import trickwise as tw
from trickwise.counting import costs
costs.PATIENCE = 1  # a twelfth of the real one, to keep the test short
try:
    setting = tw.Script({MONSTERS[name]}).setting()
    print(tw.probability(setting, seed=1).probability > 0 and len(tw.deal(setting, 1, seed=1)))
except tw.LimitError as error:
    print(1)
"""
    done = subprocess.run(
        [sys.executable, "-c", program],
        capture_output=True,
        text=True,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    assert (done.stdout, done.returncode) == ("1\n", 0), done.stderr[-2000:]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('version\xa0= 1\nname =\xa0"Ours"', "a non-breaking space here, .* 2 in all"),
        ('name = "Ours"\n\u200b[opening]', "line 2: .* an invisible character"),
        ("name = “Ours”", "a curly quote"),
        ('{\xa0"name": "Ours"}', "a non-breaking space"),
    ],
)
def test_what_a_web_page_puts_into_a_file_is_named(cli, tmp_path, text, words):
    (tmp_path / "a.toml").write_text(text, "utf-8")
    for command in (["run", "a.toml"], ["auction", "1S", "--system", "a.toml"]):
        assert re.search(words, " ".join(cli(*command, status=2).stderr.split()))
