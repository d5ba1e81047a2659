import io
import json
import re
import subprocess
import warnings
from pathlib import Path

import numpy as np
import pytest

import trickwise as tw

PACKAGED = sorted(Path("/usr/share/doc/dealer/examples").glob("[DT]es[ct]*.*"))
OURS = sorted((Path(__file__).parents[2] / "examples").glob("*.dealer"))
WHOLE_DEAL = (
    "predeal north S2, HT98, DK752, CKJT84 east S5, HJ7642, D986, C9763 south SAQ8, HAQ5, DQJT, "
    "CAQ52\n"
)


def run(text, **options):
    result = tw.Script(text).run(out := io.StringIO(), **{"seed": 1} | options)
    return out.getvalue(), result


def run_dealer(dealer, text, *flags):
    done = subprocess.run(
        [dealer, "-s", "1", *map(str, flags)], input=text.encode(), capture_output=True, check=True
    )
    printed = done.stdout.decode().replace(', seed 1"]', '"]')  # which we keep out of the boards
    return re.split(r"Generated (\d+) hands\nProduced (\d+) hands", printed)[:3]


@pytest.mark.parametrize(
    "actions",
    [
        "action printall",
        "",
        "action printew",
        "produce 0 action printoneline",
        "action printpbn",
        "dealer east vulnerable all action printpbn",
        "action printcompact, printcompact(hcp(north))",
        'action printoneline, printoneline(hcp(west)), printes("100% ", hcp(east) / 3, \\n)',
        "action print(west, north)",
        'action average "a" 1000000 * hcp(south), average hcp(north), frequency "f" (hcp(north), 8, 9)',
        "action frequency(hcp(north), 5, 8, hcp(south), 9, 10), frequency(hcp(south), -1, 1)",
        "x = hcp(north) pointcount 5 4 3 2 1 action printes(x, \\n)",
    ],
)
def test_output_is_dealers_to_the_byte(dealer, actions):
    text = f"{WHOLE_DEAL}produce 6\n{actions}\n"
    assert run(text)[0] == run_dealer(dealer, text)[0]


@pytest.mark.parametrize("path", PACKAGED + OURS, ids=lambda path: path.name)
def test_scripts_agree_with_dealer_within_sampling_error(dealer, path):
    text = path.read_text("latin-1")
    shuffles = 20_000 if "hcp(west), 0, 37" in text or "evaluation" in path.name else 600_000
    printed, generated, produced = run_dealer(
        dealer, text, "-g", shuffles, "-p", 2000 if "pbn" in text else 20_000
    )
    theirs = int(produced)
    with warnings.catch_warnings(action="ignore"):
        _, ours = run(text, produce=10_000, generate=10**15)
    assert ours.produced == 10_000

    # dealer's successive deals are slightly correlated, so its errors are taken half as large again.
    def agree(mine, other, spread):
        return abs(mine - other) <= 4.5 * spread * np.sqrt(1 / 10_000 + 2.25 / theirs) + 2 / theirs

    assert agree(np.log(10_000 / ours.generated), np.log(theirs / int(generated)), 1)
    means = [
        float(line.rpartition(":")[2])
        for line in printed.splitlines()
        if re.fullmatch(r".*: [-\d.e+]+|[\d.]+", line)
    ]
    for average, mean in zip(ours.averages, means[len(means) - len(ours.averages) :], strict=True):
        assert agree(average["mean"], mean, 100 * average["se"]), average
    for table, block in zip(ours.frequencies, printed.split("Frequency ")[1:], strict=True):
        counts = dict(re.findall(r"(?m)^ *(-?\d+)\t +(\d+)$", block))
        for value, count in enumerate(table["counts"][1:-1], table["ranges"][0][0]):
            other = int(counts[str(value)])
            pooled = (count + other) / (10_000 + theirs)
            assert agree(count / 10_000, other / theirs, np.sqrt(pooled * (1 - pooled))), (
                table,
                value,
            )


def test_generate_alone_produces_what_that_many_shuffles_would():
    # Four hands in 635,013,559,600 hold 37 points.
    counts = [
        run("generate 15875338990000 hcp(north) == 37 action average 1", seed=seed)[1]
        for seed in range(40)
    ]
    produced = [one.produced for one in counts]
    assert {one.generated for one in counts} == {15875338990000}
    assert abs(np.mean(produced) - 100) < 7 and 6 < np.std(produced) < 15


def test_predealt_cards_cost_no_shuffles():
    assert (
        run("predeal south SAKQJ, spades(north) == 6 generate 5000 action average 1")[1].produced
        == 5000
    )
    _, result = run(
        "predeal south SAKQJT98765432 generate 30000 hascard(west, AH) action average 1"
    )
    assert result.produced == pytest.approx(10_000, abs=350)


def test_produce_alone_delivers_all_and_both_stop_at_the_first():
    assert run("produce 400 spades(north) == 13")[1].generated == pytest.approx(
        400 * 635013559600, rel=0.25
    )
    assert run("produce 5 generate 1000")[1].generated == 5
    with pytest.warns(tw.TrickwiseWarning, match="Produced only"):
        assert run("produce 500 generate 1000 hcp(north) > 15")[1].generated == 1000


