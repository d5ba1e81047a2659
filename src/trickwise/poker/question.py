"""Poker and rummy counts."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

from trickwise.progress import Progress
from trickwise.questions.fields import Seed, how_many_deals
from trickwise.questions.question import Ask, Question

if TYPE_CHECKING:
    from trickwise.poker.equity_result import Equity
    from trickwise.poker.hand_odds import HandOdds
    from trickwise.poker.multiplicities import Multisets, MultisetTable
    from trickwise.poker.rank_sets import RankSets
    from trickwise.poker.rummy import Melds
    from trickwise.poker.suit_patterns import Flushes
    from trickwise.poker.suit_sets import SuitSets
    from trickwise.solving.solver import Solver

Adding = Annotated[int | None, Ask("It may lack up to R cards.", "R")]
Using = Annotated[
    int | None, Ask("M of the hand play, as in Omaha. Beside given cards, M of those play.", "M")
]
Exactly = Annotated[bool, Ask("Lack exactly R, or share exactly M with the target.")]
Ace = Annotated[str, Ask("Where the ace goes in a straight.", "both|high|low|wrap")]
Ranks = Annotated[str | None, Ask("The deck's ranks, such as 6789TJQKA. Default: all 13.", "RANKS")]
Suits = Annotated[int, Ask("How many suits the deck has.", "COUNT")]
PokerGame = Annotated[str, Ask("The rules.", "holdem|omaha|short")]
Board = Annotated[str, Ask("Such as Qh7h2c.", "CARDS")]
Dead = Annotated[str, Ask("Cards that cannot come.", "CARDS")]
TripsBeatStraight = Annotated[bool, Ask("As some short-deck games rank them.")]


class _Poker(Question):
    def ask(self, solver: "Solver", progress: Progress) -> Any:
        """Its setting is all of its fields, each written in one way however it was typed."""
        from trickwise.poker.deck import Deck
        from trickwise.poker.notation import card_text, parse_cards

        answer, setting = super().ask(solver, progress), self.to_dict()
        for name in setting.keys() & {"hole", "board", "dead"}:
            cards = sorted(parse_cards(setting[name], Deck(), name), reverse=True)
            setting[name] = "".join(card_text(card, Deck()) for card in cards)
        if "cap" in setting:
            word = str(setting["cap"]).strip().lower()
            setting["cap"] = int(word) if word.isdecimal() else word
        given = {key: one for key, one in setting.items() if one is not None and key != "seed"}
        return replace(answer, setting=given, asked={})


class PokerEquity(_Poker):
    """Each hand's share of the pot, if all go to the showdown."""

    hands: Annotated[
        list[str],
        Ask(
            "Two to nine, such as AhKh or random. Except in Omaha, a hand may be a range: AKs, "
            "QQ+, A2s-A5s, Ax, or a list such as QQ+,AKs:0.5.",
            "HAND...",
            positional=True,
        ),
    ]
    board: Board = ""
    dead: Dead = ""
    game: PokerGame = "holdem"
    trips_beat_straight: TripsBeatStraight = False
    deals: Annotated[int | None, how_many_deals("500,000, if it must be estimated")] = None
    seed: Seed = None

    def answer(self, solver: "Solver", progress: Progress) -> "Equity":
        from trickwise.poker.equities import count_equity

        return count_equity(self, progress)


class RankSetCount(_Poker):
    """Sets of distinct ranks, and the straights and draws among them."""

    n: Annotated[int, Ask("How many distinct ranks.", "N", positional=True)]
    straight: Annotated[int | None, Ask("Count the sets with X ranks in sequence.", "X")] = None
    adding: Adding = None
    using: Using = None
    exactly: Exactly = False
    given: Annotated[
        str | None,
        Ask("Ranks held already (AK), or cards out of the deck (AhKh).", "RANKS", ("with",)),
    ] = None
    disjoint: Annotated[bool, Ask("The sets avoid the given ranks.")] = False
    ace: Ace = "both"
    ranks: Ranks = None
    suits: Suits = 4
    cards: Annotated[bool, Ask("N is a number of cards: count card hands.")] = False
    listed: Annotated[bool, Ask("Show the sets.", names=("list",))] = False

    def answer(self, solver: "Solver", progress: Progress) -> "RankSets":
        from trickwise.poker.rank_sets import count_ranksets

        return count_ranksets(self)


class MultisetCount(_Poker):
    """Multisets of ranks or suits, with their compositions and card hands."""

    k: Annotated[int | None, Ask("The size. Leave it out for 1 to 7.", "[K]", positional=True)] = (
        None
    )
    of: Annotated[str, Ask("What the multisets hold.", "ranks|suits")] = "ranks"
    by: Annotated[str, Ask("What a row is.", "distinct|shape")] = "distinct"
    cap: Annotated[
        str | int | None, Ask("How many cards there are of each rank or suit.", "C|none")
    ] = "deck"
    ranks: Ranks = None
    suits: Suits = 4

    def answer(self, solver: "Solver", progress: Progress) -> "Multisets | MultisetTable":
        from trickwise.poker.multiplicities import count_multisets

        return count_multisets(self)


class SuitSetCount(_Poker):
    """Sets of distinct suits."""

    n: Annotated[int, Ask("How many distinct suits.", "N", positional=True)]
    suits: Suits = 4

    def answer(self, solver: "Solver", progress: Progress) -> "SuitSets":
        from trickwise.poker.suit_sets import count_suitsets

        return count_suitsets(self)


class FlushCount(_Poker):
    """Suit patterns, and the flushes, straight flushes and draws among them."""

    n: Annotated[int, Ask("How many cards, apart from those given.", "N", positional=True)]
    length: Annotated[int, Ask("The cards that a flush needs.", "X")] = 5
    adding: Adding = None
    using: Using = None
    exactly: Exactly = False
    given: Annotated[
        str | None, Ask("Cards held already (AhKh), or their suits (hh).", "CARDS", ("with",))
    ] = None
    straight: Annotated[bool, Ask("Count straight flushes.")] = False
    ace: Ace = "both"
    ranks: Ranks = None
    suits: Suits = 4

    def answer(self, solver: "Solver", progress: Progress) -> "Flushes":
        from trickwise.poker.suit_patterns import count_flushes

        return count_flushes(self)


class PokerHands(_Poker):
    """The odds of each category of hand, and the outs on a flop or turn."""

    n: Annotated[
        int, Ask("5, 6 or 7 cards: to the flop, turn or river.", "[N]", positional=True)
    ] = 7
    game: PokerGame = "holdem"
    hole: Annotated[str, Ask("Such as AhKh. Omaha needs four.", "CARDS")] = ""
    board: Board = ""
    dead: Dead = ""
    trips_beat_straight: TripsBeatStraight = False

    def answer(self, solver: "Solver", progress: Progress) -> "HandOdds":
        from trickwise.poker.hand_odds import count_hands

        return count_hands(self)


class GinHands(_Poker):
    """Gin rummy hands that hold a run, a set, or either."""

    n: Annotated[int, Ask("How many cards.", "[N]", positional=True)] = 10

    def answer(self, solver: "Solver", progress: Progress) -> "Melds":
        from trickwise.poker.rummy import count_gin

        return count_gin(self)
