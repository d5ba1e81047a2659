"""The manual's examples run, and show what they really print."""

import inspect
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import trickwise as tw
from trickwise.setting.explain.reference import language

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
ENVIRONMENT = {
    "PATH": str(Path(sys.executable).parent) + os.pathsep + os.environ["PATH"],
    "COLUMNS": "100",
    "PYTHONIOENCODING": "utf-8",
}


@pytest.fixture
def shell(tmp_path):
    """Runs in a folder that has the repository's example files."""
    for folder in ("examples", "src/trickwise/studies/lessons"):
        shutil.copytree(ROOT / folder, tmp_path / folder)

    def run(*command):
        done = subprocess.run(
            command,
            cwd=tmp_path,
            env=os.environ | ENVIRONMENT,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, (command, done.stderr)
        return done.stdout

    return run


def blocks(page):
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```$", page.read_text("utf-8"))


@pytest.mark.long
@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, marks=[pytest.mark.slow] * (page.name == "cookbook.md"))
        for page in PAGES
        if blocks(page)
    ],
    ids=lambda page: page.name,
)
def test_examples_run_and_print_what_is_shown(page, shell):
    output = ""
    for kind, text in blocks(page):
        if kind == "sh":
            output = shell("sh", "-ec", text)
        elif kind == "text":
            assert set(text.strip().splitlines()) - {""} <= set(output.splitlines()), output
        elif kind == "toml":
            assert tw.Study.parse(text).run().answer
    shell(sys.executable, "-c", "\n".join(text for kind, text in blocks(page) if kind == "python"))


@pytest.mark.long
def test_the_six_published_figures(shell):
    rows = re.findall(
        r"`(trickwise odds .*)` \| ([\d.]+)% \|", (ROOT / "docs/odds.md").read_text("utf-8")
    )
    assert [float(percent) for _, percent in rows] == [6.51, 8.1, 2.18, 3.55, 2.456142, 1.162334]
    for command, percent in rows:
        answer = json.loads(shell("sh", "-c", command.replace("\\|", "|") + " --json"))
        assert f"{100 * answer['probability']:.{len(percent) - 2}f}" == percent


def test_the_manual_lists_the_whole_language_and_every_table():
    text = "".join(page.read_text("utf-8") for page in PAGES).replace("\\|", "|")
    forms = [entry.form for section in language() for entry in section.entries]
    assert [
        form
        for form in [*forms, *[one.name for one in tw.table().tables]]
        if f"`{form}`" not in text
    ] == []


def test_the_public_names_are_those_that_the_manual_shows():
    python, poker = (
        (ROOT / "docs" / name).read_text("utf-8") for name in ("python.md", "poker.md")
    )
    code = " ".join(re.findall(r"`([^`\n]+)`", python))
    shown = set(re.findall(r"(?<![\w.])(\w+)\(", code)) | set(re.findall(r"`([A-Z]\w+)`", python))
    shown -= {"help", "ValueError", "Path"}
    methods = {name for name in shown if hasattr(tw.Distribution, name)}
    assert shown - methods == set(tw.__all__) - {"__version__", "poker"}
    assert all(getattr(tw, name) for name in tw.__all__)
    commands = set(re.findall(r"trickwise poker (\w+)", poker))
    assert commands == set(tw.poker.__all__) and all(getattr(tw.poker, name) for name in commands)


def test_the_calls_that_the_manual_shows_take_the_arguments_that_it_shows():
    run = tw.simulate(deals=1)
    text = (ROOT / "docs/python.md").read_text("utf-8")
    calls = re.findall(r"`(\w+)(?:\.(\w+))?\(([^`]*)\)`", text.partition("## Results")[0])
    assert len(calls) > 30
    for name, method, arguments in calls:
        if name != "help":
            owner = run if name == "run" else getattr(tw, name)
            takes = inspect.signature(getattr(owner, method) if method else owner).parameters
            assert set(re.findall(r"(\w+)=", arguments)) <= takes.keys(), name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
