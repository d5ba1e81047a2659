"""The figures of each lead. The side on turn chooses the mix, whichever side's scores are shown."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from trickwise.cards.contracts import Contract
from trickwise.cards.deals import DealArray
from trickwise.cards.names import Seat, Side
from trickwise.cards.play import cards_english, parse_cards
from trickwise.cards.scoring import scores_by_tricks
from trickwise.counting.classes import Indices
from trickwise.progress import Progress
from trickwise.real_play.model import CERTAIN, play_model
from trickwise.records.record import Omitted, derived, hidden
from trickwise.simulation.at_table import TableStudy, table_estimator
from trickwise.simulation.declarers import check_declarer, check_leader
from trickwise.simulation.grouping import Group, groups_of
from trickwise.simulation.plans import played_contract
from trickwise.simulation.result import Scoring, StudyResult, study_fields
from trickwise.simulation.run import Run, declared
from trickwise.simulation.statistics.means import IMPS, SCALES, Estimator
from trickwise.simulation.statistics.possible_scores import Ending, PossibleScores
from trickwise.simulation.statistics.rivals import Rivals, Standing, against_mix, mix_of
from trickwise.solving.queries import Tricks
from trickwise.studies.leads.choices import NOT_AVAILABLE, LeadChoice, choices_for
from trickwise.studies.leads.question import OpeningLeads
from trickwise.views.charts import Chart
from trickwise.views.figures import Figure, percent_with_error


class LeadResult(Standing):
    """Each figure is over the deals that offered the lead. `tricks` are declarer's."""

    lead: str
    cards: tuple[str, ...]
    available: float
    beats: float
    beats_se: float | None
    tricks: float
    tricks_se: float | None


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


class Ranking(StudyResult):
    """Leads, or cards later in the play."""

    noun: ClassVar[str]

    ranked: tuple[LeadResult, ...] = hidden()  # the best for the side on turn first
    played_in: Contract = hidden()
    on_turn: Seat = hidden()
    choices: tuple[LeadChoice, ...] = hidden()
    array: DealArray = hidden()
    by_card: Tricks = hidden()  # (deals, 52)

    @derived
    def contract(self) -> str:
        return str(self.played_in)

    @cached_property
    def rows(self) -> tuple[LeadResult, ...]:
        """As `ranked`, with those that do the same on every deal as one."""
        choices, every = {one.name: one for one in self.choices}, np.arange(self.deals)
        alike: dict[tuple[bytes, bytes], list[LeadResult]] = {}
        for lead in self.ranked:
            card, chances = choices[lead.lead].card, choices[lead.lead].at_least
            tricks = np.where(card == NOT_AVAILABLE, card, self.by_card[every, card]).tobytes()
            alike.setdefault((tricks, b"" if chances is None else chances.tobytes()), []).append(
                lead
            )
        return tuple(map(_as_one, alike.values()))

    @property
    def is_defence(self) -> bool:
        return self.on_turn.side != self.played_in.declarer.side

    def success(self, lead: LeadResult) -> Figure | str:
        """How often the side on turn beats the contract, or makes it."""
        return percent_with_error(lead.beats if self.is_defence else 1 - lead.beats, lead.beats_se)

    @property
    def sign(self) -> int:
        return _sign(self.on_turn.side, self.scoring)


class Leads(Ranking, TableStudy):
    noun = "lead"

    why: Omitted[tuple[LeadsWhyRow, ...]]
    why_quantity: Omitted[str]
    at_table: Omitted["Leads"] = None

    @derived
    def leads(self) -> tuple[LeadResult, ...]:
        """The best for the defence first, among those that were always available."""
        return self.ranked

    def all_charts(self) -> dict[str, Chart]:
        return dict(self._views().all_charts(self.at_table or self))


def _as_one(leads: list[LeadResult]) -> LeadResult:
    cards = tuple(card for one in leads for card in one.cards)
    name = ", ".join(one.lead for one in leads)
    if all(one.cards for one in leads):
        name = cards_english(parse_cards(" ".join(cards)))
    imps, mp = sum(one.imps_mix for one in leads), sum(one.mp_mix for one in leads)
    return replace(leads[0], lead=name, cards=cards, imps_mix=imps, mp_mix=mp)


def _sign(chooser: Side, scoring: Scoring) -> int:
    """What turns a score that is shown into that of the side on turn."""
    return 1 if scoring.side == chooser else -1


