"""Exact odds, fair deals and studies for bridge, and exact poker counts.

The names in `__all__`, here and in `trickwise.poker`, are the whole public API. Each is imported
when it is first used, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import Any

from trickwise.questions.registry import function_named, function_names
from trickwise.release import RELEASE

__version__ = RELEASE

# All but the functions that ask a question, which are made from the questions.
_NAMES = {
    "boards.convert.figures": "Conversion",
    "boards.deal.script": "Script",
    "boards.review.figures": "Review",
    "boards.solve.figures": "Solution",
    "errors": "Cancelled ImpossibleError InputError LimitError ParseError SolverError "
    "TrickwiseWarning",
    "formats.reader": "DealFile parse_deals read_deals",
    "odds.distribution": "Distribution",
    "odds.hand_map": "hand_map",
    "progress": "Progress",
    "setting.setting": "Setting",
    "simulation.deals": "Deals",
    "simulation.options": "Branch Option",
    "simulation.run": "Run simulate",
    "solving.solver": "Solver",
    "studies.contracts.figures": "Comparison",
    "studies.decide.figures": "Decision",
    "studies.leads.figures": "Leads",
    "studies.lessons.lesson": "Lesson fit_lesson lesson lessons",
    "studies.next_card.figures": "Cards",
    "studies.study": "Study",
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names.split()}

__all__ = sorted(["__version__", "poker", *_MODULES, *function_names()])


def __getattr__(name: str) -> Any:
    if name == "poker":
        return import_module("trickwise.poker")
    if name in _MODULES:
        return getattr(import_module(f"trickwise.{_MODULES[name]}"), name)
    return function_named(name)


def __dir__() -> list[str]:
    return __all__
