"""Deals the hidden hands to fit the play, and ranks the legal cards on those deals."""

from dataclasses import replace

import numpy as np

from trickwise.cards.contracts import Contract
from trickwise.cards.deals import DealArray, no_deals
from trickwise.cards.names import Seat, Side
from trickwise.cards.play import Card, Position, card_name, cards_english, parse_cards, seen_by
from trickwise.conditions.constraints import Constraints
from trickwise.counting.box import box_of
from trickwise.counting.proof import impossible, is_impossible
from trickwise.dealing.dealer import Dealer
from trickwise.errors import InputError, collecting_warnings, warn
from trickwise.limits import DEFAULT_DEALS
from trickwise.progress import Progress
from trickwise.records.record import Omitted, derived
from trickwise.seeds import choose_seed
from trickwise.setting.setting import Setting
from trickwise.simulation.declarers import check_declarer
from trickwise.simulation.plans import played_contract
from trickwise.simulation.result import Scoring, study_fields
from trickwise.simulation.run import Run
from trickwise.simulation.statistics.rivals import Standing
from trickwise.solving.engine import NOT_HELD
from trickwise.solving.queries import Tricks
from trickwise.solving.solver import Solver
from trickwise.studies.leads.choices import runs_of
from trickwise.studies.leads.figures import LeadResult, Ranking, rank_choices
from trickwise.studies.next_card.declaring import POOL, Traces, plan_in_words, play_out
from trickwise.studies.next_card.evidence import Evidence
from trickwise.studies.next_card.lead_weights import LeadWeights
from trickwise.studies.next_card.question import NextCard
from trickwise.views.figures import counted

_POSITIONS_AT_ONCE = 20_000
_PLAYOUTS, _FEWEST_PLAYED = 1200, 200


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


def _run_to_fit(asked: NextCard, setting: Setting, evidence: Evidence, solver: Solver) -> Run:
    """With no deals yet."""
    run = Run(setting, no_deals(), choose_seed(asked.seed), solver)
    box, turn = box_of(run.constraints.formula), evidence.seats[-1]
    evidence.check({seat: box.sure_cards(seat) for seat in Seat})
    if evidence.played:
        play = run.constraints.condition(evidence.condition, "played")
        run.constraints = run.constraints.with_condition("Play", play)
    is_declaring = turn.side == evidence.contract.declarer.side
    for seat in [turn, turn.partner] if is_declaring and not asked.double_dummy else [turn]:
        if run.is_given(seat):
            continue
        if is_impossible(run.constraints.formula):
            raise impossible(run.constraints)
        raise InputError(
            f"{turn.title} is to play, in {evidence.contract.english}. Give all 13 of "
            f"{seat.title}'s cards, as they were dealt.",
            seat.key,
        )
    return run


def _check_view(evidence: Evidence, given: list[Seat]) -> None:
    """Warn unless the hands that are given are those in view, or else all four."""
    in_view = seen_by(evidence.seats[-1], evidence.contract, bool(evidence.played))
    for seat in Seat if len(given) < 4 else ():
        if seat in in_view and seat not in given:
            warn(f"{seat.title}'s cards are in view by now. They are not given, so they are dealt.")
        if seat in given and seat not in in_view:
            warn(f"{seat.title}'s cards are given, but the player on turn could not see them.")


def _thinned(
    run: Run,
    constraints: Constraints,
    evidence: Evidence,
    hidden: list[Seat],
    count: int,
    progress: Progress,
) -> DealArray:
    """Each fair deal is kept with the chance that it would have been played this way."""
    assert run.seed is not None
    dealer, tricks = Dealer(constraints, run.seed), run.solver.trick_source(progress)
    rng = np.random.default_rng(np.random.SeedSequence(run.seed, spawn_key=(52,)))
    progress.start("Dealing", count)
    kept = []
    while progress.done < count:
        deals = dealer.take(count - progress.done, tricks, progress.aside())
        kept.append(deals[rng.random(len(deals)) < evidence.likelihood(deals, hidden)])
        progress.advance(len(kept[-1]))
    return np.concatenate(kept)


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
    run, box = _run_to_fit(asked, setting, evidence, solver), box_of(setting.constraints.formula)
    given = [seat for seat in Seat if box.names_all_cards_of(seat)]
    _check_view(evidence, given)
    hidden = [seat for seat in Seat if seat not in given]
    is_planned = turn.side == contract.declarer.side and len(hidden) > 1 and not asked.double_dummy
    infers = bool(played) and contract.leader in hidden
    infers &= not (asked.double_dummy or asked.no_lead_inference)
    constraints = _with_lead(run.constraints, evidence) if infers else run.constraints
    solver.check_deals(count := asked.deals or DEFAULT_DEALS)
    with run.watch.running():
        choosers = [] if asked.no_restricted_choice else hidden
        dealt = _thinned(run, constraints, evidence, choosers, count + POOL * is_planned, progress)
        now = _position(dealt[0], evidence)
        runs = list(runs_of(now.legal, 1, played[: len(played) // 4 * 4]))
        if is_planned and not asked.deals:
            count = _usual_deals(now, len(runs))
        run.array, traces = dealt[POOL * is_planned :][:count], dict[Card, Traces]()
        check_declarer(contract, run.array, run)
        unplayed = ~(dealt[0] ^ np.array(now.hands, np.uint16))  # alike in every deal
        if is_planned := is_planned and not run.estimator.is_exact:
            assert run.seed is not None
            firsts, deals = [int(one.card[0]) for one in runs], (run.array, dealt[:POOL])
            held, pool = (some & unplayed for some in deals)
            by_card, traces = play_out(
                now, evidence, firsts, held, pool, run.seed, solver, progress
            )
        else:
            by_card = _double_dummy(now, run.array & unplayed, contract, solver, progress)
        choices = tuple(replace(one, card=one.card.repeat(count)) for one in runs)
        leads = rank_choices(
            choices, by_card, contract, turn.side, scoring, run.estimator, progress
        )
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
        lead_inference=infers,
        double_dummy=not is_planned,
        plan=plan_in_words(now, traces[parse_cards(leads[0].cards[0])[0]]) if traces else None,
    )


def _with_lead(constraints: Constraints, evidence: Evidence) -> Constraints:
    auction = constraints.bidding.auction if constraints.bidding else None
    weights = LeadWeights(constraints.weights, auction, evidence.contract, evidence.played[0])
    return replace(constraints, weights=weights)


def _usual_deals(now: Position, cards: int) -> int:
    """Early in the play, the work is shared out among the cards."""
    if now.tricks_left < 9:
        return DEFAULT_DEALS
    return min(max(_PLAYOUTS // cards // 50 * 50, _FEWEST_PLAYED), DEFAULT_DEALS)


def _position(deal: DealArray, evidence: Evidence) -> Position:
    return Position.opening(deal.tolist(), evidence.contract).line(evidence.played)[0][-1]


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
