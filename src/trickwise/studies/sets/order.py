"""What to deal, and how its boards are numbered and turned. This module brings no NumPy."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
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


_BATCH = 4096


class DealsJson(OriginJson):
    seed: int | None
    seed_text: str  # for programs that would round so long a number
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
    # If an auction reads differently at some vulnerabilities, and the boards come at them all.
    other_settings: Mapping[Vul, "Setting"] = field(default_factory=dict)

    def batches(
        self, solver: "Solver", progress: Progress, at_once: bool = False
    ) -> Iterator[tuple[int, "DealArray"]]:
        """The deals, turned, each batch with the number of its first board. Unless they come
        `at_once`, any number of deals needs the same memory."""
        import numpy as np

        if at_once:
            inner(solver).check_deals(self.deals)
        first, stream = self.schedule.first, self._stream(solver, progress)
        for deals in [np.concatenate([*stream])] if at_once else stream:
            yield first, self.schedule.turned(deals, first)
            first += len(deals)

    def _stream(self, solver: "Solver", progress: Progress) -> Iterator["DealArray"]:
        import numpy as np

        from trickwise.dealing.dealer import Dealer

        progress.start("Dealing", self.deals)
        tricks = inner(solver).trick_source(progress)
        usual = Dealer(inner(self.setting), self.seed)
        if not self.other_settings:
            yield from usual.stream(self.deals, tricks, progress)
            return
        dealers = dict.fromkeys(Vul, usual) | {
            vul: Dealer(inner(setting), self.seed, (list(Vul).index(vul),))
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

    def json(self, deals: list[str]) -> DealsJson:
        """The deals come last, so that they can be printed as they come."""
        dealer, vul = self.schedule.dealer, self.schedule.vul
        given = {} if dealer is None else {"dealer": dealer.letter}
        is_fixed = not self.schedule.does_vul_turn or vul in (Vul.NONE, Vul.BOTH)
        given |= {"vul": vul.value} if vul and is_fixed else {}
        first, is_turned = self.schedule.first, self.schedule.opener is not None
        asked = {"first_board": first, "rotate": True} if is_turned else {}
        setting = inner(self.setting).given
        if vul is None and "auction" in setting:
            del setting["vul"]  # it goes by the board's number
        origin = Origin(setting, asked).json()
        return cast(
            DealsJson,
            {"seed": self.seed, "seed_text": str(self.seed), **given, **origin, "deals": deals},
        )
