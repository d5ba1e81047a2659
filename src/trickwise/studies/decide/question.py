"""Which hands should bid on."""

from typing import TYPE_CHECKING, Annotated, Self

from trickwise.cards.names import Seat
from trickwise.errors import blaming
from trickwise.limits import MOST_DEALS, MOST_HANDS
from trickwise.progress import Progress
from trickwise.questions.fields import DoubleDummy, OwnHand, ScoredSide, Seed, how_many_deals
from trickwise.questions.question import Ask, Simulation
from trickwise.setting.question import AboutHands
from trickwise.simulation.options import Option
from trickwise.studies.study import Study

if TYPE_CHECKING:
    from trickwise.setting.setting import Setting
    from trickwise.solving.solver import Solver
    from trickwise.studies.decide.figures import Decision
    from trickwise.studies.decide.hands import FixedHands


class Decide(AboutHands, Simulation["FixedHands"]):
    """Choose the lower call or the higher, over my range and hand by hand."""

    dealt = "hands"
    useful_alone = ("vul",)

    low: Annotated[
        str | Option, Ask("A contract, or an option of the study.", "LOW", positional=True)
    ]
    high: Annotated[str | Option, Ask("", "HIGH", positional=True)]
    hand: OwnHand = None
    hands: Annotated[int, Ask("How many of my hands to try.", "K", limits=(1, MOST_HANDS))] = 30
    deals: Annotated[int | None, how_many_deals("60 for each hand")] = None
    extra: Annotated[
        int, Ask("More deals for each hand that is too close to call.", "N", limits=(0, MOST_DEALS))
    ] = 0
    me: Annotated[
        str | None, Ask("Whose decision it is. Default: south, or ours next to call.", "SEAT")
    ] = None
    study: Annotated[
        Study | None, Ask("A study file, for its setting and options.", "FILE", is_stated=True)
    ] = None
    seed: Seed = None
    side: ScoredSide = None
    double_dummy: DoubleDummy = False

    def _whole(self) -> Self:
        return self.study.beneath(self, "seed", "side") if self.study else self

    def deal(self, solver: "Solver", progress: Progress) -> "FixedHands":
        from trickwise.studies.decide.hands import FixedHands

        def seat_in(setting: "Setting") -> Seat:
            return setting.constraints.own_seat if self.me is None else Seat.parse(self.me, "me")

        asked = self._whole()
        me = seat_in(setting := asked.setting_with(self.hand, seat_in))
        return FixedHands(setting, me, self.hands, self.deals, asked.seed, solver, progress)

    def work_out(self, dealt: "FixedHands", progress: Progress) -> "Decision":
        from trickwise.studies.decide.figures import decide

        return decide(self._whole(), [self._call(self.low), self._call(self.high)], dealt, progress)

    def _call(self, call: str | Option) -> str | Option:
        """The study's option of this name, if there is one."""
        from trickwise.simulation.hindsight import check_leaf

        if self.study is None or isinstance(call, Option):
            return call
        named = {option.name.lower(): option for option in self.study.options}
        if call.lower() in named:
            return named[call.lower()]
        names = ", ".join(option.name for option in self.study.options)
        with blaming("calls", f"{call!r} is not an option of the study ({names}), nor a contract"):
            check_leaf(call)
        return call
