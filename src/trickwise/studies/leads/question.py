"""Which opening lead."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from trickwise.errors import InputError, collecting_warnings
from trickwise.progress import Progress
from trickwise.questions.fields import DoubleDummy, PlayedContract, WhyQuantity
from trickwise.questions.question import Ask
from trickwise.simulation.question import OnDeals

if TYPE_CHECKING:
    from trickwise.setting.setting import Setting
    from trickwise.simulation.run import Run
    from trickwise.studies.leads.figures import Leads


class OpeningLeads(OnDeals):
    """Rank the opening leads against a contract."""

    contract: PlayedContract = None
    hand: Annotated[
        str | None,
        Ask("The cards of whoever leads, such as 'J853 Q74 K6 T932'.", "TEXT", is_stated=True),
    ] = None
    why: WhyQuantity = None
    double_dummy: DoubleDummy = False

    def setting_to_deal(self, saved: "Setting | None") -> "Setting":
        from trickwise.simulation.plans import played_contract, whole_auction

        asked = replace(self, auction=whole_auction(self, self.contract))
        # With a hand, the warnings are given when it is in its seat.
        with collecting_warnings(passing_on=self.hand is None):
            setting = asked.read_setting()
        known = saved if saved and not self.auction else setting
        leader = played_contract(self.contract, known.constraints).declarer.left
        if self.hand is None:
            return setting
        if getattr(self, leader.key):
            message = f"{leader.title} is on lead, so give either 'hand' or '{leader.key}'."
            raise InputError(message, "hand")
        return setting.changed(**{leader.key: self.hand})

    def deals_like(self, run: "Run", progress: Progress) -> "Run":
        from trickwise.simulation.plans import whole_auction

        if run.seed is None or run.setting.stored:
            return super().deals_like(run, progress)
        return run.under(run.setting.changed(auction=whole_auction(self, self.contract)), progress)

    def work_out(self, dealt: "Run", progress: Progress) -> "Leads":
        from trickwise.studies.leads.figures import rank_leads

        return rank_leads(self, dealt, progress)
