import json
import random
from fractions import Fraction

import pytest

import trickwise as tw
from tests.suits.by_hand import RANKS, Table, cards


def drawn(seed, missing):
    rng = random.Random(seed)
    held = rng.sample(RANKS, 13 - missing)
    cut = rng.randint(max(len(held) - 6, 3 * (missing > 6)), len(held) // 2)
    options = {}
    if seed % 3 == 1:
        options["vacant"] = (rng.randint(2, 13), rng.randint(6, 13))
    if seed % 3 == 2:
        options["entries"] = (rng.randint(1, 2), rng.randint(0, 2))
    return "".join(held[cut:]), "".join(held[:cut]) or "-", options


def check_the_words(north, south, options):
    """Each line, played as it is written, takes what the answer says on every layout."""
    play, table = tw.suit(north, south, **options), Table(north, south, **options)
    results = {one.line: table.following(one.line) for one in play.lines}
    for goal in play.goals:
        taken = results[goal.line] if goal.fraction else results[play.lines[0].line]
        chance = sum(table.chances[wests] for wests in taken if taken[wests] >= goal.tricks)
        assert chance == goal.fraction, goal.line
    named = cards(
        "".join(row.west + row.east for row in play.layouts).replace("x", "").replace("—", "")
    )
    rows = {(cards(row.west.strip("x—")), len(row.west.strip("—"))): row for row in play.layouts}
    for wests in filter(table.chances.get, table.chances):
        assert rows[wests & named, len(wests)].tricks == tuple(
            one[wests] for one in results.values()
        )
    assert sum(row.probability for row in play.layouts) == pytest.approx(1)


def test_the_published_answers(shared):
    for entry in json.loads((shared / "reference" / "suits.json").read_text()):
        found = {
            str(one.tricks): one.fraction for one in tw.suit(entry["north"], entry["south"]).goals
        }
        assert found == dict.fromkeys(found, 0) | {
            k: Fraction(v) for k, v in entry["at_least"].items()
        }
        check_the_words(entry["north"], entry["south"], {})


@pytest.mark.parametrize("seed", range(12))
def test_it_equals_a_search_of_every_plan_card_by_card(seed):
    north, south, options = drawn(seed, 3 + seed % 2)
    play = tw.suit(north, south, **options)
    chances, average = Table(north, south, **options).best()
    assert ([one.fraction for one in play.goals], play.lines[0].fraction) == (chances, average)


@pytest.mark.parametrize("seed", range(28))
def test_the_words_are_the_line(seed):
    check_the_words(*drawn(seed, 4 + seed // 8))


def test_the_safety_play_differs_from_the_line_for_most_tricks(cli):
    play = json.loads(cli("suit", "AQ1098", "5432", "--json").stdout)
    *_, four, five = play["goals"]
    assert (four["tricks"], four["fraction"], five["fraction"]) == (4, "476/575", "611/2300")
    assert four["line"].startswith("Cash the ace, then lead low to the ")
    assert five["line"].startswith("Lead low to the queen")
    assert "For 4 tricks, line B is better" in play["answer"]
    assert "No line is better" in tw.suit("AQ", "32").answer


def test_small_cards_a_void_vacant_places_and_entries():
    assert tw.suit("ajx", "♠ K 10 x").goals == tw.suit("AJ3", "KT2").goals
    assert [one.fraction for one in tw.suit("-", "KQJT").goals] == [1, 1, 1, 0]
    assert tw.suit("AQ", "xx", vacant=(9, 3)).goals[1].fraction == Fraction(9, 12)
    twice, once = (tw.suit("AJT", "432", entries=(3, south)).goals[1] for south in (2, 1))
    assert (twice.fraction, once.fraction < Fraction(1, 3)) == (Fraction(19, 25), True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["AQT", "Q32"], "both have the Q"),
        (["AQQ", "432"], "the Q twice"),
        (["AQ1", "432"], "not a card"),
        (["-", "-"], "at least one card"),
        (["AKQJxxxx", "xxxxxx"], "more than 13"),
        (["AQ", "32", "--vacant", 3, 3], "cannot hold the 9 missing"),
        (["AQ", "-", "--entries", 0, 1], "needs an entry"),
    ],
)
def test_a_mistake_is_named(cli, arguments, words):
    assert words in cli("suit", *arguments, status=2).stderr
