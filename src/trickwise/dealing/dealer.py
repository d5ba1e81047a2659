"""The stream of deals that a setting and a seed give.

Each batch is distributed exactly as the matches among some number of plain shuffles would be, and
says how many. That makes the stream an unbiased measure of the setting's probability as well. With
an auction, a shuffle matches if its players would make those calls.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from time import perf_counter
from typing import NoReturn

import numpy as np

from trickwise.cards.deals import DealArray, no_deals
from trickwise.conditions import algebra
from trickwise.conditions.constraints import Constraints
from trickwise.conditions.formula import Formula
from trickwise.conditions.matching import TrickSource, matching
from trickwise.counting import costs
from trickwise.counting.classes import Indices
from trickwise.counting.proof import impossible, is_impossible
from trickwise.counting.suits import NoDeals
from trickwise.dealing.mixture import Mixture
from trickwise.dealing.pace import Pace
from trickwise.dealing.weighted import TRIAL_SEED, Plan, Sample, Thinning, plan_for
from trickwise.errors import InputError, LimitError
from trickwise.progress import Paused, Progress


@dataclass(frozen=True)
class Batch:
    deals: DealArray
    shuffles: int


class Dealer:
    """`branch` picks one of many independent streams with the same seed. `predealt` is a part of
    the setting, of given cards and lengths, that every shuffle is taken to meet already."""

    def __init__(
        self,
        setting: Constraints,
        seed: int,
        branch: tuple[int, ...] = (),
        predealt: Formula = algebra.TRUE,
    ) -> None:
        self._setting = setting
        parts = algebra.conjuncts(setting.formula)
        self._condition = algebra.all_of(part for part in parts if not part.solves)
        self._solved_part: Formula = algebra.all_of(part for part in parts if part.solves)
        self._rng = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=branch))
        try:
            self._mixture = Mixture(self._condition, predealt)
        except NoDeals:
            raise impossible(setting) from None
        self._size = costs.FIRST_BATCH
        self._waiting: list[Batch] = []  # drawn, but still to be solved
        self._spare = no_deals()
        self.solved = 0  # deals tested against the part of the setting that needs tricks
        self._found = 0
        self._tries = self._solved_in_vain = 0  # since the last match
        self._work_at_match = 0.0
        self._proof_tried = False
        self._wanted, self._weighing = costs.FIRST_WEIGHTED_BATCH, 0.0
        self.pace = Pace()

    @property
    def work(self) -> float:
        return self._mixture.drawing + self._mixture.building + self._weighing

    @cached_property
    def _plan(self) -> Plan | Thinning:
        weights = self._setting.weights
        assert weights

        def evenly(count: int) -> DealArray:
            parts = self._setting.conditions.items()
            conditions = {name: one for name, one in parts if not one.formula.solves}
            setting = replace(self._setting, conditions=conditions, weights=None)
            return Dealer(setting, TRIAL_SEED).take(count, no_tricks, Progress())

        return plan_for(self._condition, weights) or Thinning(weights, evenly)

    @property
    def trial(self) -> Sample:
        """Some deals of a setting that has weights, with theirs. Nothing is solved for them."""
        return self._plan.sample

    def next_batch(self, tricks: TrickSource) -> Batch:
        """Never gives up, and may be empty. Raises `ImpossibleError` on proof."""
        started = perf_counter()
        if not self._waiting:
            self._waiting = self._pieces(self._draw())
        batch = self._waiting[-1]
        kept = self._matching_next(tricks)
        self._waiting.pop()  # only now, so that a cancelled solve loses nothing
        self.pace.record(len(kept), batch.shuffles, perf_counter() - started)
        self.solved += len(batch.deals) * self._solved_part.solves
        if len(kept):
            self._found += len(kept)
            self._tries, self._solved_in_vain, self._work_at_match = 0, 0, self.work
        else:
            self._solved_in_vain += len(batch.deals)
        return batch if len(kept) == len(batch.deals) else Batch(batch.deals[kept], batch.shuffles)

    def _matching_next(self, tricks: TrickSource) -> Indices:
        """Paused work may have to start again, so each pause asks for more than the one before."""
        try:
            return matching(self._solved_part, self._waiting[-1].deals, tricks)
        except Paused:
            ahead = self._waiting[::-1][: 1 + self.solved // (4 * costs.SOLVED_AT_ONCE)]
            matching(self._solved_part, np.concatenate([one.deals for one in ahead]), tricks)
            raise

    def _draw(self) -> Batch:
        if self._setting.weights is None:
            return self._draw_evenly()
        if isinstance(self._plan, Plan):
            drawn = self._plan.draw(self._rng, self._wanted)
            self._wanted = min(2 * self._wanted, costs.LARGEST_WEIGHTED_BATCH)
        else:
            even = self._draw_evenly()
            drawn = self._plan.of(self._rng, even.deals, even.shuffles)
        self._weighing += drawn.seconds
        return Batch(drawn.deals, max(round(drawn.shuffles), len(drawn.deals)))

    def _draw_evenly(self) -> Batch:
        mixture = self._mixture
        try:
            if mixture.drawing:
                mixture.improve()
        except NoDeals:
            raise impossible(self._setting) from None
        if (
            not self._found
            and not self._proof_tried
            and mixture.drawing > costs.DRAWING_BEFORE_PROOF
        ):
            self._proof_tried = True
            if is_impossible(self._condition):
                raise impossible(self._setting)
        shuffles = round(self._size / mixture.mass)
        if shuffles < 2**53:
            draws = int(self._rng.binomial(shuffles, mixture.mass))
        else:
            draws = int(self._rng.poisson(self._size))
        self._tries += draws
        self._size = min(2 * self._size, mixture.largest_batch)
        return Batch(mixture.draw(self._rng, draws), shuffles)

    def _pieces(self, batch: Batch) -> list[Batch]:
        """The batch in pieces small enough that little is solved and never used, last first."""
        if not self._solved_part.solves or len(batch.deals) <= costs.SOLVED_AT_ONCE:
            return [batch]
        cuts = np.arange(costs.SOLVED_AT_ONCE, len(batch.deals), costs.SOLVED_AT_ONCE)
        places = shuffle_numbers(batch, self._rng)
        ends = [0, *(places[cut - 1] for cut in cuts), batch.shuffles]
        pieces = np.split(batch.deals, cuts)
        return [Batch(deals, ends[i + 1] - ends[i]) for i, deals in enumerate(pieces)][::-1]

    def check_patience(self) -> None:
        """Give up if nothing has matched for too long."""
        if self._solved_in_vain > costs.MOST_SOLVED_IN_VAIN:
            tries = self._solved_in_vain
        elif self.work - self._work_at_match > costs.PATIENCE:
            tries = self._tries
            if not self._found and is_impossible(self._condition, costs.THOROUGH_PROOF):
                raise impossible(self._setting)
        else:
            return
        raise LimitError(
            f"Gave up: no deal found in {tries:,} tries. The setting is too rare to deal in this "
            "form. Loosen it, or say more of it with suit lengths and point ranges.",
            "setting",
        )

    def stream(self, count: int, tricks: TrickSource, progress: Progress) -> Iterator[DealArray]:
        """The next `count` deals, a batch at a time. It warns if they will take long."""
        while count:
            while not len(self._spare):
                self.check_patience()
                self.pace.warn_if_slow(count)
                self._spare = self.next_batch(tricks).deals
                progress.advance(0)
            deals, self._spare = self._spare[:count], self._spare[count:]
            count -= len(deals)
            yield deals
            progress.advance(len(deals))

    def take(self, count: int, tricks: TrickSource, progress: Progress) -> DealArray:
        """The next `count` deals. If this is cancelled, they are still to come."""
        progress.start("Dealing", count)
        taken = [no_deals()]
        try:
            taken.extend(self.stream(count, tricks, progress))
        except BaseException:
            self._spare = np.concatenate([*taken, self._spare])
            raise
        return np.concatenate(taken)


def no_tricks(deals: DealArray, wanted: object) -> NoReturn:
    raise InputError("This cannot depend on tricks.")


def shuffle_numbers(batch: Batch, rng: np.random.Generator) -> list[int]:
    """Which of the batch's shuffles, counted from 1, gave each of its deals."""
    count = len(batch.deals)
    places: Iterable[int]
    if batch.shuffles < 2**31:
        places = rng.choice(batch.shuffles, count, replace=False).tolist()
    elif batch.shuffles < 2**62:
        places = _distinct_below(batch.shuffles, count, rng)
    else:
        places = [int(share * batch.shuffles) for share in rng.random(count)]
    return sorted(place + 1 for place in places)


def _distinct_below(limit: int, count: int, rng: np.random.Generator) -> set[int]:
    """Floyd's sampling. It is what `rng.choice` does, but on a 32-bit host that never returns once
    the limit passes 2³¹."""
    tops = np.arange(limit - count, limit, dtype=np.int64)
    chosen: set[int] = set()
    for top, pick in zip(tops.tolist(), rng.integers(tops + 1).tolist(), strict=True):
        chosen.add(top if pick in chosen else pick)
    return chosen
