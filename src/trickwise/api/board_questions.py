"""What the Deal and Solve pages ask about sets of boards. It is not published, and may change."""

from base64 import b64encode
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

from trickwise.boards.deal.question import Deal
from trickwise.errors import warn
from trickwise.files import File
from trickwise.limits import MOST_BOARDS_ON_A_PAGE
from trickwise.progress import Progress
from trickwise.questions.fields import how_many_deals
from trickwise.questions.question import Question
from trickwise.records.writing import Json
from trickwise.solving.solver import Solver
from trickwise.views.figures import counted

if TYPE_CHECKING:
    from trickwise.formats.exporting import Export


class DealBoards(Deal):
    """Boards to look through."""

    deals: Annotated[int, how_many_deals("18", MOST_BOARDS_ON_A_PAGE)] = 18

    def answer(self, solver: Solver, progress: Progress) -> Json:  # type: ignore[override]
        from trickwise.cards.deals import deal_lines, points
        from trickwise.dealing.usual import read_back

        dealing = self.dealing()
        ((first, deals),) = dealing.batches(solver, progress, at_once=True)
        boards = [
            {
                "title": f"Board {number}: {dealing.schedule.english(number)}",
                "deal": line,
                "hcp": hcp,
            }
            for number, (line, hcp) in enumerate(
                zip(deal_lines(deals), points(deals).tolist(), strict=True), first
            )
        ]
        notes = [f"Dealt with seed {dealing.seed}. Anyone with this page's link can see the deals."]
        if (opener := dealing.schedule.opener) is not None:
            notes.insert(0, f"Each deal is turned, so that the dealer has {opener.title}'s hand.")
        headline = f"{counted(len(boards), 'board')}, dealt fairly."
        view = {
            "headline": headline,
            "context": read_back(dealing.setting.constraints),
            "notes": notes,
        }
        return {"seed": str(dealing.seed), "dealt": boards, "view": view}


class DealtFile(DealBoards):
    """The same boards as a file."""

    format: str
    quiz: str | None = None

    def answer(self, solver: Solver, progress: Progress) -> Json:  # type: ignore[override]
        from trickwise.boards.deal.writing import dealt_file

        dealing, export = self.dealing(), _export(self.format, self.quiz)
        batches = dealing.batches(solver, progress, at_once=True)
        return _file(dealt_file(dealing, batches, export, solver, progress), export)


class ConvertedFile(Question):
    """A file's boards in another format."""

    may_solve = True
    upload = "source"

    source: File
    format: str
    quiz: str | None = None
    vul: str | None = None
    dealer: str | None = None

    def answer(self, solver: Solver, progress: Progress) -> Json:
        import numpy as np

        from trickwise.boards.convert.arranging import Arrangement
        from trickwise.boards.convert.figures import exported
        from trickwise.boards.solve.figures import as_solved, overrides
        from trickwise.formats.reader import deals_in

        source = as_solved(deals_in(self.source), overrides(self.vul or None, self.dealer or None))
        export, kept = _export(self.format, self.quiz), np.ones(len(source.boards), np.bool_)
        pieces = exported([source], kept, Arrangement(), export, False, solver, progress)
        return _file(pieces, export)


def _export(format: str, quiz: str | None) -> "Export":
    from trickwise.formats.exporting import Export, format_for, quiz_seat

    return Export(format := format_for(None, format), quiz=quiz_seat(quiz, format))


def _file(pieces: Iterable[bytes], export: "Export") -> Json:
    content = b64encode(b"".join(pieces)).decode()
    if export.omission:
        warn(export.omission)
    return {"content": content}
