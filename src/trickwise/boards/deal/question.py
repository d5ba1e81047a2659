"""Fair deals."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from trickwise.cards.names import Seat, Vul
from trickwise.errors import collecting_warnings
from trickwise.limits import MOST_STREAMED
from trickwise.progress import Progress
from trickwise.questions.fields import FirstBoard, Seed, how_many_deals
from trickwise.questions.question import Ask
from trickwise.setting.question import AboutHands

if TYPE_CHECKING:
    from trickwise.boards.deal.dealing import Dealing
    from trickwise.formats.boards import Schedule
    from trickwise.simulation.deals import Deals
    from trickwise.solving.solver import Solver

_DEALER = "Who deals. Default: by board number, or for an auction north."
_VUL = "Who is vulnerable. Default: by board number, or none for an auction not rotated."


class Deal(AboutHands):
    """Deal fair hands that match a setting. With one seed, more deals start with the same ones."""

    may_solve = True
    useful_alone = ("dealer", "vul")

    dealer: Annotated[str | None, Ask(_DEALER, "SEAT")] = None
    vul: Annotated[str | None, Ask(_VUL, "none|ns|ew|both")] = None
    deals: Annotated[int, how_many_deals("10", MOST_STREAMED)] = 10
    seed: Seed = None
    first_board: FirstBoard = None
    rotate: Annotated[
        bool,
        Ask("Turn each deal, so that the dealer has North's hand, or the theme's dealer's."),
    ] = False

    def dealing(self) -> "Dealing":
        from trickwise.boards.deal.dealing import Dealing
        from trickwise.formats.boards import LAW_2
        from trickwise.seeds import choose_secret_seed

        setting, others = self.read_setting(), {}
        script = setting.statements
        seed = script.seed if script and self.seed is None else self.seed
        schedule = self._schedule(
            script.schedule if script else LAW_2, setting.constraints.scope.dealer
        )
        if self.auction and schedule.vul is None:
            with collecting_warnings():  # they have just been given
                others = {vul: setting.changed(vul=vul.value).constraints for vul in list(Vul)[1:]}
        is_fresh, seed, title = (
            seed is None,
            choose_secret_seed(seed),
            script.title if script else None,
        )
        return Dealing(setting, seed, is_fresh, schedule, title, self.deals, others)

    def _schedule(self, script: "Schedule", first_to_call: Seat) -> "Schedule":
        """Unless they are rotated, the hands of an auction keep the dealer and the vulnerability
        that it was read with."""
        dealer = Seat.parse(self.dealer, "dealer") if self.dealer else None
        vul = Vul.parse(self.vul) if self.vul else None
        schedule = replace(script, first=self.first_board or 1)
        if self.auction and not self.rotate:
            return replace(schedule, dealer=first_to_call, vul=vul or Vul.NONE)
        if self.auction:
            opener = first_to_call
            return replace(schedule, dealer=None, vul=vul, opener=opener, does_vul_turn=bool(vul))
        schedule = replace(schedule, vul=vul or script.vul)
        if not self.rotate:
            return schedule if dealer is None else replace(schedule, dealer=dealer)
        turns = vul is None and script.vul is not None  # a script's goes with its hands
        opener = script.dealer or Seat.NORTH
        return replace(schedule, dealer=dealer, opener=opener, does_vul_turn=turns)

    def answer(self, solver: "Solver", progress: Progress) -> "Deals":
        dealing = self.dealing()
        ((_, deals),) = dealing.batches(solver, progress, at_once=True)
        return dealing.as_result(deals)
