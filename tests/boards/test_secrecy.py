"""Nothing that the players are given holds the seed, and no seed can be searched for."""

import json
import re

import pytest

import trickwise as tw
from trickwise.api.dispatch import dispatch

LONG = 2**100  # a seed of 128 bits is smaller once in 268 million


def test_a_fresh_seed_for_boards_is_long_and_repeats_them(cli, tmp_path):
    first = cli("deal", "-n", 3)
    seed = re.fullmatch(r"Seed (\d+)\n", first.stderr)[1]
    assert int(seed) > LONG and cli("deal", "-n", 3, "--seed", seed).stdout == first.stdout
    (tmp_path / "a.txt").write_text(first.stdout)
    for command in (["deal"], ["dealer"], ["convert", "a.txt", "b.pbn", "--shuffle"]):
        answer = json.loads(cli(*command, "--json", stdin="produce 1").stdout)
        assert answer["seed"] > LONG and answer["seed_text"] == str(answer["seed"])
    assert tw.deal().seed > LONG
    page = dispatch("boards", {"deals": 2})
    assert int(page["seed"]) > LONG
    assert dispatch("boards", {"deals": 2, "seed": page["seed"]}) == page


def test_a_study_has_a_short_seed_and_takes_a_long_one():
    assert tw.simulate(deals=1).seed < 10**9
    boards = tw.deal(deals=2)
    assert list(tw.simulate(deals=2, seed=boards.seed).deals) == list(boards)


def test_a_seed_that_a_program_has_rounded_is_refused():
    with pytest.raises(tw.InputError, match="whole number"):
        dispatch("deal", {"seed": float(2**100 + 1)})


@pytest.mark.parametrize("ending", ["pbn", "lin", "html", "csv", "txt"])
def test_no_file_of_deals_holds_its_seed(cli, tmp_path, ending):
    cli("deal", "-n", 1, "--seed", 987654321, "-o", f"night.{ending}")
    assert "987654321" not in (tmp_path / f"night.{ending}").read_text("utf-8")


@pytest.mark.parametrize("action", ["printpbn", "printall", "printoneline"])
def test_a_script_reports_its_seed_apart_from_its_deals(cli, action):
    done = cli("dealer", "-s", 987654321, stdin=f"produce 1 action {action}")
    assert "987654321" in done.stderr and "987654321" not in done.stdout


@pytest.mark.parametrize("event", ["Trickwise", "Hand simulated by dealer with file a.dlr"])
def test_the_seed_in_an_older_file_goes_no_further(cli, tmp_path, event):
    old = tw.deal(deals=2, seed=1).to_text("pbn").replace("Trickwise", f"{event}, seed 987654321")
    (tmp_path / "old.pbn").write_text(f"{old}Initial random seed 987654321\n")
    cli("convert", "old.pbn", "quiz.html", "--quiz", "south")
    cli("convert", "old.pbn", "new.pbn")
    cli("solve", "old.pbn", "--write", "solved.pbn")
    for name in ("quiz.html", "new.pbn", "solved.pbn"):
        text = (tmp_path / name).read_text("utf-8")
        assert event in text and "987654321" not in text


def test_a_seeding_in_an_event_is_kept(tmp_path):
    text = tw.deal(deals=1, seed=1).to_text("pbn").replace("Trickwise", "Cup, seed 16")
    tw.convert(tw.parse_deals(text), tmp_path / "a.pbn")
    assert "Cup, seed 16" in (tmp_path / "a.pbn").read_text()
