"""The opening lead as evidence."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from trickwise.cards.auction import Auction
from trickwise.cards.contracts import Contract
from trickwise.cards.deals import DealArray
from trickwise.cards.play import Card
from trickwise.conditions.hand_sets import ANY_HAND
from trickwise.conditions.weights import Logs, Weights
from trickwise.real_play.leading import lead_chances, lead_model, suit_traits
from trickwise.real_play.traits import Floats

_SECONDS_A_DEAL = 5e-6


@dataclass(frozen=True)
class LeadWeights:
    """Those of any auction, times the chance that the leader would have chosen that card."""

    calls: Weights | None
    auction: Auction | None
    contract: Contract
    lead: Card

    @property
    def seats(self) -> frozenset[int]:
        return (self.calls.seats if self.calls else frozenset()) | {self.contract.leader}

    @property
    def by_cell(self) -> Logs:
        return self.calls.by_cell if self.calls else np.zeros((4, *ANY_HAND.shape))

    @property
    def cost(self) -> float:
        return _SECONDS_A_DEAL + (self.calls.cost if self.calls else 0)

    @cached_property
    def _suits(self) -> Floats:
        return suit_traits(self.contract, self.auction)

    def of_calls(self, deals: DealArray) -> Logs:
        chances = lead_chances(lead_model(), deals[:, self.contract.leader], self.lead, self._suits)
        return np.log(chances) + (self.calls.of_calls(deals) if self.calls else 0)

    def of_contract(self, deals: DealArray) -> Logs:
        return self.calls.of_contract(deals) if self.calls else np.zeros(len(deals))

    def over(self, earlier: Weights) -> Weights:
        return replace(self, calls=self.calls.over(earlier) if self.calls else earlier)
