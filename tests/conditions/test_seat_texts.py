from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

import trickwise as tw
from trickwise.cards.deals import parse_holding
from trickwise.conditions.bands import expected_losers, quality_bands
from trickwise.setting.explain.reference import language


def chance(text, **more):
    return tw.probability(tw.Setting(south=text, **more)).fraction


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("bm15M17", "15–17 HCP, balanced (4333, 4432 or 5332)"),
        ("m12s5|h5", "(12+ HCP, 5+ spades) or 5+ hearts"),
        ("m12.s5|h5", "12+ HCP, (5+ spades or 5+ hearts)"),
        ("s5|h5!", "not (5+ spades or 5+ hearts)"),
        ("h3H3A0", "exactly 3 hearts, no aces"),
        ("m11{spades>=hearts}", "11+ HCP, at least as many spades as hearts"),
        ("f08IDa", "8+ spades with partner, no ♦A"),
        ("KJx.#.#.# h5", "♠KJx (x is one card, ten to two), 5+ hearts"),
        ("{hcp(north)>=10}s5", "North has 10+ HCP, South has 5+ spades"),
        ("U", "balanced (4333, 4432 or 5332)"),
        ("Z1", "no heart support (which would be Ax, Kx, Qx or any three cards)"),
        ("", "any hand"),
        ("{top2 == 0}", "none of AK"),
        ("{cccc >= 1525}", "15.25+ Four Cs points (Kaplan–Rubens, written in hundredths)"),
    ],
)
def test_readings(text, english):
    assert tw.explain(text).english == english


@pytest.mark.filterwarnings("ignore::trickwise.TrickwiseWarning")
@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("bm15M17!", "not (15–17 HCP, balanced (4333, 4432 or 5332))"),
        ("10-19, 15-17, 5+S, 3+S", "15–17 HCP, 5+ spades"),
        ("m12.m15!", "12–14 HCP"),
        ("m10{hcp == 12}", "exactly 12 HCP"),
        ("m15M12m3", "15+ HCP, at most 12 HCP"),
        ("iASs5iAS", "the ♠A, 5+ spades"),
        ("iAS|iKS|iAS", "the ♠A or the ♠K"),
        ("m15M17|m18M19", "15–19 HCP"),
        ("m15M17|m19", "15–17 HCP or 19+ HCP"),
        ("15+ or 0-17", "15+ HCP or at most 17 HCP"),
        ("s5f08", "5+ spades, 8+ spades with partner"),
        ("{aces + kings > 2}{aces + kings < 6}", "aces + kings is from 3 to 5"),
        ("{hcp(north) > 9}m12", "North has 10+ HCP, South has 12+ HCP"),
        ("{hcp == 15 or 16}", "15–16 HCP"),
    ],
)
def test_a_reading_merges_bounds_and_drops_repeats(text, english):
    assert tw.explain(text).english == english


@pytest.mark.parametrize(
    ("text", "rule"), [("Q0", "two of AKQ"), ("x11", "Qxx"), ("L7", "assumes a fit")]
)
def test_a_reading_states_the_rule_in_force(text, rule):
    assert rule in tw.explain(text).english


@pytest.mark.parametrize(
    "text",
    [
        "akj.q102.-.AK65432",
        "♠AKJ ♥Q102 ♦— ♣AK65432",
        "SAKJ HQT2 D- CAK65432",
        "♠ A K J  ♥ Q 10 2  ♦ -  ♣ A K 6 5 4 3 2",
    ],
)
def test_hands_are_read_however_they_are_pasted(text):
    assert tw.explain(text).holdings == ("AKJ", "QT2", "—", "AK65432")


def test_wildcards_count_as_defined():
    hands = comb(52, 13)
    assert chance("KJx.#.#.#") == Fraction(9 * comb(39, 10), hands)
    assert chance("K**.#.#.#") == Fraction(comb(10, 2) * comb(39, 10), hands)
    assert chance("K*x.#.#.#") == Fraction(comb(10, 2) * comb(39, 10), hands)
    assert chance("KTx.#.#.#") == Fraction(8 * comb(39, 10), hands)


def test_a_description_after_a_template_covers_the_whole_hand():
    assert chance("KJx.#.#.# M4") == Fraction(9 * comb(27, 10), comb(52, 13))


@pytest.mark.parametrize(
    "text",
    [
        "KJx.#.#.# s4",
        "KJx.#.#.# s3",
        "KQx.#.#.# Q0",
        "KJx.#.#.# f03",
        "KJx.#.#.# :b",
        "KJx.#.#.# iAS",
        "KJx.#.#.# {spades > 2}",
        "AKxxx.Qxx.Jx.xxx m10",
        "AKxxx.Qxx.Jx.xxx b",
    ],
)
def test_what_a_template_has_settled_is_refused(text):
    with pytest.raises(tw.ParseError, match="template"):
        tw.explain(text)


