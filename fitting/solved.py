"""Real tables with their double-dummy tricks, and what a model of play forecasts for them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256

import numpy as np
from numpy.typing import NDArray

from fitting.tables import Table
from trickwise.cards.contracts import Contract
from trickwise.cards.deals import DealArray
from trickwise.cards.names import Seat, Strain, Vul
from trickwise.cards.play import parse_cards
from trickwise.progress import Progress
from trickwise.real_play.model import AtLeast, PlayModel, Tricks
from trickwise.solving.solver import Solver

FOLDS = 4
NO_LEAD = -1


@dataclass(frozen=True)
class Solved:
    """A row for each table."""

    deals: DealArray
    contracts: Sequence[Contract]
    vuls: Sequence[Vul]
    taken: Tricks
    leads: Tricks
    by_card: Tricks

    @cached_property
    def folds(self) -> NDArray[np.intp]:
        """Which network never sees each. It depends on the cards alone."""
        return np.array(
            [sha256(one.astype("<u2").tobytes()).digest()[0] % FOLDS for one in self.deals]
        )

    @property
    def double_dummy(self) -> Tricks:
        return np.asarray(self.by_card.min(axis=1, initial=13, where=self.by_card >= 0))

    @property
    def after_lead(self) -> Tricks:
        return np.asarray(self.by_card[np.arange(len(self.leads)), self.leads])

    def by_play(self) -> Iterator[tuple[Strain, Seat, NDArray[np.intp]]]:
        rows = defaultdict(list)
        for row, contract in enumerate(self.contracts):
            rows[contract.strain, contract.declarer].append(row)
        return ((*play, np.array(some)) for play, some in sorted(rows.items()))

    def solve(self, solver: Solver) -> None:
        for strain, declarer, rows in self.by_play():
            deals, places = np.unique(self.deals[rows], axis=0, return_inverse=True)
            (found,) = solver.declarers(deals, [(strain, declarer)], True, Progress())
            self.by_card[rows] = found[places.ravel()]

    def forecasts(self, model: PlayModel) -> tuple[AtLeast, AtLeast]:
        """Before the lead and after it, each by the network that has not seen the deal."""
        before, after = np.zeros((2, len(self.deals), 13), np.int16)
        tricks = self.double_dummy
        for strain, declarer, rows in self.by_play():
            for fold in np.unique(self.folds[rows]):
                one, some = (
                    replace(model, networks=[model.networks[fold]]),
                    rows[self.folds[rows] == fold],
                )
                play = self.deals[some], strain, declarer
                before[some] = one.chances(*play, tricks[some])
                (after[some],) = one.chances_after(*play, self.by_card[some], [self.leads[some]])
        return before, after


def solved_tables(tables: Sequence[Table], solver: Solver) -> Solved:
    played = [(one, end) for one in tables if (end := one.auction.contract) and end.level]
    solved = Solved(
        np.array([one.deal for one, _ in played]),
        [contract for _, contract in played],
        [one.vul for one, _ in played],
        np.array([one.tricks for one, _ in played], np.int8),
        np.array([(*parse_cards(one.play[:2]), NO_LEAD)[0] for one, _ in played], np.int8),
        np.zeros((len(played), 52), np.int8),
    )
    solved.solve(solver)
    solved.leads[solved.after_lead < 0] = NO_LEAD
    return solved
