"""Given deals, solved in full."""

from typing import TYPE_CHECKING, Annotated

from trickwise.files import File
from trickwise.progress import Progress
from trickwise.questions.fields import FilesDealer, FilesVulnerability, TrustTricks
from trickwise.questions.question import Ask, Question

if TYPE_CHECKING:
    from trickwise.boards.solve.figures import Solution
    from trickwise.solving.solver import Solver

_DEALS = "A deal, a handviewer link, a deal file of any kind, or - for standard input."


class Solve(Question):
    """The 20 double-dummy results and par, for a deal, an ending or a whole file."""

    may_solve = True
    upload = "source"

    source: Annotated[
        File, Ask(_DEALS, "DEAL|FILE", in_python="deals", positional=True, words=True)
    ]
    vul: FilesVulnerability = None
    dealer: FilesDealer = None
    trust_tricks: TrustTricks = False

    def answer(self, solver: "Solver", progress: Progress) -> "Solution":
        from trickwise.boards.solve.figures import overrides, solve_file
        from trickwise.formats.reader import deals_in

        given = overrides(self.vul, self.dealer)
        return solve_file(deals_in(self.source), given, solver, progress, self.trust_tricks)
