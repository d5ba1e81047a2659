"""One set of deals, with the tricks found for them so far. Every study is a function of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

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
from trickwise.dealing.given import weighed_once
from trickwise.dealing.usual import Usual, usual_hands
from trickwise.errors import InputError, LimitError, collecting_warnings, warn
from trickwise.files import File, FilePath
from trickwise.formats.reader import DealFile
from trickwise.limits import DEFAULT_DEALS
from trickwise.progress import Progress
from trickwise.questions.functions import question_from, with_signature
from trickwise.questions.registry import QUESTIONS, question_class
from trickwise.records.members import members
from trickwise.release import RELEASE
from trickwise.seeds import choose_seed
from trickwise.setting.fields import SettingFields
from trickwise.setting.setting import Setting
from trickwise.simulation.deals import Deals
from trickwise.simulation.options import Option
from trickwise.simulation.question import OnDeals
from trickwise.simulation.statistics.means import Estimator
from trickwise.solving.effort import Stopwatch
from trickwise.solving.planning import UNSOLVED
from trickwise.solving.queries import Tricks
from trickwise.solving.solver import Solver, Unfinished, solver_or_default
from trickwise.views.figures import counted
from trickwise.views.sheet import data_frame

if TYPE_CHECKING:
    import pandas

_TYPICAL = 100  # deals
_FOR_DEALING = {*members(SettingFields), "setting", "deals", "seed", "source", "hand", "solver"}
_FOR_DEALING -= {"vul", "dealer", "types"}


class Declared(NamedTuple):
    """All of a contract that the tricks depend on."""

    strain: Strain
    declarer: Seat


def declared(contract: Contract) -> Declared:
    return Declared(contract.strain, contract.declarer)


class Segment(NamedTuple):
    """The deals that one release dealt in a row, from the `first` on."""

    release: str
    first: int


class Run:
    """Made by `simulate`. It solves each strain and declarer the first time that it is asked.
    Deals from a file have no `seed`, and there can be no more of them."""

    def __init__(
        self,
        setting: Setting,
        deals: DealArray,
        seed: int | None,
        solver: Solver,
        dealer: Dealer | None = None,
    ) -> None:
        self.setting, self.constraints = setting, setting.constraints
        self.array, self.seed = deals, seed
        self.solver, self.dealer = solver, dealer
        self.watch = Stopwatch(solver)
        self.typical: DealArray | None = None
        self.can_grow = dealer is not None  # a saved run gets its dealer only when it does
        self.segments = [Segment(RELEASE, 0)]
        # By whether they are for each lead, too. New deals leave these short.
        self.answers: dict[tuple[Declared, bool], Tricks] = {}
        self._others: dict[str | None, Run] = {}  # that `under` has dealt

    @classmethod
    def gather(
        cls,
        setting: Setting,
        deals: int | None,
        seed: int | None,
        source: DealArray | None,
        solver: Solver,
        progress: Progress,
    ) -> Self:
        """Fresh deals, or else those of `source` that match."""
        if deals is not None:
            solver.check_deals(deals)
        if source is not None:
            matches = _matching_in(source, setting.constraints, deals, solver, progress)
            return cls(setting, matches, None, solver)
        seed = choose_seed(seed)
        run = cls(setting, no_deals(), seed, solver, Dealer(setting.constraints, seed))
        run.extend(deals or DEFAULT_DEALS, progress)
        return run

    @staticmethod
    def load(path: FilePath, *, solver: Solver | None = None) -> "Run":
        """A run that `save` wrote. Nothing that it had solved is solved again."""
        from trickwise.simulation.saving import load_run

        return load_run(File(str(path)), solver_or_default(solver))

    def save(self, path: FilePath, *, overwrite: bool = False) -> None:
        """Write the setting, the seed, the deals and the tricks found so far, as JSON. It replaces
        an earlier part of this run, and any other file only with `overwrite`."""
        from trickwise.simulation.saving import save_run

        save_run(self, path, overwrite)

    def keep_solved(self, shorter: Self) -> None:
        """Take over its tricks, if this run starts with its deals."""
        if np.array_equal(self.array[: len(shorter)], shorter.array):
            self.answers = shorter.answers | self.answers

    def __len__(self) -> int:
        return len(self.array)

    def __repr__(self) -> str:
        return f"<Run of {len(self):,} deals, seed {self.seed}: {self.setting!r}>"

    @property
    def deals(self) -> Deals:
        return Deals(array=self.array, seed=self.seed)

    @property
    def contracts(self) -> Callable[..., Any]:
        """`trickwise.contracts`, on these deals."""
        return self._study("contracts")

    @property
    def leads(self) -> Callable[..., Any]:
        """`trickwise.leads`, on these deals."""
        return self._study("leads")

    def compare(self, options: Sequence[Option | str], **arguments: Any) -> Any:
        """Compare decision trees, contracts, or both. The arguments are those of `contracts`."""
        if isinstance(options, str):
            raise InputError(f"Give a list of options, such as [{options!r}].", "options")
        return self.contracts(*options, **arguments)

    def _study(self, route: str) -> Callable[..., Any]:
        kind: Any = question_class(route)

        def ask(progress: Progress | None = None, **arguments: Any) -> Any:
            question = question_from(kind, {"setting": self.setting, **arguments})
            return question.ask_of_run(self, progress or Progress())

        return with_signature(ask, kind, QUESTIONS[route][1], _FOR_DEALING)

    def tricks(self, contract: str, *, progress: Progress | None = None) -> Tricks:
        """Declarer's tricks in `contract` on each deal."""
        from trickwise.simulation.plans import played_contract

        wanted = declared(played_contract(contract, self.constraints))
        return self.solved_tricks([wanted], progress or Progress())[wanted].copy()

    def frame(
        self,
        *quantities: str,
        vul: str | None = None,
        dealer: str | None = None,
        progress: Progress | None = None,
    ) -> "pandas.DataFrame":
        """A row for each deal, and a column for each long-form quantity, such as "hcp(ns)".
        `vul` and `dealer` are for par."""
        from trickwise.simulation.result import Scoring

        if not quantities:
            raise InputError('Name a quantity for each column, such as "hcp(ns)".', "quantities")
        scoring = Scoring.of(self.constraints, vul or self.setting.vul, None, dealer=dealer)
        read = [scoring.reading(self.constraints).quantity(one, "quantities") for one in quantities]
        frame = data_frame([], [])  # now, in case pandas is missing
        for one in read:
            values = self.values(one.formula, progress or Progress())
            seen, places = np.unique(values, return_inverse=True)
            labels = np.array([one.label(int(value)) for value in seen])
            frame[one.text] = labels[places] if one.node.scale == 1 else labels[places] * 1.0
        return frame

    def under(self, setting: Setting, progress: Progress) -> "Run":
        """As many deals, as the seed gives them for its setting with another auction."""
        if setting.constraints.bidding == self.constraints.bidding:
            return self
        if len(self._others.get(key := setting.auction, ())) != len(self):
            self._others[key] = Run.gather(
                setting, len(self), self.seed, None, self.solver, progress
            )
        return self._others[key]

    def compact(self) -> int:
        """Drop the dealer's tables, for deals that will not grow. Gives the bytes that are left."""
        self.dealer, self.can_grow = None, False
        return self.array.nbytes + sum(answers.nbytes for answers in self.answers.values())

    def extend(self, deals: int, progress: Progress | None = None) -> None:
        """Deal this many more, as a longer run with the same seed would have. A run that another
        release saved goes on with fresh deals instead, and warns of that."""
        progress = progress or Progress()
        if not self.can_grow:
            raise InputError("These deals come from a file, so no more can be dealt.", "deals")
        self.solver.check_deals(deals)
        self.solver.check_deals(len(self) + deals)
        with self.watch.running():
            self.dealer = self.dealer or self._resumed(progress)
            more = self.dealer.take(deals, self.solver.trick_source(progress), progress)
            self.array = np.concatenate([self.array, more])

    def _resumed(self, progress: Progress) -> Dealer:
        """A saved run's dealer, brought to where it stopped. If it does not give the same deals,
        a stream that no earlier segment has drawn on takes over."""
        release, first = self.segments[-1]
        reason = f"Release {release} dealt this run, and this is {RELEASE}."
        if release == RELEASE:
            dealer, tricks = self._last_dealer(), self.solver.trick_source(progress)
            if np.array_equal(dealer.take(len(self) - first, tricks, progress), self.array[first:]):
                return dealer
            reason = "Its seed gives other deals here, perhaps because NumPy differs."
        warn(f"{reason} So the run goes on with fresh deals, which are just as fair.")
        self.segments.append(Segment(RELEASE, len(self)))
        return self._last_dealer()

    def _last_dealer(self) -> Dealer:
        assert self.seed is not None
        count, first = len(self.segments), self.segments[-1].first
        return Dealer(self.constraints, self.seed, (count, first, 0) if count > 1 else ())

    @property
    def dealt_by(self) -> tuple[str, ...]:
        """The releases that dealt these, unless the seed gives them all in this one."""
        releases = tuple(segment.release for segment in self.segments)
        return () if self.seed is None or releases == (RELEASE,) else releases

    @property
    def estimator(self) -> Estimator:
        """Exact if there is only one deal to be had: a file's, or the only one that matches."""
        if self.seed is None:
            return Estimator(len(self) == 1 and not self.setting.narrowed_to)
        is_all_one = (self.array[-1] == self.array[0]).all() and self._only_one_matches
        return Estimator(bool(is_all_one))

    @cached_property
    def _only_one_matches(self) -> bool:
        parts = [part for part in conjuncts(self.constraints.formula) if part.is_countable]
        with suppress(TooHard):
            matches = count(all_of(parts), (), Budget(QUICK_PROOF))
            return (matches.total, matches.outcomes) == (1, ALL_DEALS)
        return False

    @cached_property
    def usual(self) -> dict[str, Usual]:
        """What each seat whose calls count is dealt."""
        return usual_hands(self.constraints, self.array if self.seed is None else None)

    def typical_deals(self, progress: Progress) -> DealArray:
        """Enough to show what the setting is like, if they are cheap. Nothing is solved."""
        if self.typical is None:
            self.typical = self.array[: 10 * _TYPICAL]
            if (
                self.seed is not None
                and len(self) < _TYPICAL
                and not self.constraints.formula.solves
            ):
                wanted, tricks = min(25 * len(self), _TYPICAL), self.solver.trick_source(progress)
                with suppress(LimitError), collecting_warnings():
                    self.typical = Dealer(self.constraints, 0).take(
                        wanted, tricks, progress.aside()
                    )
        return self.typical

    def is_given(self, seat: Seat) -> bool:
        """Whether the setting names all 13 of the seat's cards."""
        return box_of(self.constraints.formula).names_all_cards_of(seat)

    def solved_tricks(
        self, wanted: Iterable[Declared], progress: Progress
    ) -> dict[Declared, Tricks]:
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
            found = self.solved_tricks(every, progress)
            return [found[one] for one in every]

        return evaluate(formula, self.array, source)

    def _solve(self, wanted: Iterable[Declared], leads: bool, progress: Progress) -> None:
        lacking: dict[int, list[Declared]] = defaultdict(list)  # by the first unsolved deal
        for one in wanted:
            if (done := len(self.answers.get((one, leads), ()))) < len(self):
                lacking[done].append(one)
        for done, some in lacking.items():
            try:
                self._keep(
                    some, leads, self.solver.declarers(self.array[done:], some, leads, progress)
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


def simulate(
    setting: Setting | None = None,
    deals: int | None = None,
    *,
    seed: int | None = None,
    source: DealFile | Deals | FilePath | None = None,
    solver: Solver | None = None,
    executor: Any = None,
    progress: Progress | None = None,
) -> Run:
    """Deal now (500 by default), and solve on demand.

    With a `source`, the deals are those in it that match the setting. `executor` is short for
    `solver=Solver(executor=…)`.
    """
    if solver and executor is not None:
        raise InputError("Give a solver or an executor, not both.", "executor")
    kind: Any = OnDeals
    asked: OnDeals = question_from(
        kind, {"setting": setting, "deals": deals, "seed": seed, "source": source}
    )
    solver = solver_or_default(solver or Solver(executor=executor))
    return asked.deal(solver, progress or Progress())


def _matching_in(
    source: DealArray, setting: Constraints, most: int | None, solver: Solver, progress: Progress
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
    matches = matching(setting.formula, distinct, solver.trick_source(progress))
    if setting.weights and len(matches):
        matches = matches[weighed_once(distinct[matches], setting)]
    deals = distinct[first_matches(matches, len(distinct), setting, most)]
    solver.check_deals(len(deals))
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
