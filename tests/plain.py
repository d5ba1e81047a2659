"""A plain model of the language, sharing no code with the product, and random texts in it.

A deal here is a boolean array `(n, seat, suit, rank)` with the ace first.
"""

import numpy as np

SEATS = ("north", "east", "south", "west")
SUITS = ("spades", "hearts", "diamonds", "clubs")


def shuffled(count, seed):
    owners = np.random.default_rng(seed).permuted(np.tile(np.arange(52) % 4, (count, 1)), axis=1)
    return owners.reshape(count, 1, 4, 13) == np.arange(4)[:, None, None]


def unpacked(deals):
    return (deals.array[..., None] >> np.arange(12, -1, -1) & 1).astype(bool)


class Facts:
    """Each is `(n, seat, suit)`."""

    def __init__(self, cards):
        self.cards = cards
        self.length = cards.sum(axis=3, dtype=np.int16)
        honours = cards[..., :4].astype(np.int16)
        self.hcp = (honours * [4, 3, 2, 1]).sum(axis=3)
        self.controls = (honours * [2, 1, 0, 0]).sum(axis=3)
        guarded = honours * (self.length[..., None] > np.arange(4))
        self.stops = guarded.sum(axis=3)
        self.losers = np.minimum(self.length, 3) - guarded[..., :3].sum(axis=3)


def random_amount(rng, seats):
    """A long-form amount, the function that gives it, and a typical value."""
    seat, suit = rng.choice(seats), rng.randrange(4)
    who, name, side = SEATS[seat], SUITS[suit], ("ns", "ew")[seat % 2]
    pair = slice(seat % 2, None, 2)
    return rng.choice([
        (f"hcp({who})", lambda f: f.hcp[:, seat].sum(axis=1), 10),
        (f"hcp({who}, {name})", lambda f: f.hcp[:, seat, suit], 3),
        (f"{name}({who})", lambda f: f.length[:, seat, suit], 3),
        (f"losers({who})", lambda f: f.losers[:, seat].sum(axis=1), 7),
        (f"stops({who}, {name})", lambda f: f.stops[:, seat, suit], 1),
        (f"controls({side})", lambda f: f.controls[:, pair].sum(axis=(1, 2)), 6),
        (f"{name}({side})", lambda f: f.length[:, pair, suit].sum(axis=1), 7),
        (f"fit({side})", lambda f: f.length[:, pair].sum(axis=1).max(axis=1), 8),
        (f"longest({who})", lambda f: f.length[:, seat].max(axis=1), 5),
        (f"aces({who})", lambda f: f.cards[:, seat, :, 0].sum(axis=1), 1),
        (f"hascard({who}, 7{name[0].upper()})", lambda f: f.cards[:, seat, suit, 7] * 1, 1),
    ])  # fmt: skip


COMPARE = {
    "<": np.less,
    "<=": np.less_equal,
    "==": np.equal,
    "!=": np.not_equal,
    ">=": np.greater_equal,
    ">": np.greater,
}
ARITHMETIC = {"+": np.add, "-": np.subtract, "*": np.multiply}


def random_condition(rng, seats, depth):
    """A long-form condition, and the function that tests it."""
    if depth == 0:
        text, amount, typical = random_amount(rng, seats)
        sign, first = rng.choice([*ARITHMETIC, "/", *[None] * 8]), amount
        if sign == "/":
            text, amount, typical = f"(5 - {text}) / 2", lambda f: np.trunc((5 - first(f)) / 2), 0
        elif sign:
            other, second, its_typical = random_amount(rng, seats)
            text, typical = f"{text} {sign} {other}", int(ARITHMETIC[sign](typical, its_typical))
            amount = lambda f: ARITHMETIC[sign](first(f), second(f))  # noqa: E731
        operator, number = rng.choice(list(COMPARE)), typical + rng.choice([-1, 0, 0, 1])
        return f"({text} {operator} {number})", lambda f: COMPARE[operator](amount(f), number)
    (a, fa), (b, fb), (c, fc) = (random_condition(rng, seats, d) for d in (depth - 1, depth - 1, 0))
    return rng.choice([
        (f"({a} and {b})", lambda f: fa(f) & fb(f)),
        (f"({a} && {b} && {c})", lambda f: fa(f) & fb(f) & fc(f)),
        (f"({a} or {b})", lambda f: fa(f) | fb(f)),
        (f"(not ({a} || {b}))", lambda f: ~(fa(f) | fb(f))),
        (f"({c} ? {a} : {b})", lambda f: np.where(fc(f), fa(f), fb(f))),
        (f"({a} + {b} + {c} >= 2)", lambda f: 1 * fa(f) + fb(f) + fc(f) >= 2),
        (f"({a} * {b})", lambda f: fa(f) & fb(f)),
    ])  # fmt: skip


def is_near(share, truth, trials, errors=4.5):
    """Whether an observed share is within sampling error of the truth."""
    return abs(share - truth) <= errors * np.sqrt(truth * (1 - truth) / trials) + 2 / trials
