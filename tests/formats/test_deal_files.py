import re
import warnings
from urllib.parse import quote

import pytest

import trickwise as tw

N, E, S, W = ".AQ9642.KQ5.J832", "J97.JT5.J82.9654", "AKQT3.K83.A764.K", "86542.7.T93.AQT7"
LINE = f"N:{N} {E} {S} {W}"
LIN = "md|1SAKQT3HK83DA764CK,S24568H7D39TC7TQA,SHAQ9642DKQ5CJ832,|"


def lines(file):
    return list(tw.Deals(array=file.array, seed=None))


def conditions(file):
    return [
        (board.dealer and board.dealer.letter, board.vul and board.vul.value)
        for board in file.boards
    ]


@pytest.mark.parametrize(
    "text",
    [
        LINE,
        f"{N} {E} {S} {W}",
        f"w:{W} {N} {E} {S}".lower(),
        f"S:{S} - {N} {E}",
        f'[Deal "E:{E} {S} {W} {N}"]',
        (
            f"n {N} e {E} s {S} w {W} \nGenerated 1 hands\nProduced 1 hands\nInitial random seed "
            "1\nTime needed 0.0 sec"
        ),
        f"South: {S}\nWest: {W}\nNorth: {N}\nEast: {E}",
        "♠— ♥AQ9642 ♦KQ5 ♣J832\n♠J97 ♥J105 ♦J82 ♣9654\n♠AKQT3 ♥K83 ♦A764 ♣K\n♠86542 ♥7 ♦T93 ♣AQT7",
        (
            "South ♠ A K Q 10 3 ♥ K 8 3 ♦ A 7 6 4 ♣ K\nNorth ♠ - ♥ AQ9642 ♦ KQ5 ♣ J832\nEast "
            "♠J97 ♥JT5 ♦J82 ♣9654"
        ),
        f"Title\n\nWest;North;East;South\n{W};{N};{E};{S}\n;;;\n",
        f"north,east,south\n{N},{E},{S}",
        LIN,
        f"vg|A match|\nrs|4SS=|\nqx|o1|st||{LIN}sv|o|nt|commentator: md is tricky|pg||",
        "https://www.bridgebase.com/tools/handviewer.html?bbo=y&lin=" + quote(f"st||{LIN}sv|b|"),
        f"https://www.bridgebase.com/tools/handviewer.html?lin=st||{LIN}sv|b|",
        "https://www.bridgebase.com/tools/handviewer.html?n=hAQ9642dKQ5cJ832&e=sJ97hJT5dJ82c9654&s=sAKQT3hK83dA764cK&d=e",
    ],
)
def test_a_deal_is_read_in_every_form(text):
    assert lines(tw.parse_deals(text)) == [LINE]


def test_the_traits_of_real_pbn_files(tmp_path):
    text = f"""% PBN 2.1
[Event "Café [pairs]"] ; a comment [Deal "x"]
[Deal "{LINE}"]
{{a comment

across a blank line, with [Deal "N:nothing"] in it}}
[Vulnerable "Both"]
[Dealer "##E"]

[Board "2"]
[Vulnerable "#"]
[Deal "#"]

[Vulnerable "Love"]
[Dealer "W"]
[Deal "S:{S} {W} {N} -"]
[Vulnerable "?"]
[Dealer "?"]
[Deal "{LINE}"]

Generated 3 hands
"""
    (tmp_path / "a.pbn").write_bytes(text.replace("\n", "\r\n").encode("latin-1"))
    file = tw.read_deals(tmp_path / "a.pbn")
    assert lines(file) == [LINE] * 4
    assert conditions(file) == [("E", "both"), ("E", "both"), ("W", "none"), (None, None)]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (f'[Deal "{LINE}"]\n[Board "1"]\n\n[Deal "N:{N} - - {W}"]\n', 4, "the other hands"),
        (f'[Board "1"]\n[Deal "N:{N} {E}\n\n[Board "2"]\n[Deal "{LINE}"]', 2, "not whole"),
        (
            f'[Board "1"]\n[Vulnerable "Red"]\n[Deal "{LINE}"]\n\n[Deal "{LINE}"]',
            3,
            "vulnerability",
        ),
        (f"{LINE}\n{LINE.replace('J97', 'A97')}", 2, "♠A"),
        (f"qx|o1|{LIN[:20]}\nqx|o2|{LIN}", 1, "unknown"),
        (f"qx|o1|{LIN}\nqx|o2|{LIN.replace('CK,', 'C,')}", 2, "12 cards"),
    ],
)
def test_a_damaged_board_is_reported_and_the_rest_are_read(text, line, words):
    with pytest.warns(
        tw.TrickwiseWarning, match=f"Skipped 1 of the 2 boards.*\n  line {line}: .*{words}"
    ):
        assert lines(tw.parse_deals(text)) == [LINE]


