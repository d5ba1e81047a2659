"""What is said about solved boards."""

from trickwise.cards.names import Seat, Vul
from trickwise.studies.solution.boards import SolvedBoard, SolvedFile
from trickwise.views.figures import counted, signed


def board_title(board: SolvedBoard) -> str:
    return f"Board {board.board}: {Seat.parse(board.dealer).title} deals, {Vul(board.vul).english}"


def par_sentence(board: SolvedBoard) -> str:
    contracts = "; or ".join(one.english for one in board.par.contracts) or "passed out"
    return f"Par is {signed(board.par.score, 0)} for North–South: {contracts}."


def headline(solved: SolvedFile) -> str:
    if len(solved.boards) == 1:
        return par_sentence(solved.boards[0])
    skipped = f", and {len(solved.source.skipped):,} skipped" if solved.source.skipped else ""
    return f"{counted(len(solved.boards), 'board')} solved{skipped}."


def small_print(solved: SolvedFile) -> list[str]:
    deals, cores = counted(len(solved.boards), "deal"), counted(solved.effort.workers, "core")
    return [f"Took {solved.effort.seconds:.2f} s for {deals} on {cores}."]
