"""A text that is probably not what was meant gets a warning, and a sound one gets none."""

import re
import shlex
from pathlib import Path

import pytest

import trickwise as tw
from trickwise.api.dispatch import dispatch
from trickwise.conditions.reference import language
from trickwise.conditions.scope import built_in_types
from trickwise.errors import collecting_warnings

ROOT = Path(__file__).parents[2]


def first_lines(**setting):
    with collecting_warnings() as warnings:
        tw.Setting(**setting)
    return [warning.split("\n")[0] for warning in warnings]


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("@1nt !s5", "write @1nt.s5!"),
        ("m12 b !{spades > 4}h3", "write b.{spades > 4}!"),
        ("m15m17", "write m15M17"),
        ("M9M12", "write m9M12"),
        ("m15.b.m17", "write m15M17"),
        ("s5s3", "write s3S5"),
        ("s5s5", "write s5S5"),
        ("s5|s6", "write s5S6"),
        ("h5|f0Af09", "write f09F0A"),
        ("m12bm15M17!", "To keep m12, put a dot after it"),
        ("m15{hcp >= 17}", "'m15' adds nothing"),
        ("Q0m12Q0", "'Q0' is there twice"),
        ("m15|M17", "write m15M17"),
        ("f10", "write f0A"),
        ("f11", "write f0B"),
        ("m0", "write M0"),
        ("m12.s0|h5", "write S0"),
        ("S13", "write s13"),
        ("L12", "write l12"),
        ("x10", "write X10"),
        ("R1B", "write r1B"),
        ("T00", "'T00' is always true"),
        ("b15", "write bm15"),
        ("u12s5", "write um12"),
        ("{spades}", "as in spades >= 4"),
        ("{hcp >= 0}", "hcp > 0"),
        ("KJx.#.#.# h5h6", "write h5H6"),
    ],
)
def test_a_trap_in_a_seats_text_gets_one_warning_with_the_likely_spelling(text, advice):
    (warning,) = first_lines(south=text)
    assert advice in warning


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("hcp(north) == 15 or 16", "(hcp(north) == 15 or hcp(north) == 16)"),
        ("hearts > 4 and spades == 1 or 0", "(spades == 1 or spades == 0)"),
        ("spades == 0 or 1 and hearts > 4", "'1' on its own is always true"),
        ("hcp >= 15 and 17", "(hcp >= 15 and hcp <= 17)"),
        ("spades == (0 or 1)", "spades == 0 or spades == 1"),
        ("spades != (4 or 5)", "spades != 4 and spades != 5"),
        ("hcp(ns) >= 24-25", "hcp(ns) >= 24 and hcp(ns) <= 25"),
        ("15-17 # points", "'15-17' is a subtraction"),
        ("spades(north)", "spades(north) >= 4"),
        ("spades /* long */ or hearts >= 5", "as in spades >= 5"),
        ("hcp(north) + hcp(south)", "whenever it is not 0"),
        ("fit(ns) and aces", "fit(ns) >= 9"),
        ("(losers ? 1 : 2) == 1", "losers >= 4"),
        ("hcp >= 15 and hcp > 16", "hcp >= 15 and hcp <= 17"),
        ("hcp >= 15 or hcp <= 17", "write 'and'"),
        ("hcp != 15 or hcp != 16", "write 'and'"),
        ("hascard(AS) or hascard(AS)", "there twice"),
        ("hcp(ns) <= 40", "hcp(ns) < 40"),
        ("spades(ns) < 14 and hcp > 9", "spades(ns) < 13"),
        ("50 > hcp", "from 0 to 37"),
        ("cccc(south) >= 15", "write 1500"),
        ("25 <= cccc(north) + cccc(south)", "write 2500"),
        ("quality(north, spades) > 4", "write 400"),
        ('is(north, "m15m17")', "write m15M17"),
    ],
)
def test_a_trap_in_the_long_form_gets_one_warning_with_the_likely_spelling(text, advice):
    (warning,) = first_lines(where=text)
    assert advice in warning


@pytest.mark.filterwarnings("ignore::trickwise.TrickwiseWarning")
@pytest.mark.parametrize(
    ("trap", "same"),
    [("@1nt !s5", "s5.@1nt!"), ("m15m17", "m17"), ("f10", ""), ("{hcp == 15 or 16}", "")],
)
def test_a_trap_keeps_its_meaning(trap, same):
    chances = [tw.probability(tw.Setting(south=text)).fraction for text in (trap, same)]
    assert chances[0] == chances[1]


