"""What every study says about how it was made."""

from dataclasses import dataclass
from typing import Any, Self

from trickwise.cards.names import Seat, Side, Vul
from trickwise.conditions.constraints import Constraints
from trickwise.dealing.usual import NOTE, Usual, as_lines
from trickwise.errors import InputError
from trickwise.records.record import Omitted, derived, hidden
from trickwise.setting.fields import speaks_of_par
from trickwise.simulation.run import Run
from trickwise.simulation.statistics.means import Estimator
from trickwise.solving.effort import Effort
from trickwise.views.figures import counted
from trickwise.views.result import Result


@dataclass(frozen=True)
class Scoring:
    vul: Vul
    side: Side  # whose scores are shown
    dealer: Seat = Seat.NORTH  # for par

    @classmethod
    def of(
        cls,
        setting: Constraints,
        vul: str | None,
        side: str | None,
        usual: Side | None = None,
        dealer: str | None = None,
    ) -> Self:
        """What is not said comes from the `usual` side, and then from the setting's auction."""
        bidding = setting.bidding
        default = cls(bidding.vul, bidding.side) if bidding else cls(Vul.NONE, Side.NS)
        usual = default.side if usual is None else usual
        first = setting.scope.dealer if dealer is None else Seat.parse(dealer, "dealer")
        if bidding and first != setting.scope.dealer:
            message = f"In this auction {setting.scope.dealer.title} deals, and not {first.title}."
            raise InputError(message, "dealer")
        return cls(
            default.vul if vul is None else Vul.parse(vul),
            usual if side is None else Side.parse(side),
            first,
        )

    def reading(self, setting: Constraints) -> Constraints:
        """The setting, for reading options and quantities that are scored in this way."""
        return setting.at_table(self.vul, self.dealer)


class StudyResult(Effort, Result):
    """It is `exact` if there is only one deal to be had. Deals from a file have no `seed`.
    `dealt_by` has the releases, if this one would not deal them all from the seed."""

    exact: bool
    deals: int
    seed: int | None
    dealt_by: Omitted[tuple[str, ...]]
    model: Omitted[str]  # of bidding, that weighed the deals
    usually: Omitted[dict[str, Usual]]  # by seat
    scoring: Scoring = hidden()
    estimator: Estimator = hidden()
    context: tuple[str, ...] = hidden()  # the question, read back

    @derived
    def answer(self) -> str:
        """The result in a sentence or two."""
        return str(self._views().answer(self))

    @derived
    def vul(self) -> str:
        return self.scoring.vul.value

    @derived
    def side(self) -> str:
        return self.scoring.side.key

    @property
    def source(self) -> str:
        if self.dealt_by:
            return f"of a saved run (seed {self.seed} in release {', then '.join(self.dealt_by)})"
        return "from a file" if self.seed is None else f"with seed {self.seed}"

    @property
    def conditions(self) -> str:
        """For the title of a chart."""
        return self.scoring.vul.english

    def method(self) -> str:
        if self.exact:
            return "There is only one deal, so these double-dummy results are exact."
        deals = counted(self.deals, "deal")
        return f"Double-dummy estimates from {deals} {self.source}; ± is one standard error."

    def small_print(self) -> list[str]:
        return [
            self.method(),
            *[NOTE] * bool(self.usually),
            f"Took {self.seconds:.2f} s on {counted(self.workers, 'core')}, with "
            f"{counted(self.solved, 'new solve')}.",
        ]


def study_fields(run: Run, scoring: Scoring, /, *context: str, **asked: object) -> dict[str, Any]:
    """Those of a `StudyResult`, with the effort that the run has not yet reported. `asked` has any
    option that the study has settled, or has put into a form of its own."""
    if speaks_of_par(asked):
        asked["dealer"] = scoring.dealer.key
    scores = f"Scores are {scoring.side.title}'s, with {scoring.vul.english}"
    models = (one.hands.model for one in (run.setting, *run.setting.narrowed_to))
    return run.watch.report() | {
        "exact": run.estimator.is_exact,
        "deals": len(run),
        "seed": run.seed,
        "dealt_by": run.dealt_by or None,
        "scoring": scoring,
        "estimator": run.estimator,
        "context": (*run.setting.constraints.lines(instead=as_lines(run.usual)), *context, scores),
        "model": next(filter(None, models), None) if run.usual else None,
        "usually": run.usual or None,
        "setting": run.setting.as_json(),
        "asked": asked,
    }
