"""Which contract."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import trickwise as tw
from trickwise.facade import inner
from trickwise.progress import Progress
from trickwise.questions.fields import Comparing
from trickwise.questions.question import Ask
from trickwise.studies.options import Option
from trickwise.studies.study_file import StudyFile

if TYPE_CHECKING:
    from trickwise.studies.plans import Plan
    from trickwise.studies.solved_deals import SolvedDeals


class Contracts(Comparing):
    """Compare contracts on the same deals."""

    contracts: Annotated[
        list[str],
        Ask(
            "Such as 3NT, 4S-N, 5CX-W, pass, 'best(3NT,4S)', par or 'par(4S)'.",
            "CONTRACT...",
            positional=True,
        ),
    ]

    def deal(self, solver: "tw.Solver", progress: Progress) -> "SolvedDeals":
        from trickwise.studies.hindsight import check_leaf

        for index, text in enumerate(self.contracts):  # dealing can be slow
            check_leaf(text, f"contracts.{index}")
        return super().deal(solver, progress)

    def work_out(self, dealt: "SolvedDeals", progress: Progress) -> "tw.Comparison":
        from trickwise.studies.basis import Scoring
        from trickwise.studies.comparison.comparing import compare_options

        scoring = Scoring.of(dealt.setting, self.vul, self.side, dealer=self.dealer)
        return tw.Comparison(
            compare_options(dealt, self.contracts, {}, scoring, self.focus, progress)
        )

    def as_study(self, result: "tw.Comparison") -> "tw.Study":
        """The study file that asks for this result again."""
        from trickwise.studies.hindsight import in_full
        from trickwise.studies.study import study_of

        def option(plan: "Plan") -> Option:
            """A name leaves out South, and an auction might then supply another declarer."""
            assert plan.contract
            return Option(plan.label, in_full(plan.contract) if self.auction else plan.label)

        study = StudyFile(
            options=[option(one.plan) for one in inner(result).contest.played],
            side=result.side,
            deals=result.deals,
            seed=self.seed,
        )
        return study_of(replace(self.over(study), vul=result.vul))
