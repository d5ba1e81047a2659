from itertools import permutations
from urllib.parse import quote, quote_plus

import pytest

import trickwise as tw
from tests.formats.samples import LINE, MD, lines, stated

pytestmark = pytest.mark.filterwarnings("error::trickwise.TrickwiseWarning")

VULS = {"n": "ns", "o": "none", "e": "ew", "b": "both", "": "?"}
VIEWER = "www.bridgebase.com/tools/handviewer.html"


def board(order, number, vul):
    fields = {
        "qx": f"qx|o{number}|",
        "pn": "pn|a,b,c,d|",
        "st": "st||",
        "md": MD,
        "title": "ah|Lesson 77|",
        "ah": f"ah|Board {number}|",
        "sv": f"sv|{vul}|" if vul else "",
        "pg": "pg||",
        "mb": "mb|p|",
    }
    return [fields[name] for name in order if fields[name]]


@pytest.mark.parametrize(("within", "between"), [("", "\n"), ("\n", "\n\n"), ("", "")])
@pytest.mark.parametrize("end", [(), ("pg",), ("mb", "pg")])
@pytest.mark.parametrize("extra", [("qx", "st"), ("title", "pn"), ("title", "qx")])
@pytest.mark.parametrize("vuls", ["noeb", ("n", "", "", "b")])
def test_fields_stay_with_their_deal_in_any_order(within, between, end, extra, vuls):
    for order in permutations(["md", "sv", "ah", *extra]):
        boards = [board([*order, *end], number, vul) for number, vul in enumerate(vuls, 5)]
        text = between.join(map(within.join, boards))
        assert stated(text) == [f"{n} N {VULS[vul]}" for n, vul in enumerate(vuls, 5)], text


@pytest.mark.parametrize("end", [(), ("pg",), ("mb", "pg")])
def test_each_line_may_have_an_order_of_its_own(end):
    orders = list(permutations(["md", "sv", "ah", "title"]))
    for first in orders:
        for second in orders:
            for start in ((), ("qx",)):
                one, other = board([*start, *first, *end], 1, "b"), board([*second, *end], 2, "e")
                text = f"{''.join(one)}\n{''.join(board(start, 2, ''))}{''.join(other)}"
                assert stated(text) == ["1 N both", "2 N ew"], text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{MD}st||pn|a,b,c,d|\nst|x|pn|a,b,c,d|\nsv|n|pg||\n{MD}\nst||sv|o|", "ns none"),
        (f"st||{MD}\nst|x|sv|n|pg||\nst||{MD}", "ns ?"),
        (f"sv|o|{MD}sv|n|pg||sv|o|{MD}sv|e|pg||", "ns ew"),
        (f"qx|o1|sv|n|qx|o1|{MD}qx|o1|pg||\nqx|o2|{MD}qx|o2|sv|e|", "ns ew"),
        (f"qx|o1|sv|n|{MD}pg||qx|o1|sv|e|{MD}pg||", "ns ew"),
        (f"qx|a|sv|b|nt|Hi|pg||qx|o1|{MD}pg||qx|b|sv|e|pg||qx|o2|{MD}qx|c|sv|n|", "? ?"),
        (f"qx|o1|md||pg||\nqx|o2|md|1|nt|Soon|pg||\nqx|o3|{MD}sv|e|", "ew"),
        (f"sv|n|nt|Hi|pg||{MD}pg||\nsv|e|nt|Hi|pg||{MD}pg||", "ns ew"),
        (f"{MD}nt|this | or it|sv|n|\n{MD}rh|sv|e|\n{MD}nt|sv|sv|b|", "ns ew both"),
        (f"{MD}nt|never closed\nsv|n|\n{MD[:30]}\n{MD[30:]}s\nv|East-West|", "ns ew"),
        (f"{MD}nt|See https://{VIEWER}?n=sAK&s=sQJ|sv|n|", "ns"),
    ],
)
def test_repeats_pages_and_stray_bars_move_no_vulnerability(text, expected):
    assert [one.split()[2] for one in stated(text)] == expected.split()


