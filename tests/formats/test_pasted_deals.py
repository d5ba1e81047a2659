import io

import pytest

import trickwise as tw
from tests.formats.samples import CASES, LINE, OTHER_LINE, E, N, S, W, lines, stated

pytestmark = pytest.mark.filterwarnings("error::trickwise.TrickwiseWarning")

NORTH, EAST, SOUTH, WEST = ("♠{} ♥{} ♦{} ♣{}".format(*hand.split(".")) for hand in (N, E, S, W))
NAMED = f"North {NORTH}\nEast {EAST}\nSouth {SOUTH}\nWest {WEST}"
DIAGRAM = (
    tw.Deals(array=tw.parse_deals(LINE).array, seed=None)
    .to_text("diagram")
    .partition("\n")[2]
    .rstrip()
)
USUAL = [("2", "N", "ns", 620)]
OTHER_DEALS = {"printall.txt", "danish-names.pbn", "polish-names.pbn"}
RESULTS = {
    "vul-moves-on.lin": [("1", "N", "ns", 620), ("2", "N", "none", 420)],
    "board-number-only.pbn": [("2", "E", "ns", 620)],
    "round-a-table.txt": [("1", "N", "none", 420)],
    "library.gib": [("1", "N", "none", 420)],
    **{f"machine.{kind}": [("1", "N", "none", 420)] for kind in ("bri", "dge", "dup")},
    "vul-in-words.txt": [("1", "N", "ns", 620)],
    "game-all.txt": [("1", "N", "both", 620)],
    "our-own-heading.txt": [("2", "E", "ns", 620)],
    "two-line-record.ben": [("1", "N", "ns", 620)],
}


@pytest.mark.parametrize("name", sorted({one.name for one in CASES.iterdir()} - OTHER_DEALS))
def test_files_that_players_have(name):
    boards = tw.solve(tw.read_deals(CASES / name)).boards
    assert {one.deal for one in boards} == {LINE}
    found = [(one.board, one.dealer, one.vul, one.par.score) for one in boards]
    assert found == RESULTS.get(name, USUAL)


@pytest.mark.parametrize("condition", ["1", "spades(north) >= 10 and hearts(east) >= 10"])
def test_what_printall_prints_is_read(condition):
    script = tw.Script(f"{condition} produce 40 action printall")
    script.run(printed := io.StringIO(), seed=1)
    tw.Script(f"{condition} produce 40 action printoneline").run(named := io.StringIO(), seed=1)
    assert lines(printed.getvalue()) == lines(named.getvalue())


@pytest.mark.parametrize("deal", [LINE, NAMED, DIAGRAM])
@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("Board #7 - Dealer North - E/W Vul", "7 N ew"),
        ("Board 3, closed room: West deals, both sides vulnerable", "3 W both"),
        ("East-West are vulnerable. South is the dealer.", "? S ew"),
        ("Dlr: E Vul: N-S", "? E ns"),
        ("Vul: None Dealer: N", "? N none"),
        ("Dealer East  Love all", "? E none"),
        ("N-S game", "? ? ns"),
        ("Neither side vulnerable", "? ? none"),
        ("Vulnerability = North–South", "? ? ns"),
        ("W/All", "? W both"),
    ],
)
def test_headings_in_players_words(deal, heading, expected):
    for text in (f"{heading}\n{deal}", f"{deal}\n{heading}"):
        assert (lines(text), stated(text)) == ([LINE], [expected])


@pytest.mark.parametrize("deal", [LINE, NAMED])
@pytest.mark.parametrize(
    "line",
    [
        "We are vulnerable",
        "Vul: Red",
        "Dealer: me",
        "North-South not vulnerable",
        "Neither N-S nor E-W vulnerable",
        "red against white",
    ],
)
def test_a_heading_that_is_not_understood_is_a_warning(deal, line):
    with pytest.warns(tw.TrickwiseWarning, match=f"line 1: '{line}' seems to give a dealer or a"):
        assert stated(f"{line}\n{deal}") == ["? ? ?"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"NS vul\n{LINE}\nEW vul\n{LINE}", ["? ? ns", "? ? ew"]),
        (f"{LINE}\nNS vul\n{LINE}\nEW vul", ["? ? ns", "? ? ew"]),
        (f"{LINE}\nNS vul\n\n{LINE}", ["? ? ns", "? ? ?"]),
        (f"n {N}\ne {E}\ns {S}\n\nNS vul\n\n{LINE}", ["? ? ?", "? ? ns"]),
        (f"{LINE}\n\nNS vul\n{LINE}", ["? ? ?", "? ? ns"]),
        (f"{LINE}\nEW vul {LINE}\nNS vul {LINE}", ["? ? ?", "? ? ew", "? ? ns"]),
        (f"Board 1\n{LINE}\nNS vul\nBoard 2\n{LINE}", ["1 ? ns", "2 ? ?"]),
        (f"Board 1\n{LINE}\nEW vul\nBoard 2\n{LINE}\nNS vul", ["1 ? ew", "2 ? ns"]),
        (f"{LINE[2:]}\nW Both 1C P P P\n{LINE[2:]}\nS None P P P P", ["? W both", "? S none"]),
    ],
)
def test_a_heading_goes_with_its_own_deal(text, expected):
    assert stated(text) == expected


