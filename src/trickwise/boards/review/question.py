"""The play of given boards."""

from typing import TYPE_CHECKING, Annotated

from trickwise.files import File
from trickwise.progress import Progress
from trickwise.questions.fields import FilesDealer, FilesVulnerability, Played
from trickwise.questions.question import Ask, Question

if TYPE_CHECKING:
    from trickwise.boards.review.figures import Review
    from trickwise.solving.solver import Solver

_DEALS = "A BBO link, a LIN or PBN file, a deal, or - for standard input."


class Play(Question):
    """Find the cards that cost tricks, double dummy. Or score each card that could come next."""

    may_solve = True
    upload = "source"

    source: Annotated[
        File, Ask(_DEALS, "LINK|FILE|DEAL", in_python="deals", positional=True, words=True)
    ]
    contract: Annotated[str | None, Ask("Such as 4H-S. Default: the file's.", "CONTRACT")] = None
    played: Played = None
    vul: FilesVulnerability = None
    dealer: FilesDealer = None

    def answer(self, solver: "Solver", progress: Progress) -> "Review":
        from trickwise.boards.review.figures import review

        return review(self, solver, progress)
