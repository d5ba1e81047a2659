"""A Run: one set of deals with the tricks found for them so far. Asking again only rescores."""

import math
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.contracts import Contract
from trickwise.cards.deals import DealArray, no_deals
from trickwise.cards.names import Seat, Side, Strain, Vul
from trickwise.conditions.matching import evaluate, matching
from trickwise.conditions.setting import Setting, as_setting
from trickwise.counting.box import box_of
from trickwise.counting.proof import impossible, is_impossible
from trickwise.dealing.dealer import MOST_DEALS, Dealer, choose_seed
from trickwise.errors import InputError, LimitError, check_count, warn
from trickwise.formats.reader import DealFile
from trickwise.progress import Progress
from trickwise.solving.engines import Question
from trickwise.solving.solver import Solver
from trickwise.studies import lead_choices
from trickwise.studies.comparison import Comparison, check_scale, compare
from trickwise.studies.deals import Deals
from trickwise.studies.leads import Leads, rank_leads
from trickwise.studies.options import Option, Plan, read_options, route
from trickwise.studies.trees import Played, play
from trickwise.studies.why import break_down

__all__ = ["Run", "simulate"]

DEFAULT_DEALS = 500
_LEAST_FOR_PRECISION = 100  # deals: with fewer, the standard error itself is too rough


