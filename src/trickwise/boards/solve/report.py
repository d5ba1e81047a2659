"""Solved boards as a report, a sheet and a chart."""

from collections.abc import Sequence

from trickwise.boards.solve import sentences
from trickwise.boards.solve.figures import Solution, SolvedBoard
from trickwise.cards.deals import DealArray, diagram
from trickwise.cards.names import Seat, Strain
from trickwise.views import charts
from trickwise.views.report import Report, Table
from trickwise.views.sheet import Sheet, Value

_STRAINS = (Strain.NOTRUMP, *list(Strain)[:4])
_SEATS = (Seat.NORTH, Seat.SOUTH, Seat.EAST, Seat.WEST)


def report(solved: Solution) -> Report:
    tables = [
        _board_table(board, deal, with_par=len(solved.boards) > 1)
        for board, deal in zip(solved.boards, solved.source.array, strict=True)
    ]
    return Report(sentences.headline(solved), tables=tables, notes=sentences.small_print(solved))


def _board_table(board: SolvedBoard, deal: DealArray, with_par: bool) -> Table:
    tricks = [
        [seat.title, *(str(board.tricks[seat.letter][strain.letters]) for strain in _STRAINS)]
        for seat in _SEATS
    ]
    beside = [[""] * 6] * 4 + tricks + [[""] * 6] * 4
    picture = diagram(deal).split("\n")
    rows = [[f"{line:<38}", *cells] for line, cells in zip(picture, beside, strict=True)]
    columns = ["", "Tricks", *(strain.symbol for strain in _STRAINS)]
    note = sentences.par_sentence(board) if with_par else ""
    return Table("board", sentences.board_title(board), columns, rows, labels=2, note=note)


def sheet(solved: Solution) -> Sheet:
    hands = [seat.key for seat in Seat]
    results = [f"{seat.letter}_{strain.letters}" for seat in _SEATS for strain in _STRAINS]
    columns = ["board", "dealer", "vul", *hands, *results, "par", "par_contracts"]
    if any(board.room for board in solved.boards):
        return Sheet([*columns, "room"], ([*_row(one), one.room or ""] for one in solved.boards))
    return Sheet(columns, map(_row, solved.boards))


def _row(one: SolvedBoard) -> Sequence[Value]:
    tricks = [one.tricks[seat.letter][strain.letters] for seat in _SEATS for strain in _STRAINS]
    par = (one.par.score, " ".join(map(str, one.par.contracts))) if one.par else (None, None)
    return one.board, one.dealer, one.vul, *one.deal[2:].split(), *tricks, *par


def chart(solved: Solution) -> charts.Chart:
    series = charts.Series("Par", [one.par.score for one in solved.boards if one.par])
    labels = [f"{one.board} {one.room or ''}".strip() for one in solved.boards if one.par]
    return charts.bars("Par for North–South", "Board", "Score", labels, [series])
