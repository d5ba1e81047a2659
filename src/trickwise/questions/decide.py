"""Which hands should bid on."""

from typing import TYPE_CHECKING, Annotated

import trickwise as tw
from trickwise.errors import blaming
from trickwise.facade import inner
from trickwise.limits import MOST_DEALS, MOST_HANDS
from trickwise.progress import Progress
from trickwise.questions.fields import AboutHands, ScoredSide, Seed, how_many_deals
from trickwise.questions.question import Ask, Simulation
from trickwise.studies.defaults import SOUTH
from trickwise.studies.options import Option
from trickwise.studies.study_file import StudyFile

if TYPE_CHECKING:
    from trickwise.studies.decision.hands import HeldHands


class Decide(AboutHands, Simulation["HeldHands"]):
    """Choose the lower call or the higher, over my range and hand by hand."""

    dealt = "hands"
    useful_alone = ("vul",)

    low: Annotated[
        str | Option, Ask("A contract, or an option of the study.", "LOW", positional=True)
    ]
    high: Annotated[str | Option, Ask("", "HIGH", positional=True)]
    hands: Annotated[int, Ask("How many of my hands to try.", "K", limits=(1, MOST_HANDS))] = 30
    deals: Annotated[int | None, how_many_deals("60 for each hand")] = None
    extra: Annotated[
        int, Ask("More deals for each hand that is too close to call.", "N", limits=(0, MOST_DEALS))
    ] = 0
    me: Annotated[
        str, Ask("Whose decision it is. Default: south, or ours next to call.", "SEAT")
    ] = SOUTH
    study: Annotated[
        StudyFile | None, Ask("A study file, for its setting and options.", "FILE")
    ] = None
    seed: Seed = None
    side: ScoredSide = None

    def deal(self, solver: "tw.Solver", progress: Progress) -> "HeldHands":
        from trickwise.studies.decision.hands import HeldHands, decider

        file = self.study or StudyFile()
        setting = inner(self.setting(file))
        me = decider(self.me, setting)
        seed = file.seed if self.seed is None else self.seed
        return HeldHands(setting, me, self.hands, self.deals, seed, inner(solver), progress)

    def work_out(self, dealt: "HeldHands", progress: Progress) -> "tw.Decision":
        from trickwise.studies.basis import Scoring
        from trickwise.studies.decision.weighing import Calls, weigh_calls

        file = self.over(self.study or StudyFile())
        calls = Calls(self._call(self.low), self._call(self.high), file.types)
        scoring = Scoring.of(
            dealt.drawn.setting, file.vul, self.side or file.side, dealt.me.side, file.dealer
        )
        return tw.Decision(weigh_calls(dealt, calls, self.extra, scoring, progress))

    def _call(self, call: str | Option) -> str | Option:
        """The study's option of this name, if there is one."""
        from trickwise.studies.hindsight import check_leaf

        if self.study is None or isinstance(call, Option):
            return call
        named = {option.name.lower(): option for option in self.study.options}
        if call.lower() in named:
            return named[call.lower()]
        names = ", ".join(option.name for option in self.study.options)
        with blaming("calls", f"{call!r} is not an option of the study ({names}), nor a contract"):
            check_leaf(call)
        return call
