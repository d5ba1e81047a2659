"""The sizes that the library enforces and that the questions publish."""

import sys

DEFAULT_DEALS = 500
MOST_DEALS = 10_000_000
MOST_DEALS_IN_THE_APP = 100_000
MOST_DEALS_ON_THE_SITE = 20_000
MOST_MEGABYTES_OF_DEALS = 100  # in a file
MOST_MEGABYTES_ON_THE_SITE = 5  # in a file
MOST_STREAMED = 2**62  # deals that are printed as they come
MOST_BOARD_NUMBER = 10**9  # to start from
MOST_BOARDS_ON_A_PAGE = 1000  # that the Deal page deals
MOST_HANDS = 10_000  # of mine, in `decide`
MOST_PLAYERS = 9  # at poker
MOST_NESTING = 200
SEED_BITS = 128
MOST_SEED = 2**SEED_BITS - 1


def allow_deep_nesting() -> None:
    """The readers recurse, through several calls for each level."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + 12 * MOST_NESTING))
