"""A likely mistake is read as it was meant, or refused. A sound text gets not even a warning."""

import json
import re
import shlex
from pathlib import Path

import pytest

import trickwise as tw
from trickwise.api.dispatch import dispatch
from trickwise.conditions.scope import built_in_types
from trickwise.errors import collecting_warnings
from trickwise.setting.explain.reference import language

ROOT = Path(__file__).parents[2]


def first_lines(**setting):
    with collecting_warnings() as warnings:
        tw.Setting(**setting)
    return [warning.split("\n")[0] for warning in warnings]


def refusal(**setting):
    with pytest.raises(tw.ParseError) as raised:
        tw.Setting(**setting)
    return raised.value.reason


def chance(**setting):
    return tw.probability(tw.Setting(**setting)).fraction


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
        ("12+ with 4S or 4H", "'12+, 4S or 4H', or '(12+, 4S) or 4H'"),
        ("no 4S and 4H", "'(no 4S), 4H', or 'no (4S, 4H)'"),
        ("not balanced 12+", "'(not balanced), 12+', or 'not (balanced, 12+)'"),
        ("1NT, 14-16", "14-16 balanced. To narrow it, write 15-16"),
        ("S5 H4", "5S 4H for exactly so many, 5+S 4+H for at least, or 0-5S 0-4H"),
        ("S5 H5", "5+S 5+H"),
        ("S5+ H4", "4+H"),
        ("0-3M", "0-3 spades, 0-3 hearts"),
        ("good spades 6+", "points or a length"),
        ("10S", "ten of spades"),
        ("m15|M17", "write m15M17"),
        ("f10", "write f0A"),
        ("f11", "write f0B"),
        ("m12.s0|h5", "write S0"),
        ("S13", "write s13"),
        ("L12", "write l12"),
        ("x10", "write X10"),
        ("R1B", "write r1B"),
        ("T00", "'T00' is always true"),
        ("b15", "write bm15"),
        ("u12s5", "write um12"),
        ("{spades}", "as in spades >= 4"),
        ("KJx.#.#.# h5h6", "write h5H6"),
    ],
)
def test_a_trap_in_a_seats_text_is_refused_with_the_likely_spelling(text, advice):
    assert advice in refusal(south=text)


@pytest.mark.parametrize("text", ["12+ with 4S or 4H", "no 4S and 4H", "no 4M or 12+", "0-3M"])
def test_both_spellings_that_are_offered_can_be_read_and_differ(text):
    offered = re.findall(r"'([^']{6,})'", refusal(south=text).partition("Write")[2])
    assert len({chance(south=one) for one in offered}) == 2


@pytest.mark.parametrize(
    ("setting", "advice"),
    [
        ({"south": "m15{hcp >= 17}"}, "'m15' adds nothing"),
        ({"south": "Q0m12Q0"}, "'Q0' is there twice"),
        ({"south": "m0"}, "write M0"),
        ({"south": "{hcp >= 0}"}, "hcp > 0"),
        ({"where": "hascard(AS) or hascard(AS)"}, "there twice"),
        ({"where": "hcp(ns) <= 40"}, "hcp(ns) < 40"),
        ({"where": "spades(ns) < 14 and hcp > 9"}, "spades(ns) < 13"),
        ({"where": "50 > hcp"}, "from 0 to 37"),
    ],
)
def test_a_term_that_is_only_idle_gets_one_warning(setting, advice):
    (warning,) = first_lines(**setting)
    assert advice in warning


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("hcp(south)", "hcp(south) >= 12, or write hcp(south) > 0"),
        ("spades != 4 or 5", "(spades != 4 and spades != 5)"),
        ("12 <= hcp >= 14", "Join the two comparisons"),
        ("shape(north, any 4333+4432)", "one pattern only"),
        ("hcp / aces > 4", "max(aces, 1)"),
        ("hcp >= 15 and 17", "(hcp >= 15 and hcp <= 17)"),
        ("hcp(ns) >= 24-25", "hcp(ns) >= 24 and hcp(ns) <= 25"),
        ("15-17 # points", "'15-17' is a subtraction"),
        ("spades(north)", "spades(north) >= 4"),
        ("spades /* long */ and hearts >= 5", "as in spades >= 5"),
        ("hcp(north) + hcp(south)", "not a condition"),
        ("fit(ns) and aces", "fit(ns) >= 9"),
        ("(losers ? 1 : 2) == 1", "losers >= 4"),
        ("hcp >= 15 and hcp > 16", "hcp >= 15 and hcp <= 17"),
        ("hcp >= 15 or hcp <= 17", "write 'and'"),
        ("hcp != 15 or hcp != 16", "write 'and'"),
        ('is(north, "m15m17")', "write m15M17"),
    ],
)
def test_a_trap_in_the_long_form_is_refused_with_the_likely_spelling(text, advice):
    assert advice in refusal(where=text)


