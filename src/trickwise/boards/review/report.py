"""Reviewed boards as a report, a sheet and a chart."""

from collections.abc import Iterator, Sequence

from trickwise.boards.review import sentences
from trickwise.boards.review.boards import Mistake, ReviewedBoard
from trickwise.boards.review.figures import Review
from trickwise.boards.review.players import by_player
from trickwise.boards.review.sentences import answer, in_symbols
from trickwise.boards.solve.sentences import board_title
from trickwise.cards.deals import diagram
from trickwise.cards.endings import parse_played
from trickwise.cards.names import Seat
from trickwise.cards.play import parse_cards, players_of
from trickwise.views import charts
from trickwise.views.figures import signed
from trickwise.views.report import Emphasis, Report, Table
from trickwise.views.sheet import Sheet, Value

_MOST_TEAM_LINES = 8
_ROUND_THE_TABLE = (Seat.WEST, Seat.NORTH, Seat.EAST, Seat.SOUTH)


def report(reviewed: Review) -> Report:
    boards = reviewed.boards
    if len(boards) == 1:
        tables = [_deal_table(reviewed), *_one_board(boards[0])]
    else:
        tables = [boards_table(boards), _errors_table(boards), players_table(boards)]
        tables += [_tricks_table(one, f"Board {label(one)}", detail=True) for one in boards]
    shown = [table for table in tables if table.rows]
    return Report(answer(reviewed), _teams(boards), shown, sentences.small_print(reviewed))


def _teams(boards: Sequence[ReviewedBoard]) -> list[str]:
    """Of each match."""
    seated = ((one.teams["NS"], one.teams["EW"], one.room) for one in boards if len(one.teams) == 2)
    lines = (
        f"{f'{room.title()} room: ' if room else ''}{ns} sit North–South, and {ew} East–West."
        for ns, ew, room in seated
    )
    return list(dict.fromkeys(lines))[:_MOST_TEAM_LINES]


def label(board: ReviewedBoard) -> str:
    return f"{board.board} {board.room}" if board.room else board.board


def _deal_table(reviewed: Review) -> Table:
    rows = [[line] for line in diagram(reviewed.solution.source.array[0]).split("\n")]
    return Table("deal", "", [board_title(reviewed.solution.boards[0])], rows)


def _one_board(board: ReviewedBoard) -> Iterator[Table]:
    yield _tricks_table(board, "The play")
    yield _errors_table([board])
    if board.result is not None:
        yield players_table([board])
    elif board.turn:
        rows = [[in_symbols(card), str(tricks)] for card, tricks in board.cards.items()]
        emphasis: dict[int, Emphasis] = {
            index: "strong"
            for index, tricks in enumerate(board.cards.values())
            if tricks == board.tricks[-1]
        }
        title = f"{Seat.parse(board.turn).title} to play"
        yield Table("cards", title, ["Card", "Declarer's tricks"], rows, emphasis=emphasis)


def _seats(board: ReviewedBoard) -> list[Seat]:
    """Of each card played."""
    if not (board.contract and board.played):
        return []
    return players_of(parse_cards(" ".join(board.played)), parse_played(board.contract))[:-1]


def _tricks_table(board: ReviewedBoard, title: str, detail: bool = False) -> Table:
    costly, rows = {error.number for error in board.errors}, []
    for place, (card, seat) in enumerate(zip(board.played, _seats(board), strict=True)):
        if place % 4 == 0:
            rows.append([str(place // 4 + 1), "", "", "", "", ""])
        shown = (" " if place % 4 else "›") + in_symbols(card) + "?" * (place + 1 in costly)
        rows[-1][1 + _ROUND_THE_TABLE.index(seat)] = shown
        rows[-1][-1] = str(board.tricks[place + 1])
    columns = ["Trick", *(seat.title for seat in _ROUND_THE_TABLE), "Declarer's total"]
    note = "› is the lead, and ? is a card that cost a trick."
    return Table("play", title, columns, rows, labels=5, note=note, detail=detail)


def _errors_table(boards: Sequence[ReviewedBoard]) -> Table:
    columns = ["Board", "Trick", "Player", "Card", "Instead", "Cost"]
    rows = [
        [
            label(board),
            str(error.trick),
            error.player,
            _card(board, error),
            in_symbols(*error.better),
            str(error.cost) + ", and the contract" * error.decisive,
        ]
        for board in boards
        for error in board.errors
    ]
    first = 1 if len(boards) == 1 else 0
    rows = [row[first:] for row in rows]
    return Table("errors", "Cards that cost tricks", columns[first:], rows, labels=5 - first)


def _card(board: ReviewedBoard, error: Mistake) -> str:
    assert board.contract
    is_dummys = parse_played(board.contract).declarer.partner.letter == error.seat
    return in_symbols(error.card) + (" from dummy" if is_dummys else "")


def boards_table(boards: Sequence[ReviewedBoard]) -> Table:
    def known(number: int | None) -> str:
        return "" if number is None else str(number)

    columns = ["Board", "Contract", "Tricks", "Double dummy", "Score", "Par", "Errors", "Claim"]
    rows = [
        [
            label(board),
            parse_played(board.contract).english if board.contract else "none",
            known(board.result),
            known(board.tricks[0] if board.tricks else None),
            "" if board.score is None else signed(board.score, 0),
            signed(board.par.score, 0) if board.par else "",
            known(len(board.errors) if board.played else None),
            _claim(board),
        ]
        for board in boards
    ]
    return Table("boards", "", columns, rows, labels=2, note="Scores are North–South's.")


def _claim(board: ReviewedBoard) -> str:
    if board.claim is None:
        return ""
    spare = board.claim.tricks - board.claim.double_dummy
    return f"{abs(spare)} too {'many' if spare > 0 else 'few'}" if spare else "right"


def players_table(boards: Sequence[ReviewedBoard]) -> Table:
    rows = [
        [one.player, *map(str, (one.declared, one.defended, one.errors, one.tricks))]
        for one in by_player(boards)
    ]
    return Table("players", "", ["Player", "Declared", "Defended", "Errors", "Tricks lost"], rows)


def sheet(reviewed: Review) -> Sheet:
    columns = ["board", "room", "contract", "trick", "seat", "card", "tricks", "cost", "better"]
    return Sheet(columns, (row for board in reviewed.boards for row in _rows(board)))


def _rows(board: ReviewedBoard) -> Iterator[Sequence[Value]]:
    """One before the lead, and one for each card."""
    known = board.board, board.room, board.contract
    errors = {error.number: error for error in board.errors}
    yield *known, 0, None, None, board.tricks[0] if board.tricks else None, None, None
    for number, (card, seat) in enumerate(zip(board.played, _seats(board), strict=True), 1):
        error = errors.get(number)
        cost = (error.cost, " ".join(error.better)) if error else (0, None)
        yield *known, (number + 3) // 4, seat.letter, card, board.tricks[number], *cost


def chart(reviewed: Review) -> charts.Chart:
    if len(reviewed.boards) > 1:
        players = by_player(reviewed.boards)
        lost = charts.Series("Tricks lost", [one.tricks for one in players])
        names = [one.player for one in players]
        return charts.bars("Tricks lost, double dummy", "", "Tricks", names, [lost])
    (board,) = reviewed.boards
    cards = ["Start", *map(in_symbols, board.played)][: len(board.tricks)]
    total = charts.Series("Declarer's tricks", list(board.tricks))
    return charts.bars("Declarer's tricks, double dummy", "After", "Tricks", cards, [total])
