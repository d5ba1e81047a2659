"""A review of the play of a file's boards."""

from trickwise.boards.review.boards import ReviewedBoard, read_play, review_boards
from trickwise.boards.review.players import PlayerResult, by_player
from trickwise.boards.review.question import Play
from trickwise.boards.solve.figures import Solution, conditions_in, overrides, solve_file
from trickwise.cards.endings import parse_played
from trickwise.cards.play import parse_cards
from trickwise.errors import InputError
from trickwise.formats.reader import deals_in
from trickwise.progress import Progress
from trickwise.records.record import derived, hidden
from trickwise.solving.effort import Effort, Stopwatch
from trickwise.solving.solver import Solver
from trickwise.views.result import Result


class Review(Effort, Result):
    skipped: tuple[str, ...]
    boards: tuple[ReviewedBoard, ...]
    players: tuple[PlayerResult, ...]
    solution: Solution = hidden()

    @derived
    def answer(self) -> str:
        return str(self._views().answer(self))


def review(asked: Play, solver: Solver, progress: Progress) -> Review:
    given = overrides(asked.vul, asked.dealer)
    contract = None if asked.contract is None else parse_played(asked.contract, "contract")
    if contract and contract.is_passed_out:
        raise InputError("A deal that is passed out is not played.", "contract")
    cards = None if asked.played is None else parse_cards(asked.played, "played")
    source, watch = deals_in(asked.source), Stopwatch(solver)
    solver.check_deals(len(source))
    records = read_play(
        source, [one.dealer for one in conditions_in(source, given)], contract, cards
    )
    with watch.running():
        solution = solve_file(source, given, solver, progress)
        boards = review_boards(solution, records, solver, progress)
    return Review(
        skipped=source.skipped,
        boards=boards,
        players=by_player(boards),
        solution=solution,
        **watch.report(),
    )
