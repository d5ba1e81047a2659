"""What happened at the table, as each format's own rules have it."""

import re
import warnings
from pathlib import Path
from urllib.parse import quote

import pytest

import trickwise as tw
from trickwise.cards.names import Seat
from trickwise.cards.play import card_name

pytestmark = pytest.mark.filterwarnings("error::trickwise.TrickwiseWarning")

CASES = Path(__file__).with_name("played")
VIEWER = "https://www.bridgebase.com/tools/handviewer.html?"
SOUTH, WEST, NORTH = "SKT3HA83DA764CKQ2", "S852H965DT93CAT74", "SAQ964HK72DQ5CJ83"
EAST = "SJ7HQJT4DKJ82C965"
MD = f"md|1{SOUTH},{WEST},{NORTH},|"
BID = f"{MD}sv|o|mb|1Np3Nppp|"
HANDS = f"{VIEWER}s={SOUTH}&w={WEST}&n={NORTH}"
DEAL = '[Deal "N:KQJT95.4.J873.62 A3.AKJ92.K5.Q943 8762.73.AQ92.J85 4.QT865.T64.AKT7"]\n'
GAME = f'{DEAL}[Dealer "N"]\n[Declarer "N"]\n[Contract "4S"]\n'
RBN = "H W:4.QT865.T64.AKT7:KQJT95.4.J873.62:A3.AKJ92.K5.Q943:\n"
NOTRUMP, SPADES = "1NT P 3NT P P P", "2S P 4S P P P"


def read(source):
    return (
        tw.read_deals(CASES / source)
        if re.fullmatch(r"[\w-]+\.\w+", source)
        else tw.parse_deals(source)
    )


def records(source):
    return [board.record(Seat.NORTH) for board in read(source).boards]


def told(source):
    """Each board as: its dealer and vulnerability | calls | contract | cards | result."""
    return [
        f"{one.dealer} {one.vul} | {' '.join(one.auction).replace('Pass', 'P')} | {one.contract} | "
        f"{' '.join(one.played)} | {one.result}"
        for one in tw.play(read(source)).boards
    ]


@pytest.fixture
def converted(tmp_path):
    def convert(source, format="pbn", **options):
        is_file = re.fullmatch(r"[\w-]+\.\w+", source)
        (path := tmp_path / "in").write_bytes(
            (CASES / source).read_bytes() if is_file else source.encode()
        )
        tw.convert(path, tmp_path / f"out.{format}", overwrite=True, **options)
        return (tmp_path / f"out.{format}").read_text("utf-8")

    return convert


