"""What Windows does differently, imitated so that it is tested on every system."""

import sys
from pathlib import Path

import httpx
import pytest
import rich.console
from rich._windows import WindowsConsoleFeatures

import trickwise as tw
from trickwise.cli.output import Output

STATIC = Path(tw.__file__).parent / "web" / "static"
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


@pytest.mark.parametrize("understands_codes", [True, False])
def test_a_console_gets_styles_only_if_it_understands_them(monkeypatch, capsys, understands_codes):
    features = WindowsConsoleFeatures(vt=understands_codes)
    monkeypatch.setattr(rich.console, "WINDOWS", True)
    monkeypatch.setattr(rich.console, "get_windows_console_features", lambda: features)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    Output().show(tw.probability(tw.Setting(south="bm15M17")))
    printed = capsys.readouterr().out
    assert "4.8" in printed and ("\x1b" in printed) == understands_codes


def check_every_file(client):
    for file in STATIC.rglob("*.*"):
        if not file.name.endswith(".d.ts"):  # only the type checker reads these
            response = client.get(file.relative_to(STATIC).as_posix())
            assert response.content == file.read_bytes()
            assert response.headers["content-type"].split(";")[0] == MEDIA_TYPES[file.suffix], file
    assert client.get("").headers["content-type"].startswith("text/html")


def test_media_types_do_not_come_from_the_registry(start_server, monkeypatch, tmp_path):
    spoil = [f"mimetypes.add_type('text/plain', '{suffix}')" for suffix in MEDIA_TYPES]
    (tmp_path / "sitecustomize.py").write_text("\n".join(["import mimetypes", *spoil]))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with httpx.Client(base_url=start_server().url, timeout=120, trust_env=False) as client:
        check_every_file(client)


def test_serve_gives_the_pages_and_solves(server):
    expected = tw.simulate(deals=6, seed=1).contracts("3NT").to_dict()
    with httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client:
        check_every_file(client)
        answer = client.post("api/contracts", json={"contracts": ["3NT"], "deals": 6, "seed": 1})
    assert answer.json()["options"] == expected["options"]
