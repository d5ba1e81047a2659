"""Exact poker and rummy counts, found by counting classes of hands and weighing each class."""

from trickwise.poker.equities import equity
from trickwise.poker.equity_result import Equity, HandEquity
from trickwise.poker.hand_odds import HandOdds, hands
from trickwise.poker.multiplicities import MultisetRow, Multisets, MultisetTable, multisets
from trickwise.poker.rank_sets import RankSetRow, RankSets, ranksets
from trickwise.poker.rummy import Melds, gin
from trickwise.poker.suit_patterns import Flushes, PatternRow, flushes
from trickwise.poker.suit_sets import SuitSets, suitsets

__all__ = [
    "Equity",
    "Flushes",
    "HandEquity",
    "HandOdds",
    "Melds",
    "MultisetRow",
    "MultisetTable",
    "Multisets",
    "PatternRow",
    "RankSetRow",
    "RankSets",
    "SuitSets",
    "equity",
    "flushes",
    "gin",
    "hands",
    "multisets",
    "ranksets",
    "suitsets",
]
