"""Hands and deals as people type them."""

import pytest

import trickwise as tw

HAND, VOID = "KT3.A83.A764.KQ2", "K943.AQ9876.T82.-"
SUITS = [("AQ964", "K72", "Q5", "J83"), ("J7", "QJT4", "KJ82", "965")]
SUITS += [("KT3", "A83", "A764", "KQ2"), ("852", "965", "T93", "AT74")]


@pytest.mark.parametrize(
    ("text", "hand"),
    [
        ("S : KT3 H : A83 D : A764 C : KQ2", HAND),
        ("S : KT3\nH : A83\nD : A764\nC : KQ2", HAND),
        ("S - K T 3\r\nH - A 8 3\r\nD - A 7 6 4\r\nC - K Q 2", HAND),
        ("KT3...A83...A764...KQ2", HAND),
        ("{KT3 A83 A764 KQ2}", HAND),
        ("!SK103 !HA83 !DA764 !CKQ2", HAND),
        ("@sKT3 @hA83 @dA764 @cKQ2", HAND),
        ("[sp]KT3 [he]A83 [di]A764 [cl]KQ2", HAND),
        ("Spades: K, 10, 3; Hearts: A, 8, 3; Diamonds: A, 7, 6, 4; Clubs: K, Q, 2", HAND),
        ("You hold ♠K-10-3 ♥A-8-3 ♦A-7-6-4 ♣K-Q-2.", HAND),
        ("♣KQ2 ♦A764 ♥A83 ♠KT3 (16 HCP)", HAND),
        ("KT3♠ A83♥ A764♦ KQ2♣", HAND),
        ("K T 3 | A 8 3 | A 7 6 4 | K Q 2", HAND),
        ("K 10 3, A 8 3, A 7 6 4, K Q 2", HAND),
        ("KT3. A83. A764. KQ2", HAND),
        ("KT3 - A83 - A764 - KQ2", HAND),
        ("S-K943 H-AQ9876 D-1082 C-Void", VOID),
        ("♠K943 ♥AQ9876 ♦T82", VOID),
        ("K943 AQ9876 T82 none", VOID),
        ("--- AK83 A7642 KQ32", "-.AK83.A7642.KQ32"),
        ("S AKxx H Qxx D xxx C Jxx", "AKxx.Qxx.xxx.Jxx"),
    ],
)
def test_a_hand(text, hand):
    assert tw.Setting(south=text).english == tw.Setting(south=hand).english


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("8- HCP", "0-8"),
        ("8-HCP", "0-8"),
        ("two five card suits", "5-5"),
        ("11+, two 5-card suits", "11+, 5-5"),
        ("three four-card suits", "4441 or 5440"),
        ("5-10 6-card suit", "5-10, 6-card suit"),
    ],
)
def test_a_description(text, same):
    one, other = (tw.probability(tw.Setting(south=words)).fraction for words in (text, same))
    assert one == other


def lettered(hand, between=" "):
    return between.join(map(" ".join, zip("SHDC", hand, strict=True)))


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f"{seat}: {lettered(hand)}" for seat, hand in zip("NESW", SUITS, strict=True)),
        "\n".join(f"{seat} {' '.join(hand)}" for seat, hand in zip("NESW", SUITS, strict=True)),
        "\n".join(map(lettered, SUITS)),
        "\n\n".join(
            seat + "\n" + lettered(hand, "\n")
            for seat, hand in zip(("North", "East", "South", "West"), SUITS, strict=True)
        ),
        """
                  S AQ964
                  H K72
                  D Q5
                  C J83
        S 852               S J7
        H 965               H QJ104
        D 1093              D KJ82
        C A1074             C 965
                  S K103
                  H A83
                  D A764
                  C KQ2""",
    ],
)
def test_a_deal(text):
    assert tw.solve(text).boards[0].deal == "N:" + " ".join(map(".".join, SUITS))
