"""The figures of each lead. The side on turn chooses the mix, whichever side's scores are shown."""

from dataclasses import dataclass, replace

import numpy as np

from trickwise.cards.contracts import Contract
from trickwise.cards.deals import DealArray
from trickwise.cards.names import Seat, Side
from trickwise.cards.scoring import scores_by_tricks
from trickwise.counting.classes import Indices
from trickwise.progress import Progress
from trickwise.solving.queries import Tricks
from trickwise.studies.basis import Basis, Scoring
from trickwise.studies.declarers import check_declarer, check_leader
from trickwise.studies.grouping import Group, groups_of
from trickwise.studies.leads.choices import NOT_AVAILABLE, LeadChoice, choices_for
from trickwise.studies.plans import played_contract
from trickwise.studies.solved_deals import SolvedDeals, declared
from trickwise.studies.statistics.means import IMPS, SCALES
from trickwise.studies.statistics.prospects import Ending, Prospects
from trickwise.studies.statistics.rivals import Rivals, Standing, against_mix, mix_of
from trickwise.views.figures import Figure, percent_with_error

__all__ = ["LeadResult", "LeadsWhy", "LeadsWhyRow"]


@dataclass(frozen=True)
class _Defending:
    lead: str
    cards: tuple[str, ...]
    available: float
    beats: float
    beats_se: float | None
    tricks: float
    tricks_se: float | None


@dataclass(frozen=True)
class LeadResult(Standing, _Defending):
    """Each figure is over the deals that offered the lead. `tricks` are declarer's."""


@dataclass(frozen=True)
class LeadsWhyRow:
    """The leads, ranked afresh on the deals with one `value`, or with those from it `up_to`
    another. It is `close` if another lead is within the noise of the `best` at IMPs."""

    value: int | float | str
    up_to: float | None
    deals: int
    best: str
    close: bool
    leads: tuple[LeadResult, ...]


@dataclass(frozen=True)
class LeadsWhy:
    quantity: str
    rows: tuple[LeadsWhyRow, ...]


@dataclass(frozen=True, eq=False)
class Ranking:
    basis: Basis
    contract: Contract
    leads: tuple[LeadResult, ...]  # the best for the side on turn first
    choices: tuple[LeadChoice, ...]
    deals: DealArray
    by_card: Tricks  # (deals, 52)
    turn: Seat
    noun: str = "lead"  # or "card", later in the play
    why: LeadsWhy | None = None

    @property
    def is_defence(self) -> bool:
        return self.turn.side != self.contract.declarer.side

    def success(self, lead: LeadResult) -> Figure | str:
        """How often the side on turn beats the contract, or makes it."""
        return percent_with_error(lead.beats if self.is_defence else 1 - lead.beats, lead.beats_se)

    @property
    def sign(self) -> int:
        return _sign(self.turn.side, self.basis.scoring)


def _sign(chooser: Side, scoring: Scoring) -> int:
    """What turns a score that is shown into that of the side on turn."""
    return 1 if scoring.side == chooser else -1


def rank_leads(
    store: SolvedDeals,
    contract: str | None,
    vul: str | None,
    side: str | None,
    why: str | None,
    progress: Progress,
    dealer: str | None = None,
) -> Ranking:
    against = played_contract(contract, store.setting)
    leader = against.declarer.left
    scoring = Scoring.of(store.setting, vul, side, leader.side, dealer)
    quantity = None if why is None else scoring.reading(store.setting).quantity(why, "why")
    with store.watch.running():
        check_leader(against, store)
        check_declarer(against, store.typical_deals(progress), store)
        by_card = store.tricks_by_lead(declared(against), progress)
        choices = choices_for(store, leader, against.strain)

        def ranked(deals: Indices | slice) -> tuple[LeadResult, ...]:
            some = (replace(choice, card=choice.card[deals]) for choice in choices)
            offered = tuple(choice for choice in some if choice.is_offered)
            tricks = by_card[deals]
            return rank_choices(offered, tricks, against, leader.side, scoring, store, progress)

        leads, breakdown = ranked(slice(None)), None
        if quantity:
            groups = groups_of(quantity, store.values(quantity.formula, progress))
            rows = (_why_row(group, ranked(group.deals)) for group in groups)
            breakdown = LeadsWhy(quantity.name, tuple(rows))
    basis = Basis.of(store, scoring, f"{leader.title} leads against {against.english}")
    basis = basis.asking(contract=against.in_full, why=why)
    return Ranking(basis, against, leads, choices, store.deals, by_card, leader, why=breakdown)


def _why_row(group: Group, leads: tuple[LeadResult, ...]) -> LeadsWhyRow:
    deals, others = len(group.deals), [one for one in leads[1:] if one.available == 1]
    close = any(against_mix(one, IMPS).is_noise(deals) for one in others)
    return LeadsWhyRow(group.value, group.up_to, deals, leads[0].lead, close, leads)


def rank_choices(
    choices: tuple[LeadChoice, ...],
    by_card: Tricks,
    contract: Contract,
    chooser: Side,
    scoring: Scoring,
    store: SolvedDeals,
    progress: Progress,
) -> tuple[LeadResult, ...]:
    estimator = store.estimator
    tricks = np.array([by_card[np.arange(len(by_card)), choice.card] for choice in choices])
    offers = [np.flatnonzero(choice.card != NOT_AVAILABLE) for choice in choices]

    def rivals_for(side: Side) -> Rivals:
        scores = scores_by_tricks(contract, scoring.vul, side)
        prospects = [
            Prospects.of(
                index, [Ending(index, scores, contract.tricks_needed, tricks[index, some])]
            )
            for index, some in enumerate(offers)
        ]
        return Rivals(scores[tricks], prospects, estimator)

    shown, choosers = rivals_for(scoring.side), rivals_for(chooser)
    always = [index for index in range(len(choices)) if len(offers[index]) == len(by_card)]
    mixes = {scale: np.zeros(len(choices)) for scale in SCALES.values()}
    for scale, mix in mixes.items():
        mix[always] = mix_of(choosers.head_to_head(always, scale, progress), scale)

    leads = []
    for index, choice in enumerate(choices):
        offered = offers[index]
        taken = tricks[index, offered]
        beats, available = (
            estimator.rate(taken < contract.tricks_needed),
            len(offered) / len(by_card),
        )
        defending = choice.name, choice.cards, available, *beats, *estimator.tricks(taken)
        leads.append(LeadResult(*(defending + shown.on(offered).standing(index, mixes))))
    sign = _sign(chooser, scoring)
    leads.sort(key=lambda lead: (lead.available < 1, -sign * lead.imps_par, -lead.imps_mix))
    return tuple(leads)
