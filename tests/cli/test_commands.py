import json
import subprocess
import sys

import pytest

import trickwise as tw

RAISE = ("-N", "h3H3m6M9", "-S", "bh5m15M18")
EFFORT = {"deals", "seed", "vul", "solved", "seconds", "workers"}
DEAL = "N:AQ964.K72.Q5.J83 J7.QJT4.KJ82.965 KT3.A83.A764.KQ2 852.965.T93.AT74"


@pytest.mark.parametrize(
    ("arguments", "keys"),
    [
        (("odds", *RAISE), {"probability", "exact", "fraction"}),
        (("odds", "--rows", "aces", "--cols", "kings"), {"exact", "cells"}),
        (("table", "losers"), {"cells"}),
        (("solve", DEAL), {"boards"}),
        (
            ("contracts", "2H", "4H", *RAISE, "-n", 8, "--why", "north"),
            EFFORT | {"options", "imps", "imps_se", "mp", "why"},
        ),
        (("leads", "4H", *RAISE, "-n", 4), EFFORT | {"leads"}),
        (
            ("decide", "2H", "4H", *RAISE, "--hands", 2, "--deals", 3),
            EFFORT | {"overall", "hands", "line"},
        ),
        (("lesson", "show", "1h-2h", "K54.AQJ72.A93.Q6"), {"base", "suits", "total"}),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else "",
)
def test_each_command_gives_json_csv_and_an_offline_chart(cli, tmp_path, arguments, keys):
    output = cli(*arguments, "--json", "--csv", "rows.csv", "--plot", "chart.html").stdout
    assert json.loads(output).keys() >= keys
    assert (tmp_path / "rows.csv").read_text("utf-8").count("\n") >= 2
    page = (tmp_path / "chart.html").read_text("utf-8")
    assert "Plotly.newPlot" in page and "<script src" not in page
    assert '"showSendToCloud": false' in page
    assert sorted(path.name for path in tmp_path.iterdir()) == ["chart.html", "rows.csv"]


def test_the_command_and_the_library_deal_alike(cli):
    expected = list(tw.deal(tw.Setting(south="m20"), 3000, seed=5))
    assert cli("deal", "-S", "m20", "-n", 3000, "--seed", 5).stdout.splitlines() == expected
    assert (
        json.loads(cli("deal", "-S", "m20", "-n", 3000, "--seed", 5, "--json").stdout)["deals"]
        == expected
    )
    fresh = cli("deal")
    assert fresh.stdout.splitlines() == list(tw.deal(seed=int(fresh.stderr.split()[-1])))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("contracts", "4H", "-S", "s5q"), "s5q\n      ^"),
        (("contracts", "4Z"), "4Z\n     ^"),
        (("contracts", "4H", "--vul", "red"), "none, ns, ew or both"),
        (("contracts", "4H", "-n", 0), "from 1 up"),
        (("contracts", "4H", "--engine", "gib"), "portable, native or dds"),
        (("contracts", "4H", "--plot", "no/such/folder.html"), "no folder"),
        (("odds", "-N", "s5", "-N", "h5"), "twice"),
        (("odds", "--plot", "rows.csv"), "named twice"),
        (("contracts", "4H", "--from", "rows.csv"), "named twice"),
        (("deal", "-S", "a3M11"), "impossible"),
        (("odds", "-S", "a3M11"), "impossible"),
        (("run", "missing.toml"), "missing.toml"),
        (("solve", "N:AKQ.J.T.9 2.3.4.5 6.7.8.9 -"), "6 cards"),
        (("table", "loosers"), "Did you mean 'losers'"),
    ],
)
def test_bad_input_gives_status_2_and_harms_no_file(cli, tmp_path, arguments, words):
    (tmp_path / "rows.csv").write_text("precious")
    done = cli(*arguments, "--csv", "rows.csv", status=2)
    assert words in done.stderr and done.stdout == ""
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_an_output_without_suit_symbols_gets_letters(cli_process, encoding):
    cli, env = cli_process, {"PYTHONIOENCODING": encoding}
    assert "S AKQ" in cli("explain", "AKQ.-.#.#", env=env).stdout
    assert "?" not in cli("solve", DEAL, env=env).stdout
    assert "contracts" in cli("--help", env=env).stdout


def test_help_imports_nothing_heavy_and_version_names_the_engines(cli, cli_process):
    imported = cli_process("--help", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "click" in imported and "numpy" not in imported
    assert "engines: " in cli("--version").stdout


def test_a_plain_script_needs_no_main_guard(tmp_path):
    script = (
        "import trickwise as "
        "tw\nprint('once')\nprint(tw.simulate(deals=4).contracts('1NT').solved)\n"
    )
    (tmp_path / "plain.py").write_text(script)
    done = subprocess.run(
        [sys.executable, "plain.py"], cwd=tmp_path, capture_output=True, text=True, timeout=120
    )
    assert (done.stdout, done.stderr) == ("once\n4\n", "")
