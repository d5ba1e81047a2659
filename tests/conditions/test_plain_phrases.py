"""Each way of saying a thing picks the same hands as a plain test of their cards."""

import numpy as np
import pytest

import trickwise as tw
from tests.plain import Facts
from trickwise.conditions.matching import evaluate
from trickwise.errors import collecting_warnings

S, H, D, C = range(4)


class Hands:
    """Random hands, leaning to long suits and to high or low cards so that rare ones turn up."""

    def __init__(self, count):
        rng = np.random.default_rng(1)
        by_suit = rng.normal(0, 0.6, (count, 4, 1))
        by_rank = rng.normal(0, 0.1, (count, 1, 1)) * np.arange(13)
        keys = (rng.gumbel(size=(count, 4, 13)) + by_suit + by_rank).reshape(count, 52)
        self.cards = (keys.argsort().argsort() < 13).reshape(count, 4, 13)
        facts = Facts(self.cards[:, None])
        self.length, self.points = facts.length[:, 0], facts.hcp[:, 0]
        self.s, self.h, self.d, self.c = self.length.T
        self.hcp = self.points.sum(axis=1)
        self.stops, self.losers = facts.stops[:, 0], facts.losers[:, 0]
        self.controls = facts.controls[:, 0].sum(axis=1)
        self.sorted = -np.sort(-self.length, axis=1)
        self.aces = self.cards[:, :, 0].sum(axis=1)
        self.balanced = self.pattern("4333", "4432", "5332")

    def pattern(self, *patterns):
        return np.any([(self.sorted == [*map(int, one)]).all(axis=1) for one in patterns], axis=0)

    def shape(self, *shapes):
        return np.any([(self.length == [*map(int, one)]).all(axis=1) for one in shapes], axis=0)

    def among(self, suit, ranks):
        return sum(self.cards[:, suit, "AKQJT98765432".index(rank)] * 1 for rank in ranks)

    def good(self, suit):
        return (self.among(suit, "AKQ") >= 2) | (self.among(suit, "AKQJT") >= 3)

    def range(self, least, most):
        return (self.hcp >= least) & (self.hcp <= most)


HANDS = Hands(40_000)
DEALS = np.zeros((len(HANDS.cards), 4, 4), dtype=np.uint16)
DEALS[:, 2] = (HANDS.cards << np.arange(12, -1, -1)).sum(axis=2)

