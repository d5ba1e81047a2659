"""Which opening lead."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from trickwise.progress import Progress
from trickwise.questions.fields import DoubleDummy, PlayedContract, WhyQuantity
from trickwise.questions.question import Ask
from trickwise.simulation.question import OnDeals

if TYPE_CHECKING:
    from trickwise.cards.names import Seat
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

        def leader_in(setting: "Setting") -> "Seat":
            known = saved if saved and not self.auction else setting
            return played_contract(self.contract, known.constraints).leader

        return asked.setting_with(self.hand, leader_in)

    def deals_like(self, run: "Run", progress: Progress) -> "Run":
        from trickwise.simulation.plans import whole_auction

        if run.seed is None or run.setting.stored:
            return super().deals_like(run, progress)
        return run.under(run.setting.changed(auction=whole_auction(self, self.contract)), progress)

    def work_out(self, dealt: "Run", progress: Progress) -> "Leads":
        from trickwise.studies.leads.figures import rank_leads

        return rank_leads(self, dealt, progress)
