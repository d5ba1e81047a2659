"""Every word of the plain form. Spellings that mean the same have one kind, and one value."""

from collections.abc import Iterator

from trickwise.cards.names import ACE, JACK, KING, QUEEN, SUIT_NAMES, SUITS
from trickwise.conditions.plain_form.values import Cards, Suits, between

# A kind, and its spellings. A hyphen between words is read as a space.
_PLAIN_WORDS = {
    "comma": ",, ;, but",
    "(": "(, [",
    ")": "), ]",
    "+": "+, plus",
    "-": "-",
    "/": "/",
    "and": "and, &, &&, also",
    "with": "with, w/, having",
    "or": "or, nor, and/or",
    "no": "no, without, w/o, denies, denying, deny, neither, lacks, lacking, never",
    "not": "not, non, except",
    "a": "a, an, some, has, have, holds, holding, shows, showing, either, hand with",
    "the": "the",
    "any": "any",
    "in": "in, of, for",
    "is": "is, are, :",
    "to": "to, through, thru, ..",
    "between": "between, from",
    "than": "than",
    "as": "as",
    "or-better": "or better",
    "points": "points, point, pts, pt, hcp, hcps, hp, high card points, high card point, count, "
    "point count, hcp points",
    "card": "card, cards, carder, crd, crds, long, length",
    "suit-word": "suit, suits",
    "hand": "hand, hands, shape, shaped, distribution, pattern",
    "balanced": "balanced, bal, balance",
    "unbalanced": "unbalanced, unbal, un balanced, non balanced, nonbalanced, distributional",
    "semi-balanced": "semi balanced, semibalanced, semi bal, semibal",
    "one-suiter": "one suiter, one suited, single suiter, single suited, 1 suiter",
    "two-suiter": "two suiter, two suited, 2 suiter, 2 suited",
    "three-suiter": "three suiter, three suited, 3 suiter, 3 suited",
    "longest": "longest",
    "equal": "equal length, equal lengths, equal, same length",
    "stopper": "stopper, stoppers, stop, stops, stopped, guard, guards, guarded",
    "unstopped": "unstopped, unguarded",
    "double": "double, doubly",
    "control": "control, ctrl",
    "first-round": "first round, 1st round",
    "good": "good",
    "solid": "solid",
    "support": "support, supp",
    "fit": "fit",
    "top": "top",
    "honours": "honours, honour, honors, honor",
    "keycards": "keycards, keycard, key cards, key card",
    "headed": "headed by, including",
    "rule": "rule of",
    "notrump": "notrump, notrumps, nt, n, no trump, no trumps",
    "opens": "opens, open, opened, opening, opener, opening bid",
    "weak": "weak",
    "strong": "strong",
    "preempt": "preempt, preempts, preemptive, pre empt, pre emptive",
}
_SIGNS: dict[object, str] = {
    ">=": ">=, ≥, =>, at least, atleast, min, minimum, minimum of, no less than, no fewer than, "
    "not less than, not fewer than, at least as long as, no shorter than, not shorter than, "
    "longer than or equal to, equal to or longer than, equal or longer than",
    "<=": "<=, ≤, =<, at most, atmost, max, maximum, maximum of, up to, upto, no more than, "
    "not more than, no longer than, not longer than, at most as long as",
    ">": ">, more than, over, above, greater than, longer than",
    "<": "<, less than, fewer than, under, below, shorter than",
    "==": "=, ==, exactly, precisely, equal to, equals, same length as, the same length as",
}
_NUMBERS = (
    "zero, one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve, thirteen, "
    "fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twenty, twenty one, twenty two, "
    "twenty three, twenty four, twenty five, twenty six, twenty seven"
)
_GROUPS = {
    ("major", "majors"): (0, 1),
    ("major suit", "major suits"): (0, 1),
    ("minor", "minors"): (2, 3),
    ("minor suit", "minor suits"): (2, 3),
    ("red suit", "red suits"): (1, 2),
    ("red", "reds"): (1, 2),
    ("black suit", "black suits"): (0, 3),
    ("black", "blacks"): (0, 3),
}
ANY_SUIT = Suits(tuple(SUITS))
# A kind, and the spellings of each of its values.
_VALUED_WORDS: dict[str, dict[object, str]] = {
    "sign": _SIGNS,
    "or-more": {
        ">=": "or more, or longer, or over, or above, or higher, or greater, and up, and over, "
        "and above, upwards",
        "<=": "or fewer, or less, or shorter, or under, or below, or lower, and under, and below",
    },
    "more": {
        ">": "more, longer",
        "<": "fewer, less, shorter",
        ">=": "at least as many",
        "<=": "no more, at most as many",
    },
    "number": dict(enumerate(_NUMBERS.split(", "))),
    "suit": {
        Suits((0, 1)): "M, maj",
        Suits((2, 3)): "m",
        ANY_SUIT: "any suit, a suit, some suit",
        Suits(tuple(SUITS), "each"): "all suits, all four suits, every suit, each suit",
    },
    "short": {
        between(0, 0): "void, voids",
        between(1, 1): "singleton, singletons, stiff, sing, single, sgl",
        between(2, 2): "doubleton, doubletons, dbltn",
        between(3, 3): "tripleton",
        between(0, 1): "short, shortness, shortage, splinter, short suit",
    },
    "rank": {
        Cards((ACE,)): "ace",
        Cards((KING,)): "king",
        Cards((QUEEN,)): "queen",
        Cards((JACK,)): "jack, knave",
    },
    "counted": {  # by their names in the long form
        "aces": "aces",
        "kings": "kings",
        "queens": "queens",
        "jacks": "jacks",
        "tens": "tens",
        "controls": "controls, ctrls",
        "losers": "losers, loser, ltc, losing tricks",
    },
    "halves": {
        "nltc": "nltc, new ltc, new losers, new loser, new losing tricks, new losing trick count",
        "quicktricks": "quick tricks, quick trick, quicktricks",
        "playingtricks": "playing tricks, playing trick, playingtricks",
    },
    "type": {
        "opening": "opening values, opening hand, opening strength, opening points",
        "passed": "passed, pass, passes, would not open, does not open, did not open",
        "quiet": "quiet, silent",
    },
    "anything": {None: "anything, any hand, any shape, any distribution, any strength"},
}
SUIT_SIGNS = ("♠♤", "♥♡❤", "♦♢", "♣♧")

