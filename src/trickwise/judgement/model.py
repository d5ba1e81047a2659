"""The fitted model, and what it makes of one auction."""

from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trickwise.cards.auction import CALLS, Auction, Call
from trickwise.cards.holdings import HCP, LENGTH, Holdings
from trickwise.cards.names import Vul
from trickwise.cards.shapes import SHAPE_INDEX, SHAPES
from trickwise.conditions.hand_sets import MOST_POINTS
from trickwise.conditions.weights import Logs
from trickwise.judgement import features
from trickwise.judgement.network import HIDDEN, Parameters, Reader, read_turns

FILE = Path(__file__).with_name("model.npz")
_SLIPS = 2e-5  # the least chance of any call, so that no real auction is impossible

Indices = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Model:
    """It works in double precision, so that a seed gives the same deals on every machine."""

    name: str  # which changes with every fit
    parameters: Parameters


@cache
def fitted_model() -> Model:
    return model_in(FILE.read_bytes())


def model_in(content: bytes) -> Model:
    with np.load(BytesIO(content)) as file:
        parameters = {name: file[name].astype(np.float64) for name in file}
    return Model(sha256(content).hexdigest()[:8], parameters)


class Hands(NamedTuple):
    """As a `Judge` takes them. With no `honours`, it goes by the shape and the points alone."""

    shapes: Indices
    points: Indices
    honours: NDArray[np.float64] | None = None


def described(hands: Holdings) -> Hands:
    by_suit, aces = features.honour_features(hands)
    honours = np.hstack([by_suit.reshape(len(hands), -1), aces], dtype=np.float64)
    return Hands(SHAPE_INDEX[tuple(LENGTH[hands].T[:3])], HCP[hands].sum(axis=1), honours)


@dataclass(frozen=True, eq=False)
class Judge:
    """For the player on turn at one point."""

    reader: Reader  # of this turn alone
    legal: Indices  # among `CALLS`
    is_over: float  # the chance that all will pass from here

    @property
    def calls(self) -> list[Call]:
        return [CALLS[number] for number in self.legal]

    @cached_property
    def _tables(self) -> tuple[Logs, Logs, Logs]:
        """What each shape, each number of points and each honour adds to the hidden units."""
        by_suit, by_hand = self.reader.by_suit, self.reader.by_hand
        suits, shapes, points = (
            features.suit_features(),
            features.shape_features(),
            features.point_features(),
        )
        lengths, plain = suits.shape[2], shapes.shape[1] + points.shape[1]
        by_shape = suits.reshape(len(SHAPES), -1) @ by_suit[:, :lengths].reshape(-1, HIDDEN)
        return (
            by_shape + shapes @ by_hand[: shapes.shape[1]] + self.reader.bias,
            points @ by_hand[shapes.shape[1] : plain],
            np.vstack([by_suit[:, lengths:].reshape(-1, HIDDEN), by_hand[plain:]]),
        )

    def chances(self, hands: Hands, more_points: int = 0) -> NDArray[np.float64]:
        """`(calls, hands)`, as if each hand had `more_points`."""
        by_shape, by_points, by_honour = self._tables
        hidden = by_shape.take(hands.shapes, axis=0)
        hidden += by_points.take((hands.points + more_points).clip(0, MOST_POINTS), axis=0)
        if hands.honours is not None:
            hidden += hands.honours @ by_honour
        scores = self.reader.out[self.legal] @ np.maximum(hidden, 0, out=hidden).T
        scores += self.reader.out_bias[self.legal, None]
        scores -= scores.max(axis=0)
        np.exp(scores, out=scores)
        scores *= (1 - _SLIPS * len(scores)) / scores.sum(axis=0)
        return np.asarray(scores + _SLIPS)

    def chance_of(self, call: Call, hands: Hands, more_points: int = 0) -> NDArray[np.float64]:
        return np.asarray(self.chances(hands, more_points)[self.calls.index(call)])


def judges(model: Model, auction: Auction, vul: Vul) -> list[Judge]:
    """Before each call, and after the last."""
    p, turns = model.parameters, features.turns(auction, vul)
    calls, table, strains, jumps, legal = map(np.array, zip(*turns, strict=True))
    readers, whole, _ = read_turns(np, p, calls, table, strains, jumps)
    ends = 1 / (1 + np.exp(-(whole @ p["is_last"] + p["is_last_bias"])[:, 0]))
    return [
        Judge(Reader(*reader), np.flatnonzero(allowed), float(end))
        for *reader, allowed, end in zip(*readers, legal, ends, strict=True)
    ]


def likely_calls(auction: Auction, vul: Vul, hand: Holdings) -> dict[Call, float]:
    """The chance of each call that the player on turn could make with this hand."""
    judge = judges(fitted_model(), auction, vul)[-1]
    return dict(zip(judge.calls, judge.chances(described(hand[None]))[:, 0].tolist(), strict=True))
