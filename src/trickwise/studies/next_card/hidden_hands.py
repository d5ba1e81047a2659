"""Deals the hidden hands to fit the play."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from trickwise.cards.deals import DealArray, no_deals
from trickwise.cards.names import Seat
from trickwise.cards.play import seen_by
from trickwise.counting.box import box_of
from trickwise.counting.proof import impossible, is_impossible
from trickwise.dealing.dealer import Dealer
from trickwise.errors import InputError, warn
from trickwise.progress import Progress
from trickwise.seeds import choose_seed
from trickwise.setting.setting import Setting
from trickwise.simulation.run import Run
from trickwise.solving.solver import Solver
from trickwise.studies.next_card.evidence import Evidence
from trickwise.studies.next_card.lead_weights import LeadWeights
from trickwise.studies.next_card.question import NextCard


@dataclass(frozen=True)
class HiddenHands:
    run: Run  # with no deals yet
    evidence: Evidence
    hidden: list[Seat]
    heeds_lead: bool
    heeds_honours: bool

    @classmethod
    def of(cls, asked: NextCard, setting: Setting, evidence: Evidence, solver: Solver) -> Self:
        run = Run(setting, no_deals(), None, solver)
        box, turn = box_of(run.constraints.formula), evidence.seats[-1]
        evidence.check({seat: box.sure_cards(seat) for seat in Seat})
        if evidence.played:
            play = run.constraints.condition(evidence.condition, "played")
            run.constraints = run.constraints.with_condition("Play", play)
        plans = turn.side == evidence.contract.declarer.side and not asked.double_dummy
        for seat in [turn, turn.partner][: 1 + plans]:
            _check_given(run, evidence, seat)
        hidden = [seat for seat in Seat if not box.names_all_cards_of(seat)]
        _check_view(evidence, hidden)
        run.seed = choose_seed(asked.seed)
        heeds_lead = bool(evidence.played) and evidence.contract.leader in hidden
        heeds_lead &= not (asked.double_dummy or asked.no_lead_inference)
        return cls(run, evidence, hidden, heeds_lead, not asked.no_restricted_choice)

    def deal(self, count: int, progress: Progress) -> DealArray:
        """Each fair deal is kept with the chance that it would have been played this way."""
        run, evidence, setting = self.run, self.evidence, self.run.constraints
        assert run.seed is not None
        if self.heeds_lead:
            auction = setting.bidding.auction if setting.bidding else None
            weights = LeadWeights(setting.weights, auction, evidence.contract, evidence.played[0])
            setting = replace(setting, weights=weights)
        dealer, tricks = Dealer(setting, run.seed), run.solver.trick_source(progress)
        rng = np.random.default_rng(np.random.SeedSequence(run.seed, spawn_key=(52,)))
        progress.start("Dealing", count)
        kept, choosers = [], self.hidden if self.heeds_honours else []
        while progress.done < count:
            deals = dealer.take(count - progress.done, tricks, progress.aside())
            kept.append(deals[rng.random(len(deals)) < evidence.likelihood(deals, choosers)])
            progress.advance(len(kept[-1]))
        return np.concatenate(kept)


def _check_given(run: Run, evidence: Evidence, seat: Seat) -> None:
    if run.is_given(seat):
        return
    if is_impossible(run.constraints.formula):
        raise impossible(run.constraints)
    later = "" if evidence.played else " For a later card, give those that have been played."
    raise InputError(
        f"{evidence.seats[-1].title} is to play, in {evidence.contract.english}. Give all 13 of "
        f"{seat.title}'s cards, as they were dealt, with no x for a small one.{later}",
        seat.key,
    )


def _check_view(evidence: Evidence, hidden: list[Seat]) -> None:
    """Warn unless the hands that are given are those in view, or else all four."""
    in_view = seen_by(evidence.seats[-1], evidence.contract, bool(evidence.played))
    for seat in Seat if hidden else ():
        if seat in in_view and seat in hidden:
            warn(f"{seat.title}'s cards are in view by now. They are not given, so they are dealt.")
        if seat not in hidden and seat not in in_view:
            warn(f"{seat.title}'s cards are given, but the player on turn could not see them.")
