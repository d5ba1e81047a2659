"""Estimates from fair deals, for questions that are past the counter's budget."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from trickwise.conditions.constraints import Constraints
from trickwise.conditions.formula import Formula
from trickwise.conditions.matching import evaluate
from trickwise.counting import costs
from trickwise.counting.classes import classify, sort_classes
from trickwise.counting.counter import MOST_CELLS
from trickwise.dealing.dealer import Dealer
from trickwise.errors import LimitError
from trickwise.progress import Progress
from trickwise.solving.solver import Solver

SOLVED_DEALS = 500  # the default sample, where each deal needs the solver
HITS_FOR_ONE_PERCENT = 10_500  # a count this large has a standard error under 1% of itself


@dataclass
class Sample:
    cells: Counter[tuple[int, ...]] = field(default_factory=Counter)  # by the keys' values
    deals: int = 0
    shuffles: int = 0  # that it would have taken to find them


@dataclass(frozen=True)
class Sampler:
    seed: int
    seconds: float  # of estimated work
    deals: int | None  # a sample size that the user asked for
    solver: Solver
    progress: Progress

    def sample(
        self,
        setting: Constraints,
        keys: Sequence[Formula],
        needed: Callable[[Sample], float],
        stream: int = 0,
    ) -> Sample:
        """Deals until there are as many as `needed` says, or the time is spent."""
        solves = any(formula.solves for formula in (setting.formula, *keys))
        fixed = self.deals or (SOLVED_DEALS if solves else None)
        dealer, sample = Dealer(setting, self.seed, (stream,)), Sample()
        tricks = self.solver.trick_source(self.progress)
        self.progress.start("Estimating", 100)
        extra_work = 0.0
        while True:
            if fixed:
                done = max(sample.deals, dealer.solved) / fixed
            else:
                done = max(sample.deals / needed(sample), (dealer.work + extra_work) / self.seconds)
            # With no match at all, only a plain probability from solved deals has an answer.
            if done >= 1 and (sample.deals or (solves and not keys)):
                return sample
            self.progress.advance(max(min(int(100 * done), 99) - self.progress.done, 0))
            dealer.check_patience()
            batch = dealer.next_batch(tricks)
            deals = batch.deals[: fixed - sample.deals] if fixed else batch.deals
            sample.deals += len(deals)
            sample.shuffles += (
                batch.shuffles * len(deals) // len(batch.deals) if len(deals) else batch.shuffles
            )
            if len(deals):
                values = [evaluate(key, deals, tricks) for key in keys]
                classes, examples = classify(values, len(deals))
                starts = sort_classes(classes, len(examples))[1].tolist()
                for index, example in enumerate(examples):
                    sample.cells[tuple(int(one[example]) for one in values)] += (
                        starts[index + 1] - starts[index]
                    )
                if len(sample.cells) > MOST_CELLS:
                    raise LimitError(
                        f"This table is past the limit of {MOST_CELLS:,} cells.", "rows"
                    )
                steps = sum(len(key.steps) for key in keys)
                extra_work += costs.tallying(len(deals), steps, len(examples))
