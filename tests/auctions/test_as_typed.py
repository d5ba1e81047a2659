"""Auctions as people type them in forums and mails."""

import pytest

import trickwise as tw
from trickwise.bidding.notation import parse_auction

OURS, CONTESTED = "1S P 2C P 2H P 4H", "1S 2H 2S 3H 3S P 4S"


def read(text):
    auction = parse_auction(text, None)
    return f"{auction.dealer.letter}: {' '.join(call.name for call in auction.calls)}"


@pytest.mark.parametrize(
    "text",
    [
        "1S : 2C : 2H : 4H",
        "1S:2C, 2H:4H",
        "1!S - 2!C - 2!H - 4!H",
        "1@S - 2@c\n2@h - 4@H",
        "1\\S - 2\\C; 2\\H - 4\\H",
        "1[sp]-2[cl]-2[he]-4[he]",
        "1:spades: - 2:clubs: - 2:hearts: - 4:hearts:",
        "1♠️ → 2♣️ → 2❤️ → 4♡",
        "1S -> 2C -> 2H -> 4H.",
        "1S 2C\n2H 4H",
        "  1S\t2C\r\n  2H\t4H\r\n",
        "1S - 2C / 2H - 4H",
        "1S - 2C(1) - 2H[2] - 4H",
        "1S--2C--2H--4H ?",
        "1-S - 2-C - 2-H - 4-H",
        "one spade - two clubs - two hearts - four hearts",
        "The bidding: 1 S - 2 C - 2 H - 4 H",
        "Opener Responder\n1S 2C\n2H 4H",
        "North South\n1S 2C\n2H 4H",
        "Ann Smith    Bob Jones\n1S 2C\n2H 4H",
        "1S - 2C -\n2H - 4H",
        "1S P\n2C P\n2H P\n4H",
        "1S, Pass, 2C, No, 2H, no bid, 4H",
        "1S (P) 2C (P)\n2H (P) 4H",
        "West North East South\n     1S         2C\n     2H         4H",
        "W\tN\tE\tS\n\t1S\t\t2C\n\t2H\t\t4H",
        "W N E S\n- 1S - 2C\n- 2H - 4H",
        "N: 1S, S: 2C, N: 2H, S: 4H",
    ],
)
def test_one_sides_calls(text):
    assert read(text) == f"N: {OURS}"


@pytest.mark.parametrize(
    ("text", "dealer"),
    [
        ("1S 2H 2S 3H\n3S P 4S", "N"),
        ("1S 2H 2S 3H / 3S P 4S ???", "N"),
        ("1S - 2H - 2S - 3H\n3S - P - 4S", "N"),
        ("   1S 2H 2S\n3H 3S P 4S", "N"),
        ("West North East South\n1S 2H 2S 3H\n3S Pass 4S ?", "W"),
        ("West North East South\n1S 2H\n2S 3H 3S Pass\n4S", "E"),
        ("W N E S\nAnn Bob Cy Di\n-- -- -- 1S\n2H 2S 3H 3S\nP 4S", "S"),
        ("| W | N | E | S |\n|---|---|---|---|\n| | 1S | 2H | 2S |\n| 3H | 3S | P | 4S |", "N"),
        ("South West North East 1S 2H 2S 3H 3S P 4S", "S"),
        ("LHO Partner RHO You\n1S 2H 2S 3H\n3S P 4S", "W"),
        ("Ann Bob Cy Di\n1S 2H 2S 3H\n3S P 4S", "N"),
        ("Opener Overcaller Responder Advancer\n1S 2H 2S 3H\n3S P 4S", "N"),
        ("East: 1S 2H 2S 3H 3S P 4S", "E"),
    ],
)
def test_all_four_players_calls(text, dealer):
    assert read(text) == f"{dealer}: {CONTESTED}"


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ("1-NT 2S DBL.", "N: 1NT 2S X"),
        ("P 1S P ???", "N: P 1S P"),
        ("1H : 2C", "N: 1H P 2C"),
        ("1D Dble Rdbl. All pass", "N: 1D X XX P P P"),
        ("1NT 3NT\nPass", "N: 1NT P 3NT P P P"),
        ("1 no trump - 3 No-Trumps\nAll Pass", "N: 1NT P 3NT P P P"),
        ("West East\n1C\n1H 1S", "E: 1C P 1H P 1S"),
        ("You Partner\n1C 1H\n?", "S: 1C P 1H"),
        ("West  North East  South\n            1C    1H", "E: 1C 1H"),
        ("West North East South\n1C 1H\n?", "E: 1C 1H"),
        ("West North East South\n1NT Pass\n3NT All Pass", "E: 1NT P 3NT P P P"),
        ("1C - (1H) - ?", "N: 1C 1H"),
        ("1D-1H, 1S-2C(4SF)", "N: 1D P 1H P 1S P 2C"),
    ],
)
def test_other_ways_to_write_calls(text, calls):
    assert read(text) == calls


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("1NT - 2C* - 2H", "1NT P 2C P 2H"),
        ("1NT - 2C (Stayman) - 2H", "1NT P 2C P 2H"),
        ("1NT - 2C(1) - 2H\n(1) Stayman", "1NT P 2C P 2H"),
        ("1NT (12-14) - 3NT", "1NT{12-14} P 3NT"),
        ("1C* - 1H** *16+ **5+ spades", "1C{16+} P 1H{5+ spades}"),
        ("1C(1) 1H(2)\n1S\n\n1) 16+\n2. 5+ spades", "1C{16+} P 1H{5+ spades} P 1S"),
        ("1C* - 1D", "1C{artificial} P 1D"),
        ("1S (5+ spades) - (2 hearts) - X", "1S{5+ spades} 2H X"),
    ],
)
def test_what_is_said_of_a_call_counts_unless_it_only_names_the_systems_meaning(text, kept):
    assert tw.Setting(auction=text).as_json()["auction"] == kept


@pytest.mark.parametrize(
    "text", ["1S, 2C, 2H, 4H", "1S/2C/2H/4H", "1S\n2C\n2H\n4H", "1S 2C; 2H 4H", "1S 2C / 2H 4H"]
)
def test_a_layout_that_could_be_either_is_asked_about(text):
    with pytest.raises(tw.InputError, match=r"write '1S-2C-2H-4H'.* write '1S 2C 2H 4H'"):
        read(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("N S E W\n1S 2H 2S 3H", "clockwise"),
        ("South West\n1S 2H\n2S 3H", "Two columns are for partners"),
        ("Dealer West, both vul\n1S 2H", "apart from the calls"),
        ("1S P ? 2S", "after the question mark"),
        ("1S - (2Z) - X", "'2Z' is not a call"),
        ("1S - 2C and then what", "'and' is not a call"),
    ],
)
def test_what_cannot_be_read_is_refused(text, words):
    with pytest.raises(tw.InputError, match=words):
        read(text)


def test_a_heading_gives_the_dealer_to_everything_and_may_not_be_contradicted(cli):
    text = "West North East South\n1NT Pass\n3NT"
    assert '[Dealer "E"]' in cli("deal", "--auction", text, "-n", 1, "--format", "pbn").stdout
    assert "3NT-E" in str(tw.contracts("3NT", setting=tw.Setting(auction=text), deals=2).to_dict())
    assert "shows East calling first" in cli("auction", text, "--dealer", "n", status=2).stderr