# Spellings, with ¦ between them, and what they all mean.
CLEAR = {
    "15 - 17¦15–17¦15—17 hcp¦15-17HCP¦15 to 17 points¦between 15 and 17¦from 15 to 17 pts¦hcp 15-17¦HCP: 15-17¦fifteen to seventeen¦15 or 16 or 17 points¦15-17 high-card points¦15-17.": lambda x: x.range(15, 17),
    "12+¦12 plus¦12 or more¦12 points or more¦at least 12¦over 11¦more than 11 points¦hcp>=12¦≥12¦min 12¦12 and up¦12 hcp+": lambda x: x.hcp >= 12,
    "less than 8¦<8¦≤7¦0-7¦7 or fewer points¦up to 7¦7 points max¦no more than 7 HCP¦below eight¦not 8+": lambda x: x.hcp < 8,
    "22¦exactly 22¦a 22-count¦twenty-two points¦22-22": lambda x: x.hcp == 22,
    "0-7 or 16+¦not 8-15": lambda x: ~x.range(8, 15),
    "15-17 hcp bal¦BAL 15-17¦Balanced, 15-17¦15-17 NT¦bal15-17¦b 15-17¦15-17 & balanced¦a balanced hand with 15-17 points¦15-17; 4333, 4432 or 5332¦1NT¦1n¦opens 1NT¦one notrump¦1 no-trump opening¦Strong NT": lambda x: x.range(15, 17) & x.balanced,
    "weak notrump¦weak 1NT¦weak-nt¦12-14 notrump": lambda x: x.range(12, 14) & x.balanced,
    "2NT¦2NT opening¦opens 2nt": lambda x: x.range(20, 21) & x.balanced,
    "unbalanced¦unbal¦not balanced¦non-balanced": lambda x: ~x.balanced,
    "semi-balanced¦semibalanced¦b72, any hand¦Semi Bal": lambda x: x.balanced | x.pattern("5422", "6322"),
    "at least 5 spades¦5+ Spades¦5 or more spades¦5 spades or more¦5+♠¦5+♠️¦5+♤¦5♠+¦♠5+¦S5+¦5+s¦5+!s¦spades 5+¦spades >= 5¦5+ cards in spades¦5-card or longer spade suit¦more than four spades": lambda x: x.s >= 5,
    "five-card spade suit¦5 SPADES¦spades: 5¦spades=5¦exactly 5 spades¦5 spades exactly¦5 in spades¦spade length 5": lambda x: x.s == 5,
    "3 or 4 hearts¦3-4♥️¦3-4❤️¦three to four hearts": lambda x: (x.h == 3) | (x.h == 4),
    "3 hearts at most¦fewer than 4 hearts¦denies 4 hearts¦w/o 4H¦max 3H": lambda x: x.h <= 3,
    "5 card major¦a five-card major suit¦5M¦5cM¦5 in a major¦5 spades or hearts": lambda x: (x.s == 5) | (x.h == 5),
    "4+m¦4+ MINOR¦4+-card minor¦4+ in either minor": lambda x: (x.d >= 4) | (x.c >= 4),
    "no 4-card major¦no 4-card majors¦without a four card major¦no (4S or 4H)¦no 4 spades or hearts¦no 4S and no 4H¦at most 3 in both majors": lambda x: (x.s < 4) & (x.h < 4),
    "4+ hearts and 4+ spades¦4-4 majors¦44 majors¦majors 4-4¦4+ in both majors¦4+ spades and hearts¦4+♠4+♥¦4-4 ♠♥¦spades 4+ hearts 4+": lambda x: (x.s >= 4) & (x.h >= 4),
    "5S4H¦5♠ 4♥¦5♠4♥¦5S-4H¦5 spades + 4 hearts¦5=4 majors¦5S w/ 4H¦5 spades exactly 4 hearts": lambda x: (x.s == 5) & (x.h == 4),
    "exactly 5-4 majors": lambda x: (x.s + x.h == 9) & (abs(x.s - x.h) == 1),
    "5+/4+ minors¦at least 5-4 in the minors¦five-four minors": lambda x: (x.d >= 4) & (x.c >= 4) & (x.d + x.c >= 9),
    "5-4 in hearts and clubs¦5-4 ♥/♣": lambda x: (x.h >= 5) & (x.c >= 4),
    "5-5 spades and a minor": lambda x: (x.s >= 5) & ((x.d >= 5) | (x.c >= 5)),
    "5-5 majors club void¦5-5 majors and club void": lambda x: (x.s >= 5) & (x.h >= 5) & (x.c == 0),
    "5/5¦5-5+¦5-5 or better¦5-5 two-suiter": lambda x: x.sorted[:, 1] >= 5,
    "9+ cards in the majors": lambda x: x.s + x.h >= 9,
    "6-card suit¦any six card suit": lambda x: (x.length == 6).any(axis=1),
    "a 6+ card suit¦longest suit 6+": lambda x: x.sorted[:, 0] >= 6,
    "no 6-card suit": lambda x: x.sorted[:, 0] < 6,
    "4441¦4-4-4-1¦4/4/4/1¦4 4 4 1¦any 4414¦(4441)¦4441 shape": lambda x: x.pattern("4441"),
    "(54)22": lambda x: x.shape("5422", "4522"),
    "(43)(42)": lambda x: x.shape("4342", "4324", "3442", "3424"),
    "5-(3-3-2)¦5♠332": lambda x: x.shape("5332", "5323", "5233"),
    "5M332¦5M(332)": lambda x: x.pattern("5332") & ((x.s == 5) | (x.h == 5)),
    "5=x=x=x": lambda x: x.s == 5,
    "three-suiter": lambda x: x.pattern("4441", "5440"),
    "one-suiter in clubs": lambda x: (x.c >= 6) & (x.sorted[:, 1] < 4),
    "void in clubs¦club void¦no clubs¦0 clubs¦void ♣": lambda x: x.c == 0,
    "stiff diamond¦a diamond singleton¦1 diamond¦exactly 1D": lambda x: x.d == 1,
    "doubleton heart¦two hearts¦doubleton in ♥": lambda x: x.h == 2,
    "singleton or void in spades¦spade shortness¦short in spades": lambda x: x.s <= 1,
    "no shortness¦no singletons or voids¦no void and no singleton¦neither singleton nor void¦no singleton/void": lambda x: x.sorted[:, 3] >= 2,
    "a singleton": lambda x: (x.length == 1).any(axis=1),
    "two doubletons": lambda x: (x.length == 2).sum(axis=1) == 2,
    "at most one doubleton": lambda x: (x.length == 2).sum(axis=1) <= 1,
    "spades longer than hearts¦S>H¦more spades than hearts¦hearts shorter than spades": lambda x: x.s > x.h,
    "spades >= hearts¦♠ ≥ ♥¦spades at least as long as hearts¦at least as many spades as hearts¦hearts no longer than spades": lambda x: x.s >= x.h,
    "spades = hearts¦equal length in the majors": lambda x: x.s == x.h,
    "spades longer than both minors¦spades > diamonds and clubs¦spades > diamonds and spades > clubs": lambda x: (x.s > x.d) & (x.s > x.c),
    "longest spades¦spades longest¦longest suit is spades": lambda x: x.s == x.sorted[:, 0],
    "ace of spades¦the spade ace¦♠ A¦A♠¦♠️A¦AS¦sa¦A of spades": lambda x: x.among(S, "A") == 1,
    "♠AK¦ace and king of spades¦ace-king of spades¦AK of spades¦♠A ♠K¦SAK": lambda x: x.among(S, "AK") == 2,
    "ace or king of hearts¦♥A or ♥K¦♥A or K¦1 of the top 2 in hearts": lambda x: x.among(H, "AK") >= 1,
    "♣10¦♣T¦ten of clubs": lambda x: x.among(C, "T") == 1,
    "♠A, ♥A, ♦A, ♣A¦4 aces": lambda x: x.aces == 4,
    "♥Qxx¦Qxx in hearts": lambda x: (x.h == 3) & (x.points[:, H] == 2),
    "stiff ♠K¦singleton king of spades": lambda x: (x.s == 1) & (x.points[:, S] == 3),
    "singleton king": lambda x: ((x.length == 1) & (x.points == 3)).any(axis=1),
    "5 spades headed by the ace": lambda x: (x.s == 5) & (x.among(S, "A") == 1),
    "an ace¦at least one ace": lambda x: x.aces >= 1,
    "1 or 3 aces": lambda x: x.aces % 2 == 1,
    "no ace or king¦no controls": lambda x: x.controls == 0,
    "spades stopped¦a stopper in spades¦♠ stop¦spade guard": lambda x: x.stops[:, S] >= 1,
    "double stopper in spades¦2 spade stoppers": lambda x: x.stops[:, S] >= 2,
    "hearts not stopped¦no stopper in hearts": lambda x: x.stops[:, H] == 0,
    "stoppers in both majors¦spades and hearts stopped": lambda x: x.stops[:, :2].all(axis=1),
    "stoppers in spades, hearts and clubs": lambda x: x.stops[:, [S, H, C]].all(axis=1),
    "no stopper in spades or hearts¦no stoppers in the majors": lambda x: ~x.stops[:, :2].any(axis=1),
    "5 spades and hearts stopped": lambda x: (x.s == 5) & (x.stops[:, H] > 0),
    "11-12 ♦ stopper": lambda x: x.range(11, 12) & (x.stops[:, D] > 0),
    "8-10 spades 5+¦5+ spades HCP 8-10": lambda x: x.range(8, 10) & (x.s >= 5),
    "5 spades and under eight points¦5 spades and up to 7 points": lambda x: (x.s == 5) & (x.hcp < 8),
    "5 spades or more than 12 points": lambda x: (x.s == 5) | (x.hcp > 12),
    "6 good spades¦good six-card spade suit": lambda x: (x.s == 6) & x.good(S),
    "good 5+M": lambda x: (x.s >= 5) & x.good(S) | (x.h >= 5) & x.good(H),
    "2 of the top 3 in spades¦two of top three spade honors¦2+ top honours in spades": lambda x: x.among(S, "AKQ") >= 2,
    "3 honours in hearts": lambda x: x.among(H, "AKQJT") >= 3,
    "6 or fewer losers¦6 losers or better¦losers <= 6¦under 7 LTC": lambda x: x.losers.sum(axis=1) <= 6,
    "1 loser in spades": lambda x: x.losers[:, S] == 1,
    "3 controls": lambda x: x.controls == 3,
    "club control": lambda x: (x.c <= 1) | (x.among(C, "AK") > 0),
    "first-round control in clubs": lambda x: (x.c == 0) | (x.among(C, "A") > 0),
    "5+ hcp in spades": lambda x: x.points[:, S] >= 5,
    "8+ points in the majors": lambda x: x.points[:, :2].sum(axis=1) >= 8,
    "2 keycards for hearts": lambda x: x.aces + x.among(H, "K") == 2,
    "6-9, 3-card heart support": lambda x: x.range(6, 9) & (x.h == 3),
    "rule of 20": lambda x: x.hcp + x.sorted[:, :2].sum(axis=1) >= 20,
    "not (5S, 12+)¦not (5S) or under 12": lambda x: (x.s != 5) | (x.hcp < 12),
    "12+, s5 h4|h5 s4¦12+, 5+S 4+H or 5+H 4+S¦{hcp > 11} 5-4 majors": lambda x: (x.hcp >= 12) & (x.s >= 4) & (x.h >= 4) & (x.s + x.h >= 9),
    "11-15 no 4M or 5m": lambda x: x.range(11, 15) & (x.s < 4) & (x.h < 4) & (x.d < 5) & (x.c < 5),
}  # fmt: skip

