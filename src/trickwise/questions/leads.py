"""Which opening lead."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, Self

import trickwise as tw
from trickwise.errors import InputError, collecting_warnings
from trickwise.facade import inner
from trickwise.progress import Progress
from trickwise.questions.fields import OnDeals, PlayedContract, WhyQuantity
from trickwise.questions.question import Ask
from trickwise.studies.study_file import StudyFile

if TYPE_CHECKING:
    from trickwise.conditions.constraints import Constraints
    from trickwise.studies.solved_deals import SolvedDeals


class OpeningLeads(OnDeals):
    """Rank the opening leads against a contract."""

    contract: PlayedContract = None
    hand: Annotated[
        str | None, Ask("The cards of whoever leads, such as 'J853 Q74 K6 T932'.", "TEXT")
    ] = None
    why: WhyQuantity = None

    def deal(self, solver: "tw.Solver", progress: Progress) -> "SolvedDeals":
        from trickwise.studies.plans import played_contract

        if not (self.auction or self.source):  # before the dealing, which can be slow
            played_contract(self.contract, inner(tw.Setting()))
        asked = replace(self, auction=self.whole_auction(self.contract))
        return asked.deal_for(StudyFile(), solver, progress)

    def seated(self, study: StudyFile, saved: "Constraints | None") -> Self:
        from trickwise.studies.plans import played_contract

        if self.hand is None:
            return self
        with collecting_warnings():  # they are given when it is read again, with the hand
            setting = saved if saved and not self.auction else inner(self.setting())
        leader = played_contract(self.contract, setting).declarer.left
        if getattr(self, leader.key):
            message = f"{leader.title} is on lead, so give either 'hand' or '{leader.key}'."
            raise InputError(message, "hand")
        held: dict[str, Any] = {leader.key: self.hand}
        return replace(self, **held)

    def work_out(self, dealt: "SolvedDeals", progress: Progress) -> "tw.Leads":
        from trickwise.studies.leads.ranking import rank_leads

        return tw.Leads(
            rank_leads(dealt, self.contract, self.vul, self.side, self.why, progress, self.dealer)
        )
