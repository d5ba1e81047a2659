"""Given deals, solved in full."""

from typing import Annotated

import trickwise as tw
from trickwise.files import File
from trickwise.progress import Progress
from trickwise.questions.fields import FilesDealer, FilesVulnerability
from trickwise.questions.question import Ask, Question


class Solve(Question):
    """The 20 double-dummy results and par, for a deal, an ending or a whole file."""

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
    vul: FilesVulnerability = None
    dealer: FilesDealer = None

    def read(self) -> "tw.DealFile":
        from trickwise.formats.reader import deals_in

        return deals_in(self.source)

    def solve(
        self, boards: "tw.DealFile", solver: "tw.Solver", progress: Progress
    ) -> "tw.Solution":
        return tw.solve(boards, vul=self.vul, dealer=self.dealer, solver=solver, progress=progress)

    def answer(self, solver: "tw.Solver", progress: Progress) -> "tw.Solution":
        return self.solve(self.read(), solver, progress)
