"""What to deal, and how its boards are numbered and turned."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np

from trickwise.cards.deals import DealArray
from trickwise.cards.names import Vul
from trickwise.conditions.constraints import Constraints
from trickwise.dealing.dealer import Dealer
from trickwise.formats.boards import Schedule
from trickwise.progress import Progress
from trickwise.setting.setting import Setting
from trickwise.simulation.deals import Deals
from trickwise.solving.solver import Solver

_BATCH = 4096


@dataclass(frozen=True)
class Dealing:
    """What to deal, once the script and the auction have had their say."""

    setting: Setting
    seed: int
    is_seed_fresh: bool
    schedule: Schedule
    title: str | None
    deals: int
    # For an auction whose boards come at each vulnerability, since players bid by it.
    other_settings: Mapping[Vul, Constraints] = field(default_factory=dict)

    def batches(
        self, solver: Solver, progress: Progress, at_once: bool = False
    ) -> Iterator[tuple[int, DealArray]]:
        """The deals, turned, each batch with the number of its first board. Unless they come
        `at_once`, any number of deals needs the same memory."""
        if at_once:
            solver.check_deals(self.deals)
        first, stream = self.schedule.first, self._stream(solver, progress)
        for deals in [np.concatenate([*stream])] if at_once else stream:
            yield first, self.schedule.turned(deals, first)
            first += len(deals)

    def _stream(self, solver: Solver, progress: Progress) -> Iterator[DealArray]:
        progress.start("Dealing", self.deals)
        tricks = solver.trick_source(progress)
        usual = Dealer(self.setting.constraints, self.seed)
        if not self.other_settings:
            yield from usual.stream(self.deals, tricks, progress)
            return
        dealers = dict.fromkeys(Vul, usual) | {
            vul: Dealer(setting, self.seed, (list(Vul).index(vul),))
            for vul, setting in self.other_settings.items()
        }
        numbers = range(self.schedule.first, self.schedule.first + self.deals)
        for start in range(0, self.deals, _BATCH):
            sources = [dealers[self.schedule.vul_as_dealt(n)] for n in numbers[start:][:_BATCH]]
            deals = np.empty((len(sources), 4, 4), np.uint16)
            for dealer in dict.fromkeys(sources):
                rows = [row for row, one in enumerate(sources) if one is dealer]
                deals[rows] = dealer.take(len(rows), tricks, progress.aside())
            yield deals
            progress.advance(len(deals))

    def as_result(self, deals: DealArray) -> Deals:
        dealer, vul, setting = self.schedule.dealer, self.schedule.vul, self.setting.as_json()
        if vul is None and "auction" in setting:
            del setting["vul"]  # it goes by the board's number
        is_fixed = not self.schedule.does_vul_turn or vul in (Vul.NONE, Vul.BOTH)
        return Deals(
            seed=self.seed,
            dealer=None if dealer is None else dealer.letter,
            vul=vul.value if vul and is_fixed else None,
            array=deals,
            schedule=self.schedule,
            setting=setting,
            asked={} if self.schedule.opener is None else {"first_board": self.schedule.first},
        )
