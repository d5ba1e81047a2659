"""A poker result's setting is the arguments of the function that counted it."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import ParamSpec, TypeVar

import numpy as np

from trickwise.views.result import Origin, Result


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
            name: np.asarray(value).tolist()  # as JSON has it, even if it came from NumPy
            for name, value in given.arguments.items()
            if value is not None and name != "progress"
        }
        return replace(result, _arguments=arguments)

    return recording
