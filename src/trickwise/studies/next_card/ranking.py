"""Deals the hidden hands to fit the play, and ranks the legal cards on those deals."""

from dataclasses import dataclass, replace

import numpy as np

from trickwise.cards.deals import DealArray, no_deals
from trickwise.cards.names import Seat, Side
from trickwise.cards.play import Position, cards_english, seen_by
from trickwise.conditions.constraints import Constraints
from trickwise.counting.box import box_of
from trickwise.counting.proof import impossible, is_impossible
from trickwise.dealing.dealer import Dealer
from trickwise.errors import InputError, warn
from trickwise.progress import Progress
from trickwise.solving.engine import NOT_HELD
from trickwise.solving.host import Host
from trickwise.solving.queries import Tricks
from trickwise.studies.basis import Basis, Scoring
from trickwise.studies.declarers import check_declarer
from trickwise.studies.leads.choices import runs_of
from trickwise.studies.leads.ranking import Ranking, rank_choices
from trickwise.studies.next_card.evidence import Evidence
from trickwise.studies.solved_deals import SolvedDeals

_POSITIONS_AT_ONCE = 20_000


@dataclass(frozen=True, eq=False)
class CardRanking:
    ranking: Ranking
    evidence: Evidence
    restricted_choice: bool


def deal_to_fit(
    setting: Constraints,
    evidence: Evidence,
    count: int,
    seed: int,
    restricted_choice: bool,
    host: Host,
    progress: Progress,
) -> SolvedDeals:
    box, turn = box_of(setting.formula), evidence.seats[-1]
    evidence.check({seat: box.sure_cards(seat) for seat in Seat})
    if evidence.played:
        setting = setting.with_part("Play", setting.condition(evidence.condition, "played"))
    store = SolvedDeals(setting, no_deals(), seed, host)
    if not store.is_given(turn):
        if is_impossible(setting.formula):
            raise impossible(setting)
        raise InputError(
            f"{turn.title} is to play, in {evidence.contract.english}. Give all 13 of "
            f"{turn.title}'s cards, as they were dealt.",
            turn.key,
        )
    given = [seat for seat in Seat if box.names_all_cards_of(seat)]
    _check_view(evidence, given)
    hidden = [seat for seat in Seat if restricted_choice and seat not in given]
    with store.watch.running():
        store.deals = _thinned(store, evidence, hidden, count, progress)
    return store


def _check_view(evidence: Evidence, given: list[Seat]) -> None:
    """Warn unless the hands that are given are those in view, or else all four."""
    in_view = seen_by(evidence.seats[-1], evidence.contract, bool(evidence.played))
    for seat in Seat if len(given) < 4 else ():
        if seat in in_view and seat not in given:
            warn(f"{seat.title}'s cards are in view by now. They are not given, so they are dealt.")
        if seat in given and seat not in in_view:
            warn(f"{seat.title}'s cards are given, but the player on turn could not see them.")


def _thinned(
    store: SolvedDeals, evidence: Evidence, hidden: list[Seat], count: int, progress: Progress
) -> DealArray:
    """Each fair deal is kept with the chance that it would have been played this way."""
    assert store.seed is not None
    dealer, tricks = Dealer(store.setting, store.seed), store.host.trick_source(progress)
    rng = np.random.default_rng(np.random.SeedSequence(store.seed, spawn_key=(52,)))
    progress.start("Dealing", count)
    kept = []
    while progress.done < count:
        deals = dealer.take(count - progress.done, tricks, progress.aside())
        kept.append(deals[rng.random(len(deals)) < evidence.likelihood(deals, hidden)])
        progress.advance(len(kept[-1]))
    return np.concatenate(kept)


def rank_cards(
    store: SolvedDeals, evidence: Evidence, scoring: Scoring, progress: Progress
) -> Ranking:
    contract, turn = evidence.contract, evidence.seats[-1]
    with store.watch.running():
        check_declarer(contract, store.deals, store)
        by_card = _tricks_by_card(store, evidence, progress)
        now = _position(store.deals[0], evidence)
        gone = evidence.played[: len(evidence.played) // 4 * 4]
        choices = tuple(runs_of(now.legal, len(store), gone))
        leads = rank_choices(choices, by_card, contract, turn.side, scoring, store, progress)
    played = " ".join(cards_english([card]) for card in evidence.played) or "nothing"
    context = f"Played: {played}", f"{turn.title} is to play at trick {now.trick_number}"
    basis = Basis.of(store, scoring, contract.english, *context)
    said = tuple(line for line in basis.context if not line.startswith("Play: "))
    basis = replace(basis, context=said)
    return Ranking(basis, contract, leads, choices, store.deals, by_card, turn, "card")


def _position(deal: DealArray, evidence: Evidence) -> Position:
    return Position.opening(deal.tolist(), evidence.contract).line(evidence.played)[0][-1]


def _tricks_by_card(store: SolvedDeals, evidence: Evidence, progress: Progress) -> Tricks:
    """`(deals, 52)`: declarer's tricks in all."""
    first = _position(store.deals[0], evidence)
    unplayed = ~(store.deals[0] ^ np.array(first.hands, np.uint16))  # alike in every deal
    found = []
    for start in range(0, len(store), _POSITIONS_AT_ONCE):
        remaining = (store.deals[start : start + _POSITIONS_AT_ONCE] & unplayed).tolist()
        lines = [[replace(first, hands=tuple(map(tuple, hands)))] for hands in remaining]
        found += store.host.score(lines, True, progress)
    tricks = np.concatenate(found)
    if evidence.contract.declarer.side == Side.NS:
        return tricks
    return np.where(tricks == NOT_HELD, tricks, 13 - tricks)