TOLD = {
    "undo-call.lin": f"S none | {NOTRUMP} | 3NT-S |  | None",
    "undo-card.lin": f"S none | {NOTRUMP} | 3NT-S | C4 C3 C9 CK | None",
    "suit-only-card.lin": f"S none | {NOTRUMP} | 3NT-S | C4 C3 C9 CK | None",
    "deal-shown-later.lin": f"S both | {NOTRUMP} | 3NT-S | C4 | None",
    "hands-added-later.lin": f"S none | {NOTRUMP} | 3NT-S | C4 | None",
    "prompt.lin": f"S none | {NOTRUMP} | 3NT-S | C4 | None",
    "spare-pass.lin": f"S none | {NOTRUMP} | 3NT-S | C4 | None",
    "tag-in-a-note.lin": f"S none | {NOTRUMP} | 3NT-S |  | None",
    "link-with-no-dealer.txt": "N none | 1S P 2NT P 4S P P P | 4S-N |  | None",
    "link-with-a-contract.txt": "N none |  | 4S-N | HQ | None",
    "auction-from-west.pbn": f"N none | {SPADES} | 4S-N | HA H3 H5 H4 | None",
    "good-call.pbn": f"N none | {SPADES} | 4S-N |  | None",
    "play-to-resume.pbn": f"N none | {SPADES} | 4S-N | HA H3 H5 H4 | None",
    "unknown-card.pbn": "S none |  | 3NT-S | C4 C3 C9 CK SK S2 S4 S7 S3 S5 SA SJ SQ H4 ST S8 | 10",
    "ending.pbn": "N none |  | NT-S, S leads |  | None",
    "contract-only.rbn": "N none |  | 4S-N | HA H3 H5 H4 HK H7 | 9",
    "lowest-cards.rbn": f"N none | {SPADES} | 4S-N | HA H3 H5 H4 HK H7 H6 S5 | 9",
    "record.rbx": f"N none | {SPADES} | 4S-N |  | 9",
    "calls-only.rbn": f"W none | P {SPADES} | 4S-N |  | None",
    f"{MD}mb|1Np2H|an|transfer|mb|p|ub|2|mb|3N|mb|p|mb|4N|ub||mb|pp|pc|C4C3|up||up||pc|S|pc|SA|": (
        f"S none | {NOTRUMP} | 3NT-S | S2 SA | None"
    ),
    f"{BID}pc|C4|pc|CJ|mc|9|up|1|pc|C3|": f"S none | {NOTRUMP} | 3NT-S | C4 C3 | None",
    f"qx|o1|{BID}pg||qx|end|pc|C4|pg||md|00,0,0,{EAST}|pc|C|": (
        f"S none | {NOTRUMP} | 3NT-S | C4 C3 | None"
    ),
    f"{VIEWER}lin={MD}ah|Board 4|mb|1Np3Nppp|": f"S none | {NOTRUMP} | 3NT-S |  | None",
    f"{HANDS}&b=3&a=-sh&p=SK": "N none |  | H-S, S leads | SK | None",
    f"{HANDS}&a=-w": "N none |  | NT-W, W leads |  | None",
    f'{DEAL}[Auction "E"]\n- - - 2S Pass 4S\nPass Pass Pass Pass - -': (
        f"N none | {SPADES} | 4S-N |  | None"
    ),
    f'{GAME}[Result "0"]\n[Play "E"]\nHA H3 H5 H4\n': "N none |  | 4S-N | HA H3 H5 H4 | None",
    f'{GAME}[Result "0"]\n[Play "E"]\nHA H3 H5 H4 *\n': "N none |  | 4S-N | HA H3 H5 H4 | 0",
    f'{GAME}[Result "9"]\n[Play "E"]\nHA - - -\n': "N none |  | 4S-N | HA | 9",
    GAME.replace("4S", "4SX"): "N none |  | 4SX-N |  | None",
    f"{RBN}C 4SR:N\nP H+~~~;H+-+S+": "N none |  | 4SXX-N | HA H3 H5 H4 HK H7 HQ SK | None",
}


@pytest.mark.parametrize("source", TOLD)
def test_a_record_is_read_by_its_formats_rules_and_is_the_same_in_pbn_and_lin(converted, source):
    assert told(source) == told(converted(source)) == [TOLD[source]]
    if "good-call" not in source:
        assert told(converted(source, "lin")) == [TOLD[source]]


def test_an_ending_is_played_from_its_own_leader_on_the_page_too():
    from trickwise.api.dispatch import dispatch

    (board,) = tw.play(read("ending.pbn"), played="HA").boards
    assert (board.turn, board.tricks, board.score) == ("W", (3, 3), None)
    body = {"deal": board.deal, "contract": board.contract, "played": "HA"}
    assert dispatch("position", body)["trick"] == {"S": "HA"}


