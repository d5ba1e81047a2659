"""The memory of the site's tab in Chromium, over short runs and then in one of 20,000 deals.

    python -m benchmarks.site_memory [SITE]

Playwright has the browser keep a copy of all that a tab fetches, in that tab's own process, which a
player's browser does not. So this drives Chromium directly, and only ever runs scripts in it.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil

from benchmarks.measure import header, row
from benchmarks.site import FORM, REPEATS, RUN, TYPE, UNTIL_SHOWN
from tests.web.browsing import CHROMIUM, OPEN_EVERYTHING, QUIET
from tests.web.site.hosting import SITE, FileHost

CHARTED = """new Promise((done) => {
  setInterval(() => document.querySelector(".js-plotly-plot") && done(), 100);
})"""


class Tab:
    """Speaks the DevTools protocol over Chromium's pipe."""

    def __init__(self, browser: subprocess.Popen[bytes], url: str) -> None:
        self._browser, self._session = browser, {}
        target = self._ask("Target.createTarget", url=url)
        self._session = self._ask("Target.attachToTarget", **target, flatten=True)
        while self.run("location.protocol + document.readyState") != "http:complete":
            time.sleep(0.1)

    def run(self, script: str) -> object:
        answer = self._ask("Runtime.evaluate", expression=script, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer)
        return answer["result"].get("value")

    def megabytes(self) -> float:
        """Of the largest process that draws a page, with all its workers."""
        children = psutil.Process(self._browser.pid).children(recursive=True)
        renderers = [one for one in children if "--type=renderer" in " ".join(one.cmdline())]
        return max(one.memory_full_info().pss for one in renderers) / 1e6

    def _ask(self, method: str, **params: object) -> Any:
        message = {"id": 1, "method": method, "params": params, **self._session}
        self._browser.stdin.write(json.dumps(message).encode() + b"\0")
        while True:
            reply = json.loads(b"".join(iter(self._next_byte, b"\0")))
            if "id" in reply:
                return reply["result"]

    def _next_byte(self) -> bytes:
        return self._browser.stdout.read(1) or sys.exit("Chromium has stopped.")


@contextmanager
def opened(url: str) -> Iterator[Tab]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = [*QUIET, "--headless", "--no-sandbox", "--remote-debugging-pipe"]
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", CHROMIUM, *flags]
        command += [f"--user-data-dir={profile}", "--window-size=1280,720"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        with subprocess.Popen(command, **pipes) as browser:  # it leaves when the pipe closes
            yield Tab(browser, url)


def main() -> None:
    host = FileHost(Path(sys.argv[1]) if sys.argv[1:] else SITE)
    header("Memory in all", "The site", "Target")
    with opened(f"{host.url}{FORM}&seed=2&why=north") as tab:
        tab.run(OPEN_EVERYTHING)
        tab.run(CHARTED)
        for _ in range(REPEATS):
            tab.run(f"({RUN})()")
            time.sleep(1)
        row(f"After {REPEATS + 1} runs of 500 deals", f"{tab.megabytes():.0f} MB", "")

        tab.run(f"({TYPE})('3NT 4H', 'contracts'), ({TYPE})('20000', 'deals')")
        tab.run("document.querySelector('form').requestSubmit()")
        tab.run(f"({UNTIL_SHOWN})('Solving')")
        for points in range(5, 25):
            tab.run(f"({UNTIL_SHOWN})('2–{points} HCP', () => ({TYPE})('2-{points}', 'east'))")
        most = 0.0
        while tab.run("document.querySelector('.working') !== null"):
            most = max(most, tab.megabytes())
            time.sleep(1)
        row("At most in a run of 20,000, with odds counted meanwhile", f"{most:.0f} MB", "450 MB")
        row("With its answer shown", f"{tab.megabytes():.0f} MB", "450 MB")


if __name__ == "__main__":
    main()
