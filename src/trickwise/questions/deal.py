"""Fair deals."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import trickwise as tw
from trickwise.cards.names import Seat, Vul
from trickwise.errors import collecting_warnings
from trickwise.facade import inner
from trickwise.files import File
from trickwise.limits import MOST_STREAMED
from trickwise.progress import Progress
from trickwise.questions.fields import AboutHands, FirstBoard, Seed, how_many_deals
from trickwise.questions.question import Ask
from trickwise.studies.sets.order import DealingOrder, DealsJson

if TYPE_CHECKING:
    from trickwise.formats.boards import Schedule


class Deal(AboutHands):
    """Deal fair hands that match a setting."""

    may_solve = True
    useful_alone = ("dealer", "vul")

    dealer: Annotated[
        str | None, Ask("Who deals. Default: by board number, or for an auction north.", "SEAT")
    ] = None
    vul: Annotated[
        str | None,
        Ask(
            "Who is vulnerable. Default: by board number, or for an auction none.",
            "none|ns|ew|both",
        ),
    ] = None
    deals: Annotated[int, how_many_deals("10", MOST_STREAMED)] = 10
    seed: Seed = None
    first_board: FirstBoard = None
    rotate: Annotated[
        bool, Ask("Turn each deal, so that North, or the auction's dealer, has the dealer's seat.")
    ] = False

    def order(self) -> DealingOrder:
        from trickwise.seeds import choose_seed

        # Read once, since the script may be a pipe.
        script = self.script and File(self.script.quoted, self.script.read("script", 1))
        setting = replace(self, script=script).setting()
        with collecting_warnings():  # they have just been given
            found = inner(tw.Script(script.text("script", 1) if script else ""))
        seed = found.seed if self.seed is None else self.seed
        schedule = self._schedule(found.schedule)
        return DealingOrder(
            setting, choose_seed(seed), seed is None, schedule, found.title, self.deals
        )

    def _schedule(self, script: "Schedule") -> "Schedule":
        """The hands of an auction keep the dealer and the vulnerability that it was read with."""
        dealer = self.dealer or ("north" if self.auction else None)
        vul = self.vul or ("none" if self.auction else None)
        schedule = replace(
            script,
            first=self.first_board or 1,
            dealer=Seat.parse(dealer, "dealer") if dealer else script.dealer,
            vul=Vul.parse(vul) if vul else script.vul,
        )
        if self.rotate and self.auction:
            return replace(schedule, dealer=None, opener=schedule.dealer, does_vul_turn=True)
        return replace(schedule, opener=Seat.NORTH) if self.rotate else schedule

    def answer(self, solver: "tw.Solver", progress: Progress) -> DealsJson:
        order = self.order()
        ((_, deals),) = order.batches(solver, progress, at_once=True)
        return order.json(list(tw.Deals(deals, order.seed)))
