"""The cost model: what each step of counting and dealing should take, and what may be spent.

Work is in seconds, estimated from sizes and never read from a clock, so that an answer does not
depend on the machine or its load. `python -m benchmarks costs` sets each estimate beside its real
time. No number here can make a count wrong or a deal unfair, but each can change which deals a seed
gives, and which questions are exact.

A `step` is one operation of a formula. A `grid` is the number of pairs of amounts.
"""

_PER_SECOND = 1e9  # the counter's rates are in nanoseconds

# What may be spent, in estimated seconds

QUICK_PROOF = 0.4  # on showing that a setting is impossible
THOROUGH_PROOF = 6.0  # on the same, before the dealer gives up
DRAWING_BEFORE_PROOF = 0.05  # with no match, before the dealer tries the quick proof
PATIENCE = 12.0  # on drawing with no match
PROPOSAL = 2  # on the tables of one proposal

# What may be held in memory, or tried

MOST_ENTRIES = 20_000_000  # in any one array
ENTRIES_AT_ONCE = 2_000_000  # in a working array
PAIRS_AT_ONCE = 1_000_000  # of classes of the two halves
MOST_ROWS_TO_COUNT = 2_500_000  # of one suit's layouts
MOST_BOUNDS_COMBINED = 6  # n bounds add and subtract in 3ⁿ ways
MOST_AMOUNTS_COMBINED = 5000  # in a suit, each of which is tried in all those ways
MOST_PROOFS = 60  # in the search for the terms that clash


# The counter


def breaking_down(steps: int) -> float:
    """Finding a condition's box, its breakdown and its groups of seats."""
    return 5e4 * steps / _PER_SECOND


def laying_out(rows: int, steps: int) -> float:
    """One suit's layouts, and what each adds to the sums."""
    return (rows * (150 + 3 * steps) + 2e4 * steps) / _PER_SECOND


def suit_matrix(entries: int) -> float:
    return 2 * entries / _PER_SECOND


def pairing_splits(pairs: int, length_sums: int) -> float:
    """Sorting the pairs of two suits' splits into classes."""
    return pairs * (60 + 20 * length_sums) / _PER_SECOND


def pairing_amounts(grid: int, sums: int) -> float:
    """Finding what two suits can add to the sums together."""
    return grid * 30 * (1 + sums) / _PER_SECOND


def half_at_once(products: int) -> float:
    """A half's matrix, from one array of all its products."""
    return 10 * products / _PER_SECOND


def half_by_class(members: int, classes: int, grid: int) -> float:
    """A half's matrix, from one matrix product for each class."""
    return (members * grid / 8 + classes * (15_000 + 5 * grid)) / _PER_SECOND


def is_half_quicker_at_once(products: int, classes: int) -> bool:
    return products < 2000 * classes and products < 4 * ENTRIES_AT_ONCE