@pytest.mark.parametrize("format", ["line", "diagram", "pbn", "lin", "csv"])
def test_every_format_round_trips(format):
    deals = tw.deal(tw.Setting(west="C0|S0|s7"), 40, seed=1)
    assert lines(tw.parse_deals(deals.to_text(format))) == list(deals)


@pytest.mark.parametrize("format", ["pbn", "lin"])
def test_endplay_reads_what_we_write_with_the_standard_conditions(format):
    parser = pytest.importorskip(f"endplay.parsers.{format}")
    types = pytest.importorskip("endplay.types")
    deals = tw.deal(tw.Setting(west="C0|S0"), 33, seed=1)
    boards = parser.loads(deals.to_text(format))
    assert [board.deal.to_pbn() for board in boards] == list(deals)
    for number, board in enumerate(boards, 1):
        assert (board.dealer, board.vul) == (
            types.Player.from_board(number),
            types.Vul.from_board(number),
        )


@pytest.mark.parametrize(
    ("name", "boards"), [("bbo_multi_qx.lin", 12), ("bbo_robots_alerts.lin", 8)]
)
def test_real_lin_files(shared, name, boards):
    file = tw.read_deals(shared / "samples" / name)
    assert (len(file), file.skipped) == (boards, ())
    assert [board.vul.value for board in file.boards[:2]] == ["none", "ns"]


@pytest.mark.parametrize("name", ["club_handrecord_crlf.pbn", "bridgecomposer_three_crlf.pbn"])
def test_real_pbn_files_get_the_tags_that_they_came_with(shared, name):
    path = shared / "samples" / name
    before, after = path.read_bytes().decode("latin-1"), tw.solve(tw.read_deals(path)).to_pbn()
    for tag in ("DoubleDummyTricks", "OptimumScore", *["ParContract"] * ("club" in name)):
        ours, theirs = (
            [sorted(value.split("; ")) for value in re.findall(rf'\[{tag} "(.*)"', text)]
            for text in (after, before)
        )
        assert ours == theirs


def test_writing_results_back_keeps_everything_else(tmp_path):
    text = f'% é\r\n[Board "1"]\r\n[Deal "{LINE}"]\r\n[Auction "N"]\r\n1H Pass\r\n\r\n[Board "2"]\r\n[Deal "N:x"]\r\n'
    (path := tmp_path / "a.pbn").write_bytes(text.encode("latin-1"))
    with warnings.catch_warnings(action="ignore"):
        tw.solve(tw.read_deals(path)).save_pbn(path)
        once = path.read_bytes()
        tw.solve(tw.read_deals(path)).save_pbn(path)
    assert path.read_bytes() == once
    results = rb"(?s)\[DoubleDummyTricks.*(?=\[Auction)|\[OptimumResultTable.*W  C +\d+\r\n"
    assert re.sub(results, b"", once) == text.encode("latin-1") != once


def test_a_study_takes_the_matching_deals_of_a_file():
    deals = tw.deal(None, 60, seed=1)
    strong = [
        line for line, row in zip(deals, deals.to_pandas().south_hcp, strict=True) if row >= 14
    ]
    run = tw.simulate(tw.Setting(south="m14"), source=tw.parse_deals(deals.to_text("lin")))
    assert list(run.deals) == strong and run.contracts("3NT").seed is None


@pytest.mark.parametrize(
    "text",
    [
        f"board,dealer,vul,north,east,south,west\n4,W,both,{N},{E},{S},{W}",
        f"Board 4. Dealer: West Vul: Both\n{LINE}",
        f"{LINE}\nWest deals, all vulnerable",
        "Dealer: West, Vulnerable: All\n"
        + tw.Deals(array=tw.parse_deals(LINE).array, seed=None)
        .to_text("diagram")
        .partition("\n")[2],
    ],
)
def test_a_stated_dealer_and_vulnerability_are_kept(text):
    file = tw.parse_deals(text)
    assert (lines(file), conditions(file)) == ([LINE], [("W", "both")])
