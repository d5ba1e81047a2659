"""Which contract, or which plan from a study file."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from trickwise.errors import collecting_warnings
from trickwise.progress import Progress
from trickwise.questions.fields import DoubleDummy, OwnHand, WhyQuantity
from trickwise.questions.question import Ask
from trickwise.setting.fields import DealFields, SeatFields, given_in
from trickwise.simulation.options import Option
from trickwise.simulation.question import OnDeals
from trickwise.studies.study import Study

if TYPE_CHECKING:
    from trickwise.setting.setting import Setting
    from trickwise.simulation.plans import Plan
    from trickwise.simulation.run import Run
    from trickwise.solving.solver import Solver
    from trickwise.studies.contracts.figures import Comparison

_BETWEEN = r"(?i),?\s*\b(?:or|vs|versus)\b\.?\s*(?![^()]*\))"  # as in "3NT or 4S"


class Comparing(OnDeals):
    """A study that compares options."""

    why: WhyQuantity = None
    margin: Annotated[str, Ask("What the chart of 'why' shows.", "score|imps|mp")] = "score"
    precision: Annotated[
        float | None, Ask("Deal on until the error between the best two is this small.", "IMPS")
    ] = None
    double_dummy: DoubleDummy = False


class Contracts(Comparing):
    """Compare contracts on the same deals."""

    contracts: Annotated[
        list[str | Option],
        Ask(
            "Such as 3NT, 4S-N, 5CX-W, pass, 'best(3NT,4S)', par or 'par(4S)'.",
            "CONTRACT...",
            positional=True,
            is_stated=True,
        ),
    ]
    hand: OwnHand = None

    def __post_init__(self) -> None:
        super().__post_init__()
        options: list[str | Option] = []
        for one in self.contracts:
            is_several = isinstance(one, str) and re.search(_BETWEEN, one)
            options += filter(None, re.split(_BETWEEN, str(one))) if is_several else [one]
        object.__setattr__(self, "contracts", options)

    def setting_to_deal(self, saved: "Setting | None") -> "Setting":
        known = None if self.auction else saved
        return self.setting_with(self.hand, lambda one: (known or one).constraints.own_seat)

    def deal(self, solver: "Solver", progress: Progress) -> "Run":
        from trickwise.simulation.hindsight import check_leaf

        for index, option in enumerate(self.contracts):  # dealing can be slow
            if not isinstance(option, Option):
                check_leaf(option, f"contracts.{index}")
        return super().deal(solver, progress)

    def work_out(self, dealt: "Run", progress: Progress) -> "Comparison":
        from trickwise.studies.contracts.figures import compare

        return compare(self, self.contracts, dealt, progress)

    def as_study(self, deals: int | None = None) -> Study:
        """The study file that asks this again, perhaps of the `deals` that it came to."""
        from trickwise.simulation.hindsight import contracts_in, in_full
        from trickwise.simulation.plans import read_options
        from trickwise.simulation.result import Scoring

        def option(plan: "Plan") -> Option:
            assert plan.contract
            named = contracts_in(plan.contract)
            is_plain = plan.is_a_pass or all(one.is_declarer_assumed for one in named)
            return Option(plan.label, plan.label if is_plain else in_full(plan.contract))

        with collecting_warnings():  # the question itself gives them
            setting = (whole := self.setting_to_deal(None)).constraints
            scoring = Scoring.of(setting, self.vul, self.side, dealer=self.dealer)
            options = list(map(option, read_options(self.contracts, setting, {}, scoring)))
        return Study(
            **given_in(replace(self, vul=scoring.vul.value), DealFields),
            seats=given_in(whole, SeatFields),
            options=options,
            side=scoring.side.key,
            deals=deals or self.deals,
            seed=self.seed,
        )


class RunStudy(Comparing):
    """Compare the decision trees of a study file. Options given here override the file."""

    study: Annotated[Study, Ask("", "STUDY.toml", positional=True, is_stated=True)]

    def deal(self, solver: "Solver", progress: Progress) -> "Run":
        asked = self.study.beneath(self, *() if self.source else ("deals", "seed"))
        return OnDeals.deal(asked, solver, progress)

    def work_out(self, dealt: "Run", progress: Progress) -> "Comparison":
        from trickwise.studies.contracts.figures import compare

        return compare(self.study.beneath(self, "side", "why"), self.study.options, dealt, progress)
