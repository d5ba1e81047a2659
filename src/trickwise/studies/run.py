"""A Run: solved deals as users have them, with a method for each study."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray
from trickwise.conditions.setting import Setting, constraints_of
from trickwise.dealing.dealer import Dealer
from trickwise.errors import InputError
from trickwise.facade import Facade, facade
from trickwise.files import File, FilePath
from trickwise.formats.reader import DealFile
from trickwise.progress import Progress
from trickwise.solving.solver import Solver, host_of
from trickwise.studies.basis import Scoring
from trickwise.studies.comparison.comparing import Focus, compare_options
from trickwise.studies.comparison.result import Comparison
from trickwise.studies.deals import Deals
from trickwise.studies.defaults import NO_VUL, NORTH_SOUTH
from trickwise.studies.leads.ranking import rank_leads
from trickwise.studies.leads.result import Leads
from trickwise.studies.options import Option
from trickwise.studies.plans import played_contract
from trickwise.studies.saving import load_run, save_run
from trickwise.studies.solved_deals import SolvedDeals, declared
from trickwise.views.sheet import data_frame

if TYPE_CHECKING:
    import pandas

__all__ = ["Run", "simulate"]


class Run(Facade[SolvedDeals]):
    """Made by `simulate`. It solves each strain and declarer the first time that it is asked."""

    def __init__(
        self,
        setting: Setting,
        deals: DealArray,
        seed: int | None,
        solver: Solver,
        dealer: Dealer | None = None,
    ) -> None:
        self._inner = SolvedDeals(constraints_of(setting), deals, seed, host_of(solver), dealer)

    @classmethod
    def load(cls, path: FilePath, *, solver: Solver | None = None) -> Self:
        """A run that `save` wrote. Nothing that it had solved is solved again."""
        return facade(cls, load_run(File(str(path)), host_of(solver)))

    def save(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write the setting, the seed, the deals and the tricks found so far, as JSON. It replaces
        an earlier part of this run, and any other file only with `overwrite`."""
        save_run(self._inner, path, overwrite)

    @property
    def setting(self) -> Setting:
        return facade(Setting, self._inner.setting)

    @property
    def seed(self) -> int | None:
        return self._inner.seed

    @property
    def deals(self) -> Deals:
        return Deals(self._inner.deals, self.seed)

    def __len__(self) -> int:
        return len(self._inner)

    def __repr__(self) -> str:
        return f"<Run of {len(self):,} deals, seed {self.seed}: {self.setting!r}>"

    def extend(self, deals: int, *, progress: Progress | None = None) -> None:
        """Deal this many more, as a longer run with the same seed would have. A run that another
        release saved goes on with fresh deals instead, and warns of that."""
        self._inner.extend(deals, progress or Progress())

    def tricks(self, contract: str, *, progress: Progress | None = None) -> NDArray[np.int8]:
        """Declarer's tricks in `contract` on each deal."""
        wanted = declared(played_contract(contract, self._inner.setting))
        return self._inner.tricks([wanted], progress or Progress())[wanted].copy()

    def frame(
        self,
        *quantities: str,
        vul: str = NO_VUL,
        dealer: str | None = None,
        progress: Progress | None = None,
    ) -> "pandas.DataFrame":
        """A row for each deal, and a column for each long-form quantity, such as "hcp(ns)".
        `vul` and `dealer` are for par."""
        store = self._inner
        if not quantities:
            raise InputError('Name a quantity for each column, such as "hcp(ns)".', "quantities")
        reading = Scoring.of(store.setting, vul, None, dealer=dealer).reading(store.setting)
        read = [reading.quantity(text, "quantities") for text in quantities]
        frame = data_frame([], [])  # now, in case pandas is missing
        for one in read:
            seen, places = np.unique(
                store.values(one.formula, progress or Progress()), return_inverse=True
            )
            labels = np.array([one.label(int(value)) for value in seen])
            frame[one.text] = labels[places] if one.node.scale == 1 else labels[places] * 1.0
        return frame

    def contracts(
        self,
        *contracts: str,
        vul: str = NO_VUL,
        side: str = NORTH_SOUTH,
        dealer: str | None = None,
        why: str | None = None,
        margin: str = "score",
        precision: float | None = None,
        progress: Progress | None = None,
    ) -> Comparison:
        """Compare contracts such as "3NT", "4S-N", "best(3NT,4S)" and "par". The arguments are
        those of `compare`."""
        return self.compare(
            contracts,
            vul=vul,
            side=side,
            dealer=dealer,
            why=why,
            margin=margin,
            precision=precision,
            progress=progress,
        )

    def compare(
        self,
        options: Sequence[Option | str],
        *,
        vul: str = NO_VUL,
        side: str = NORTH_SOUTH,
        dealer: str | None = None,
        why: str | None = None,
        margin: str = "score",
        precision: float | None = None,
        types: Mapping[str, str] | None = None,
        progress: Progress | None = None,
    ) -> Comparison:
        """Compare decision trees, contracts, or both.

        `why` breaks the scores down by a quantity, and `margin` is what its chart shows: "score",
        "imps" or "mp". With `precision`, more deals are dealt until the standard error between the
        best two is at most that many IMPs. `types` adds hand types for the branches, and
        `dealer` is for par. If the setting is an auction's, that gives the declarers, and the
        defaults of `vul`, `side` and `dealer`.
        """
        scoring = Scoring.of(self._inner.setting, vul, side, dealer=dealer)
        focus, progress = Focus(why, margin, precision), progress or Progress()
        return Comparison(
            compare_options(self._inner, options, types or {}, scoring, focus, progress)
        )

    def leads(
        self,
        contract: str | None = None,
        *,
        vul: str = NO_VUL,
        side: str | None = None,
        why: str | None = None,
        progress: Progress | None = None,
    ) -> Leads:
        """Rank the opening leads against `contract`, or else the auction's. Scores are the
        defenders' by default, and `why` breaks them down by a quantity."""
        return Leads(rank_leads(self._inner, contract, vul, side, why, progress or Progress()))


def simulate(
    setting: Setting | None = None,
    deals: int | None = None,
    *,
    seed: int | None = None,
    source: DealFile | None = None,
    solver: Solver | None = None,
    executor: Any = None,
    progress: Progress | None = None,
) -> Run:
    """Deal now (500 by default), and solve on demand.

    With a `source` from `read_deals`, the deals are those in it that match the setting. `executor`
    is short for `solver=Solver(executor=…)`.
    """
    if solver and executor is not None:
        raise InputError("Give a solver or an executor, not both.", "executor")
    if source is not None and not isinstance(source, DealFile | Deals):
        raise InputError("A source comes from read_deals, parse_deals or deal.", "source")
    host, given = (
        host_of(solver or Solver(executor=executor)),
        None if source is None else source.array,
    )
    store = SolvedDeals.gather(
        constraints_of(setting), deals, seed, given, host, progress or Progress()
    )
    return facade(Run, store)
