"""The `poker` commands."""

from collections.abc import Callable
from typing import Annotated

import trickwise as tw
from trickwise.cli.output import Output
from trickwise.cli.parameters import Argument, Option


def _option(name: str, metavar: str, text: str) -> Option:
    return Option(name, metavar=metavar, help=text)


Adding = Annotated[int | None, _option("--adding", "R", "It may lack up to R cards.")]
Using = Annotated[
    int | None,
    _option("--using", "M", "M of the hand play, as in Omaha. Beside --with, M of those play."),
]
Exactly = Annotated[
    bool, Option("--exactly", help="Lack exactly R, or share exactly M with the target.")
]
Ace = Annotated[str, _option("--ace", "both|high|low|wrap", "Where the ace goes in a straight.")]
Ranks = Annotated[
    str | None, _option("--ranks", "RANKS", "The deck's ranks, such as 6789TJQKA. Default: all 13.")
]
Suits = Annotated[int, _option("--suits", "COUNT", "How many suits the deck has.")]


def ranksets(
    n: Annotated[int, Argument(metavar="N", help="How many distinct ranks.")],
    output: Output,
    straight: Annotated[
        int | None, _option("--straight", "X", "Count the sets with X ranks in sequence.")
    ] = None,
    adding: Adding = None,
    using: Using = None,
    exactly: Exactly = False,
    given: Annotated[
        str | None,
        _option("--with", "RANKS", "Ranks held already (AK), or cards out of the deck (AhKh)."),
    ] = None,
    disjoint: Annotated[
        bool, Option("--disjoint", help="The sets avoid the ranks of --with.")
    ] = False,
    ace: Ace = "both",
    ranks: Ranks = None,
    suits: Suits = 4,
    cards: Annotated[
        bool, Option("--cards", help="N is a number of cards: count card hands.")
    ] = False,
    listed: Annotated[bool, Option("--list", help="Show the sets.")] = False,
) -> None:
    """Sets of distinct ranks, and the straights and draws among them."""
    output.show(
        tw.poker.ranksets(
            n,
            straight=straight,
            adding=adding,
            using=using,
            exactly=exactly,
            given=given,
            disjoint=disjoint,
            ace=ace,
            ranks=ranks,
            suits=suits,
            cards=cards,
            listed=listed,
        )
    )


def multisets(
    output: Output,
    k: Annotated[
        int | None, Argument(metavar="[K]", help="The size. Leave it out for 1 to 7.")
    ] = None,
    of: Annotated[str, _option("--of", "ranks|suits", "What the multisets hold.")] = "ranks",
    by: Annotated[str, _option("--by", "distinct|shape", "What a row is.")] = "distinct",
    cap: Annotated[
        str, _option("--cap", "C|none", "How many cards there are of each rank or suit.")
    ] = "deck",
    ranks: Ranks = None,
    suits: Suits = 4,
) -> None:
    """Multisets of ranks or suits, with their compositions and card hands."""
    output.show(tw.poker.multisets(k, of=of, by=by, cap=cap, ranks=ranks, suits=suits))


def suitsets(
    n: Annotated[int, Argument(metavar="N", help="How many distinct suits.")],
    output: Output,
    suits: Suits = 4,
) -> None:
    """Sets of distinct suits."""
    output.show(tw.poker.suitsets(n, suits=suits))


def flushes(
    n: Annotated[int, Argument(metavar="N", help="How many cards, apart from --with.")],
    output: Output,
    length: Annotated[int, _option("--length", "X", "The cards that a flush needs.")] = 5,
    adding: Adding = None,
    using: Using = None,
    exactly: Exactly = False,
    given: Annotated[
        str | None, _option("--with", "CARDS", "Cards held already (AhKh), or their suits (hh).")
    ] = None,
    straight: Annotated[bool, Option("--straight", help="Count straight flushes.")] = False,
    ace: Ace = "both",
    ranks: Ranks = None,
    suits: Suits = 4,
) -> None:
    """Suit patterns, and the flushes, straight flushes and draws among them."""
    output.show(
        tw.poker.flushes(
            n,
            length=length,
            adding=adding,
            using=using,
            exactly=exactly,
            given=given,
            straight=straight,
            ace=ace,
            ranks=ranks,
            suits=suits,
        )
    )


def hands(
    output: Output,
    n: Annotated[
        int, Argument(metavar="[N]", help="5, 6 or 7 cards: to the flop, turn or river.")
    ] = 7,
    game: Annotated[str, _option("--game", "holdem|omaha|short", "The rules.")] = "holdem",
    hole: Annotated[str, _option("--hole", "CARDS", "Such as AhKh. Omaha needs four.")] = "",
    board: Annotated[str, _option("--board", "CARDS", "Such as Qh7h2c.")] = "",
    dead: Annotated[str, _option("--dead", "CARDS", "Cards that cannot come.")] = "",
    trips_beat_straight: Annotated[
        bool, Option("--trips-beat-straight", help="As some short-deck games rank them.")
    ] = False,
) -> None:
    """The odds of each category of hand, and the outs on a flop or turn."""
    output.show(
        tw.poker.hands(
            n, game=game, hole=hole, board=board, dead=dead, trips_beat_straight=trips_beat_straight
        )
    )


def gin(
    output: Output,
    n: Annotated[int, Argument(metavar="[N]", help="How many cards.")] = 10,
) -> None:
    """Gin rummy hands that hold a run, a set, or either."""
    output.show(tw.poker.gin(n))


COMMANDS: dict[str, Callable[..., None]] = {
    "ranksets": ranksets,
    "multisets": multisets,
    "suitsets": suitsets,
    "flushes": flushes,
    "hands": hands,
    "gin": gin,
}
