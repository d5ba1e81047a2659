"""Which contract."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import trickwise as tw
from trickwise.progress import Progress
from trickwise.questions.fields import Comparing
from trickwise.questions.question import Ask
from trickwise.studies.options import Option
from trickwise.studies.study_file import StudyFile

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

        scoring = Scoring.of(dealt.setting, self.vul, self.side)
        return tw.Comparison(
            compare_options(dealt, self.contracts, {}, scoring, self.focus, progress)
        )

    def as_study(self, result: "tw.Comparison") -> "tw.Study":
        """The study file that asks for this result again."""
        from trickwise.cards.contracts import Contract
        from trickwise.studies.study import study_of

        def option(name: str) -> Option:
            """A name leaves out South, and an auction might then supply another declarer."""
            return Option(name, Contract.parse(name).in_full if self.auction else name)

        study = StudyFile(
            options=[option(one.name) for one in result.options],
            side=result.side,
            deals=result.deals,
            seed=self.seed,
        )
        return study_of(replace(self.over(study), vul=result.vul))
