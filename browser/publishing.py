"""Lays out a release. Its files go in a folder that is named after their contents, so no cache can
mix two releases. Only the page and the service worker stand outside it."""

import base64
import hashlib
import json
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from browser import HERE
from browser.installing import GREEN

_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; connect-src 'self' blob:; base-uri 'none'; form-action 'self'"
)
_MAIN_SCRIPT = '<script type="module" src="js/main.js"></script>'


def publish(files: Mapping[str, bytes], catalogue: Mapping[str, object], site: Path) -> None:
    """`files` has the server's `index.html`, from which the site's is made."""
    worker = (HERE / "service-worker.js").read_text("utf-8")
    contents = [worker, catalogue, _page(files, ""), _digests(files)]
    name = hashlib.sha256(json.dumps(contents).encode()).hexdigest()[:12]
    facts = {
        "release": name,
        "packBytes": len(files["python.pack"]),
        "catalogue": {**catalogue, "engines": ["WebAssembly"], "licences": f"{name}/licences.txt"},
    }
    exports = "".join(f"export const {key} = {json.dumps(fact)};\n" for key, fact in facts.items())
    inside = {**files, "js/device/release.js": exports.encode()}
    page = _page(inside, f"{name}/")
    del inside["index.html"]
    release = {"name": name, "page": page, "digests": _digests(inside)}

    shutil.rmtree(site, ignore_errors=True)
    for path, content in inside.items():
        (site / name / path).parent.mkdir(parents=True, exist_ok=True)
        (site / name / path).write_bytes(content)
    (site / "index.html").write_text(page, "utf-8")
    (site / "service-worker.js").write_text(
        f"const RELEASE = {json.dumps(release)};\n\n{worker}", "utf-8"
    )


def _page(files: Mapping[str, bytes], folder: str) -> str:
    modules = [name for name in sorted(files) if re.match(r"js/(?!workers/|pyodide/|start)", name)]
    added = [
        '<link rel="stylesheet" href="css/banner.css">',
        '<link rel="manifest" href="manifest.json">',
        '<link rel="apple-touch-icon" href="icon-180.png">',
        f'<meta name="theme-color" content="{GREEN}">',
        '<script defer src="js/start.js"></script>',
        *(f'<link rel="modulepreload" href="{name}">' for name in modules),
    ]
    policy = f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    page = files["index.html"].decode()
    for old, new in (
        (_MAIN_SCRIPT, "\n    ".join(added)),
        ("<title>", f"{policy}\n    <title>"),
        ("<noscript>", "<p>Loading Trickwise. If this stays, reload the page.</p><noscript>"),
        ("<body>", '<body>\n    <aside id="banner" aria-label="This site"></aside>'),
    ):
        if old not in page:
            raise ValueError(f"index.html no longer has {old}")
        page = page.replace(old, new)
    return re.sub(r'\b(href|src)="', rf'\1="{folder}', page)


def _digests(files: Mapping[str, bytes]) -> dict[str, str]:
    """As a browser checks them."""
    return {
        name: f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
        for name, content in sorted(files.items())
    }
