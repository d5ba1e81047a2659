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
            "Who is vulnerable. Default: by board number, or none for an auction not rotated.",
            "none|ns|ew|both",
        ),
    ] = None
    deals: Annotated[int, how_many_deals("10", MOST_STREAMED)] = 10
    seed: Seed = None
    first_board: FirstBoard = None
    rotate: Annotated[
        bool,
        Ask("Turn each deal, so that the dealer has North's hand, or the theme's dealer's."),
    ] = False

    def order(self) -> DealingOrder:
        from trickwise.seeds import choose_secret_seed

        # Read once, since the script may be a pipe.
        script = self.script and File(self.script.quoted, self.script.read("script", 1))
        setting = replace(self, script=script).setting()
        with collecting_warnings():  # they have just been given
            found = inner(tw.Script(script.text("script", 1) if script else ""))
        seed = found.seed if self.seed is None else self.seed
        schedule = self._schedule(found.schedule)
        others = {}
        if self.auction and schedule.vul is None:
            with collecting_warnings():
                read = {vul: replace(self, script=script, vul=vul.value).setting() for vul in Vul}
            others = {
                v: one for v, one in read.items() if inner(one).formula != inner(setting).formula
            }
        is_fresh, seed = seed is None, choose_secret_seed(seed)
        return DealingOrder(setting, seed, is_fresh, schedule, found.title, self.deals, others)

    def _schedule(self, script: "Schedule") -> "Schedule":
        """Unless they are rotated, the hands of an auction keep the dealer and the vulnerability
        that it was read with."""
        dealer = Seat.parse(self.dealer, "dealer") if self.dealer else None
        vul = Vul.parse(self.vul) if self.vul else None
        schedule = replace(script, first=self.first_board or 1)
        if self.auction and not self.rotate:
            return replace(schedule, dealer=dealer or Seat.NORTH, vul=vul or Vul.NONE)
        if self.auction:
            opener = dealer or Seat.NORTH
            return replace(schedule, dealer=None, vul=vul, opener=opener, does_vul_turn=bool(vul))
        schedule = replace(schedule, vul=vul or script.vul)
        if not self.rotate:
            return schedule if dealer is None else replace(schedule, dealer=dealer)
        turns = vul is None and script.vul is not None  # a script's goes with its hands
        opener = script.dealer or Seat.NORTH
        return replace(schedule, dealer=dealer, opener=opener, does_vul_turn=turns)

    def answer(self, solver: "tw.Solver", progress: Progress) -> DealsJson:
        order = self.order()
        ((_, deals),) = order.batches(solver, progress, at_once=True)
        return order.json(list(tw.Deals(deals, order.seed)))