@pytest.mark.parametrize(
    "text", ["KJx.#.#.# iTS", "KJx.#.#.# f08", "KJx.#.#.# :m", "AK***.Qxx.Jx.xxx m11"]
)
def test_what_a_template_leaves_open_narrows_it(text):
    assert 0 < chance(text) < chance(text.split()[0])


def test_a_template_with_a_wrong_count_may_be_a_description():
    assert chance("a2.Q2.x22.t23") == chance("a2Q2x22t23")
    with pytest.raises(tw.ParseError, match="12 cards"):
        tw.explain("AKx.Qxx.xxx.xxx")


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("s5q1", 2),
        ("s5||h5", 3),
        ("m12..s5", 4),
        ("s5|", 3),
        ("!s5", 0),
        ("s14", 1),
        ("x41", 1),
        ("f010", 2),
        ("W01", 0),
        ("m12{hcp >}", 9),
        ("@nosuch", 0),
        ("AAK.#.#.#", 1),
    ],
)
def test_an_error_points_at_the_fault(text, position):
    with pytest.raises(tw.ParseError) as caught:
        tw.Setting(west=text)
    assert (caught.value.position, caught.value.field) == (position, "west")
    assert text in str(caught.value)


@pytest.mark.parametrize(
    ("cards", "losers", "band"),
    [
        ("AKQJ43", 0.1752, 0),
        ("AKQ5432", 0.3609, 0),
        ("AKQ543", 0.8199, 1),
        ("KQJT43", 1.163, 1),
        ("AKJ543", 1.3199, 2),
        ("QJT987", 2, 3),
        ("AQ6543", 2.3199, 3),
        ("KQ6543", 2.8078, 4),
        ("QJ6543", 3.5557, 5),
        ("Q76543", 3.596, 6),
    ],
)
def test_quality_bands(cards, losers, band):
    total, layouts = (table[parse_holding(cards)] for table in expected_losers())
    assert (round(total / layouts, 4), quality_bands()[parse_holding(cards)]) == (losers, band)


def test_types_add_and_override():
    assert chance("@1nt", types={"1nt": "bm14M16"}) == chance("bm14M16")
    assert chance("@top|m0M3", types={"top": "@1nt m17"}) == chance("bm17M17|M3")
    with pytest.raises(tw.ParseError, match="refers to itself"):
        tw.Setting(types={"a": "@b", "b": "m1@a"})


def test_every_hand_that_opens_one_of_a_suit_has_exactly_one_opening():
    assert (
        sum(chance(f"@1{suit}") for suit in "shdc")
        == chance("@one-of-a-suit")
        == chance("@1s|@1h|@1d|@1c")
    )


OPENINGS = [
    "@1c",
    "@1d",
    "@1h",
    "@1s",
    "@1nt",
    "@2nt",
    "@2c",
    "@weak-2d",
    "@weak-2h",
    "@weak-2s",
    "@preempt",
]


def test_no_hand_has_two_first_calls():
    for one, other in combinations([*OPENINGS, "@passed"], 2):
        assert tw.probability(tw.Setting(south=one), f'is("{other}")').fraction == 0, (one, other)


def test_every_hand_opens_or_passes():
    assert sum(map(chance, [*OPENINGS, "@passed"])) == 1


@pytest.mark.parametrize(
    ("hand", "call"),
    [
        ("AKJ432.2.Q432.32", "@1s"),
        ("AKJ432.2.J432.32", "@weak-2s"),
        ("AKJ432.32.Q32.32", "@weak-2s"),
        ("2.Q32.32.AKJ5432", "@1c"),
        ("32.Q2.32.AKJ5432", "@preempt"),
        ("AKQ2.AK2.KJ2.J32", "@2nt"),
        ("AKQ2.AK2.KQ2.J32", "@2c"),
        ("AKQ432.AKQ2.A2.2", "@2c"),
    ],
)
def test_a_borderline_hand_makes_the_call_that_a_player_would(hand, call):
    assert tw.probability(tw.Setting(south=hand), f'is("{call}")').fraction == 1


def test_every_example_in_the_help_can_happen():
    for entry in (entry for section in language() for entry in section.entries):
        if entry.use == "rows":
            assert tw.distribution(entry.example).exact
        else:
            assert len(tw.deal(tw.Setting(**{entry.use: entry.example}), 1, seed=1)) == 1
