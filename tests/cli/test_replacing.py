"""A file is replaced only if nothing in it would be lost, or on request."""

import json
import shutil
from pathlib import Path

import pytest

import trickwise as tw

ROOT = Path(__file__).parents[2]
STORED = ROOT / "tests/release/stored"
WORK = [
    ROOT / "examples/two-boards.pbn",
    ROOT / "examples/stayman.toml",
    ROOT / "examples/slam-zone.dealer",
    ROOT / "tests/formats/cases/sv-ns.lin",
    ROOT / "tests/formats/cases/machine.bri",
    STORED / "v1.run.json",
    STORED / "v1.lesson.json",
    STORED / "v1.hand-record.html",
]
STUDY = ["contracts", "3NT", "-n", 2, "--seed", 1]
WRITERS = {
    "deal": ["deal", "-n", 2, "--seed", 1, "--format", "pbn", "-o"],
    "deal --csv": ["deal", "-n", 2, "--seed", 1, "--csv"],
    "convert": ["convert", "--format", "pbn", "in.txt"],
    "solve": ["solve", "in.txt", "--write"],
    "study": [*STUDY, "--save-study"],
    "run": [*STUDY, "--save-run"],
    "csv": [*STUDY, "--csv"],
    "plot": [*STUDY, "--plot"],
    "lesson": ["lesson", "fit", "in.toml", "-o"],
}


@pytest.fixture(autouse=True)
def inputs(tmp_path):
    (tmp_path / "in.txt").write_text(tw.deal(deals=2, seed=5).to_text())
    lesson = (
        'name = "a"\nlow = "6S"\nhigh = "7S"\ndeals = 100\nseed = 1\n[seats]\nsouth = "s9m20M20"'
    )
    (tmp_path / "in.toml").write_text(lesson)


@pytest.mark.parametrize("writer", WRITERS)
def test_no_work_is_replaced_and_nothing_is_done_first(cli, tmp_path, writer):
    for work in WORK:
        shutil.copy(work, tmp_path / "out")
        done = cli(*WRITERS[writer], "out", status=2)
        assert "--force" in done.stderr and done.stdout == "", work
        assert (tmp_path / "out").read_bytes() == work.read_bytes()
    cli(*WRITERS[writer], "out", "--force")
    assert (tmp_path / "out").read_bytes() != work.read_bytes()
    cli(*WRITERS[writer], "out")  # the same again loses nothing


def test_a_forgotten_output_does_not_destroy_the_last_input(cli, tmp_path):
    for seed in (1, 2, 3):
        cli("deal", "--seed", seed, "-o", f"m{seed}.pbn")
    last = (tmp_path / "m3.pbn").read_text()
    cli("convert", "m1.pbn", "m2.pbn", "m3.pbn", status=2)
    assert (tmp_path / "m3.pbn").read_text() == last
    cli("convert", "m1.pbn", "m3.pbn", "m3.pbn", "--renumber")
    assert len(tw.read_deals(tmp_path / "m3.pbn")) == 20


def test_the_same_deals_do_not_replace_what_was_said_of_them(cli, tmp_path):
    shutil.copy(WORK[0], tmp_path / "played.pbn")
    cli("convert", "played.pbn", "bare.txt")
    cli("convert", "bare.txt", "played.pbn", status=2)
    cli("solve", "bare.txt", "--write", "played.pbn", status=2)
    assert (tmp_path / "played.pbn").read_bytes() == WORK[0].read_bytes()


@pytest.mark.parametrize("name", ["a.pbn", "a.bri", "a.csv"])
def test_a_longer_set_replaces_its_own_start(cli, name):
    for deals, status in ((3, 0), (5, 0), (4, 2)):
        cli("deal", "-n", deals, "--seed", 1, "-o", name, status=status)
    cli("deal", "-n", 9, "-o", name, status=2)
    cli("table", "hcp", "--csv", name, status=2)


def test_a_run_is_replaced_only_by_more_of_itself_and_keeps_its_tricks(cli):
    def study(contract, deals, *more, status=0):
        return cli("contracts", contract, "-n", deals, "--no-cache", "--json", *more, status=status)

    study("3NT", 6, "--seed", 1, "--save-run", "r.json")
    for other in ([5, "--seed", 1], [6, "--seed", 2], [9], [6, "--seed", 1, "-S", "10+"]):
        study("3NT", *other, "--save-run", "r.json", status=2)
    study("4S", 8, "--seed", 1, "--save-run", "r.json")
    assert json.loads(study("3NT", 8, "--from", "r.json").stdout)["solved"] == 2


def test_reports_replace_reports(cli):
    commands = [STUDY, ["leads", "3NT", "-n", 1], ["solve", "in.txt"], ["table", "hcp"], ["odds"]]
    for command in [*commands, STUDY]:
        cli(*command, "--csv", "rows", "--plot", "chart")
    cli(*STUDY, "--csv", "chart", "--plot", "rows")


def test_python_asks_for_overwrite(tmp_path):
    run, path = tw.simulate(deals=1, seed=1), tmp_path / "mine.pbn"
    writers = [
        run.save,
        run.contracts("3NT").to_csv,
        run.contracts("3NT").save_chart,
        tw.solve(run.deals).save_pbn,
        tw.Study.load(WORK[1]).save,
        tw.lesson("1h-2h").save,
        lambda path, **more: tw.convert(run.deals, path, **more),
    ]
    for write in writers:
        shutil.copy(WORK[0], path)
        with pytest.raises(tw.InputError, match="overwrite=True"):
            write(path)
        write(path, overwrite=True)
        assert path.read_bytes() != WORK[0].read_bytes()