def test_comments_predealt_lengths_and_shadowing():
    text = '# é "\n/* * // */ predeal spades(north) == 7, north HA // */\nfit = 2 ns = 3\n'
    _, result = run(
        text
        + 'produce 9 action average spades(north) * fit * ns, average "# /*" aces(north, hearts),'
    )
    assert [one["mean"] for one in result.averages] == [42, 1]


def test_tricks_are_solved_only_for_deals_that_pass_the_rest():
    solver = tw.Solver(cache=False)
    text = (
        "produce 5 t = tricks(south, notrump) t >= 12 and hcp(south) >= 30 action "
        "printoneline(score(nv, x6N, t))"
    )
    output, _ = run(text, solver=solver)
    assert {line.split()[-1] for line in output.splitlines()} <= {"990", "1020"}
    assert solver.solved <= 100


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("produce 1\naction evalcontract", "line 2: The action 'evalcontract' is not supported"),
        ("produce 1\n\nrnd(0) > 5", "line 3: rnd.n. is a number below n"),
        ("title Slams", "line 1: Expected a text in quotes"),
        ("seed -1", "line 1: Expected a whole number"),
        ("seed " + "9" * 39, "past the limit"),
        ("prodcue 5", "Did you mean 'produce'"),
        ("x = 1\nx = 2", "already defined"),
        ("/* never\nclosed", "never closed"),
        ("predeal north SA south SA", "impossible"),
    ],
)
def test_errors_name_the_feature_and_its_line(text, words):
    with pytest.raises(tw.InputError, match=words):
        run(text)


def test_a_script_is_a_setting(cli, tmp_path):
    (tmp_path / "s.dealer").write_text(
        "strong = hcp(north) >= 15\nlong = spades(north) >= 6\nstrong\n"
    )
    scripted = cli("odds", "--script", "s.dealer", "--event", "long", "--json").stdout
    expected = tw.probability(tw.Setting(north="m15"), "spades(north) >= 6")
    assert json.loads(scripted)["fraction"] == str(expected.fraction)
    assert cli("dealer", "-p", 3, "-s", 7, stdin="action printoneline").stdout.count("\n") == 3 + 3


@pytest.mark.parametrize("text", ["produce 0", "generate 90 produce 0 action average 1"])
def test_produce_0_gives_as_many_deals_as_in_dealer(dealer, text):
    assert run(text)[1].produced == int(run_dealer(dealer, text)[2])


def test_a_scripts_seed_and_title_are_used():
    text = 'title "100% \\ strong"\nseed 7\nhcp(south) >= 15 produce 2 action printpbn'
    output, result = run(text, seed=None)
    assert result.seed == 7 and '[Event "100% \\\\ strong"]' in output
    assert output == run(text.replace("seed 7", ""), seed=7)[0] != run(text, seed=8)[0]


@pytest.mark.parametrize("name", ["seed", "title"])
def test_seed_and_title_may_still_name_variables(name):
    text = (
        f'{name} = hcp(north)\n{name} - 1 == 19\nseed 3 title "a" produce 4 action average {name}'
    )
    _, result = run(text, seed=None)
    assert (result.averages[0]["mean"], result.seed) == (20, 3)


def test_a_frequency_of_values_at_the_edge_of_32_bits():
    _, result = run("produce 3 action frequency(2147483647, -5, -4), frequency(-2147483647, 4, 5)")
    assert [one["counts"] for one in result.frequencies] == [[0, 0, 0, 3], [3, 0, 0, 0]]


@pytest.mark.parametrize("format", ["pbn", "lin", "csv", "diagram"])
@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        ("dealer west vulnerable ew", [("W", "ew"), ("W", "ew")]),
        ("dealer north", [("N", "none"), ("N", "ns")]),
        ("vulnerable none", [("N", "none"), ("E", "none")]),
    ],
)
def test_deal_follows_a_scripts_dealer_and_vulnerability(
    cli, tmp_path, format, statements, expected
):
    script = f"{statements} seed 5 hcp(north) > 9"
    (tmp_path / "s.dlr").write_text(script)
    done = cli("deal", "--script", "s.dlr", "-n", 2, "--format", format)
    file = tw.parse_deals(done.stdout)
    assert [(one.dealer.letter, one.vul.value) for one in file.boards] == expected
    assert (file.array == tw.deal(tw.Script(script).setting(), 2, seed=5).array).all()
    assert not done.stderr


def test_lines_cannot_hold_a_scripts_dealer_but_json_can(cli, tmp_path):
    (tmp_path / "s.dlr").write_text("dealer west vulnerable all hcp(north) > 9")
    assert "no place for the dealer" in cli("deal", "--script", "s.dlr").stderr
    answer = json.loads(cli("deal", "--script", "s.dlr", "--json").stdout)
    assert (answer["dealer"], answer["vul"], len(answer["deals"])) == ("W", "both", 10)
