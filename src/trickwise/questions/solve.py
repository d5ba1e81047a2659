"""Given deals, solved in full."""

from typing import Annotated

import trickwise as tw
from trickwise.files import File
from trickwise.progress import Progress
from trickwise.questions.fields import Vulnerability
from trickwise.questions.question import Ask, Question


class Solve(Question):
    """The 20 double-dummy results and par, for a deal or a whole file."""

    may_solve = True
    upload = "source"

    source: Annotated[
        File,
        Ask(
            "A deal, a handviewer link, a PBN, LIN or CSV file, or - for standard input.",
            "DEAL|FILE",
            positional=True,
            words=True,
        ),
    ]
    vul: Vulnerability = None
    dealer: Annotated[str | None, Ask("Who deals. Default: the file's, or north.", "SEAT")] = None

    def answer(self, solver: "tw.Solver", progress: Progress) -> "tw.Solution":
        from trickwise.formats.reader import deals_in

        boards = deals_in(self.source)
        return tw.solve(boards, vul=self.vul, dealer=self.dealer, solver=solver, progress=progress)
