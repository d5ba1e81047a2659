"""`card`, and its result."""

from dataclasses import asdict, dataclass, replace

from trickwise.cards.play import card_name, parse_cards
from trickwise.conditions.setting import Setting, constraints_of
from trickwise.facade import Facade
from trickwise.limits import DEFAULT_DEALS
from trickwise.progress import Progress
from trickwise.seeds import choose_seed
from trickwise.solving.solver import Solver, host_of
from trickwise.studies.basis import Basis, Scoring, StudyJson, StudyResult
from trickwise.studies.leads import renderings, sentences
from trickwise.studies.leads.ranking import LeadResult
from trickwise.studies.next_card.evidence import Evidence
from trickwise.studies.next_card.ranking import CardRanking, deal_to_fit, rank_cards
from trickwise.studies.plans import played_contract
from trickwise.studies.statistics.rivals import Standing
from trickwise.views.charts import Chart
from trickwise.views.origin import Origin
from trickwise.views.report import Report
from trickwise.views.sheet import Sheet

__all__ = ["CardResult", "Cards", "card"]

_INFERENCES = {
    True: "Restricted choice applies: a hidden hand that played one of two or more touching "
    "honours (ten or higher) is taken to have chosen among them at random.",
    False: "Restricted choice is switched off: a hidden hand's choice among touching honours is "
    "taken to say nothing.",
}
_METHOD = (
    "The hidden hands hold the cards that they played, and no more of a suit that they showed out "
    "of. Nothing else is inferred from the play, and all later play is double dummy."
)


@dataclass(frozen=True)
class _Outcome:
    name: str
    cards: tuple[str, ...]
    makes: float
    makes_se: float | None
    tricks: float
    tricks_se: float | None


@dataclass(frozen=True)
class CardResult(Standing, _Outcome):
    """A card, or several that are equals. `makes` and `tricks` are declarer's."""


class CardsJson(StudyJson):
    contract: str
    played: tuple[str, ...]
    turn: str
    restricted_choice: bool
    cards: tuple[CardResult, ...]


@dataclass(frozen=True, repr=False, eq=False)
class Cards(StudyResult, Facade[CardRanking]):
    """`cards` has the best first, for the seat whose `turn` it is."""

    _inner: CardRanking

    @property
    def contract(self) -> str:
        return str(self._inner.ranking.contract)

    @property
    def turn(self) -> str:
        return self._inner.ranking.turn.letter

    @property
    def cards(self) -> tuple[CardResult, ...]:
        return tuple(map(_as_card, self._inner.ranking.leads))

    @property
    def answer(self) -> str:
        return sentences.answer(self._inner.ranking)

    @property
    def _basis(self) -> Basis:
        return self._inner.ranking.basis

    def _origin(self) -> Origin:
        asked = {
            "contract": self._inner.ranking.contract.in_full,
            "played": " ".join(map(card_name, self._inner.evidence.played)),
            "no_restricted_choice": not self._inner.restricted_choice,
        }
        return Origin(self._basis.origin.setting, asked)

    def _json(self) -> CardsJson:
        return {
            **self._study_json(),
            "contract": self.contract,
            "played": tuple(map(card_name, self._inner.evidence.played)),
            "turn": self.turn,
            "restricted_choice": self._inner.restricted_choice,
            "cards": self.cards,
        }

    def _report(self) -> Report:
        report = renderings.report(self._inner.ranking)
        inferences = _INFERENCES[self._inner.restricted_choice]
        return replace(report, notes=[inferences, _METHOD, *report.notes])

    def _sheet(self) -> Sheet:
        return renderings.sheet(self._inner.ranking)

    def _chart(self) -> Chart:
        return renderings.chart(self._inner.ranking)


def _as_card(lead: LeadResult) -> CardResult:
    figures = asdict(lead)
    del figures["available"]
    name, beats, error = map(figures.pop, ("lead", "beats", "beats_se"))
    return CardResult(name=name, makes=1 - beats, makes_se=error, **figures)


def card(
    setting: Setting,
    contract: str | None = None,
    played: str = "",
    *,
    deals: int | None = None,
    seed: int | None = None,
    restricted_choice: bool = True,
    vul: str | None = None,
    side: str | None = None,
    solver: Solver | None = None,
    progress: Progress | None = None,
) -> Cards:
    """Rank the legal cards after those `played`, such as "S3 S4 SQ SA D3", on 500 deals by default.

    The setting describes the hands as dealt, and names every card of the player on turn. With no
    `contract`, it is the setting's auction's. Scores are that player's side's by default.
    """
    described, host, progress = constraints_of(setting), host_of(solver), progress or Progress()
    evidence = Evidence(played_contract(contract, described), parse_cards(played, "played"))
    scoring = Scoring.of(described, vul, side, evidence.seats[-1].side)
    host.check_deals(count := DEFAULT_DEALS if deals is None else deals)
    store = deal_to_fit(
        described, evidence, count, choose_seed(seed), restricted_choice, host, progress
    )
    ranking = rank_cards(store, evidence, scoring, progress)
    return Cards(CardRanking(ranking, evidence, restricted_choice))
