"""Every question, by the name of its route and its command, in the order of the help."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from trickwise.questions.question import Question

# Each has its folder and class, and then its Python functions with their positional arguments.
QUESTIONS: dict[str, tuple[str, ...]] = {
    "explain": ("setting.explain:Explain", "explain(text, seat)"),
    "auction": ("auctions:ReadAuction", "read_auction(calls, dealer, vul, system)"),
    "odds": ("odds:Odds", "probability(setting, event)", "distribution(rows, cols, setting)"),
    "table": ("odds:StandardTable", "table(name, setting)"),
    "deal": ("boards.deal:Deal", "deal(setting, deals)"),
    "solve": ("boards.solve:Solve", "solve(deals)"),
    "play": ("boards.review:Play", "play(deals)"),
    "contracts": ("studies.contracts:Contracts", "contracts(*contracts)"),
    "leads": ("studies.leads:OpeningLeads", "leads(contract)"),
    "card": ("studies.next_card:NextCard", "card(setting, contract, played)"),
    "suit": ("suits:SuitCombination", "suit(north, south)"),
    "run": ("studies.contracts:RunStudy",),  # in Python, Study.run
    "decide": ("studies.decide:Decide", "decide(setting, low, high)"),
    "system": ("auctions:CheckSystem", "system_coverage(system, after)"),
    "convert": ("boards.convert:Convert", "convert(sources, path)"),
    "lesson": ("studies.lessons:LessonHand",),  # in Python, Lesson.show
    "poker/equity": ("poker:PokerEquity", "equity(hands)"),
    "poker/ranksets": ("poker:RankSetCount", "ranksets(n)"),
    "poker/multisets": ("poker:MultisetCount", "multisets(k)"),
    "poker/suitsets": ("poker:SuitSetCount", "suitsets(n)"),
    "poker/flushes": ("poker:FlushCount", "flushes(n)"),
    "poker/hands": ("poker:PokerHands", "hands(n)"),
    "poker/gin": ("poker:GinHands", "gin(n)"),
}


def question_class(route: str) -> "type[Question]":
    """Its module is imported only now, so that a command loads no question but its own."""
    folder, _, name = QUESTIONS[route][0].partition(":")
    kind: type[Question] = getattr(import_module(f"trickwise.{folder}.question"), name)
    return kind


def routes() -> "dict[str, type[Question]]":
    """Those that the API answers."""
    return {route: kind for route in QUESTIONS if (kind := question_class(route)).has_route}


def _calls(group: str) -> dict[str, tuple[str, str]]:
    return {
        call.partition("(")[0]: (route, call)
        for route, (_, *calls) in QUESTIONS.items()
        for call in calls
        if route.rpartition("/")[0] == group
    }


def function_names(group: str = "") -> list[str]:
    return sorted(_calls(group))


@cache
def function_named(name: str, group: str = "") -> Callable[..., Any]:
    module = f"trickwise.{group}".rstrip(".")
    if name not in _calls(group):
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    from trickwise.questions.functions import function_for

    route, call = _calls(group)[name]
    function = function_for(question_class(route), call)
    function.__module__ = module
    return function
