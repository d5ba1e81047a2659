"""Which contract."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import trickwise as tw
from trickwise.errors import collecting_warnings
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

    def as_study(self, deals: int | None = None) -> "tw.Study":
        """The study file that asks this again, perhaps of the `deals` that it came to."""
        from trickwise.cards.contracts import Contract
        from trickwise.studies.basis import Scoring
        from trickwise.studies.hindsight import contracts_in, in_full
        from trickwise.studies.plans import read_options
        from trickwise.studies.study import study_of

        def option(plan: "Plan") -> Option:
            assert plan.contract
            named: tuple[Contract, ...] = contracts_in(plan.contract)
            is_plain = plan.is_a_pass or all(one.is_declarer_assumed for one in named)
            return Option(plan.label, plan.label if is_plain else in_full(plan.contract))

        with collecting_warnings():  # the question itself gives them
            setting = inner(self.setting())
            scoring = Scoring.of(setting, self.vul, self.side, dealer=self.dealer)
            options = list(map(option, read_options(self.contracts, setting, {}, scoring)))
        study = StudyFile(
            options=options, side=scoring.side.key, deals=deals or self.deals, seed=self.seed
        )
        return study_of(replace(self.over(study), vul=scoring.vul.value))
