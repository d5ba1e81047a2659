"""`play`, and its result."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypedDict, cast

from trickwise.cards.contracts import Contract
from trickwise.cards.names import Seat, Vul
from trickwise.cards.play import parse_cards
from trickwise.errors import InputError
from trickwise.facade import Facade, inner
from trickwise.formats.reader import DealFile
from trickwise.progress import Progress
from trickwise.solving.solver import Solver, host_of
from trickwise.studies.effort import Stopwatch
from trickwise.studies.review import renderings, sentences
from trickwise.studies.review.boards import (
    Claim,
    Mistake,
    ReviewedBoard,
    ReviewedFile,
    read_play,
    review_boards,
)
from trickwise.studies.review.players import PlayerResult, by_player
from trickwise.studies.solution.boards import ParJson, conditions_in, par_json, solve_file
from trickwise.studies.solution.result import deal_file
from trickwise.views.charts import Chart
from trickwise.views.report import Report
from trickwise.views.result import Result
from trickwise.views.sheet import Sheet

__all__ = ["Review", "play"]


class ReviewedBoardJson(TypedDict):
    board: str
    room: str | None
    deal: str
    dealer: str
    vul: str
    players: dict[str, str]
    auction: tuple[str, ...]
    par: ParJson | None
    faults: tuple[str, ...]
    contract: str | None
    played: tuple[str, ...]
    tricks: tuple[int, ...]
    errors: tuple[Mistake, ...]
    turn: str | None
    cards: dict[str, int]
    claim: Claim | None
    result: int | None
    score: int | None


class ReviewJson(TypedDict):
    answer: str
    solved: int
    seconds: float
    workers: int
    skipped: list[str]
    boards: list[ReviewedBoardJson]
    players: tuple[PlayerResult, ...]


@dataclass(frozen=True, repr=False, eq=False)
class Review(Result, Facade[ReviewedFile]):
    _inner: ReviewedFile

    @property
    def boards(self) -> tuple[ReviewedBoard, ...]:
        return self._inner.boards

    @property
    def players(self) -> tuple[PlayerResult, ...]:
        return by_player(self.boards)

    @property
    def answer(self) -> str:
        return sentences.headline(self._inner)

    def _json(self) -> ReviewJson:
        effort = self._inner.effort
        boards = [vars(board) | {"par": par_json(board.par)} for board in self.boards]
        return ReviewJson(
            answer=self.answer,
            solved=effort.solved,
            seconds=effort.seconds,
            workers=effort.workers,
            skipped=list(self._inner.solved.source.skipped),
            boards=cast(list[ReviewedBoardJson], boards),
            players=self.players,
        )

    def _report(self) -> Report:
        return renderings.report(self._inner)

    def _sheet(self) -> Sheet:
        return renderings.sheet(self._inner)

    def _chart(self) -> Chart:
        return renderings.chart(self._inner)


def play(
    deals: DealFile | str | Iterable[str],
    *,
    contract: str | None = None,
    played: str | None = None,
    vul: str | None = None,
    dealer: str | None = None,
    solver: Solver | None = None,
    progress: Progress | None = None,
) -> Review:
    """Review the play of each board, double dummy. The deals are given as for `solve`.

    For one deal, `contract` and `played`, such as "SK S2 S3 S4", take the place of any in the file.
    """
    given_vul = None if vul is None else Vul.parse(vul)
    given_dealer = None if dealer is None else Seat.parse(dealer, "dealer")
    given = None if contract is None else Contract.parse(contract, "contract")
    if given and given.is_passed_out:
        raise InputError("A deal that is passed out is not played.", "contract")
    cards = None if played is None else parse_cards(played, "played")
    source, host, progress = inner(deal_file(deals)), host_of(solver), progress or Progress()
    host.check_deals(len(source.boards))
    dealers = [one.dealer for one in conditions_in(source, given_vul, given_dealer)]
    records = read_play(source, dealers, given, cards)
    watch = Stopwatch(host)
    with watch.running():
        solved = solve_file(source, given_vul, given_dealer, host, progress)
        boards = review_boards(solved, records, host, progress)
    return Review(ReviewedFile(solved, boards, watch.report()))