def grid_at_once(steps: int, repeated: int) -> int:
    """The size of a piece of the join. Every step keeps its own array of it, and a browser never
    gives memory back. So a piece is only large enough to outweigh the entries that are `repeated`
    for each."""
    return min(max(ENTRIES_AT_ONCE // 8, repeated), int(4 * ENTRIES_AT_ONCE / (1 + steps / 8)))


def sorting_into_kinds(grid: int, sum_steps: int, pairs: int, length_steps: int) -> float:
    """Working out the formulas on each pair of amounts, and on each pair of classes."""
    return (grid * (20 + 4 * sum_steps) + pairs * (80 + 6 * length_steps)) / _PER_SECOND


def joining_lengths(pairs: int, shape_kinds: int) -> float:
    """The whole join, where no sum matters."""
    return (60 * pairs + 3000 * shape_kinds) / _PER_SECOND


def testing_kinds(shape_kinds: int, total_kinds: int, steps: int) -> float:
    """Working out the condition and the keys for each kind of shape with each kind of total."""
    return shape_kinds * (5e4 + steps * (3000 + 3 * total_kinds)) / _PER_SECOND


def adding_partners(entries: int) -> float:
    """Adding up the rows of minors that go with each class of majors."""
    return (3e5 + 3 * entries) / _PER_SECOND


def product_for_total(grid: int, classes: int, entries: int) -> float:
    """The matrix product for one kind of shape, where there are no keys."""
    return (grid * (classes / 12 + 4) + 20 * entries) / _PER_SECOND


def product_for_keys(grid: int, classes: int, total_kinds: int) -> float:
    """One digit of that product, added up for each kind of total."""
    return (grid * (classes / 12 + 20) + 1000 * total_kinds) / _PER_SECOND


# The dealer

_STEP_ON_A_DEAL = 2e-9


def drawing(draws: int, deals: int, steps: int) -> float:
    """A batch from one proposal, and testing the `deals` that come of its `draws`."""
    return 1e-3 + 3e-7 * draws + (4e-7 + _STEP_ON_A_DEAL * steps) * deals


def boxing(steps: int) -> float:
    """Finding a branch's box, and the part of a proposal that does not grow with its tables."""
    return 5e-3 + 2e-5 * steps


def building(entries: int) -> float:
    """The tables of proposals."""
    return 3e-7 * entries


def tallying(deals: int, steps: int, cells: int) -> float:
    """Working out an estimate's keys on a batch, and adding it to the cells that it meets."""
    return _STEP_ON_A_DEAL * deals * steps + 2e-6 * cells


FIRST_BATCH = 1024  # draws
SOLVED_AT_ONCE = 32  # deals, so that little is solved and never used
MOST_SOLVED_IN_VAIN = 2000  # deals with no match, before the dealer gives up


def largest_batch(steps: int, branches: int) -> int:
    """Draws. A branch's share should take at most a tenth of a second to test."""
    return min(max(int(0.1 / (_STEP_ON_A_DEAL * steps)), 256), 1 << 15) * min(branches, 4)


# What one proposal may track

MOST_ROWS_TO_DEAL = 700_000  # of one suit's layouts
MOST_PAIRS_TO_DEAL = 1_500_000  # of classes of the two halves
MOST_SUMS = 10
FEW_SUMS = 3  # where that is too many
FEW_HOLDINGS = 200  # a suit rule that allows no more is among the last to be let go
# A seat whose shapes are this likely is better left with the rest: its tables would cost ten times
# as much, and save few draws.
LOOSE_SHAPES = 0.85

# When and how to cut a mixture's branch

MOST_MIXTURE_ENTRIES = 6_000_000
MOST_BRANCHES = 200
WIDEST_CUT = 6  # pieces of an `or`
WIDEST_PART = 30  # the range of a part of a sum, to cut at each of its values
MOST_CUTS_TRIED = 50
REJECTS_KEPT = 200  # deals, to show where to cut
REJECTS_SOUGHT = 400  # among this many of each batch


def is_time_to_cut(wasted: float, drawing: float, building: float) -> bool:
    """Whether the work of `drawing` so far justifies more `building`. The greater the share of a
    branch that is `wasted`, the more that a cut is likely to save."""
    return wasted >= 0.6 and drawing >= building * (0.1 if wasted > 0.98 else 3)


def is_worth_cutting(failures: int, rejects: int) -> bool:
    """Whether a part of the condition fails on enough of the rejected deals."""
    return failures > rejects // 10


def is_worth_replacing(mass: float, new_mass: float, is_plain_shuffle: bool) -> bool:
    """Plain shuffles are the quicker draw. A cut that gains nothing may lead to one that does."""
    return new_mass < (0.5 if is_plain_shuffle else 1.1) * mass


FIRST_WEIGHTED_BATCH, LARGEST_WEIGHTED_BATCH = 64, 128  # deals
MOST_LEANING_DRAWS = 30_000  # at once


def leaning(draws: int, finished: int) -> float:
    """Draws for a setting with weights, of which some are given their small cards and matched."""
    return 1e-3 + 6e-7 * draws + 2e-6 * finished
