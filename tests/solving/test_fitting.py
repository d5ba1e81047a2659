"""The command that fits the engine's numbers, and the file that it writes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
COMPILER = os.environ.get("CXX", "c++")

pytestmark = [
    pytest.mark.long,
    pytest.mark.skipif(not shutil.which(COMPILER), reason="there is no C++ compiler"),
]


def fit(output, *options, compiler=COMPILER):
    command = [sys.executable, "-m", "native.tools.fit", "--scale", "0.001", "--output", output]
    environment = os.environ | {"CXX": compiler}
    return subprocess.run(
        [*command, *options], cwd=ROOT, env=environment, capture_output=True, text=True
    )


def compile_errors(sources):
    command = [COMPILER, "-std=c++17", "-fsyntax-only", sources / "portable.cpp"]
    return subprocess.run(command, capture_output=True, text=True).stderr


@pytest.fixture
def sources(tmp_path):
    return shutil.copytree(ROOT / "native", tmp_path / "native")


@pytest.mark.slow
def test_a_seed_gives_one_file_which_says_how_it_was_made_and_compiles(sources):
    first, second = sources / "fitted.inc", sources / "again.inc"
    for output in (first, second):
        assert fit(output, "--seed", "7").returncode == 0
    assert first.read_text() == second.read_text() != (ROOT / "native/fitted.inc").read_text()
    assert "native.tools.fit --seed 7 --scale 0.001" in first.read_text().splitlines()[0]
    assert compile_errors(sources) == ""


def test_a_file_of_the_wrong_size_does_not_compile(sources):
    lines = (sources / "fitted.inc").read_text().splitlines(keepends=True)
    del lines[-2]
    (sources / "fitted.inc").write_text("".join(lines))
    assert "fit it again" in compile_errors(sources)


@pytest.mark.parametrize("compiler", ["false", "no-such-compiler"])
def test_a_failed_fit_leaves_the_old_numbers(tmp_path, compiler):
    (output := tmp_path / "fitted.inc").write_text("old")
    result = fit(output, compiler=compiler)
    assert (result.returncode, output.read_text()) == (1, "old")
    assert "is as it was" in result.stderr


def test_a_mistyped_path_is_refused_before_any_work(tmp_path):
    result = fit(tmp_path / "natvie/fitted.inc")
    assert result.returncode == 2
    assert "there is no folder" in result.stderr