def rank_leads(asked: OpeningLeads, run: Run, progress: Progress) -> Leads:
    against, why = played_contract(asked.contract, run.constraints), asked.why
    leader = against.declarer.left
    scoring = Scoring.of(run.constraints, asked.vul, asked.side, leader.side, asked.dealer)
    quantity = None if why is None else scoring.reading(run.constraints).quantity(why, "why")
    with run.watch.running():
        check_leader(against, run)
        check_declarer(against, run.typical_deals(progress), run)
        by_card = run.tricks_by_lead(declared(against), progress)
        choices = choices_for(run, leader, against.strain)

        groups = groups_of(quantity, run.values(quantity.formula, progress)) if quantity else ()

        def figures(choices: tuple[LeadChoice, ...], estimator: Estimator) -> dict[str, Any]:
            def ranked(deals: Indices | slice) -> tuple[LeadResult, ...]:
                offered = tuple(some for one in choices if (some := one.on(deals)).is_offered)
                play = by_card[deals], against, leader.side, scoring
                return rank_choices(offered, *play, estimator, progress)

            rows = tuple(_why_row(group, ranked(group.deals), estimator) for group in groups)
            return {"ranked": ranked(slice(None)), "choices": choices, "why": rows or None}

        double_dummy, table = figures(choices, run.estimator), {}
        if not asked.double_dummy:
            cards, estimator = [one.card for one in choices], table_estimator(run, "leads")
            chances = play_model().chances_after(run.array, *declared(against), by_card, cards)
            each = zip(choices, chances, strict=True)
            table = figures(tuple(replace(one, at_least=its) for one, its in each), estimator)
    context = f"{leader.title} leads against {against.english}"
    leads = Leads(
        **study_fields(run, scoring, context, contract=against.in_full, why=why),
        **double_dummy,
        played_in=against,
        on_turn=leader,
        array=run.array,
        by_card=by_card,
        why_quantity=quantity.name if quantity else None,
    )
    return leads.with_table(estimator, **table) if table else leads


def _why_row(group: Group, leads: tuple[LeadResult, ...], estimator: Estimator) -> LeadsWhyRow:
    deals, others = len(group.deals), [one for one in leads[1:] if one.available == 1]
    close = any(estimator.is_close(against_mix(one, IMPS), deals, IMPS) for one in others)
    return LeadsWhyRow(group.value, group.up_to, deals, leads[0].lead, close, leads)


def rank_choices(
    choices: tuple[LeadChoice, ...],
    by_card: Tricks,
    contract: Contract,
    chooser: Side,
    scoring: Scoring,
    estimator: Estimator,
    progress: Progress,
) -> tuple[LeadResult, ...]:
    tricks = np.array([by_card[np.arange(len(by_card)), choice.card] for choice in choices])
    offers = [np.flatnonzero(choice.card != NOT_AVAILABLE) for choice in choices]

    def rivals_for(side: Side) -> Rivals:
        scores = scores_by_tricks(contract, scoring.vul, side)
        possible_scores = [
            PossibleScores.of(
                index, [Ending(index, scores, contract.tricks_needed, tricks[index, some])]
            )
            for index, some in enumerate(offers)
        ]
        prospects = [one.prospects(scores) for one in choices if one.at_least is not None]
        means = np.array([one.mean_scores for one in prospects]) if prospects else scores[tricks]
        return Rivals(means, possible_scores, estimator, prospects)

    shown, choosers = rivals_for(scoring.side), rivals_for(chooser)
    always = [index for index in range(len(choices)) if len(offers[index]) == len(by_card)]
    mixes = {scale: np.zeros(len(choices)) for scale in SCALES.values()}
    for scale, mix in mixes.items():
        mix[always] = mix_of(choosers.head_to_head(always, scale, progress), scale)

    leads = []
    for index, choice in enumerate(choices):
        offered = offers[index]
        taken = tricks[index, offered]
        is_beaten = taken < contract.tricks_needed
        if choice.at_least is not None:
            chances = choice.at_least[offered] / CERTAIN
            taken, is_beaten = chances.sum(axis=1), 1 - chances[:, contract.tricks_needed - 1]
        beats, mean = estimator.rate(is_beaten), estimator.tricks(taken)
        lead = LeadResult(
            lead=choice.name,
            cards=choice.cards,
            available=len(offered) / len(by_card),
            beats=beats.value,
            beats_se=beats.error,
            tricks=mean.value,
            tricks_se=mean.error,
            **shown.on(offered).standing(index, mixes),
        )
        leads.append(lead)
    sign = _sign(chooser, scoring)
    leads.sort(key=lambda lead: (lead.available < 1, -sign * lead.imps_par, -lead.imps_mix))
    return tuple(leads)
