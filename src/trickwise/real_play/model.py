"""The fitted model: the mean of a few networks, each of which has not seen some of the deals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.deals import DealArray
from trickwise.cards.names import Seat, Strain
from trickwise.real_play.network import Parameters, log_odds, read_deals
from trickwise.real_play.traits import DealTraits, Floats, LeadTraits, deal_traits, lead_traits

FILE = Path(__file__).with_name("model.npz")
CERTAIN = 10_000
_DEALS_AT_ONCE = 4096
_TRICKS = np.arange(1, 14)

Tricks = NDArray[np.int8]
AtLeast = NDArray[np.int16]  # (deals, 13): the chance of at least 1 to 13 tricks, out of CERTAIN


def for_certain(tricks: Tricks) -> AtLeast:
    return np.asarray((tricks[:, None] >= _TRICKS) * np.int16(CERTAIN))


@dataclass(frozen=True, eq=False)
class PlayModel:
    """`errors` bound its miss on a margin between "contracts" or "leads", in IMPs and as a share of
    the matchpoints."""

    name: str
    networks: Sequence[Parameters]
    errors: dict[str, tuple[float, float]]

    def chances(self, deals: DealArray, strain: Strain, declarer: Seat, tricks: Tricks) -> AtLeast:
        found = []
        for some in _parts(len(deals)):
            traits = deal_traits(deals[some], strain, declarer)
            found.append(self._chances(traits, self._views(traits), tricks[some], None))
        return np.concatenate(found)

    def chances_after(
        self,
        deals: DealArray,
        strain: Strain,
        declarer: Seat,
        by_card: Tricks,
        leads: Sequence[Tricks],
    ) -> list[AtLeast]:
        """For each of some `(deals,)` cards. `by_card` is negative for a card that is not held."""
        found = []
        for some in _parts(len(deals)):
            traits, solved = deal_traits(deals[some], strain, declarer), by_card[some]
            views, least, each = (
                self._views(traits),
                solved.min(1, initial=13, where=solved >= 0),
                [],
            )
            for cards in (one[some].astype(np.int32) % 52 for one in leads):
                tricks = solved[np.arange(len(solved)), cards]
                lead = lead_traits(deals[some, declarer.left], cards, strain, tricks - least)
                each.append(self._chances(traits, views, tricks, lead))
            found.append(each)
        return [np.concatenate(parts) for parts in zip(*found, strict=True)]

    def _views(self, traits: DealTraits) -> list[tuple[Floats, Floats]]:
        return [read_deals(np, p, traits) for p in self.networks]

    def _chances(
        self,
        traits: DealTraits,
        views: Sequence[tuple[Floats, Floats]],
        tricks: Tricks,
        lead: LeadTraits | None,
    ) -> AtLeast:
        each = zip(self.networks, views, strict=True)
        odds = np.array([log_odds(np, p, traits, view, tricks, lead) for p, view in each])
        chances = (1 / (1 + np.exp(-odds))).mean(axis=0)
        chances[traits.fewest[:, None] >= _TRICKS] = 1
        chances[(tricks == 13) & (traits.winners >= 13)] = 1
        chances[np.maximum(traits.most, tricks)[:, None] < _TRICKS] = 0
        return np.asarray(np.rint(chances * CERTAIN), np.int16)


def _parts(deals: int) -> Iterator[slice]:
    return (slice(first, first + _DEALS_AT_ONCE) for first in range(0, deals, _DEALS_AT_ONCE))


def play_model_in(content: bytes) -> PlayModel:
    with np.load(BytesIO(content)) as file:
        stored = {name: file[name].astype(np.float64) for name in file}
    errors = {name: tuple(stored.pop(name).round(3).tolist()) for name in ("contracts", "leads")}
    networks = [dict(zip(stored, one, strict=True)) for one in zip(*stored.values(), strict=True)]
    return PlayModel(sha256(content).hexdigest()[:8], networks, errors)


@cache
def play_model() -> PlayModel:
    return play_model_in(FILE.read_bytes())