# A text that could mean two things, how it is taken, and a word of the warning.
DOUBTFUL = {
    "1S": (lambda x: x.s == 1, "opens 1S"),
    "12+, 2♥": (lambda x: (x.hcp >= 12) & (x.h == 2), "opens 2H"),
    "both majors": (lambda x: (x.s >= 4) & (x.h >= 4), "5-5"),
    "4414": (lambda x: x.shape("4414"), "any 4414"),
    "exactly 5332": (lambda x: x.shape("5332"), "any 5332"),
    "55xx": (lambda x: (x.length == 5).sum(axis=1) == 2, "5=5=x=x"),
    "not 4 spades": (lambda x: x.s != 4, "no 4 spades"),
    "♠K2": (lambda x: (x.s == 2) & (x.among(S, "K2") == 2), "whole suit"),
    "S5H4": (lambda x: (x.s <= 5) & (x.h <= 4), "5+S"),
}


def check(text, meaning):
    """The warnings that it gave."""
    with collecting_warnings() as warnings:
        setting = tw.Setting(south=text)
    expected = meaning(HANDS)
    assert 0 < expected.sum() < len(expected)
    assert (evaluate(setting.constraints.formula, DEALS) == expected).all(), text
    return warnings


@pytest.mark.parametrize("spellings", CLEAR, ids=lambda spellings: spellings.split("¦")[0])
def test_every_spelling_picks_the_right_hands_with_no_warning(spellings):
    for text in spellings.split("¦"):
        assert check(text, CLEAR[spellings]) == []


@pytest.mark.parametrize("text", DOUBTFUL)
def test_a_doubtful_text_says_how_to_write_each_meaning(text):
    meaning, advice = DOUBTFUL[text]
    (warning,) = check(text, meaning)
    assert advice in warning
