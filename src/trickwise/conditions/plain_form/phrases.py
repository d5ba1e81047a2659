"""The phrases of the plain form. The parser, its advice and the help all work from this list."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from trickwise.conditions.plain_form import distribution, openings, strength
from trickwise.conditions.plain_form.lookalikes import check_capitals
from trickwise.conditions.plain_form.patterns import Patterns
from trickwise.conditions.plain_form.saying import Saying, all_of
from trickwise.conditions.tree import Node

Meaning = Callable[[Saying], Node]


@dataclass(frozen=True)
class Kind:
    examples: tuple[str, ...]
    meaning: str
    patterns: dict[str, Meaning]  # over the kinds of word in `vocabulary` and `folding`


def _code(said: Saying) -> Node:
    check_capitals(said.written, said.scanner, said.tokens[0].start, among_phrases=True)
    return said.code(said.written)


KINDS = (
    Kind(
        ("15-17", "12+ HCP", "under 8", "8 to 10"),
        "high card points",
        {
            "amount points? hand?": strength.points,
            "points is? amount?": strength.points,
        },
    ),
    Kind(
        ("5+ spades", "5S", "4-5♥", "at most 3 hearts", "4M", "5+m", "6-card suit"),
        "a length. A bare number is exact, M is either major, and m either minor",
        {
            "amount in suit": strength.spot_card,
            "amount card? in? suit suit-word?": distribution.length,
            "amount suit card": distribution.length,
            "amount card card? suit-word": distribution.length,
            "amount card suit-word in suit": distribution.length,
            "suit card? is? amount card?": distribution.length_after_suit,
            "suit": distribution.bare_suit,
        },
    ),
    Kind(
        ("balanced", "semi-balanced", "unbalanced"),
        "4333, 4432 or 5332; those, 5422 or 6322; anything but the first three",
        {"balanced|semi-balanced|unbalanced hand?": distribution.balance},
    ),
    Kind(
        ("5332", "5-4-3-1", "4=4=1=4", "5(332)", "5M332"),
        "a shape, in any order. With = or brackets, the order is ♠ ♥ ♦ ♣",
        {
            "any|sign? shape hand?": distribution.shape,
            "amount suit three-lengths hand?": distribution.shape_around_suit,
            "amount suit ( three-lengths )": distribution.shape_around_suit,
        },
    ),
    Kind(
        ("6-4", "5-5 minors", "5-4 in hearts and clubs", "two five-card suits"),
        "two suits of at least those lengths",
        {
            "pair hand|two-suiter?": distribution.two_suits,
            "pair two-suiter? in? suit two-suiter?": distribution.two_suits,
            "pair first-suit suit": distribution.two_suits,
            "suit pair": distribution.two_suits,
            "amount amount card suit-word": distribution.long_suits,
        },
    ),
    Kind(
        ("one-suiter in clubs", "three-suiter"),
        "six or more, and no other suit of four; 4441 or 5440",
        {
            "one-suiter|two-suiter|three-suiter hand?": distribution.suiter,
            "one-suiter in? suit": distribution.suiter,
            "suit one-suiter|two-suiter": distribution.suiter,
        },
    ),
    Kind(
        ("singleton club", "void in hearts", "short diamonds", "a singleton", "2 doubletons"),
        "shortness, in that suit or in any. Short is a singleton or a void",
        {
            "short": distribution.shortness,
            "short in? suit suit-word?": distribution.shortness,
            "suit is? short": distribution.shortness,
            "amount short": distribution.short_suits,
        },
    ),
    Kind(
        ("spades longer than hearts", "spades >= hearts", "longest spades"),
        "one suit against another. The longest may tie",
        {
            "amount? suit is? sign suit": distribution.comparison,
            "more suit than|as suit": distribution.comparison,
            "equal in? suit": distribution.equal_lengths,
            "suit is? equal": distribution.equal_lengths,
            "longest suit-word? is|in? suit": distribution.longest,
            "suit is? the? longest suit-word?": distribution.longest,
            "longest suit-word is? amount card?": distribution.longest,
        },
    ),
    Kind(
        ("♠A", "king of hearts", "♦KQ", "♣KJx"),
        "holds those cards. With small cards, it is the whole suit",
        {
            "short? suit is? cards|rank": strength.cards,
            "short? cards|rank in suit": strength.cards,
            "short? cards suit": strength.cards,
            "short cards|rank": strength.cards,
            "cards|rank short in? suit": strength.cards,
            "suit cards|rank short": strength.cards,
            "amount card? suit suit-word? headed|to the? cards|rank": strength.cards,
            "suit headed the? cards|rank": strength.cards,
        },
    ),
    Kind(
        ("♦ stopper", "spades stopped", "2 stoppers in clubs"),
        "at least that many of A, Kx, Qxx and Jxxx",
        {
            "amount|double? stopper in? suit": strength.stopper,
            "amount|double? suit stopper": strength.stopper,
            "suit is? double|not? stopper": strength.stopper,
            "suit is? unstopped": strength.stopper,
        },
    ),
    Kind(
        ("good spades", "good 6-card major", "solid clubs"),
        "two of AKQ or three of AKQJT; six or more that expect to lose under 0.4 tricks",
        {
            "good|solid suit suit-word?": strength.good_suit,
            "good|solid suit-word": strength.good_suit,
            "good|solid amount card? suit suit-word?": strength.good_suit,
            "good|solid amount card suit-word": strength.good_suit,
            "amount card? good|solid suit suit-word?": strength.good_suit,
        },
    ),
    Kind(
        ("2 of the top 3 in spades", "3 honours in hearts"),
        "at least that many. The honours are AKQJT, and the top honours AKQ",
        {
            "amount in? the? top amount honours|card? in? suit": strength.honours,
            "amount in? the? top amount honours?": strength.honours,
            "amount in? the? top amount suit honours": strength.honours,
            "amount? top? honours in suit": strength.honours,
            "amount? top? suit honours": strength.honours,
        },
    ),
    Kind(
        ("2+ aces", "7 losers", "4+ controls", "5+ points in spades", "2 keycards for hearts"),
        "a count, in the hand or in a suit. An ace is two controls, and a king one",
        {
            "amount? counted|rank hand?": strength.counted,
            "amount control": strength.counted,
            "counted is? amount": strength.counted,
            "amount? counted in suit": strength.counted,
            "amount control|rank in suit": strength.counted,
            "amount? points in suit": strength.points,
            "amount? keycards": strength.keycards,
            "amount? keycards in suit": strength.keycards,
        },
    ),
    Kind(
        ("2.5+ quick tricks", "8-9 playing tricks", "at most 7½ NLTC"),
        "a count in halves. NLTC is the new losing trick count",
        {
            "amount? halves hand?": strength.halves,
            "halves is? amount": strength.halves,
            "amount? halves in suit": strength.halves,
        },
    ),
    Kind(
        ("club control", "first-round control in clubs"),
        "a void, singleton, ace or king; a void or the ace",
        {
            "first-round? suit control": strength.control,
            "first-round? control in suit": strength.control,
        },
    ),
    Kind(
        ("heart support", "4-card heart support", "8+ card spade fit"),
        "Ax, Kx, Qx or any three cards; a length; a length together with partner",
        {
            "suit support": strength.support,
            "support in suit": strength.support,
            "amount card? suit support": strength.support,
            "amount card? support in suit": strength.support,
            "amount card suit? fit": distribution.fit,
            "amount card fit in suit": distribution.fit,
        },
    ),
    Kind(
        ("1NT", "weak notrump", "opens 1S", "weak two in hearts", "preempt", "passed"),
        "a named hand type. A bare 1S or 2H is a length",
        {
            "opens? weak|strong? amount notrump opens|hand?": openings.notrump,
            "opens? weak|strong notrump opens|hand?": openings.notrump,
            "opens with? amount in? suit": openings.suit_opening,
            "amount suit opens": openings.suit_opening,
            "opens? strong amount suit opens?": openings.strong_two,
            "opens? a? weak amount opens?": openings.weak_two,
            "opens? a? weak amount in? suit opens?": openings.weak_two,
            "suit? preempt hand|opens?": openings.preempt,
            "preempt in suit": openings.preempt,
            "type hand?": openings.named_type,
            "opens": openings.named_type,
        },
    ),
    Kind(
        ("rule of 20",),
        "the points and the two longest suits make at least that",
        {"rule amount": strength.rule_of},
    ),
    Kind(("any hand",), "no condition", {"anything|any": lambda said: all_of([])}),
    Kind(
        ("s5m11", "@1nt", "{hcp(north) > hcp}"),
        "the short form, a hand type, or the long form in braces",
        {"code": _code},
    ),
)
JOINS = {  # each with its meaning and an example
    "and, with": ("all must hold, as with a comma or a space", "11-15, 5+S and 4+H"),
    "or": ("either, from one comma to the next", "10+, 4+S or 4+H"),
    "no": ("denies all up to the next comma. no 4M denies four or more", "12+, no 4M or void"),
    "not": ("the opposite of a bracket, or of all up to the next comma", "12+, not (15-17, bal)"),
    "(…)": ("a group, which may have commas in it", "(15-17 bal) or (18+, 5+S)"),
}


@cache
def phrase_patterns() -> Patterns[Meaning]:
    return Patterns.of(entry for kind in KINDS for entry in kind.patterns.items())
