"""The play of given boards."""

from typing import Annotated

import trickwise as tw
from trickwise.files import File
from trickwise.progress import Progress
from trickwise.questions.fields import FilesDealer, FilesVulnerability, Played
from trickwise.questions.question import Ask, Question


class Play(Question):
    """Find the cards that cost tricks, double dummy. Or score each card that could come next."""

    may_solve = True
    upload = "source"

    source: Annotated[
        File,
        Ask(
            "A BBO link, a LIN or PBN file, a deal, or - for standard input.",
            "LINK|FILE|DEAL",
            positional=True,
            words=True,
        ),
    ]
    contract: Annotated[str | None, Ask("Such as 4H-S. Default: the file's.", "CONTRACT")] = None
    played: Played = None
    vul: FilesVulnerability = None
    dealer: FilesDealer = None

    def answer(self, solver: "tw.Solver", progress: Progress) -> "tw.Review":
        from trickwise.formats.reader import deals_in

        return tw.play(
            deals_in(self.source),
            contract=self.contract,
            played=self.played,
            vul=self.vul,
            dealer=self.dealer,
            solver=solver,
            progress=progress,
        )
