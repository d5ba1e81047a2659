"""What every study says about how it was made."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NotRequired, Self, TypedDict

from trickwise.cards.names import Seat, Side, Vul
from trickwise.errors import InputError
from trickwise.studies.defaults import said
from trickwise.studies.study_file import speaks_of_par
from trickwise.views.figures import counted
from trickwise.views.origin import Origin
from trickwise.views.result import Result

if TYPE_CHECKING:  # a question's own module may import this one, and must not bring NumPy
    from trickwise.conditions.constraints import Constraints
    from trickwise.studies.effort import Effort
    from trickwise.studies.solved_deals import SolvedDeals


@dataclass(frozen=True)
class Scoring:
    vul: Vul
    side: Side  # whose scores are shown
    dealer: Seat = Seat.NORTH  # for par

    @classmethod
    def of(
        cls,
        setting: "Constraints",
        vul: str | None,
        side: str | None,
        usual: Side | None = None,
        dealer: str | None = None,
    ) -> Self:
        """What is not said comes from the `usual` side, and then from the setting's auction."""
        vul, side, bidding = said(vul), said(side), setting.bidding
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

    def reading(self, setting: "Constraints") -> "Constraints":
        """The setting, for reading options and quantities that are scored in this way."""
        return setting.at_table(self.vul, self.dealer)


class StudyJson(TypedDict):
    answer: str
    exact: bool
    deals: int
    seed: int | None
    vul: str
    side: str
    solved: int
    seconds: float
    workers: int
    dealt_by: NotRequired[list[str]]


@dataclass(frozen=True)
class Basis:
    deals: int
    seed: int | None
    scoring: Scoring
    effort: "Effort"
    is_exact: bool  # there is one given deal
    context: tuple[str, ...]  # the question, read back
    origin: Origin
    dealt_by: tuple[str, ...]  # the releases, if this one would not deal them all from the seed

    @classmethod
    def of(cls, store: "SolvedDeals", scoring: Scoring, *context: str) -> Self:
        """It takes the effort that the store has not yet reported."""
        scores = f"Scores are {scoring.side.title}'s, with {scoring.vul.english}"
        lines = (*store.setting.lines(), *context, scores)
        is_exact = store.estimator.is_exact
        effort, origin = store.watch.report(), Origin(store.setting.given)
        return cls(len(store), store.seed, scoring, effort, is_exact, lines, origin, store.dealt_by)

    def asking(self, **asked: object) -> Self:
        """With the rest of the request."""
        if speaks_of_par(asked):
            asked["dealer"] = self.scoring.dealer.key
        return replace(self, origin=Origin(self.origin.setting, asked))

    def small_print(self) -> list[str]:
        source = "from a file" if self.seed is None else f"with seed {self.seed}"
        if self.dealt_by:
            source = f"of a saved run (seed {self.seed} in release {', then '.join(self.dealt_by)})"
        effort = self.effort
        return [
            "There is only one deal, so these double-dummy results are exact."
            if self.is_exact
            else f"Double-dummy estimates from {counted(self.deals, 'deal')} {source}; ± is one "
            "standard error.",
            f"Took {effort.seconds:.2f} s on {counted(effort.workers, 'core')}, with "
            f"{counted(effort.solved, 'new solve')}.",
        ]


class StudyResult(Result):
    """`solved` counts the solves that were needed afresh. Deals from a file have no `seed`."""

    @property
    @abstractmethod
    def _basis(self) -> Basis: ...

    @property
    @abstractmethod
    def answer(self) -> str:
        """The result in a sentence or two."""

    @property
    def deals(self) -> int:
        return self._basis.deals

    @property
    def seed(self) -> int | None:
        return self._basis.seed

    @property
    def vul(self) -> str:
        return self._basis.scoring.vul.value

    @property
    def side(self) -> str:
        return self._basis.scoring.side.key

    @property
    def solved(self) -> int:
        return self._basis.effort.solved

    @property
    def seconds(self) -> float:
        return self._basis.effort.seconds

    @property
    def workers(self) -> int:
        return self._basis.effort.workers

    def _origin(self) -> Origin:
        return self._basis.origin

    def _study_json(self) -> StudyJson:
        json = StudyJson(
            answer=self.answer,
            exact=self._basis.is_exact,
            deals=self.deals,
            seed=self.seed,
            vul=self.vul,
            side=self.side,
            solved=self.solved,
            seconds=self.seconds,
            workers=self.workers,
        )
        if self._basis.dealt_by:
            json["dealt_by"] = list(self._basis.dealt_by)
        return json