@pytest.mark.parametrize(
    ("source", "kept"),
    [
        ("good-call.pbn", "2S $1 Pass 4S $1 Pass\nPass Pass\n\n"),
        ("unknown-card.pbn", "S5 SA - S3\nS8 SQ H4 ST\n*"),
        ("play-to-resume.pbn", "HA H3 H5 H4\n+ - - -\n\n"),
        ("one-hand.pbn", '[Deal "S:- - KT3.A83.A764.KQ2 -"]'),
        ("one-hand.pbn", '[Auction "S"]\n1NT Pass'),
        ("insufficient-bid.pbn", "2S ^I 2H 4S Pass"),
        ("lead-out-of-turn.pbn", "C3 C5 ^L CA C2\nC4 C8 CK C6\n*"),
        ("two-notes.rbn", '[Note "1:weak two"]\n[Play "E"]\nHA =1= H3 H5 H4\n*\n[Note "1:ace from ace-king"]'),
        ("percent-in-note.rbn", '{general note}\n[Auction "N"]'),
        ("percent-in-note.rbn", '[Note "1:weak, 90% six cards"]'),
        (f'{GAME}[Auction "N"]\n2S ^S 4S AP', "2S ^S 4S Pass\nPass Pass"),
        (f'{GAME}[Play "E"]\nHA?? =1= ^R C5 H5 H4 *\n[Note "1:Why \\H?"]', 'HA =1= $10 ^R C5 H5 H4\n*\n[Note "1:Why ♥?"]'),
        (f'{DEAL}[Declarer "^S"]\n[Contract "4S"]\n[Auction "N"]\n4S AP', '[Declarer "^S"]'),
        (f'{GAME}[Auction "N"]\n4S =1= AP\n[Play "E"]\nHA *\n[Note "1:Long"]', '[Note "1:Long"]\n[Play'),
        (f"{DEAL}{{Lead the \\SA, in C:\\Docs}}", "{Lead the ♠A, in C:\\Docs}"),
        (f"T A {{hard}} one, 50%\nE Cup\nD 20240305\nK Us:Them\n{RBN}", '[Description "A {hard} one, 50%"]'),
        (f"E Cup\nD 20240305\nK Us:Them\n{RBN}\n{RBN}", '"2024.03.05"]\n[Board "2"]'),
    ],
)  # fmt: skip
def test_pbn_keeps(converted, source, kept):
    assert kept in converted(source)


@pytest.mark.parametrize(
    ("source", "words", "cards"),
    [
        ("lead-out-of-turn.pbn", "At trick 2, West leads out of turn", 4),
        (f'{GAME}[Result "9"]\n[Play "E"]\nHA - H5 H4\nC3 C5 CA C2 *', "South's card is not known", 1),
        (f"{RBN}C 4S:N\nP HA---:HK--.:C3-A-", "At trick 2, North's card is not known", 7),
        (f'{GAME}[Result "9"]\n[Play "E"]\nHA + - -', "should be the tricks so far", 1),
        (f'{DEAL}[Dealer "N"]\n[Auction "W"]\n4H AP', "Dealer tag has North, but the auction", 0),
        (f'{GAME}[Auction "N"]\n2S - 4S AP', "East cannot call -", 0),
    ],
)  # fmt: skip
def test_a_review_stops_where_it_must_and_says_why(source, words, cards):
    with pytest.warns(tw.TrickwiseWarning, match=words):
        (board,) = tw.play(read(source)).boards
    assert (len(board.played), board.claim) == (cards, None)


def test_a_board_with_one_hand_cannot_be_solved_or_dealt(converted):
    with pytest.raises(tw.InputError, match=r"line 2: Board 1: Only North's .* the other hands"):
        read("one-hand.pbn")
    for format in ("bri", "html"):
        with pytest.raises(tw.InputError, match="no place for the boards that lack hands"):
            converted("one-hand.pbn", format)


def test_values_are_inherited(converted):
    def values(text, tag):
        return re.findall(rf'\[{tag} "(.*)"', converted(text))

    for tag, value in (("Event", "Club night"), ("Scoring", "MP"), ("North", "Ann")):
        assert values("inherit-for-all.pbn", tag) == [value] * 2
    assert values("inherit-past-a-gap.pbn", "North") == ["Ann", "Bob", "Bob"]
    names = ['[North "##Ann"]', '[North "Bob"]', "", '[North "#"]']
    assert values("\n".join(DEAL + name + "\n" for name in names), "North") == [
        "Ann",
        "Bob",
        "Ann",
        "Ann",
    ]