def test_a_damaged_board_keeps_its_heading():
    with pytest.warns(tw.TrickwiseWarning, match="Skipped 1"):
        assert stated(f"Board 4, both vul\n{LINE[:-1]}\n{LINE}") == ["? ? ?"]


@pytest.mark.parametrize(
    ("text", "seats"),
    [
        (NAMED, None),
        (f"E-W are silent\n{NAMED}", None),
        (f"West North East South\n{WEST}  {NORTH}  {EAST}  {SOUTH}", None),
        (f"{NAMED}\nWest North East South\nPass 1♣ 1♠ 2♥\nLead: ♠K", None),
        (f"West North East South\nPass 1♣ 1♠ 2♥\n\n{DIAGRAM}", "layout"),
        (f"It's South's turn\n{DIAGRAM}\nContract: 4♥ by South", "layout"),
        (f"         {NORTH}\n{WEST}\n                  {EAST}\n         {SOUTH}", "layout"),
        (f"{WEST}   {EAST}\n       {SOUTH}", "layout"),
        (f"{NORTH}\n{EAST}\n{SOUTH}\n{WEST}".replace("♥", "♡"), "order"),
        (LINE[2:], "order"),
        (LINE, None),
    ],
)
def test_seats_that_are_assumed_are_said_to_be(text, seats):
    solution = tw.solve(text)
    assert (solution.boards[0].deal, solution.boards[0].assumed.get("seats")) == (LINE, seats)
    assert ("No seats are named" in repr(solution)) == bool(seats)


def test_a_lone_name_that_does_not_fit_the_order_is_refused():
    with pytest.raises(tw.InputError, match="Name the seat of every hand"):
        tw.parse_deals(f"South {SOUTH}\n{WEST}\n{NORTH}\n{EAST}")


def test_a_printed_solution_is_read_back():
    text = f"Board 4, Dealer: South, Vul: EW\n{LINE}\nBoard 9, Dealer: West, Vul: NS\n{OTHER_LINE}"
    printed = repr(tw.solve(text))
    assert (lines(printed), stated(printed)) == ([LINE, OTHER_LINE], ["4 S ew", "9 W ns"])


def test_law_2_fills_in_only_what_is_missing_and_the_result_says_so():
    text = f"Board 7\n{LINE}\nBoard 12, Dealer: North\n{LINE}\nBoard 9, S/None\n{LINE}\n{LINE}"
    solution = tw.solve(text)
    assert [
        (one["dealer"], one["vul"], one["assumed"]) for one in solution.to_dict()["boards"]
    ] == [
        ("S", "both", {"dealer": "Law 2", "vul": "Law 2"}),
        ("N", "ns", {"vul": "Law 2"}),
        ("S", "none", {}),
        ("W", "both", {"dealer": "Law 2", "vul": "Law 2"}),
    ]
    assert tw.solve(LINE).boards[0].assumed == {"dealer": "default", "vul": "default"}
    assert "No vulnerability is given for board 12, so Law 2" in repr(solution)
    assert "given" not in repr(tw.solve(text, vul="ew", dealer="west"))


def test_a_spreadsheets_own_spellings():
    text = f'Board No.,Note,Dlr,Vulnerability,North hand,East,South,West\n4,"two\nlines",West,Game all,{N},{E},{S},{W}'
    assert (lines(text), stated(text)) == ([LINE], ["4 W both"])
    with pytest.warns(tw.TrickwiseWarning, match="the column 'NS vul'"):
        tw.parse_deals(text.replace("Vulnerability", "NS vul"))


@pytest.mark.parametrize("number", ["7", "07", "7.0", "7,0", "7.00E+00", "７", "Board 7"])
def test_law_2_takes_a_number_as_a_spreadsheet_writes_it(number):
    (board,) = tw.solve(f"board;north;east;south\n{number};{N};{E};{S}").boards
    assert (board.board, board.dealer, board.vul) == ("7", "S", "both")


def test_marks_of_a_terminal_or_a_chat_are_passed_over():
    assert stated(f"```text\n\x1b[1mGame all\x1b[0m\0\n{LINE}\n```") == ["? ? both"]


def test_solve_takes_deals_a_slice_of_them_or_a_list_of_lines():
    deals = tw.deal(None, 3, seed=1)
    assert (list(deals[:2]), list(deals[::-2])) == (list(deals)[:2], list(deals)[::-2])
    assert (deals[:2].seed, deals[1:].seed, len(deals[5:])) == (1, None, 0)
    for given in (deals[:2], list(deals)[:2], iter(deals[:2])):
        assert [one.deal for one in tw.solve(given).boards] == list(deals)[:2]


@pytest.mark.parametrize("wrong", [None, 5, b"N:", [], [1], [[LINE]], {LINE: 1}, CASES])
def test_any_other_type_is_an_input_error(wrong):
    for attempt in (tw.solve, tw.parse_deals):
        with pytest.raises(tw.InputError):
            attempt(wrong)
    with pytest.raises(tw.InputError):
        tw.deal(None, 6, seed=1)[str(wrong)]
