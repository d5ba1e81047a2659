"""One set of deals, with the tricks found for them so far. Every study is a function of it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from trickwise.cards.contracts import Contract
from trickwise.cards.deals import DealArray, hand_sizes, no_deals
from trickwise.cards.names import Seat, Strain
from trickwise.conditions.algebra import all_of, conjuncts
from trickwise.conditions.constraints import Constraints
from trickwise.conditions.formula import Formula, Values
from trickwise.conditions.matching import evaluate, matching
from trickwise.counting.box import box_of
from trickwise.counting.budget import Budget, TooHard
from trickwise.counting.classes import Indices
from trickwise.counting.costs import QUICK_PROOF
from trickwise.counting.counter import count
from trickwise.counting.groups import ALL_DEALS
from trickwise.counting.proof import impossible, is_impossible
from trickwise.dealing.dealer import Dealer
from trickwise.errors import InputError, LimitError, collecting_warnings, warn
from trickwise.limits import DEFAULT_DEALS
from trickwise.progress import Progress
from trickwise.release import this_release
from trickwise.seeds import choose_seed
from trickwise.solving.host import Host, Unfinished
from trickwise.solving.planning import UNSOLVED
from trickwise.solving.queries import Tricks
from trickwise.studies.effort import Stopwatch
from trickwise.studies.statistics.means import Estimator
from trickwise.views.figures import counted

_TYPICAL = 100  # deals


class Declared(NamedTuple):
    """All of a contract that the tricks depend on."""

    strain: Strain
    declarer: Seat


def declared(contract: Contract) -> Declared:
    return Declared(contract.strain, contract.declarer)


class Stint(NamedTuple):
    """The deals that one release dealt in a row, from the `first` on."""

    release: str
    first: int


class SolvedDeals:
    """It solves each strain and declarer the first time that it is asked. Deals from a file have
    no `seed`, and there can be no more of them."""

    def __init__(
        self,
        setting: Constraints,
        deals: DealArray,
        seed: int | None,
        host: Host,
        dealer: Dealer | None = None,
    ) -> None:
        self.setting, self.deals, self.seed = setting, deals, seed
        self.host, self.dealer = host, dealer
        self.watch = Stopwatch(host)
        self.typical: DealArray | None = None
        self.can_grow = dealer is not None  # a saved run gets its dealer only when it does
        self.stints = [Stint(this_release(), 0)]
        # By whether they are for each lead, too. New deals leave these short.
        self.answers: dict[tuple[Declared, bool], Tricks] = {}

    @classmethod
    def gather(
        cls,
        setting: Constraints,
        deals: int | None,
        seed: int | None,
        source: DealArray | None,
        host: Host,
        progress: Progress,
    ) -> Self:
        """Fresh deals, or else those of `source` that match."""
        if deals is not None:
            host.check_deals(deals)
        if source is not None:
            return cls(setting, _matching_in(source, setting, deals, host, progress), None, host)
        seed = choose_seed(seed)
        store = cls(setting, no_deals(), seed, host, Dealer(setting, seed))
        store.extend(deals or DEFAULT_DEALS, progress)
        return store

    def __len__(self) -> int:
        return len(self.deals)

    def compact(self) -> int:
        """Drop the dealer's tables, for deals that will not grow. Gives the bytes that are left."""
        self.dealer, self.can_grow = None, False
        return self.deals.nbytes + sum(answers.nbytes for answers in self.answers.values())

    def extend(self, deals: int, progress: Progress) -> None:
        if not self.can_grow:
            raise InputError("These deals come from a file, so no more can be dealt.", "deals")
        self.host.check_deals(deals)
        self.host.check_deals(len(self) + deals)
        with self.watch.running():
            self.dealer = self.dealer or self._resumed(progress)
            more = self.dealer.take(deals, self.host.trick_source(progress), progress)
            self.deals = np.concatenate([self.deals, more])

    def _resumed(self, progress: Progress) -> Dealer:
        """A saved run's dealer, brought to where it stopped. If it does not give the same deals,
        a stream that no earlier stint has drawn on takes over."""
        release, first = self.stints[-1]
        reason = f"Release {release} dealt this run, and this is {this_release()}."
        if release == this_release():
            dealer, tricks = self._last_dealer(), self.host.trick_source(progress)
            if np.array_equal(dealer.take(len(self) - first, tricks, progress), self.deals[first:]):
                return dealer
            reason = "Its seed gives other deals here, perhaps because NumPy differs."
        warn(f"{reason} So the run goes on with fresh deals, which are just as fair.")
        self.stints.append(Stint(this_release(), len(self)))
        return self._last_dealer()

    def _last_dealer(self) -> Dealer:
        assert self.seed is not None
        count, first = len(self.stints), self.stints[-1].first
        return Dealer(self.setting, self.seed, (count, first, 0) if count > 1 else ())

    @property
    def dealt_by(self) -> tuple[str, ...]:
        """The releases that dealt these, unless the seed gives them all in this one."""
        releases = tuple(stint.release for stint in self.stints)
        return () if self.seed is None or releases == (this_release(),) else releases

    @property
    def estimator(self) -> Estimator:
        """Exact if there is only one deal to be had: a file's, or the only one that matches."""
        if self.seed is None:
            return Estimator(len(self) == 1 and not self.setting.layers)  # not part of a run
        is_all_one = (self.deals[-1] == self.deals[0]).all() and self._only_one_matches
        return Estimator(bool(is_all_one))

    @cached_property
    def _only_one_matches(self) -> bool:
        parts = [part for part in conjuncts(self.setting.formula) if part.is_countable]
        with suppress(TooHard):
            matches = count(all_of(parts), (), Budget(QUICK_PROOF))
            return (matches.total, matches.outcomes) == (1, ALL_DEALS)
        return False

    def typical_deals(self, progress: Progress) -> DealArray:
        """Enough to show what the setting is like, if they are cheap. Nothing is solved."""
        if self.typical is None:
            self.typical = self.deals[: 10 * _TYPICAL]
            if self.seed is not None and len(self) < _TYPICAL and not self.setting.formula.solves:
                wanted, tricks = min(25 * len(self), _TYPICAL), self.host.trick_source(progress)
                with suppress(LimitError), collecting_warnings():
                    self.typical = Dealer(self.setting, 0).take(wanted, tricks, progress.aside())
        return self.typical

    def is_given(self, seat: Seat) -> bool:
        """Whether the setting names all 13 of the seat's cards."""
        return box_of(self.setting.formula).names_all_cards_of(seat)

    def tricks(self, wanted: Iterable[Declared], progress: Progress) -> dict[Declared, Tricks]:
        """`(deals,)` for each."""
        distinct = sorted(set(wanted))
        self._solve(distinct, False, progress)
        return {one: self.answers[one, False][:, 0] for one in distinct}

    def tricks_by_lead(self, declared: Declared, progress: Progress) -> Tricks:
        """`(deals, 52)`, by 13 × suit + rank."""
        self._solve([declared], True, progress)
        return self.answers[declared, True]

    def values(self, formula: Formula, progress: Progress) -> Values:
        """Its value on each deal. The tricks that it needs are kept."""

        def source(_: DealArray, wanted: Sequence[tuple[int, int]]) -> list[Tricks]:
            every = [Declared(Strain(strain), Seat(declarer)) for strain, declarer in wanted]
            found = self.tricks(every, progress)
            return [found[one] for one in every]

        return evaluate(formula, self.deals, source)

    def _solve(self, wanted: Iterable[Declared], leads: bool, progress: Progress) -> None:
        lacking: dict[int, list[Declared]] = defaultdict(list)  # by the first unsolved deal
        for one in wanted:
            if (done := len(self.answers.get((one, leads), ()))) < len(self):
                lacking[done].append(one)
        for done, some in lacking.items():
            try:
                self._keep(
                    some, leads, self.host.declarers(self.deals[done:], some, leads, progress)
                )
            except Unfinished as failure:
                self._keep(some, leads, failure.answers)
                raise

    def _keep(self, solved: Sequence[Declared], leads: bool, found: Sequence[Tricks]) -> None:
        """As far as the first deal that is unsolved."""
        for one, new in zip(solved, found, strict=True):
            end = min(np.flatnonzero(new[:, 0] == UNSOLVED), default=len(new))
            known = self.answers.get((one, leads), new[:0])
            self.answers[one, leads] = np.concatenate([known, new[:end]])


