"""Runs a dealer script."""

import sys
import time
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, Self, TextIO

import numpy as np

from trickwise.cards.deals import DealArray
from trickwise.conditions import tree
from trickwise.conditions.compiling import compile_all, compile_condition
from trickwise.conditions.constraints import Constraints
from trickwise.conditions.formula import Formula, Values
from trickwise.conditions.matching import TrickSource, evaluate
from trickwise.conditions.tree import Node
from trickwise.counting.proof import impossible, is_impossible
from trickwise.dealing.dealer import Dealer, shuffle_numbers
from trickwise.errors import check_count, warn
from trickwise.files import FilePath, check_size, plain_line_ends, read_text
from trickwise.progress import Progress
from trickwise.records.record import derived
from trickwise.scripts.actions import Average, Frequency, PrintAll, PrintPbn, Produced
from trickwise.scripts.parser import parse_script
from trickwise.seeds import choose_secret_seed
from trickwise.setting.setting import Setting
from trickwise.solving.solver import Solver, solver_or_default
from trickwise.views.answer import Answer

# What dealer does when a script gives neither number.
_DEFAULT_PRODUCE = 40
_DEFAULT_GENERATE = 10_000_000
_ALWAYS_FINISHED = 10**9  # shuffles: up to here, a run goes to its end even if nothing matches


class ScriptResult(Answer):
    """`generated` is the number of plain shuffles that the deals are equivalent to."""

    generated: int
    produced: int
    seed: int
    seconds: float
    averages: list[dict[str, Any]]
    frequencies: list[dict[str, Any]]

    @derived
    def seed_text(self) -> str:
        """For programs that would round so long a number."""
        return str(self.seed)


class Script:
    def __init__(self, text: str, name: str = "(null)") -> None:
        """`name` is the file's, for the Event tag of `printpbn`."""
        check_size(len(text), "script", 1)
        self._name, self._text = name, text
        self.statements = parse_script(plain_line_ends(text))

    @classmethod
    def load(cls, path: FilePath) -> Self:
        return cls(read_text(path, "script", 1), str(path))

    @property
    def prints_deals(self) -> bool:
        return any(make().prints_deals for make in self.statements.actions or [PrintAll])

    def setting(self, base: Setting | None = None) -> Setting:
        """The script's condition and predealt cards, together with `base`. Its variables can be
        used in any question about the setting."""
        return (base or Setting()).changed(script=self._text)

    def run(
        self,
        out: TextIO | None = None,
        *,
        produce: int | None = None,
        generate: int | None = None,
        seed: int | None = None,
        pbn: bool = True,
        solver: Solver | None = None,
        progress: Progress | None = None,
    ) -> ScriptResult:
        """Carry out the actions, printing to `out` (standard output by default). `produce`,
        `generate` and `seed` override the script's. `pbn=False` silences `printpbn`."""
        started, found = time.perf_counter(), self.statements
        out, progress = out or sys.stdout, progress or Progress()
        seed = choose_secret_seed(found.seed if seed is None else seed)
        for name, number in (("produce", produce), ("generate", generate)):
            if number is not None:
                check_count(number, name, 0, 10**18)
        actions = [make() for make in found.actions or [PrintAll]]
        produce, generate = produce or found.produce, generate or found.generate  # 0 is no number
        if not produce and not generate:
            prints = self.prints_deals
            produce, generate = (_DEFAULT_PRODUCE, None) if prints else (None, _DEFAULT_GENERATE)
        actions = [action for action in actions if pbn or not isinstance(action, PrintPbn)]
        nodes = [node for action in actions for node in action.expressions]
        formulas = dict(zip(nodes, compile_all(nodes), strict=True))
        setting = Constraints(found.scope, {"Script": found.expression})
        tricks = solver_or_default(solver).trick_source(progress)

        event = found.title or f"Hand simulated by dealer with file {self._name}"
        produced = generated = 0
        progress.start("Dealing", produce or generate or 0)
        dealer = Dealer(
            setting, seed, predealt=compile_condition(tree.operation("and", *found.predealt))
        )
        for deals, shuffles in _batches(dealer, seed, produce, generate, tricks):
            if len(deals):
                # By seat and suit in memory, since the actions read one holding at a time.
                by_holding = np.ascontiguousarray(deals.transpose(1, 2, 0)).transpose(2, 0, 1)
                value = partial(_value, formulas, by_holding, _remembering(tricks))
                batch = Produced(deals, produced + 1, value, event, found.schedule)
                texts = filter(None, [action.each(batch) for action in actions])
                out.write("".join(chain.from_iterable(zip(*texts, strict=True))))
            produced, generated = produced + len(deals), generated + shuffles
            progress.advance(len(deals) if produce else shuffles)

        if not produced and is_impossible(setting.formula):
            raise impossible(setting)
        out.write("".join(action.finish() for action in actions))
        if produced < (produce or 1):
            wanted = f" of the {produce:,} deals asked for" if produce else " deals"
            warn(
                f"Produced only {produced:,}{wanted} in {generated:,} shuffles. Give "
                "'produce' without 'generate' to get them all."
            )
        return ScriptResult(
            generated=generated,
            produced=produced,
            seed=seed,
            seconds=time.perf_counter() - started,
            averages=[action.summary() for action in actions if isinstance(action, Average)],
            frequencies=[action.summary() for action in actions if isinstance(action, Frequency)],
            setting={"script": self._text},
            asked={key: one for key, one in [("produce", produce), ("generate", generate)] if one},
        )


def _value(
    formulas: dict[Node, Formula], deals: DealArray, tricks: TrickSource, node: Node
) -> Values:
    return evaluate(formulas[node], deals, tricks)


def _remembering(tricks: TrickSource) -> TrickSource:
    """For one batch. Several actions may ask for the same tricks, and the cache may be off."""
    known: dict[tuple[int, int], Values] = {}

    def remembered(deals: DealArray, wanted: Sequence[tuple[int, int]]) -> list[Values]:
        if lacking := [one for one in wanted if one not in known]:
            known.update(zip(lacking, tricks(deals, lacking), strict=True))
        return [known[one] for one in wanted]

    return remembered


def _batches(
    dealer: Dealer, seed: int, produce: int | None, generate: int | None, tricks: TrickSource
) -> Iterator[tuple[DealArray, int]]:
    """Deals, with the shuffles that they stand for, until either number is reached."""
    rng = np.random.default_rng([seed, 1])
    while produce != 0 and generate != 0:
        if generate is None or generate > _ALWAYS_FINISHED:
            dealer.check_patience()
        dealer.pace.warn_if_slow(produce, generate)
        batch = dealer.next_batch(tricks)
        count, shuffles = len(batch.deals), batch.shuffles
        if count >= (produce or count + 1) or shuffles > (generate or shuffles):
            numbers = shuffle_numbers(batch, rng)
            if produce and count >= produce:
                count, shuffles = produce, numbers[produce - 1]
            if generate and shuffles > generate:
                count, shuffles = bisect_right(numbers, generate), generate
        yield batch.deals[:count], shuffles
        produce = produce and produce - count
        generate = generate and generate - shuffles