@pytest.mark.parametrize(
    ("slip", "meant"),
    [
        ("no 4M and 12+", "S3H3m12"),
        ("no 4M 12+", "S3H3m12"),
        ("not 15-17 balanced", "bm15M17!"),
        ("1NT 14-16", "bm14M16"),
        ("12-14 1NT", "bm12M14"),
        ("2NT (22-24)", "bm22M24"),
        ("not 1NT, 12-16", "m12M16.bm15M17!"),
        ("5-HCP", "M5"),
        ("8- HCP", "M8"),
        ("5-point hand", "m5M5"),
        ("{12 <= hcp <= 14}", "m12M14"),
        ("{17 >= hcp > 14 and spades > 3}", "m15M17s4"),
        ("{spades == hearts == 4}", "s4S4h4H4"),
        ("{cccc >= 15}", "{cccc >= 1500}"),
        ("{12.5 <= cccc}", "{cccc >= 1250}"),
        ("{quality(south, spades) > 4}", "{quality(south, spades) > 400}"),
        ("{hcp == 15 or 16}", "m15M16"),
        ("{hearts > 4 and spades == 1 or 0}", "h5S1"),
        ("{spades == 0 or 1 and hearts > 4}", "h5S1"),
        ("{spades == (0 or 1)}", "S1"),
        ("{spades != (4 or 5)}", "S3|s6"),
        ("{spades != 4 and 5}", "S3|s6"),
        ("{spades or hearts >= 5}", "s5|h5"),
        ("{not hcp > 10 and spades > 4}", "M10s5"),
    ],
)
def test_a_slip_with_one_sensible_meaning_has_it(slip, meant):
    assert first_lines(south=slip) == [] and chance(south=slip) == chance(south=meant)


@pytest.mark.parametrize(
    ("trap", "same"),
    [("12 <= hcp <= 14", ""), ("hcp == 15 or 16", ""), ("spades or hearts >= 5", "s1|h5")],
)
def test_a_script_keeps_dealers_meaning_but_what_is_asked_of_it_does_not(trap, same):
    with pytest.warns(tw.TrickwiseWarning):
        setting = tw.Script(f"condition {trap}").setting()
    assert tw.probability(setting).fraction == chance(south=same)
    with pytest.raises(tw.ParseError, match="not a condition"):
        tw.probability(setting, "hcp(north)")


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


def test_the_manuals_slips_are_read_or_refused_as_it_says():
    def rows(heading):
        section = (ROOT / "docs/language.md").read_text("utf-8").partition(heading)[2]
        found = re.findall(r"(?m)^\| `(.+?)` \|.*`(.+)` \|$", section.partition("\n#")[0])
        assert len(found) > 3
        return [[text.replace("\\|", "|") for text in row] for row in found]

    for slip, meant in rows("### Read as meant"):
        assert chance(where=slip) == chance(where=meant)
    for trap, meant in rows("### Refused"):
        field = "where" if " " in meant else "south"
        assert refusal(**{field: trap}) and first_lines(**{field: meant}) == []


@pytest.mark.parametrize(
    "setting",
    [
        {"south": "".join(f"m{points}" for points in range(1, 30)) * 100},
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
    with pytest.warns(tw.TrickwiseWarning, match="opens 1S"):
        tw.explain("1S")
    for command in (["explain"], ["odds", "-S"], ["deal", "-S"]):
        done = cli(*command, "1S", "--json")
        assert "opens 1S" in done.stderr
        assert json.loads(done.stdout)["warnings"] == dispatch("odds", {"south": "1S"})["warnings"]
    assert json.loads(cli("odds", "--json").stdout)["warnings"] == []
    assert "write m15M17" in cli("explain", "m15m17", status=2).stderr