def _matching_in(
    source: DealArray, setting: Constraints, most: int | None, host: Host, progress: Progress
) -> DealArray:
    if endings := int((hand_sizes(source) < 13).sum()):
        if endings == len(source):
            raise InputError("A study needs whole deals, and these are all endings.", "source")
        warn(f"A study needs whole deals, so it leaves out {counted(endings, 'ending')}.")
        source = source[hand_sizes(source) == 13]
    _, firsts = np.unique(source.reshape(-1, 16), axis=0, return_index=True)
    if len(firsts) < len(source):
        warn(f"{len(source) - len(firsts):,} boards repeat an earlier deal. Each deal counts once.")
    distinct = source[np.sort(firsts)]
    matches = matching(setting.formula, distinct, host.trick_source(progress))
    deals = distinct[first_matches(matches, len(distinct), setting, most)]
    host.check_deals(len(deals))
    return deals


def first_matches(matches: Indices, among: int, setting: Constraints, most: int | None) -> Indices:
    """Those of a file's deals that a study uses."""
    if not len(matches):
        if is_impossible(setting.formula):
            raise impossible(setting)
        raise InputError(f"None of the file's {among:,} deals matches the setting.", "setting")
    if most and len(matches) < most:
        warn(f"Only {len(matches):,} deals in the file match the setting, not {most:,}.")
    return matches[:most]