# Words that players use, but which have no one meaning, and what to write instead.
_STRENGTH = "depends on your system. Give the points, as in 10-12."
_UNCOUNTED = "is not counted here. Give high card points, losers or controls, as in 7 losers."
_UNCLEAR = {
    "flat, square": "may mean 4333 or balanced. Write one of those.",
    "invitational, invite, inv, gf, game force, game forcing, forcing, limit raise, "
    "constructive, intermediate, extras, bust": _STRENGTH,
    "about, around, roughly, approximately, ish": "is not exact. Give a range, as in 11-13.",
    "total points, tp, distribution points, dummy points, support points": _UNCOUNTED,
    "tricks, trick": "may mean quick tricks or playing tricks. Write one of those.",
    "as long as, as many": "may mean equal or at least. Write spades = hearts, or "
    "spades >= hearts.",
    "other, another, side, outside, om, unbid, trumps, trump": "does not say which suit. "
    "Name it, as in 4+ clubs or 4+ diamonds.",
    "decent, bad, poor, semi solid, rebiddable, biddable": "has no one meaning. Write good "
    "spades, solid spades, or 2 of the top 5 in spades.",
    "|": "joins only terms of the short form. Between phrases, write or.",
    "small, low": "is written x, as in ♠x or ♠xxx.",
    "half stopper, half stop, partial stopper": "has no one meaning. Give the holding, as in "
    "♠Qx or ♠Jxx.",
}


def _entries() -> Iterator[tuple[str, str, object]]:
    for kind, spellings in _PLAIN_WORDS.items():
        yield spellings, kind, None
    for kind, values in _VALUED_WORDS.items():
        for value, spellings in values.items():
            yield spellings, kind, value
    for suit, name in enumerate(SUIT_NAMES):
        spellings = f"{name}, {name[:-1]}, {name[0]}, !{name[0]}, {', '.join(SUIT_SIGNS[suit])}"
        yield spellings, "suit", Suits((suit,))
    for (one, both), members in _GROUPS.items():
        yield f"{one}, a {one}, either {one}, any {one}", "suit", Suits(members)
        yield f"both {both}, each {one}", "suit", Suits(members, "each")
        yield f"{both}, the {both}", "suit", Suits(members, "plural")
    for spellings, advice in _UNCLEAR.items():
        yield spellings, "unclear", advice


WORDS: dict[str, tuple[str, object]] = {
    spelling: (kind, value)
    for spellings, kind, value in _entries()
    for spelling in spellings.split(", ")
}