@pytest.mark.parametrize(
    "text",
    [
        *("m0M7", "s6S13", "m20.M37", "s5S5", "M5|m10", "m12s5|m15", "s5f08", "@1nt m15M16"),
        *("bm15M17!m12", "s5|h5 ! m12", "s5 !.h5", "b72", "b1", "u0", "f18", "M36", "F1C"),
        *(f"@{name}" for name in built_in_types()),
        *(entry.example for one in language() for entry in one.entries if entry.use == "south"),
    ],
)
def test_a_sound_seats_text_gets_no_warning(text):
    assert first_lines(south=text) == []


@pytest.mark.parametrize(
    "text",
    [
        *("1", "aces(north)", "aces(ns) and kings", "hcp(north, spades)", "not spades(north)"),
        *("(hcp > 10) * 2", "hascard(AS) + hascard(KS)", "stops(north, clubs)", "spades - hearts"),
        *("hcp >= 0 and hcp <= 7", "hcp == 15 or hcp == 16", "hcp(ns) <= 39", "hcp(ns) >= 40 - 15"),
        *("hcp(north) > 9 and hcp(south) > 11", "hcp != 15 and hcp != 16", "hcp(ns) > hcp(ew) - 5"),
        *("cccc >= 1500", "cccc / 100 >= 15", "cccc > 0", "quality(north, spades) >= 30"),
        *("points(north, 1, -1) >= 0", "(aces > 1 ? spades : hearts) > 4"),
        *(entry.example for one in language() for entry in one.entries if entry.use == "where"),
    ],
)
def test_a_sound_condition_gets_no_warning(text):
    assert first_lines(where=text) == []


def test_the_example_files_and_dealers_own_scripts_get_no_warning(dealer):
    packaged = sorted(Path("/usr/share/doc/dealer/examples").glob("[DT]es[ct]*.*"))
    with collecting_warnings() as warnings:
        for path in [*packaged, *(ROOT / "examples").glob("*.dealer")]:
            tw.Script(path.read_text("latin-1"))
        for path in (ROOT / "examples").glob("*.toml"):
            tw.Study.parse(path.read_text("utf-8"))
    assert warnings == []


def test_the_commands_in_the_manual_get_no_warning():
    manual = "".join(
        page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    )
    options = re.findall(r""" (-[NESW]|--where|--event) ("[^"]*"|'[^']*'|[\w@.]{2,})""", manual)
    assert len(options) > 20
    for option, text in options:
        field = "where" if option.startswith("--") else "south"
        assert first_lines(**{field: shlex.split(text)[0].replace("\\|", "|")}) == [], text


def test_the_manuals_traps_are_warned_of_and_its_spellings_are_not():
    section = (ROOT / "docs/language.md").read_text("utf-8").partition("## Warnings")[2]
    rows = re.findall(r"(?m)^\| `(.+?)` \|.*\| `(.+)` \|$", section.replace("\\|", "|"))
    assert len(rows) > 10
    for trap, meant in rows:
        field = "where" if " " in meant else "south"
        assert first_lines(**{field: trap}) != [], trap
        assert first_lines(**{field: meant}) == [], meant


@pytest.mark.parametrize(
    "setting",
    [
        {"south": "".join(f"m{points}" for points in range(30)) * 100},
        {"where": " and ".join(f"hcp < {points}" for points in range(40, 1000))},
        {"where": " or ".join(f'is("{{hcp < {points}}}")' for points in range(40, 100))},
    ],
)
def test_a_text_full_of_traps_gets_a_few_warnings_and_says_that_there_are_more(setting):
    *warnings, last = first_lines(**setting)
    assert len(warnings) == 5
    assert "more warnings" in last


@pytest.mark.parametrize(
    "setting", [{"south": "b15 !s5 q"}, {"south": "{hcp = 12}"}, {"where": "aces and hcp = 12"}]
)
def test_a_text_that_cannot_be_read_gets_only_its_error(setting):
    with collecting_warnings() as warnings, pytest.raises(tw.ParseError):
        tw.Setting(**setting)
    assert warnings == []


def test_a_warning_reaches_python_the_command_and_the_api(cli):
    with pytest.warns(tw.TrickwiseWarning, match="m15M17"):
        tw.explain("m15m17")
    assert "write m15M17" in cli("explain", "m15m17").stderr
    assert "write 1500" in cli("odds", "--event", "cccc(north, spades) >= 15").stderr
    assert "write m15M17" in dispatch("explain", {"text": "m15m17"})["warnings"][0]
    assert "write bm15" in dispatch("rarity", {"north": "b15"})["warnings"][0]
