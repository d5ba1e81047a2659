"""Exact odds, fair deals and double-dummy studies for bridge, and exact poker counts.

The names in `__all__`, here and in `trickwise.poker`, are the whole public API. Each is imported
when it is first used, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "1.2.0"

if TYPE_CHECKING:
    from trickwise import poker
    from trickwise.auctions.coverage_result import SystemCoverage, system_coverage
    from trickwise.auctions.result import AuctionReading, read_auction
    from trickwise.cards.par import Par, ParContract
    from trickwise.conditions.setting import Explanation, Setting, explain
    from trickwise.errors import (
        Cancelled,
        ImpossibleError,
        InputError,
        LimitError,
        ParseError,
        SolverError,
        TrickwiseWarning,
    )
    from trickwise.formats.reader import DealFile, parse_deals, read_deals
    from trickwise.odds.averages import Average
    from trickwise.odds.basics import Basics
    from trickwise.odds.distribution import Cell, Distribution
    from trickwise.odds.hand_map import hand_map
    from trickwise.odds.probability import Probability, probability
    from trickwise.odds.standard import table, table_names
    from trickwise.odds.tabulation import distribution
    from trickwise.progress import Progress
    from trickwise.scripts.script import Script, ScriptResult
    from trickwise.solving.solver import Solver
    from trickwise.studies.comparison.contest import OptionResult
    from trickwise.studies.comparison.result import Comparison
    from trickwise.studies.comparison.trees import ContractShare, TreeNode
    from trickwise.studies.comparison.why import Why, WhyRow
    from trickwise.studies.deals import Deals, deal
    from trickwise.studies.decision.result import Decision, decide
    from trickwise.studies.decision.weighing import HandResult, Margin
    from trickwise.studies.leads.ranking import LeadResult, LeadsWhy, LeadsWhyRow
    from trickwise.studies.leads.result import Leads
    from trickwise.studies.lessons.advice import Advice
    from trickwise.studies.lessons.lesson import Lesson, fit_lesson, lesson, lessons
    from trickwise.studies.next_card.result import CardResult, Cards, card
    from trickwise.studies.options import Branch, Option
    from trickwise.studies.review.boards import Claim, Mistake, ReviewedBoard
    from trickwise.studies.review.players import PlayerResult
    from trickwise.studies.review.result import Review, play
    from trickwise.studies.run import Run, simulate
    from trickwise.studies.sets.converting import Conversion, convert
    from trickwise.studies.solution.boards import SolvedBoard
    from trickwise.studies.solution.result import Solution, solve
    from trickwise.studies.study import Study
    from trickwise.views.result import Result

_MODULES = {
    "auctions.coverage_result": "SystemCoverage system_coverage",
    "auctions.result": "AuctionReading read_auction",
    "cards.par": "Par ParContract",
    "conditions.setting": "Explanation Setting explain",
    "errors": "Cancelled ImpossibleError InputError LimitError ParseError SolverError "
    "TrickwiseWarning",
    "formats.reader": "DealFile parse_deals read_deals",
    "odds.averages": "Average",
    "odds.basics": "Basics",
    "odds.distribution": "Cell Distribution",
    "odds.hand_map": "hand_map",
    "odds.probability": "Probability probability",
    "odds.standard": "table table_names",
    "odds.tabulation": "distribution",
    "progress": "Progress",
    "scripts.script": "Script ScriptResult",
    "solving.solver": "Solver",
    "studies.comparison.contest": "OptionResult",
    "studies.comparison.result": "Comparison",
    "studies.comparison.trees": "ContractShare TreeNode",
    "studies.comparison.why": "Why WhyRow",
    "studies.deals": "Deals deal",
    "studies.decision.result": "Decision decide",
    "studies.decision.weighing": "HandResult Margin",
    "studies.leads.ranking": "LeadResult LeadsWhy LeadsWhyRow",
    "studies.leads.result": "Leads",
    "studies.lessons.advice": "Advice",
    "studies.lessons.lesson": "Lesson fit_lesson lesson lessons",
    "studies.next_card.result": "CardResult Cards card",
    "studies.options": "Branch Option",
    "studies.review.boards": "Claim Mistake ReviewedBoard",
    "studies.review.players": "PlayerResult",
    "studies.review.result": "Review play",
    "studies.run": "Run simulate",
    "studies.sets.converting": "Conversion convert",
    "studies.solution.boards": "SolvedBoard",
    "studies.solution.result": "Solution solve",
    "studies.study": "Study",
    "views.result": "Result",
}
__all__ = [
    "Advice",
    "AuctionReading",
    "Average",
    "Basics",
    "Branch",
    "Cancelled",
    "CardResult",
    "Cards",
    "Cell",
    "Claim",
    "Comparison",
    "ContractShare",
    "Conversion",
    "DealFile",
    "Deals",
    "Decision",
    "Distribution",
    "Explanation",
    "HandResult",
    "ImpossibleError",
    "InputError",
    "LeadResult",
    "Leads",
    "LeadsWhy",
    "LeadsWhyRow",
    "Lesson",
    "LimitError",
    "Margin",
    "Mistake",
    "Option",
    "OptionResult",
    "Par",
    "ParContract",
    "ParseError",
    "PlayerResult",
    "Probability",
    "Progress",
    "Result",
    "Review",
    "ReviewedBoard",
    "Run",
    "Script",
    "ScriptResult",
    "Setting",
    "Solution",
    "SolvedBoard",
    "Solver",
    "SolverError",
    "Study",
    "SystemCoverage",
    "TreeNode",
    "TrickwiseWarning",
    "Why",
    "WhyRow",
    "__version__",
    "card",
    "convert",
    "deal",
    "decide",
    "distribution",
    "explain",
    "fit_lesson",
    "hand_map",
    "lesson",
    "lessons",
    "parse_deals",
    "play",
    "poker",
    "probability",
    "read_auction",
    "read_deals",
    "simulate",
    "solve",
    "system_coverage",
    "table",
    "table_names",
]


def __getattr__(name: str) -> Any:
    if name == "poker":
        return import_module("trickwise.poker")
    for module, names in _MODULES.items():
        if name in names.split():
            return getattr(import_module(f"trickwise.{module}"), name)
    raise AttributeError(f"module 'trickwise' has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
