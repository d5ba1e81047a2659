from math import comb

import pytest

import trickwise as tw
from tests import figures


def hands(text, **more):
    return tw.probability(tw.Setting(south=text, **more)).fraction * comb(52, 13)


@pytest.mark.parametrize(("text", "count"), figures.load("plain_form").items())
def test_the_reference_phrases_have_their_counts(text, count):
    assert hands(text) == count
