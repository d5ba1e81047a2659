"""Which card now."""

from dataclasses import replace
from typing import Annotated

import trickwise as tw
from trickwise.progress import Progress
from trickwise.questions.fields import (
    AboutHands,
    Played,
    PlayedContract,
    ScoredSide,
    Seed,
    how_many_deals,
)
from trickwise.questions.question import Ask


class NextCard(AboutHands):
    """Rank the cards that you can play now. Seats describe the hands as they were dealt."""

    may_solve = True
    useful_alone = ("vul",)

    contract: PlayedContract = None
    played: Played = None
    no_restricted_choice: Annotated[
        bool, Ask("Infer nothing from which of its touching honours a hidden hand played.")
    ] = False
    deals: Annotated[int | None, how_many_deals("500")] = None
    seed: Seed = None
    side: ScoredSide = None

    def answer(self, solver: "tw.Solver", progress: Progress) -> "tw.Cards":
        asked = replace(self, auction=self.whole_auction(self.contract))
        return tw.card(
            asked.setting(),
            self.contract,
            self.played or "",
            deals=self.deals,
            seed=self.seed,
            restricted_choice=not self.no_restricted_choice,
            vul=self.vul,
            side=self.side,
            solver=solver,
            progress=progress,
        )
