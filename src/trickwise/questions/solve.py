"""Given deals, solved in full."""

from typing import Annotated

import trickwise as tw
from trickwise.files import File
from trickwise.progress import Progress
from trickwise.questions.fields import FilesDealer, FilesVulnerability, TrustTricks
from trickwise.questions.question import Ask, Question


class Solve(Question):
    """The 20 double-dummy results and par, for a deal, an ending or a whole file."""

    may_solve = True
    upload = "source"

    source: Annotated[
        File,
        Ask(
            "A deal, a handviewer link, a deal file of any kind, or - for standard input.",
            "DEAL|FILE",
            positional=True,
            words=True,
        ),
    ]
    vul: FilesVulnerability = None
    dealer: FilesDealer = None
    trust_tricks: TrustTricks = False

    def read(self) -> "tw.DealFile":
        from trickwise.formats.reader import deals_in

        return deals_in(self.source)

    def solve(
        self, boards: "tw.DealFile", solver: "tw.Solver", progress: Progress
    ) -> "tw.Solution":
        return tw.solve(
            boards,
            vul=self.vul,
            dealer=self.dealer,
            trust_tricks=self.trust_tricks,
            solver=solver,
            progress=progress,
        )

    def answer(self, solver: "tw.Solver", progress: Progress) -> "tw.Solution":
        return self.solve(self.read(), solver, progress)
