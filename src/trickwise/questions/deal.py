"""Fair deals."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, NotRequired, TypedDict, cast

import trickwise as tw
from trickwise.errors import collecting_warnings
from trickwise.facade import inner
from trickwise.files import File
from trickwise.limits import MOST_STREAMED
from trickwise.progress import Progress
from trickwise.questions.fields import AboutHands, Seed, how_many_deals

if TYPE_CHECKING:
    from trickwise.formats.boards import Schedule


class DealsJson(TypedDict):
    seed: int | None
    dealer: NotRequired[str]  # these two only if a script gives them
    vul: NotRequired[str]
    deals: list[str]


@dataclass(frozen=True)
class DealingOrder:
    """What to deal, once the script has had its say."""

    setting: "tw.Setting"
    seed: int
    is_seed_fresh: bool
    schedule: "Schedule"
    title: str | None

    def json(self, deals: list[str]) -> DealsJson:
        """The deals come last, so that they can be printed as they come."""
        dealer, vul = self.schedule.dealer, self.schedule.vul
        given = {} if dealer is None else {"dealer": dealer.letter}
        given |= {"vul": vul.value} if vul else {}
        return cast(DealsJson, {"seed": self.seed, **given, "deals": deals})


class Deal(AboutHands):
    """Deal fair hands that match a setting."""

    may_solve = True

    deals: Annotated[int, how_many_deals("10", MOST_STREAMED)] = 10
    seed: Seed = None

    def order(self) -> DealingOrder:
        from trickwise.seeds import choose_seed

        # Read once, since the script may be a pipe.
        script = self.script and File(self.script.quoted, self.script.read("script", 1))
        setting = replace(self, script=script).setting()
        with collecting_warnings():  # they have just been given
            found = inner(tw.Script(script.text("script", 1) if script else ""))
        seed = found.seed if self.seed is None else self.seed
        return DealingOrder(setting, choose_seed(seed), seed is None, found.schedule, found.title)

    def answer(self, solver: "tw.Solver", progress: Progress) -> DealsJson:
        order = self.order()
        dealt = tw.deal(
            order.setting, self.deals, seed=order.seed, solver=solver, progress=progress
        )
        return order.json(list(dealt))
