"""Deals the hidden hands to fit the play, and ranks the legal cards on those deals."""

from dataclasses import replace

import numpy as np

from trickwise.cards.deals import DealArray, no_deals
from trickwise.cards.names import Seat, Side
from trickwise.cards.play import Position, card_name, cards_english, parse_cards, seen_by
from trickwise.counting.box import box_of
from trickwise.counting.proof import impossible, is_impossible
from trickwise.dealing.dealer import Dealer
from trickwise.errors import InputError, collecting_warnings, warn
from trickwise.limits import DEFAULT_DEALS
from trickwise.progress import Progress
from trickwise.records.record import derived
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
from trickwise.studies.next_card.evidence import Evidence
from trickwise.studies.next_card.question import NextCard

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

    @derived
    def turn(self) -> str:
        return self.on_turn.letter

    @derived
    def cards(self) -> tuple[CardResult, ...]:
        """The best first, for the seat whose `turn` it is."""
        return tuple(map(_as_card, self.ranked))


def _as_card(lead: LeadResult) -> CardResult:
    figures = dict(vars(lead))
    name, _, beats, error = map(figures.pop, ("lead", "available", "beats", "beats_se"))
    return CardResult(name=name, makes=1 - beats, makes_se=error, **figures)


def _deal_to_fit(
    asked: NextCard, setting: Setting, evidence: Evidence, solver: Solver, progress: Progress
) -> Run:
    solver.check_deals(count := asked.deals or DEFAULT_DEALS)
    run = Run(setting, no_deals(), choose_seed(asked.seed), solver)
    box, turn = box_of(run.constraints.formula), evidence.seats[-1]
    evidence.check({seat: box.sure_cards(seat) for seat in Seat})
    if evidence.played:
        play = run.constraints.condition(evidence.condition, "played")
        run.constraints = run.constraints.with_condition("Play", play)
    if not run.is_given(turn):
        if is_impossible(run.constraints.formula):
            raise impossible(run.constraints)
        raise InputError(
            f"{turn.title} is to play, in {evidence.contract.english}. Give all 13 of "
            f"{turn.title}'s cards, as they were dealt.",
            turn.key,
        )
    given = [seat for seat in Seat if box.names_all_cards_of(seat)]
    _check_view(evidence, given)
    hidden = [seat for seat in Seat if not (asked.no_restricted_choice or seat in given)]
    with run.watch.running():
        run.array = _thinned(run, evidence, hidden, count, progress)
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
    run: Run, evidence: Evidence, hidden: list[Seat], count: int, progress: Progress
) -> DealArray:
    """Each fair deal is kept with the chance that it would have been played this way."""
    assert run.seed is not None
    dealer, tricks = Dealer(run.constraints, run.seed), run.solver.trick_source(progress)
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
    run = _deal_to_fit(asked, setting, evidence, solver, progress)
    with run.watch.running():
        check_declarer(contract, run.array, run)
        by_card = _tricks_by_card(run, evidence, progress)
        now = _position(run.array[0], evidence)
        gone = evidence.played[: len(evidence.played) // 4 * 4]
        choices = tuple(runs_of(now.legal, len(run), gone))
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
    )


def _position(deal: DealArray, evidence: Evidence) -> Position:
    return Position.opening(deal.tolist(), evidence.contract).line(evidence.played)[0][-1]


def _tricks_by_card(run: Run, evidence: Evidence, progress: Progress) -> Tricks:
    """`(deals, 52)`: declarer's tricks in all."""
    first = _position(run.array[0], evidence)
    unplayed = ~(run.array[0] ^ np.array(first.hands, np.uint16))  # alike in every deal
    found = []
    for start in range(0, len(run), _POSITIONS_AT_ONCE):
        remaining = (run.array[start : start + _POSITIONS_AT_ONCE] & unplayed).tolist()
        lines = [[replace(first, hands=tuple(map(tuple, hands)))] for hands in remaining]
        found += run.solver.score(lines, True, progress)
    tricks = np.concatenate(found)
    if evidence.contract.declarer.side == Side.NS:
        return tricks
    return np.where(tricks == NOT_HELD, tricks, 13 - tricks)
