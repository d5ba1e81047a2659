"""Which opening lead."""

from typing import TYPE_CHECKING, Annotated

import trickwise as tw
from trickwise.progress import Progress
from trickwise.questions.fields import OnDeals
from trickwise.questions.question import Ask

if TYPE_CHECKING:
    from trickwise.studies.solved_deals import SolvedDeals


class OpeningLeads(OnDeals):
    """Rank the opening leads against a contract."""

    contract: Annotated[str, Ask("Such as 3NT, or 4S-N.", "CONTRACT", positional=True, words=True)]

    def work_out(self, dealt: "SolvedDeals", progress: Progress) -> "tw.Leads":
        from trickwise.studies.leads.ranking import rank_leads

        return tw.Leads(rank_leads(dealt, self.contract, self.vul, self.side, progress))
