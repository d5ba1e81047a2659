"""The built site in Chromium: its download, its start and its speed."""

import gzip
import shutil
import statistics
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
from playwright.sync_api import BrowserContext, Page, expect, sync_playwright

from benchmarks.declaring import TRICK_TWOS, asked_of, positions
from benchmarks.forecasts import TABLES, unseen_tables
from benchmarks.measure import duration, header, row, timed
from benchmarks.studies import by_endplay
from browser import NPM, ROOT
from browser.libraries import bundled
from fitting.tables import setting_of
from tests.web.browsing import (
    CHROMIUM,
    OPEN_EVERYTHING,
    QUIET,
    address,
    fill,
    headline,
    link,
    press,
)
from tests.web.site.hosting import PLACE, SITE, TYPES, FileHost
from tests.web.site.visiting import SLOW_TO_DEAL, until_kept, workers

RAISE = {"north": "h3H3m6M9", "south": "bh5m15M18"}
FORM = link("contracts", **RAISE, contracts="2H 4H", deals=500)
READING = "15–18 HCP, balanced"
REPEATS = 5

PLAIN_WORKER = """
import { loadPyodide } from "./pyodide.js";
const sources = fetch("sources.zip").then((response) => response.arrayBuffer());
const pyodide = await loadPyodide({ createPyodideModule: (await import("./asm.js")).default });
pyodide.unpackArchive(await sources, "zip");
postMessage(String(pyodide.runPython(`
from trickwise import *
from trickwise.api.dispatch import dispatch
dispatch("explain", {"text": "TEXT"})`)));
""".replace("TEXT", RAISE["south"])
PLAIN_PAGE = """<meta charset="utf-8"><body><script>
new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => document.body.append(data);
</script>"""
# The page's own clock, from `act` until the words are shown.
UNTIL_SHOWN = """(words, act) => new Promise((done, fail) => {
  setTimeout(fail, 60000, new Error(`Never shown: ${words}`));
  const started = act?.() ?? 0;
  const isShown = () => document.body?.textContent.includes(words);
  const look = () => isShown() && done(performance.now() - started);
  const changes = { subtree: true, childList: true, characterData: true };
  new MutationObserver(look).observe(document, changes);
  look();
})"""
TYPE = """(text, name) => {
  const box = document.querySelector(`[name=${name}]`);
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  return performance.now();
}"""
RUN = """() => new Promise((done) => {
  const started = performance.now();
  document.querySelector("form").requestSubmit();
  const look = () => !document.querySelector(".working") && done(performance.now() - started);
  const changes = { subtree: true, childList: true };
  setTimeout(() => new MutationObserver(look).observe(document, changes));
})"""
POST = """async ([route, body]) => {
  const folder = document.querySelector("link[rel=icon]").href;
  const { post } = await import(new URL("js/connection.js", folder));
  const started = performance.now();
  await post(route, body);
  return performance.now() - started;
}"""
CANCEL = """async () => {
  const folder = document.querySelector("link[rel=icon]").href;
  const { post } = await import(new URL("js/connection.js", folder));
  const started = performance.now();
  document.querySelector(".working button").click();
  await post("rarity", {});
  return performance.now() - started;
}"""


@contextmanager
def visitor() -> Iterator[BrowserContext]:
    """A browser with a profile on disk, as a player's has."""
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as profile:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=CHROMIUM,
            args=QUIET,
        )
        context.add_init_script(OPEN_EVERYTHING)
        yield context
        context.close()


def plain_site(folder: Path) -> Path:
    """Pyodide as it comes, with NumPy and our source in an archive."""
    site, sources = shutil.copytree(NPM / "pyodide", folder / "site"), folder / "sources"
    (site / "pyodide.mjs").replace(site / "pyodide.js")
    (site / "pyodide.asm.mjs").replace(site / "asm.js")
    for library in (*bundled(), ROOT / "src"):
        needless = shutil.ignore_patterns("__pycache__", "tests", "static", "*.abi3.so")
        shutil.copytree(library, sources, dirs_exist_ok=True, ignore=needless)
    shutil.make_archive(str(site / "sources"), "zip", sources)
    (site / "worker.js").write_text(PLAIN_WORKER)
    (site / "index.html").write_text(PLAIN_PAGE)
    return site


def first_reading(context: BrowserContext, url: str) -> float:
    with context.new_page() as page:
        page.goto(url, wait_until="commit")
        return page.evaluate(f"({UNTIL_SHOWN})({READING!r})") / 1000


def megabytes_sent(host: FileHost) -> float:
    """As a host that compresses would send them."""
    files = [SITE / (path.removeprefix(PLACE) or "index.html") for path in host.asked]
    needed = [file for file in files if file.name != "plotly.min.js"]
    return sum(len(gzip.compress(file.read_bytes())) for file in needed) / 1e6


def engine_megabytes(page: Page) -> float:
    """The most that an engine's memory has grown to, as it next looks at it."""
    size = """new Promise((done) => {
      const { get } = Object.getOwnPropertyDescriptor(WebAssembly.Memory.prototype, "buffer");
      Object.defineProperty(WebAssembly.Memory.prototype, "buffer", {
        get() { done(get.call(this).byteLength); return get.call(this); },
      });
    })"""
    return max(worker.evaluate(size) for worker in workers(page, "engine")) / 1e6


