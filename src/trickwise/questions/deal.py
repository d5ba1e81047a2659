"""Fair deals."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, NotRequired, TypedDict, cast

import trickwise as tw
from trickwise.cards.names import Seat, Vul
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
    dealer: NotRequired[str]  # these two only if they are given
    vul: NotRequired[str]
    deals: list[str]


@dataclass(frozen=True)
class DealingOrder:
    """What to deal, once the script and the auction have had their say."""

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
    useful_alone = ("dealer", "vul")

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
        schedule = self._schedule(found.schedule)
        return DealingOrder(setting, choose_seed(seed), seed is None, schedule, found.title)

    def _schedule(self, script: "Schedule") -> "Schedule":
        """Every board of an auction has the dealer and the vulnerability that it was read with."""
        dealer = self.dealer or ("north" if self.auction else None)
        vul = self.vul or ("none" if self.auction else None)
        return replace(
            script,
            dealer=Seat.parse(dealer, "dealer") if dealer else script.dealer,
            vul=Vul.parse(vul) if vul else script.vul,
        )

    def answer(self, solver: "tw.Solver", progress: Progress) -> DealsJson:
        order = self.order()
        dealt = tw.deal(
            order.setting, self.deals, seed=order.seed, solver=solver, progress=progress
        )
        return order.json(list(dealt))
