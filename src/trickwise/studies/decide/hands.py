"""Some of my hands, each held fixed while the other three vary."""

from collections.abc import Sequence

import numpy as np

from trickwise.cards.deals import DealArray, hand_texts
from trickwise.cards.names import Seat
from trickwise.counting.box import box_of
from trickwise.counting.classes import Indices
from trickwise.dealing.dealer import Dealer
from trickwise.progress import Progress
from trickwise.setting.setting import Setting
from trickwise.simulation.run import Run
from trickwise.solving.solver import Solver

_DEALS_EACH = 60


class FixedHands:
    """Like `Run`, it keeps what it has dealt and solved for the next question."""

    def __init__(
        self,
        setting: Setting,
        me: Seat,
        hands: int,
        deals: int | None,
        seed: int | None,
        solver: Solver,
        progress: Progress,
    ) -> None:
        if box_of(setting.constraints.formula).names_all_cards_of(me):  # it has all the deals
            hands, deals = 1, hands * _DEALS_EACH if deals is None else deals
        deals = _DEALS_EACH if deals is None else deals
        solver.check_deals(deals)
        solver.check_deals(hands * deals)
        self.me, self.deals = me, deals
        # A hand is drawn given the whole setting, so it is as likely here as it is at the table.
        self.drawn = Run.gather(setting, hands, seed, None, solver, progress)
        self.texts = hand_texts(self.drawn.array[:, me])
        self._first: Run | None = None
        self._shorter: Run | None = None
        # By hand, stage and count, so that dealing which is cut short need not start again.
        self._unfinished: dict[tuple[int, int, int], DealArray] = {}

    def compact(self) -> int:
        return self.drawn.compact() + (self._first.compact() if self._first else 0)

    def keep_solved(self, shorter: "FixedHands") -> None:
        self._shorter = shorter.first(Progress())

    def first(self, progress: Progress) -> Run:
        """`deals` deals for each hand in turn."""
        if self._first is None:
            self._first = self._dealt(range(len(self.texts)), self.deals, 0, progress)
            if self._shorter:
                self._first.keep_solved(self._shorter)
        return self._first

    def deals_by_hand(self) -> dict[int, Indices]:
        """Where each hand's deals stand in `first`. One that was drawn again has them all under its
        first draw."""
        draws: dict[str, list[int]] = {}
        for draw, text in enumerate(self.texts):
            draws.setdefault(text, []).append(draw)
        places = np.arange(len(self.texts) * self.deals).reshape(-1, self.deals)
        return {same[0]: places[same].ravel() for same in draws.values()}

    def more(self, which: Sequence[int], count: int, progress: Progress) -> Run:
        """`count` further deals for each of these hands in turn."""
        return self._dealt(which, count, 1, progress)

    def _dealt(self, which: Sequence[int], count: int, stage: int, progress: Progress) -> Run:
        setting, seed, solver = self.drawn.constraints, self.drawn.seed, self.drawn.solver
        assert seed is not None
        read_hand, tricks = setting.hand_reader({}), solver.trick_source(progress)
        progress.start("Dealing", len(which))
        for index in which:
            if (index, stage, count) not in self._unfinished:
                held = setting.with_condition("Hand", read_hand(self.texts[index], self.me))
                deals = Dealer(held, seed, (index, stage)).take(count, tricks, progress.aside())
                self._unfinished[index, stage, count] = deals
            progress.advance(1)
        dealt = [self._unfinished.pop((index, stage, count)) for index in which]
        run = Run(self.drawn.setting, np.concatenate(dealt), seed, solver)
        run.typical = self.drawn.typical_deals(progress)  # a few of my hands are not
        return run