@pytest.mark.parametrize(
    ("fields", "number"),
    [
        ("ah|Week 3, Board 12|", "12"),
        ("ah|Board 12|ah|Week 3|", "12"),
        ("qx|o4|ah|Week 3|", "4"),
        ("qx|o4,BOARD 12|", "12"),
        ("qx|intro3|ah|Week 3|", "?"),
        ("ah|12|", "12"),
    ],
)
def test_a_boards_number_is_the_one_after_the_word(fields, number):
    assert stated(fields + MD) == [f"{number} N ?"]


def test_cards_played_with_no_deal_are_a_damaged_board():
    with pytest.warns(tw.TrickwiseWarning, match="line 2: Board 2: It has cards played, but no"):
        assert lines(f"qx|o1|{MD}\nqx|o2|mb|1S|pc|SA|") == [LINE]


def test_rooms_are_named_only_where_there_are_two():
    solution = tw.solve(f"qx|o1|{MD}sv|o|\nqx|c1|{MD}sv|o|")
    assert [one["room"] for one in solution.to_dict()["boards"]] == ["open", "closed"]
    assert "Board 1, closed room: North deals" in repr(solution)
    assert tw.solve(f"qx|o1|{MD}").boards[0].room is None


@pytest.mark.parametrize("name", ["bbo_multi_qx.lin", "bbo_robots_alerts.lin"])
def test_real_files_are_read_as_endplay_reads_them(shared, name):
    text = (shared / "samples" / name).read_text("utf-8")
    theirs = pytest.importorskip("endplay.parsers.lin").loads(text)
    assert lines(text) == [one.deal.to_pbn() for one in theirs]
    assert [
        (one.number, one.dealer.letter, one.vul.value) for one in tw.parse_deals(text).boards
    ] == [(one.board_num, one.dealer.abbr, one.vul.name) for one in theirs]


LIN = f"pn|Tom&Jerry,A & B,c,d|st||{MD}ah|Board 2|sv|n|"
HANDS = "n=sJ652hA74cKT9642&e=sAT9873hKJ5dT82c8&nn=Tom & Jerry&s=s4hQT982dAKQ93cAJ&b=2&d=n&v=n"


@pytest.mark.parametrize(
    "query",
    [
        f"lin={LIN}",
        f"lin={LIN[:-1]}",
        f"bbo=y&amp;lin={quote(LIN)}&amp;other=1",
        f"lin={quote_plus(LIN)}",
        f"lin={quote(LIN, safe='&,')}",
        HANDS,
    ],
)
@pytest.mark.parametrize(
    "text",
    [
        "https://{}",
        "{}",
        "Hello...\n\nWhat about {}? I led a ♠.\nAnn (www.example.org)",
        '<a href="https://{}">this one</a>',
        "[this one](https://{}).",
        "See:https://{}, and tell me",
    ],
)
def test_a_link_is_read_wherever_it_stands(text, query):
    text = text.format(f"{VIEWER}?{query}")
    assert (lines(text), stated(text)) == ([LINE], ["2 N ns"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{VIEWER}?lin={MD}sv|n| or {VIEWER}?lin={MD}sv|e|", ["? N ns", "? N ew"]),
        (f"{VIEWER}?lin={MD[:30]}\n{MD[30:]}\nsv|n|\nThanks", ["? N ns"]),
        (f"Game all: {VIEWER}?lin={MD}", ["? N both"]),
        (f"https://example.org/?url={quote(f'https://{VIEWER}?lin={quote(LIN)}')}&x=1", ["2 N ns"]),
        (f"{MD}sv|e|\n{VIEWER}?lin={quote(LIN)}", ["? N ew", "2 N ns"]),
    ],
)
def test_several_links_and_broken_or_wrapped_ones(text, expected):
    assert stated(text) == expected


def test_a_short_link_among_words_is_reported():
    with pytest.warns(tw.TrickwiseWarning, match="line 2: This link does not hold the cards"):
        tw.parse_deals(f"{VIEWER}?lin={MD}\nand https://tinyurl.com/abc too")
