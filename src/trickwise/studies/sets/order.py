"""What to deal, and how its boards are numbered and turned. This module brings no NumPy."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NotRequired, cast

from trickwise.cards.names import Vul
from trickwise.facade import inner
from trickwise.progress import Progress
from trickwise.views.origin import Origin, OriginJson

if TYPE_CHECKING:
    from trickwise.cards.deals import DealArray
    from trickwise.conditions.setting import Setting
    from trickwise.formats.boards import Schedule
    from trickwise.solving.solver import Solver


class DealsJson(OriginJson):
    seed: int | None
    dealer: NotRequired[str]  # these two only if they are given
    vul: NotRequired[str]
    deals: list[str]


@dataclass(frozen=True)
class DealingOrder:
    """What to deal, once the script and the auction have had their say."""

    setting: "Setting"
    seed: int
    is_seed_fresh: bool
    schedule: "Schedule"
    title: str | None
    deals: int

    def batches(
        self, solver: "Solver", progress: Progress, at_once: bool = False
    ) -> Iterator[tuple[int, "DealArray"]]:
        """The deals, turned, each batch with the number of its first board. Unless they come
        `at_once`, any number of deals needs the same memory."""
        from trickwise.studies.deals import deal, stream_deals

        setting, count, first = self.setting, self.deals, self.schedule.first
        for deals in (
            [deal(setting, count, seed=self.seed, solver=solver, progress=progress).array]
            if at_once
            else stream_deals(setting, count, self.seed, solver, progress)
        ):
            yield first, self.schedule.turned(deals, first)
            first += len(deals)

    def json(self, deals: list[str]) -> DealsJson:
        """The deals come last, so that they can be printed as they come."""
        dealer, vul = self.schedule.dealer, self.schedule.vul
        given = {} if dealer is None else {"dealer": dealer.letter}
        is_fixed = not self.schedule.does_vul_turn or vul in (Vul.NONE, Vul.BOTH)
        given |= {"vul": vul.value} if vul and is_fixed else {}
        first, is_turned = self.schedule.first, self.schedule.opener is not None
        asked = {"first_board": first, "rotate": True} if is_turned else {}
        origin = Origin(inner(self.setting).given, asked).json()
        return cast(DealsJson, {"seed": self.seed, **given, **origin, "deals": deals})
