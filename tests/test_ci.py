import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_a_skip_for_want_of_a_program_fails_only_in_ci(tmp_path, ci, status):
    (tmp_path / "test_a.py").write_text("import pytest\ndef test_a(): pytest.skip('no Chromium')\n")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "tests.conftest"],
        cwd=tmp_path,
        env=os.environ | {"CI": ci, "PYTHONPATH": str(Path(__file__).parents[1])},
        capture_output=True,
        text=True,
    )
    assert done.returncode == status and "1 " in done.stdout, done.stdout
