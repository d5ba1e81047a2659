"""Which contract."""

from typing import TYPE_CHECKING, Annotated

import trickwise as tw
from trickwise.progress import Progress
from trickwise.questions.fields import Comparing
from trickwise.questions.question import Ask
from trickwise.studies.options import Option

if TYPE_CHECKING:
    from trickwise.studies.solved_deals import SolvedDeals


class Contracts(Comparing):
    """Compare contracts on the same deals."""

    contracts: Annotated[
        list[str], Ask("Such as 3NT, 4S-N, 5CX-W or pass.", "CONTRACT...", positional=True)
    ]

    def deal(self, solver: "tw.Solver", progress: Progress) -> "SolvedDeals":
        from trickwise.cards.contracts import Contract

        for index, text in enumerate(self.contracts):  # dealing can be slow
            Contract.parse(text, f"contracts.{index}")
        return super().deal(solver, progress)

    def work_out(self, dealt: "SolvedDeals", progress: Progress) -> "tw.Comparison":
        from trickwise.studies.basis import Scoring
        from trickwise.studies.comparison.comparing import compare_options

        scoring = Scoring.parse(self.vul, self.side)
        return tw.Comparison(
            compare_options(dealt, self.contracts, {}, scoring, self.focus, progress)
        )

    def as_study(self, result: "tw.Comparison") -> "tw.Study":
        """The study file that asks for this result again."""
        setting = self.setting()
        return tw.Study(
            options=[Option(one.name, one.name) for one in result.options],
            seats=setting.seats,
            where=setting.where,
            vul=result.vul,
            side=result.side,
            deals=result.deals,
            seed=self.seed,
        )
