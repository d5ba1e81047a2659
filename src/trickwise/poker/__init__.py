"""Exact poker and rummy counts, found by counting classes of hands and weighing each class."""

from functools import partial

from trickwise.questions.registry import function_named, function_names

__all__ = function_names("poker")
__getattr__ = partial(function_named, group="poker")
__dir__ = __all__.copy
