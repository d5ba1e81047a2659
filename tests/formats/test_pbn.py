import pytest

import trickwise as tw
from tests.formats.samples import LINE, OTHER_LINE, E, N, S, W, lines, stated

pytestmark = pytest.mark.filterwarnings("error::trickwise.TrickwiseWarning")

DEAL, OTHER = f'[Deal "{LINE}"]', f'[Deal "{OTHER_LINE}"]'
VUL = '[Vulnerable "NS"]'


@pytest.mark.parametrize(
    "text",
    [
        f'[\nDeal\n"{LINE}"\n]\n[Vulnerable {{really}} ; yes\n\n "NS" ]',
        f'[Deal "N:{N} {E}\n{S} {W}"]{VUL}',
        f'[Event "a \\"] [Vulnerable \\"EW\\"] \\\\"]\n{DEAL}\n{VUL}',
        f'[Event "a {{ and a ;"] {VUL}\n{DEAL}\n{{}}',
        f'[Event "The "Big" Cup"]\n[Site "C:\\"]\n{DEAL}\n{VUL}',
        f'{DEAL}\n[ScoreTable "Names"]\n"a {{ b; [c" {VUL}\n{{}}',
        f"; {{\n% {{ {OTHER}\n{DEAL} {{ ; }} {VUL}",
        f"{{\n{OTHER}\n\n}}\n{DEAL}\n{VUL}",
        f"{DEAL}\n{VUL}\n{DEAL}\n{VUL}",
        f'[Event "a"]\n{DEAL}\n[Event "b"]\n{VUL}',
        f"{VUL}\n\n{DEAL}",
        f"[Deal “{LINE}”]\n[Vulnerable “North-South”]",
    ],
)
def test_the_standards_tokens_and_common_slips(text):
    assert (lines(text), stated(text)) == ([LINE], ["? ? ns"])


@pytest.mark.parametrize("between", ["\n", "\n\n", " "])
@pytest.mark.parametrize("first", [0, 1, 2])
def test_games_are_told_apart_however_they_are_spaced(between, first):
    games = [['[Board "1"]', VUL, DEAL], ['[Board "2"]', '[Vulnerable "EW"]', DEAL]]
    text = between.join(tag for game in games for tag in game[first:] + game[:first])
    assert stated(text) == ["1 ? ns", "2 ? ew"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f'{DEAL}\n{VUL}\n[Vulnerable "EW"]', "line 3: This board already has another Vulnerable"),
        (f'{DEAL}\n{VUL}\n\n[Vulnerable "EW"]', "line 4: No deal goes with this Vulnerable tag"),
        (f'{DEAL}\n{VUL}\n[Dlr "E"]', "line 3: To be read"),
        (f"{DEAL}\n{VUL}\nDealer: East", "line 3: 'Dealer: East' is not a tag"),
        (f"{DEAL}\n{{never closed\n{VUL}", "line 2: This comment is never closed"),
        (f"{{never closed\n{DEAL}\n{VUL}\n{{closed}}", "line 1: This comment is never closed"),
    ],
)
def test_what_is_not_used_is_a_warning(text, words):
    with pytest.warns(tw.TrickwiseWarning, match=words):
        assert stated(text) == ["? ? ns"]