class Run:
    """Made by `simulate`. It solves each strain and declarer the first time that it is asked."""

    def __init__(
        self,
        setting: Setting,
        deals: DealArray,
        seed: int | None,
        solver: Solver,
        dealer: Dealer | None = None,
    ) -> None:
        self._setting, self._deals, self._seed = setting, deals, seed
        self._solver, self._dealer = solver, dealer
        # By strain, declarer, and whether it is for each lead. New deals leave these short.
        self._answers: dict[tuple[Strain, Seat, bool], NDArray[np.int8]] = {}
        self._seconds, self._solved = 0.0, 0  # spent on dealing, and not yet reported

    @property
    def setting(self) -> Setting:
        return self._setting

    @property
    def seed(self) -> int | None:
        return self._seed

    @property
    def deals(self) -> Deals:
        return Deals(self._deals, self._seed)

    def __len__(self) -> int:
        return len(self._deals)

    def __repr__(self) -> str:
        return f"<Run of {len(self):,} deals, seed {self._seed}: {self._setting!r}>"

    def extend(self, deals: int, *, progress: Progress | None = None) -> None:
        """Deal this many more, as a longer run with the same seed would have."""
        if self._dealer is None:
            raise InputError("These deals come from a file, so no more can be dealt.", "deals")
        check_count(deals, "deals", 1, MOST_DEALS)
        check_count(len(self) + deals, "deals", 1, MOST_DEALS)
        progress, started = progress or Progress(), self._start()
        more = self._dealer.take(deals, self._solver._source(progress), progress)
        self._deals = np.concatenate([self._deals, more])
        self._seconds, self._solved = self._since(started)

    def tricks(self, contract: str, *, progress: Progress | None = None) -> NDArray[np.int8]:
        """Declarer's tricks in `contract` on each deal."""
        one = _to_be_played(contract)
        key = (one.strain, one.declarer, False)
        self._solve([key], progress or Progress())
        return self._answers[key][:, 0].copy()

    def contracts(
        self,
        *contracts: str,
        vul: str = "none",
        side: str = "ns",
        why: str | None = None,
        margin: str = "score",
        precision: float | None = None,
        progress: Progress | None = None,
    ) -> Comparison:
        """Compare contracts such as "3NT" and "4S-N". The arguments are those of `compare`."""
        return self.compare(
            contracts,
            vul=vul,
            side=side,
            why=why,
            margin=margin,
            precision=precision,
            progress=progress,
        )

    def compare(
        self,
        options: Sequence[Option | str],
        *,
        vul: str = "none",
        side: str = "ns",
        why: str | None = None,
        margin: str = "score",
        precision: float | None = None,
        types: Mapping[str, str] | None = None,
        progress: Progress | None = None,
    ) -> Comparison:
        """Compare decision trees, contracts, or both.

        `why` breaks the scores down by a quantity, and `margin` is what its chart shows: "score",
        "imps" or "mp". With `precision`, more deals are dealt until the standard error between the
        best two is at most that many IMPs. `types` adds hand types for the branches.
        """
        progress, started = progress or Progress(), self._start()
        plans = read_options(options, self._setting._hand_reader(types or {}))
        scoring = Vul.parse(vul), Side.parse(side)
        quantity = None if why is None else self._setting._quantity(why, "why")
        check_scale(margin, len(plans), why)
        _check_precision(precision, len(plans), self._dealer is not None)
        while True:
            played = self._play(plans, *scoring, progress)
            fields = compare(played)
            fields.update(why=None, _margin=margin, _deals=self._deals)
            if quantity:
                values = evaluate(quantity.formula, self._deals, self._solver._source(progress))
                scores = np.array([one.scores for one in played])
                fields["why"] = break_down(quantity, values, scores, [plan.label for plan in plans])
            result = Comparison(**fields, **self._effort(started, *scoring))
            if precision is None or not (more := _deals_lacking(result, precision)):
                return result
            self.extend(more, progress=progress)

    def leads(
        self,
        contract: str,
        *,
        vul: str = "none",
        side: str | None = None,
        progress: Progress | None = None,
    ) -> Leads:
        """Rank the opening leads against `contract`. Scores are the defenders' by default."""
        progress, started = progress or Progress(), self._start()
        one = _to_be_played(contract)
        leader = one.declarer.left
        scoring = Vul.parse(vul), leader.side if side is None else Side.parse(side)
        key = (one.strain, one.declarer, True)
        self._solve([key], progress)
        hands = self._deals[:, leader]
        is_known = _is_given(self._setting, leader)
        choices = (
            lead_choices.cards_of(hands) if is_known else lead_choices.kinds_of(hands, one.strain)
        )
        fields = rank_leads(list(choices), self._answers[key], one, *scoring)
        effort = self._effort(started, *scoring, f"{leader.title} leads against {one.english}")
        return Leads(**fields, _deals=self._deals, **effort)

    def _play(
        self, plans: Sequence[Plan], vul: Vul, side: Side, progress: Progress
    ) -> list[Played]:
        # Routing comes first, so that a deal with no branch is found before any solving. Every
        # deal is solved for every leaf, so that a changed condition solves nothing.
        routes = [route(plan, self._deals, self._solver._source(progress)) for plan in plans]
        leaves = [node.contract for plan in plans for node in plan.nodes() if node.contract]
        keys = {(leaf.strain, leaf.declarer, False) for leaf in leaves if not leaf.is_passed_out}
        self._solve(sorted(keys), progress)
        table = {key[:2]: self._answers[key][:, 0] for key in keys}
        return [
            play(plan, reached, table, vul, side)
            for plan, reached in zip(plans, routes, strict=True)
        ]

    def _solve(self, keys: Sequence[tuple[Strain, Seat, bool]], progress: Progress) -> None:
        # By the first unsolved deal. The declarers of a strain go together, which is quicker.
        lacking: dict[int, dict[tuple[Strain, bool], list[Seat]]] = defaultdict(
            lambda: defaultdict(list)
        )
        for strain, declarer, leads in keys:
            if (done := len(self._answers.get((strain, declarer, leads), ()))) < len(self):
                lacking[done][strain, leads].append(declarer)
        for done, asked in lacking.items():
            questions = [
                Question(int(strain), tuple(map(int, seats)), leads)
                for (strain, leads), seats in asked.items()
            ]
            answers = self._solver._solve(self._deals[done:], questions, progress)
            for ((strain, leads), seats), by_declarer in zip(asked.items(), answers, strict=True):
                for declarer, new in zip(seats, by_declarer, strict=True):
                    old = self._answers.get((strain, declarer, leads), new[:0])
                    self._answers[strain, declarer, leads] = np.concatenate([old, new])

    def _settle(self) -> int:
        """Drop the dealer's tables, for a Run that will not grow. Gives the bytes that are left."""
        self._dealer = None
        return self._deals.nbytes + sum(answers.nbytes for answers in self._answers.values())

    def _start(self) -> tuple[float, int]:
        """The clock and the solver's count, set back by the dealing that no result has reported."""
        return time.perf_counter() - self._seconds, self._solver.solved - self._solved

    def _since(self, started: tuple[float, int]) -> tuple[float, int]:
        return time.perf_counter() - started[0], self._solver.solved - started[1]

    def _effort(
        self, started: tuple[float, int], vul: Vul, side: Side, *context: str
    ) -> dict[str, Any]:
        """The fields of a `StudyResult`."""
        self._seconds, self._solved = 0.0, 0
        scoring = f"Scores are {side.title}'s, with {vul.english}"
        seconds, solved = self._since(started)
        return {
            "deals": len(self),
            "seed": self._seed,
            "vul": vul.value,
            "side": side.key,
            "solved": solved,
            "seconds": round(seconds, 3),
            "workers": self._solver.workers,
            "_context": (*self._setting._lines(), *context, scoring),
        }


