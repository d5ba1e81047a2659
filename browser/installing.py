"""What lets the site be installed like an app: its manifest and icons."""

import json
from pathlib import Path

from browser import HERE
from browser.tools import run

GREEN = "#17694f"  # the icon's own, so that it fills whatever shape a phone cuts it to
SIZES = (180, 192, 512)


def manifest_and_icons(svg: Path, scratch: Path) -> dict[str, bytes]:
    files = {}
    for size in SIZES:
        png = scratch / f"icon-{size}.png"
        run("node", HERE / "node/icon.js", svg, png, str(size), GREEN)
        files[png.name] = png.read_bytes()
    icons = [
        {"src": name, "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for name, size in zip(files, SIZES, strict=True)
    ]
    manifest = {
        "name": "Trickwise",
        "description": "Exact odds, fair deals and studies for bridge",
        "start_url": "../",
        "scope": "../",
        "display": "standalone",
        "theme_color": GREEN,
        "background_color": "#f5f4ef",
        "icons": icons,
    }
    return files | {"manifest.json": json.dumps(manifest, indent=1).encode()}
