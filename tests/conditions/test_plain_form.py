from contextlib import suppress
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

import trickwise as tw
from tests import figures
from tests.test_bad_input import ODD, fuzz, mutated
from trickwise.cards.contracts import Contract
from trickwise.conditions.plain_form.phrases import KINDS
from trickwise.conditions.plain_form.vocabulary import WORDS
from trickwise.errors import collecting_warnings


def hands(text, **more):
    return tw.probability(tw.Setting(south=text, **more)).fraction * comb(52, 13)


@pytest.mark.parametrize(("text", "count"), figures.load("plain_form").items())
def test_the_reference_phrases_have_their_counts(text, count):
    assert hands(text) == count


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("opens 1S", "@1s"),
        ("one heart opening", "@1h"),
        ("opens 1M", "@1s|@1h"),
        ("opens 1S or 1H or 1NT", "@1s|@1h|@1nt"),
        ("opens 1 of a suit", "@one-of-a-suit"),
        ("weak two in hearts", "@weak-2h"),
        ("opens 2♦", "@weak-2d"),
        ("a weak two", "@weak-2s|@weak-2h|@weak-2d"),
        ("weak 2H or 2S", "@weak-2s|@weak-2h"),
        ("opens 2C", "@2c"),
        ("strong 2♣", "@2c"),
        ("opens 3H", "@preempt h7H7"),
        ("preempt in clubs", "@preempt c7"),
        ("opening hand", "@opening"),
        ("passed hand", "@passed"),
        ("quiet", "@quiet"),
        ("7 solid clubs", "c7C7w30"),
        ("6-9 heart support", "m6M9z1"),
        ("8+ card spade fit", "f08"),
        ("KJx # # # 4M", "KJx.#.#.# h4H4"),
        ("♠KJx ♥# ♦# ♣#, 5 hearts", "KJx.#.#.# h5H5"),
    ],
)
def test_a_phrase_means_the_type_or_the_term_that_it_names(text, short):
    assert hands(text) == hands(short)


def test_openings_follow_the_types_in_force():
    assert hands("1NT", types={"1nt": "14-16 balanced"}) == hands("bm14M16")
    assert hands("opens 2C", types={"2c": "23+"}) == hands("m23")


def test_the_long_form_takes_a_plain_text():
    where = tw.Setting(where='is(east, "15-17 balanced")')
    assert tw.probability(where).fraction * comb(52, 13) == 30897212184


def test_a_clash_quotes_the_phrases():
    with pytest.raises(tw.ImpossibleError, match=r"(?s)\[7-8 spades\].*\[seven spades\]"):
        tw.deal(tw.Setting(north="12+, 7-8 spades", south="seven spades, 5-10"))


@pytest.mark.parametrize(
    "text",
    ["akxxx qxx jxxxx -", "AKxxx, Qxx, Jxxxx, void", "AKxxx/Qxx/Jxxxx/—", "AKxxx.Qxx.Jxxxx.,"],
)
def test_hands_are_read_with_spaces_or_commas(text):
    assert tw.explain(text).holdings == ("AKxxx", "Qxx", "Jxxxx", "—")


def test_a_lesson_takes_a_hand_with_spaces():
    lesson = tw.lesson("1h-2h")
    assert repr(lesson.show("K54 AQJxx A93 Q6")) == repr(lesson.show("K54.AQJxx.A93.Q6"))