def _to_be_played(text: str) -> Contract:
    contract = Contract.parse(text, "contract")
    if contract.is_passed_out:
        raise InputError(
            "A deal that is passed out is not played. Give a contract, such as 3NT.", "contract"
        )
    return contract


def _is_given(setting: Setting, seat: Seat) -> bool:
    """Whether the setting names all 13 of the seat's cards."""
    allowed = [
        mask for (owner, _), mask in box_of(setting._formula).holdings.items() if owner == seat
    ]
    return (
        sum(int(np.bitwise_and.reduce(np.flatnonzero(mask))).bit_count() for mask in allowed) == 13
    )


def _check_precision(precision: float | None, options: int, can_deal: bool) -> None:
    if precision is None:
        return
    if not 0 < precision < math.inf:
        raise InputError(
            f"The precision is a number of IMPs above 0, not {precision}.", "precision"
        )
    if options < 2:
        raise InputError("A precision needs at least two options to compare.", "precision")
    if not can_deal:
        raise InputError("A precision needs more deals than a file can give.", "precision")


def _deals_lacking(result: Comparison, precision: float) -> int:
    error = result._best_two("imps")[2].error
    if error is None or result.deals < _LEAST_FOR_PRECISION:
        return _LEAST_FOR_PRECISION - result.deals
    if error <= precision:
        return 0
    if error / precision > math.sqrt(MOST_DEALS / result.deals):
        raise LimitError(
            f"A precision of {precision} IMPs would pass the limit of {MOST_DEALS:,} deals.",
            "precision",
        )
    needed = math.ceil(result.deals * (error / precision) ** 2)
    return min(
        max(needed - result.deals, result.deals // 50), 3 * result.deals, MOST_DEALS - result.deals
    )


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
    setting, progress = as_setting(setting), progress or Progress()
    if solver and executor is not None:
        raise InputError("Give a solver or an executor, not both.", "executor")
    solver = solver or Solver(executor=executor)
    if deals is not None:
        check_count(deals, "deals", 1, MOST_DEALS)
    if source is not None:
        return Run(setting, _matching_in(source, setting, deals, solver, progress), None, solver)
    seed = choose_seed(seed)
    run = Run(setting, no_deals(), seed, solver, Dealer(setting, seed))
    run.extend(deals or DEFAULT_DEALS, progress=progress)
    return run


def _matching_in(
    source: DealFile, setting: Setting, most: int | None, solver: Solver, progress: Progress
) -> DealArray:
    _, firsts = np.unique(source.array.reshape(-1, 16), axis=0, return_index=True)
    if len(firsts) < len(source):
        warn(f"{len(source) - len(firsts):,} boards repeat an earlier deal. Each deal counts once.")
    distinct = source.array[np.sort(firsts)]
    deals = distinct[matching(setting._formula, distinct, solver._source(progress))]
    if not len(deals):
        if is_impossible(setting._formula):
            raise impossible(setting)
        raise InputError(
            f"None of the file's {len(distinct):,} deals matches the setting.", "setting"
        )
    if most and len(deals) < most:
        warn(f"Only {len(deals):,} deals in the file match the setting, not {most:,}.")
    return deals[:most]
