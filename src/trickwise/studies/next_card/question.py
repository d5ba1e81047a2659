"""Which card now."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from trickwise.progress import Progress
from trickwise.questions.fields import Played, PlayedContract, ScoredSide, Seed, how_many_deals
from trickwise.questions.question import Ask
from trickwise.setting.question import AboutHands

if TYPE_CHECKING:
    from trickwise.solving.solver import Solver
    from trickwise.studies.next_card.figures import Cards


class NextCard(AboutHands):
    """Rank the cards that you can play now. Seats describe the hands as they were dealt."""

    may_solve = True
    useful_alone = ("vul",)

    contract: PlayedContract = None
    played: Played = None
    no_restricted_choice: Annotated[
        bool, Ask("Infer nothing from which of its touching honours a hidden hand played.")
    ] = False
    no_lead_inference: Annotated[bool, Ask("Infer nothing from the choice of opening lead.")] = (
        False
    )
    double_dummy: Annotated[
        bool, Ask("Let declarer see every card from now on, and infer nothing from the lead.")
    ] = False
    deals: Annotated[int | None, how_many_deals("500, or for declarer from 100")] = None
    seed: Seed = None
    side: ScoredSide = None

    def answer(self, solver: "Solver", progress: Progress) -> "Cards":
        from trickwise.simulation.plans import whole_auction
        from trickwise.studies.next_card.figures import rank_cards

        asked = replace(self, auction=whole_auction(self, self.contract))
        return rank_cards(asked, solver, progress)
