"""A poker result's setting is the arguments of the function that counted it."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import ParamSpec, TypeVar

import numpy as np

from trickwise.poker.deck import Deck
from trickwise.poker.notation import card_text, parse_cards
from trickwise.views.origin import Origin
from trickwise.views.result import Result


@dataclass(frozen=True, repr=False)
class PokerResult(Result):
    _arguments: Mapping[str, object] = field(default_factory=dict, kw_only=True, compare=False)

    def _origin(self) -> Origin:
        return Origin(self._arguments)


Arguments = ParamSpec("Arguments")
Counted = TypeVar("Counted", bound=PokerResult)


def recorded(count: Callable[Arguments, Counted]) -> Callable[Arguments, Counted]:
    signature = inspect.signature(count)

    @wraps(count)
    def recording(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Counted:
        result, given = count(*args, **kwargs), signature.bind(*args, **kwargs)
        given.apply_defaults()
        arguments = {
            name: _as_json(name, value)
            for name, value in given.arguments.items()
            if name not in ("progress", "seed") and (value is not None or name == "cap")
        }
        return replace(result, _arguments=arguments)

    return recording


def _as_json(name: str, value: object) -> object:
    """One way of writing it, however it was typed."""
    if name in ("hole", "board", "dead"):
        cards = sorted(parse_cards(str(value), Deck(), name), reverse=True)
        return "".join(card_text(card, Deck()) for card in cards)
    if name == "cap":
        word = str(value).strip().lower()
        return int(word) if word.isdecimal() else word
    return np.asarray(value).tolist()  # it may have come from NumPy
