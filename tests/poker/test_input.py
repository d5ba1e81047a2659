"""Cards as players type them, and refusals that name the argument at fault."""

import pytest

from trickwise import InputError, LimitError, ParseError, poker


@pytest.mark.parametrize(
    "hole", ["ah th", "A♥,10♥", " AH, 10H ", "A♡T♡", "A♥\ufe0f10♥\ufe0f", "10hAh"]
)
def test_spellings_of_the_same_cards(hole):
    plain = poker.hands(hole="AhTh", board="Qh7h2c")
    assert poker.hands(hole=hole, board="Qh7h2c").to_dict() == plain.to_dict()


@pytest.mark.parametrize(
    ("function", "arguments", "field", "words"),
    [
        ("hands", {"hole": "AhKh", "board": "Ah7h2c"}, "board", "Ah is repeated"),
        ("hands", {"hole": "AhKh", "dead": "kh"}, "dead", "Kh is repeated"),
        ("hands", {"hole": "AhK"}, "hole", "no suit"),
        ("hands", {"hole": "Ah1h"}, "hole", "not a rank"),
        ("hands", {"hole": "Ah"}, "hole", "needs 2"),
        ("hands", {"hole": ["Ah", "Kh"]}, "hole", "must be text"),
        ("hands", {"hole": "Ah2h", "game": "short"}, "hole", "has no 2"),
        ("hands", {"game": "omaha"}, "hole", "needs 4"),
        ("hands", {"game": "omha"}, "game", "Did you mean 'omaha'"),
        ("hands", {"board": "2c3c"}, "board", "3, 4 or 5"),
        ("hands", {"n": 5, "hole": "AhKh", "board": "2c3c4c5c"}, "n", "at least 6"),
        ("hands", {"n": 8}, "n", "5, 6 or 7"),
        (
            "hands",
            {"game": "short", "dead": " ".join(r + s for r in "6789TJQK" for s in "shdc")},
            "dead",
            "impossible",
        ),
        ("ranksets", {"n": -1}, "n", "whole number"),
        ("ranksets", {"n": 2.5}, "n", "whole number"),
        ("ranksets", {"n": 14}, "n", "impossible"),
        ("ranksets", {"n": 53, "cards": True}, "n", "impossible"),
        ("ranksets", {"n": 5, "cards": "no"}, "cards", "True or False"),
        ("ranksets", {"n": 5, "straight": 0}, "straight", "from 1"),
        ("ranksets", {"n": 5, "adding": 1}, "adding", "needs 'straight'"),
        ("ranksets", {"n": 5, "ace": "low"}, "ace", "needs 'straight'"),
        ("ranksets", {"n": 5, "given": "AK"}, "given", "needs 'straight'"),
        ("ranksets", {"n": 5, "straight": 5, "exactly": True}, "exactly", "needs 'adding'"),
        ("ranksets", {"n": 5, "straight": 5, "disjoint": True}, "disjoint", "given ranks"),
        ("ranksets", {"n": 5, "straight": 5, "using": 6}, "using", "only 5"),
        ("ranksets", {"n": 5, "straight": 5, "using": 2, "adding": 1}, "using", "not both"),
        ("ranksets", {"n": 5, "straight": 5, "given": "AA"}, "given", "repeated"),
        ("ranksets", {"n": 5, "straight": 5, "given": "2", "ranks": "TJQKA"}, "given", "has no 2"),
        ("ranksets", {"n": 1, "ranks": ""}, "ranks", "at least one"),
        ("ranksets", {"n": 1, "suits": 0}, "suits", "from 1"),
        ("multisets", {"k": 53}, "k", "impossible"),
        ("multisets", {"k": 3, "cap": "many"}, "cap", "whole number or none"),
        ("multisets", {"k": 3, "cap": 2, "suits": 3}, "cap", "Leave one"),
        ("multisets", {"k": 3, "of": "cards"}, "of", "ranks or suits"),
        ("suitsets", {"n": 5}, "n", "impossible"),
        ("flushes", {"n": 51, "given": "hh"}, "n", "impossible"),
        ("flushes", {"n": 5, "length": 14}, "length", "impossible"),
        ("flushes", {"n": 5, "ace": "low"}, "ace", "straight flush"),
        ("flushes", {"n": 5, "given": "h" * 14}, "given", "only 13"),
        ("flushes", {"n": 5, "given": "c", "suits": 3}, "given", "no suit c"),
        ("flushes", {"n": 5, "given": "hh", "straight": True}, "given", "whole cards"),
        ("gin", {"n": 53}, "n", "impossible"),
    ],
)
def test_bad_input_is_refused(function, arguments, field, words):
    with pytest.raises(InputError, match=words) as caught:
        getattr(poker, function)(**arguments)
    assert caught.value.field == field


def test_the_fault_is_pointed_at():
    with pytest.raises(ParseError) as caught:
        poker.hands(hole="Ah Kx")
    assert caught.value.position == 4


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        ("multisets", {"k": 10**9, "cap": None}),
        ("multisets", {"k": 100, "cap": None, "by": "shape"}),
        ("flushes", {"n": 200, "suits": 32}),
        ("suitsets", {"n": 2, "suits": 10**9}),
        ("hands", {"dead": " " * 10_001}),
    ],
)
def test_limits_are_named(function, arguments):
    with pytest.raises(LimitError, match="limit of"):
        getattr(poker, function)(**arguments)
