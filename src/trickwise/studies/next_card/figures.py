"""Ranks the legal cards, on deals that fit the play."""

from dataclasses import replace

import numpy as np

from trickwise.cards.contracts import Contract
from trickwise.cards.deals import DealArray
from trickwise.cards.names import Side
from trickwise.cards.play import Position, card_name, cards_english, parse_cards
from trickwise.errors import collecting_warnings
from trickwise.limits import DEFAULT_DEALS
from trickwise.progress import Progress
from trickwise.records.record import Omitted, derived
from trickwise.simulation.declarers import check_declarer
from trickwise.simulation.plans import played_contract
from trickwise.simulation.result import Scoring, study_fields
from trickwise.simulation.statistics.rivals import Standing
from trickwise.solving.engine import NOT_HELD
from trickwise.solving.queries import Tricks
from trickwise.solving.solver import Solver
from trickwise.studies.leads.choices import LeadChoice, runs_of
from trickwise.studies.leads.figures import LeadResult, Ranking, rank_choices
from trickwise.studies.next_card.declaring import POOL, Played, play_out
from trickwise.studies.next_card.evidence import Evidence
from trickwise.studies.next_card.hidden_hands import HiddenHands
from trickwise.studies.next_card.plan import plan_in_words
from trickwise.studies.next_card.question import NextCard
from trickwise.views.figures import counted

_POSITIONS_AT_ONCE = 20_000


class CardResult(Standing):
    """A card, or several that are equals. `makes` and `tricks` are declarer's."""

    name: str
    cards: tuple[str, ...]
    makes: float
    makes_se: float | None
    tricks: float
    tricks_se: float | None


class Cards(Ranking):
    noun = "card"

    played: tuple[str, ...]
    restricted_choice: bool
    lead_inference: bool
    double_dummy: bool  # whether all later play is
    plan: Omitted[str]  # how declarer goes on after the best card

    @derived
    def turn(self) -> str:
        return self.on_turn.letter

    @derived
    def cards(self) -> tuple[CardResult, ...]:
        """The best first, for the seat whose `turn` it is."""
        return tuple(map(_as_card, self.ranked))

    def method(self) -> str:
        if self.double_dummy:
            return super().method()
        deals = counted(self.deals, "deal")
        return f"Estimates from {deals} {self.source}, each played out; ± is one standard error."


def _as_card(lead: LeadResult) -> CardResult:
    figures = dict(vars(lead))
    name, _, beats, error = map(figures.pop, ("lead", "available", "beats", "beats_se"))
    return CardResult(name=name, makes=1 - beats, makes_se=error, **figures)


def rank_cards(asked: NextCard, solver: Solver, progress: Progress) -> Cards:
    played = parse_cards(asked.played or "", "played")
    # After an auction, the warnings are given once the cards in view have had their say.
    with collecting_warnings(passing_on=not (asked.auction and played)):
        setting = asked.read_setting()
    contract = played_contract(asked.contract, setting.constraints)
    evidence = Evidence(contract, played)
    if asked.auction and played:
        setting = setting.changed(in_view=evidence.condition)
    turn, names = evidence.seats[-1], tuple(map(card_name, evidence.played))
    scoring = Scoring.of(setting.constraints, asked.vul, asked.side, turn.side)
    hands = HiddenHands.of(asked, setting, evidence, solver)
    run, plan = hands.run, None
    with run.watch.running():
        now, runs, played_out = _score_cards(asked, hands, progress)
        choices = tuple(replace(one, card=one.card.repeat(len(run))) for one in runs)
        by_card, traces = played_out
        leads = rank_choices(
            choices, by_card, contract, turn.side, scoring, run.estimator, progress
        )
    if traces:
        plan = plan_in_words(now, contract.tricks_needed, traces[parse_cards(leads[0].cards[0])[0]])
    so_far = " ".join(cards_english([card]) for card in played) or "nothing"
    context = f"Played: {so_far}", f"{turn.title} is to play at trick {now.trick_number}"
    request: dict[str, object] = {"contract": contract.in_full, "played": " ".join(names)}
    request["no_restricted_choice"] = asked.no_restricted_choice
    return Cards(
        **study_fields(run, scoring, contract.english, *context, **request),
        ranked=leads,
        played_in=contract,
        on_turn=turn,
        choices=choices,
        array=run.array,
        by_card=by_card,
        played=names,
        restricted_choice=not asked.no_restricted_choice,
        lead_inference=hands.heeds_lead,
        double_dummy=not traces,
        plan=plan,
    )


def _score_cards(
    asked: NextCard, hands: HiddenHands, progress: Progress
) -> tuple[Position, list[LeadChoice], Played]:
    """It gives the run its deals. The position is that of the first."""
    run, evidence, contract = hands.run, hands.evidence, hands.evidence.contract
    is_declarers = evidence.seats[-1].side == contract.declarer.side
    pool = POOL if is_declarers and len(hands.hidden) > 1 and not asked.double_dummy else 0
    run.solver.check_deals(count := asked.deals or DEFAULT_DEALS)
    dealt = hands.deal(pool + count, progress)
    now = Position.opening(dealt[0].tolist(), contract).line(evidence.played)[0][-1]
    runs = list(runs_of(now.legal, 1, evidence.played[: len(evidence.played) // 4 * 4]))
    run.array = dealt[pool:][: _usual_deals(now, len(runs)) if pool and not asked.deals else count]
    check_declarer(contract, run.array, run)
    unplayed = ~(dealt[0] ^ np.array(now.hands, np.uint16))  # alike in every deal
    held = run.array & unplayed
    if not pool or run.estimator.is_exact:
        return now, runs, Played(_double_dummy(now, held, contract, run.solver, progress), {})
    cards = [int(one.card[0]) for one in runs]
    return now, runs, play_out(now, evidence, cards, held, dealt[:pool] & unplayed, run, progress)


def _usual_deals(now: Position, cards: int) -> int:
    """A deal takes far longer to play out from an early trick, once for each card."""
    if now.tricks_left < 9:
        return DEFAULT_DEALS
    return 200 if now.tricks_left < 11 or cards < 4 else 100


def _double_dummy(
    now: Position, deals: DealArray, contract: Contract, solver: Solver, progress: Progress
) -> Tricks:
    """`(deals, 52)`: declarer's tricks in all. The deals have only what is still held."""
    found = []
    for start in range(0, len(deals), _POSITIONS_AT_ONCE):
        remaining = deals[start : start + _POSITIONS_AT_ONCE].tolist()
        lines = [[replace(now, hands=tuple(map(tuple, hands)))] for hands in remaining]
        found += solver.score(lines, True, progress)
    tricks = np.concatenate(found)
    if contract.declarer.side == Side.NS:
        return tricks
    return np.where(tricks == NOT_HELD, tricks, 13 - tricks)