def test_a_tables_columns_may_come_in_any_order():
    text = (CASES / "table-columns.pbn").read_text().replace("NT N 3", "NT N 4")
    for heading in ("Denomination;Declarer;Result", r"+Denomination\2R;-Declarer;Result\2R"):
        with pytest.warns(tw.TrickwiseWarning, match="on trust"):
            solved = tw.solve(
                text.replace("Denomination;Declarer;Result", heading), trust_tricks=True
            )
        assert solved.boards[0].tricks["N"] == {"NT": 4, "S": 9, "H": 2, "D": 8, "C": 2}


def test_a_comment_that_swallows_tags_is_named_and_they_are_read():
    with pytest.warns(tw.TrickwiseWarning, match="line 5: Board 1: This comment is never closed"):
        assert told("unclosed-brace.pbn") == ["S none |  | 3NT-S |  | 10"]


@pytest.mark.parametrize(
    "text",
    [
        f'[Board "7"]\n[Room "Open"]\n[Vulnerable "EW"]\n{GAME}\n[Board "7"]\n[Room "Closed"]\n[Contract "Pass"]',
        f'[Board "7"]\n[Room "Open"]\n[Vulnerable "EW"]\n{GAME}\n[Room "Closed"]\n[Contract "Pass"]',
        f"qx|o7|{MD}sv|e|mb|1Nppp|pg||\nqx|c7|mb|pppp|pg||",
    ],
)
def test_a_second_room_with_no_deal_has_the_firsts(text):
    first, second = tw.play(text).boards
    assert (second.deal, second.dealer, second.vul) == (first.deal, first.dealer, "ew")
    assert (second.board, second.room, second.contract) == ("7", "closed", "Pass")


def test_a_vugraph_has_its_teams_and_results(converted):
    match = (
        "vg|Cup, 2024,Final 1,I,5,6,Reds,0,Blues,12|\nrs|3NS+1,4SNx-1,PASS,|\npn|a,b,c,d,e,f,g,h|pg||\n"
        f"qx|o5|{BID}pc|C4|pg||\nqx|c5|{MD}pc|HQ|pg||\nqx|o6|{MD}pg||\nqx|c6|{BID}pg||"
    )
    for text in (match, converted(match)):
        review = tw.play(text)
        assert [(one.contract, one.result, one.teams["NS"]) for one in review.boards] == [
            ("3NT-S", 10, "Reds"), ("4SX-N", 9, "Blues"), ("Pass", None, "Reds"), ("3NT-S", None, "Blues"),
        ]  # fmt: skip
    assert "Closed room: Blues sit North–South" in repr(review)
    assert '[Event "Cup, 2024"]' in text and '[Scoring "IMP"]' in text
    with pytest.warns(tw.TrickwiseWarning, match=r"Board 5, open room: The list .* 3NS\+1"):
        tw.play(match.replace("pc|C4|", "pc|C4|mc|9|"))


def test_a_lesson_that_moves_cards_shows_the_same_board_in_another_layout():
    first, second = tw.play(f"qx|o3|{BID}pc|C4|md|00,{EAST},0,{WEST}|pc|HQ|").boards
    assert (second.board, second.auction, second.dealer) == ("3", first.auction, "S")
    assert (first.played, second.played) == (("C4",), ("HQ",))
    assert second.deal.split()[1] == first.deal.split()[3]


def test_a_links_names_comments_and_small_cards(converted):
    names = "pn|Smith%COMMA%Ed,a%PIPE%b,~~M1,~~M2|"
    for link in (f"{VIEWER}lin={names}{BID}", f"{VIEWER}lin={quote(names + BID)}"):
        for text in (link, converted(link, "lin")):
            assert list(records(text)[0].players.values()) == ["Smith,Ed", "a|b", "Robot", "Robot"]
    (record,) = records(f"{HANDS}&a={{One}}1s(5+%20spades){{+and%20two}}")
    assert (record.commentary, record.calls[0].explanation) == (["One and two"], "5+ spades")
    (board,) = tw.solve(
        f"{VIEWER}s=sKTxhAxxdAxxxcKQx&w=sxxxhxxxdTxxcATxx&n=sAQxxxhKxxdQxcJxx"
    ).boards
    assert board.assumed["spots"] == "lowest"
    assert board.deal.split()[3] == "432.432.T32.AT32"


