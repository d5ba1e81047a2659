"""Runs the benchmarks that are named, or all of them, each in a fresh process."""

import os
import platform
import subprocess
import sys

NAMES = (
    "dealing",
    "scripts",
    "counting",
    "costs",
    "studies",
    "web",
    "site",
    "site_memory",
    "growth",
    "converting",
    "engine",
    "play",
    "declaring",
    "poker",
    "forecasts",
    "at_table",
    "lessons",
)

print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in sys.argv[1:] or NAMES:
    print(f"\n## {name}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