@pytest.mark.parametrize(
    ("text", "position", "advice"),
    [
        ("balnced", 0, "'balanced'"),
        ("15-17 balnced", 6, "'balanced'"),
        ("5 spaeds", 2, "'spades'"),
        ("KJx.#.#.# singelton club", 10, "'singleton'"),
        ("12+, 5 spades please", 14, "'please' is not understood"),
        ("12+, stopper", 5, "♦ stopper"),
        ("a major", 0, "how many"),
        ("flat", 0, "4333 or balanced"),
        ("two-suiter", 0, "5-4 or 5-5"),
        ("17-15", 0, "15-17"),
        ("15 17", 3, "range"),
        ("m15 17", 4, "range"),
        ("5", 0, "5 HCP"),
        ("4 min", 0, "minor"),
        ("♠5", 0, "length or a card"),
        ("5S/4H", 2, "'and' or 'or'"),
        ("5S+4H", 0, "'or more' or 'and'"),
        ("0-1 or 4+ hearts", 0, "points or cards"),
        ("5+ spades or hearts 8-10", 13, "length or points"),
        ("5 spades with the ace", 18, "Name the suit"),
        ("12+, 4S, or 4H", 9, "comma"),
        ("14 spades", 0, "13"),
        ("5333", 0, "13"),
        ("(12+", 0, "never closed"),
        ("12+)", 3, "never opened"),
        ("12+ and", 7, "missing"),
        ("AKxxx Qxx Jx xx", 0, "12 cards"),
        ("♠AKJ ♥Q102 ♦— ♣AK6543, 12+", 0, "12 cards"),
        ("KJx.#.#.# 3 spades", 10, "template"),
        ("12+, h4q", 7, "no 'q'"),
        ("5S, {hcp >}", 10, "Expected a number"),
        ("@nosuch, 4M", 0, "'@nosuch'"),
        ("s5q", 2, "no 'q'"),
        ("d|s5", 1, "0 to 13"),
        ("s5 72", 3, "range"),
        ("qC1M17", 0, "no 'q'"),
        ("A432 Qxx Jx xxx", 0, "12 cards"),
        ("A432 Qxx Jxxxxx", 0, "four holdings"),
        ("s5 a h4", 4, "0 to 4"),
        ("iH", 1, "needs a card"),
        ("s44", 1, "0 to 13"),
        ("m12+", 3, "Lower case"),
        ("m15-17", 3, "m15M17"),
        ("s 5", 1, "no space"),
    ],
)
def test_an_error_fits_what_was_attempted(text, position, advice):
    with pytest.raises(tw.ParseError) as caught:
        tw.explain(text)
    assert (caught.value.text, caught.value.position) == (text, position)
    assert advice in caught.value.reason


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        # By Kaplan and Rubens's rules: quality 2.1 + 1.5 + 1.6 + 0.6, honours 5 + 3 + 3 + 0.75,
        # and 0.5 off for 4333.
        ("AK5 KQ2 A432 Q32", (18, "3=3=4=3", 6, 17.05)),
        ("AKxxx Qxx Jx xxx", (10, "5=3=2=3", 8, None)),
        ("AK*** Q* *** ***", (None, "5=2=3=3", 9, None)),
        ("KJx # # #", (None, None, None, None)),
        ("15-17", (None, None, None, None)),
    ],
)
def test_a_whole_hand_is_valued_as_far_as_it_is_certain(text, facts):
    data = tw.explain(text).to_dict()
    assert tuple(data[key] for key in ("points", "shape", "losers", "four_cs")) == facts


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("4S doubled", "4SX"),
        ("4S redoubled", "4SXX"),
        ("4S*", "4SX"),
        ("4S**", "4SXX"),
        ("4SN", "4S-N"),
        ("4SXN", "4SX-N"),
        ("4SNx", "4SX-N"),
        ("4 spades doubled by west", "4SX-W"),
        ("3N", "3NT"),
        ("3NN", "3NT-N"),
        ("3NTS", "3NT"),
        ("3NE", "3NT-E"),
    ],
)
def test_contracts_are_read_as_score_sheets_write_them(text, name):
    assert str(Contract.parse(text)) == name


@pytest.mark.parametrize(("before", "after"), [("(", ")"), ("not ", ""), ("(12+, 4S or ", ")")])
def test_nesting_is_limited(before, after):
    assert tw.deal(tw.Setting(before * 200 + "5+H" + after * 200), 1, seed=1)
    with pytest.raises(tw.LimitError, match="limit of"):
        tw.explain(before * 201 + "5+H" + after * 201)


def test_a_fault_deep_in_hand_types_is_not_met_again_at_every_level():
    types = {f"t{level}": f"@t{level + 1} 12+" for level in range(60)} | {"t60": "balnced"}
    with pytest.raises(tw.ParseError, match="balanced"):
        tw.Setting("@t0", types=types)


PIECES = [
    *WORDS,
    *ODD,
    *[
        "0",
        "1",
        "2",
        "4",
        "5",
        "8",
        "12",
        "54",
        "332",
        "5332",
        "5(332)",
        "4=4=1=4",
        "AK",
        "Kxx",
        "s5",
        "@1nt",
        "{hcp}",
    ],
]
EXAMPLES = [example for kind in KINDS for example in kind.examples]


@pytest.mark.parametrize("example", EXAMPLES)
def test_every_example_reads_with_no_warning(example):
    with collecting_warnings() as warnings:
        assert tw.explain(example).english
    assert warnings == []


@fuzz
@pytest.mark.filterwarnings("ignore::trickwise.TrickwiseWarning")
@given(
    mutated(*EXAMPLES, *figures.load("plain_form"))
    | st.lists(st.sampled_from(PIECES) | st.sampled_from(EXAMPLES), max_size=6).map(" ".join)
)
def test_any_text_ends_in_a_reading_or_in_our_own_error(text):
    with suppress(tw.InputError):
        assert tw.explain(text).english


@fuzz
@given(st.lists(st.sampled_from(EXAMPLES), min_size=1, max_size=4), st.data())
def test_no_word_is_skipped(examples, data):
    words = ", ".join(examples).split()
    words.insert(data.draw(st.integers(0, len(words))), "zebra")
    with pytest.raises(tw.ParseError), collecting_warnings():
        tw.explain(" ".join(words))