def test_ben_and_dup_give_their_boards_numbers():
    (board,) = tw.solve(read("ben-link.txt")).boards
    assert (board.board, board.dealer, board.vul, board.deal[:8]) == ("2", "E", "ns", "N:AQ964.")
    assert [one.board for one in tw.solve(read("from-board-13.dup")).boards] == ["13", "14"]


def test_a_card_that_is_written_with_a_question_mark_must_be_the_only_one_left():
    whole = RBN.replace(":\n", ":8762.73.AQ92.J85\n")
    assert read(whole.replace("AKT7", "A?T7")).array.tolist() == read(RBN).array.tolist()
    with pytest.raises(tw.InputError, match="could be several"):
        read(RBN.replace("AKT7", "A?T7"))


def test_a_skipped_line_keeps_its_number():
    lines = list(tw.deal(None, 3, seed=1))
    with pytest.warns(tw.TrickwiseWarning, match="Skipped 1"):
        solved = tw.solve([lines[0], lines[1][:-1], lines[2]])
    assert [(one.board, one.dealer) for one in solved.boards] == [("1", "N"), ("3", "S")]


@pytest.mark.parametrize("format", ["bri", "dge"])
def test_a_machines_file_has_no_gap(tmp_path, format):
    games = tw.deal(None, 4, seed=1).to_text("pbn").split("\r\n\r\n")
    damaged = [re.sub(r'(Deal ".:).', r"\1", game) for game in games]

    def written(*games, **options):
        with warnings.catch_warnings(action="ignore"):
            source = tw.parse_deals("\n\n".join(games))
            return tw.convert(source, tmp_path / f"a.{format}", overwrite=True, **options).boards

    for some in ([games[0], games[2]], [damaged[0], games[1]], [games[0], damaged[1], games[2]]):
        with pytest.raises(tw.InputError, match="--renumber"):
            written(*some)
    with pytest.raises(tw.InputError, match="is left out"):
        written(*games, setting=tw.Setting(north=list(tw.deal(None, 4, seed=1))[2][2:].split()[0]))
    assert not list(tmp_path.iterdir())
    assert written(games[0], games[2], renumber=True) == written(*games[:2], damaged[2]) == 2
    assert (
        written(*(f'{game}\n[Room "{room}"]' for game in games[:2] for room in ("Open", "Closed")))
        == 2
    )


def test_every_board_that_loses_its_play_is_named(tmp_path):
    numbers = range(2, 64, 2)
    text = "\n".join(f"qx|o{n}|{BID}pc|{'C4' if n % 2 else 'C3'}|" for n in range(1, 64))
    for write in (
        lambda: tw.convert(tw.parse_deals(text), tmp_path / "a.pbn"),
        lambda: tw.solve(text).to_pbn(),
    ):
        with pytest.warns(tw.TrickwiseWarning) as caught:
            write()
        (said,) = (str(one.message) for one in caught if "play is left out" in str(one.message))
        assert list(map(int, re.findall(r"\d+", said))) == list(numbers)


def test_the_export_format_ends_its_lines_in_cr_lf(cli, tmp_path):
    cli("deal", "-n", 2, "-o", "a.pbn")
    for text in ((tmp_path / "a.pbn").read_bytes().decode(), tw.solve(BID).to_pbn()):
        assert "% EXPORT\r\n" in text and text.count("\n") == text.count("\r\n") == text.count("\r")


def test_notes_on_cards_stay_on_their_cards(converted):
    for text in ("two-notes.rbn", converted("two-notes.rbn")):
        ((card, remark),) = records(text)[0].remarks.items()
        assert (card_name(card), remark.note) == ("HA", "ace from ace-king")