def measure_start(context: BrowserContext, host: FileHost, plain: FileHost) -> None:
    with context.new_page() as page:
        page.goto(f"{host.url}{FORM}&seed=1")
        expect(headline(page)).to_be_visible()
        row("Download before the first answer", f"{megabytes_sent(host):.1f} MB", "", "11 MB")
        until_kept(page)

    addresses = host.url + FORM, plain.url
    first_reading(context, plain.url)
    visits = [[first_reading(context, one) for one in addresses] for _ in range(REPEATS)]
    ours, plainly = map(statistics.median, zip(*visits, strict=True))
    peer = (
        f"Pyodide and our source, plainly: {duration(plainly)} (ours is {ours / plainly:.2f} of it)"
    )
    row("First reading, on a return visit", duration(ours), peer, "0.5")


def measure_work(context: BrowserContext, host: FileHost) -> None:
    page = context.new_page()
    page.goto(f"{host.url}{FORM}&seed=2&why=north")
    expect(page.locator(".js-plotly-plot").first).to_be_visible()
    runs = []
    for _ in range(REPEATS):
        seconds = page.evaluate(RUN) / 1000
        time.sleep(1)
        runs.append((seconds, timed(partial(by_endplay, int(address(page)["seed"])))))
    ours, dds = map(statistics.median, zip(*runs, strict=True))
    row("500 deals of 1♥–2♥", duration(ours), f"DDS: {duration(dds)} ({dds / ours:.2f}×)", "2.5×")

    fill(page, contracts="3NT 4H", deals=20_000)
    press(page, "Deal and solve")
    expect(page.get_by_text("Solving")).to_contain_text("left")
    typed = f"(n) => ({UNTIL_SHOWN})(`2–${{n}} HCP`, () => ({TYPE})(`2-${{n}}`, 'east'))"
    times = sorted(page.evaluate(typed, points) / 1000 for points in range(5, 25))
    slowest = f"{duration(times[10])}, slowest of 20 {duration(times[-1])}"
    row("A reading during a run, from the keystroke", slowest, "", "150 ms")
    time.sleep(20)
    row("Memory of an engine", f"{engine_megabytes(page):.0f} MB", "", "64 MB")

    press(page, "Cancel")
    fill(page, north="", south="", east="", where=SLOW_TO_DEAL)
    expect(page.get_by_text("of itself")).to_be_visible()  # the odds, which would queue up too
    press(page, "Deal and solve")
    expect(page.get_by_text("Dealing")).to_contain_text("left")
    freed = duration(page.evaluate(CANCEL) / 1000)
    row("From Cancel, while dealing, to Python's next answer", freed, "", "1 s")


def measure_auctions(context: BrowserContext, host: FileHost) -> None:
    page, times = context.new_page(), []
    page.goto(f"{host.url}{link('leads', auction='1NT-3NT', deals=5, seed=1)}")
    expect(headline(page)).to_be_visible()
    for table in unseen_tables(20):
        asked = setting_of(table, "standard").as_json() | {"deals": 500, "seed": 1}
        times.append([page.evaluate(POST, [route, asked]) / 1000 for route in ("deal", "leads")])
    dealing, study = np.array(times).T  # the study finds its plan for dealing made already
    shares = np.sort(dealing / (dealing + study))
    figures = f"{duration(np.median(dealing))}, slowest {duration(dealing.max())}"
    row("Dealing 500 after 20 real auctions", figures, "", "")
    row("Its share of a lead study", f"{shares[10]:.0%}, largest {shares[-1]:.0%}", "", "50%")


def measure_declarer(context: BrowserContext, host: FileHost) -> None:
    page, times = context.new_page(), []
    page.goto(f"{host.url}{link('contracts', contracts='3NT', deals=20, seed=1)}")
    expect(headline(page)).to_be_visible()
    table, played, _ = next(positions(8))
    page.evaluate(POST, ["card", asked_of(table, played) | {"deals": 2}])  # which loads its code
    for table, played, _ in islice(positions(4), TRICK_TWOS):
        bodies = (asked_of(table, played) | {"double_dummy": one} for one in (False, True))
        times.append([page.evaluate(POST, ["card", body]) / 1000 for body in bodies])
    ours, in_view = np.array(times).T
    row(
        "`card` at trick two",
        f"{duration(np.median(ours))}, slowest {duration(ours.max())}",
        "",
        "",
    )
    ratios = f"{np.median(ours / in_view):.1f}×, at most {(ours / in_view).max():.1f}×"
    row("The same, against double dummy", ratios, "", "10×")


def main() -> None:
    expect.set_options(timeout=120_000)
    header("Measure", "The site", "Peer", "Target")
    with tempfile.TemporaryDirectory() as folder, visitor() as context:
        plain = FileHost(plain_site(Path(folder)), TYPES | {".wasm": "application/wasm"})
        measure_start(context, FileHost(), plain)
    with visitor() as context:
        measure_work(context, FileHost())
    if TABLES.is_file():
        with visitor() as context:
            measure_auctions(context, FileHost())
        with visitor() as context:
            measure_declarer(context, FileHost())


if __name__ == "__main__":
    main()
