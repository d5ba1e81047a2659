"""What the site's tests have in common."""

import trickwise as tw
from tests.web.browsing import link

RAISE = {"north": "6-9, 3 hearts", "south": "15-18 balanced, 5 hearts"}
STUDY = link("contracts", **RAISE, contracts="2H 4H", deals=20, seed=1)
SLOW_TO_DEAL = " and ".join(f"cccc({seat}) % 7 == 5" for seat in ("north", "east", "south", "west"))
# Whether the whole site will work offline. The charts are kept last.
IS_KEPT = """Boolean(navigator.serviceWorker.controller && await caches.match(
  new URL("plotly.min.js", document.querySelector("link[rel=icon]").href)))"""


def study_answer():
    return tw.simulate(tw.Setting(**RAISE), 20, seed=1).contracts("2H", "4H").at_table.answer


def banner(page):
    return page.locator("#banner")


def workers(page, name):
    return [worker for worker in page.workers if f"/{name}.js?" in worker.url]


def until(page, condition):
    """`condition` is JavaScript, which may await."""
    while_false = f"while (!({condition})) await new Promise(go => setTimeout(go, 100))"
    patience = "new Promise((_, fail) => setTimeout(fail, 60000, new Error('It never came true')))"
    page.evaluate(f"Promise.race([(async () => {{ {while_false} }})(), {patience}])")


def until_kept(page):
    until(page, IS_KEPT)


def small_print(page):
    return page.locator(".answer:not(.stale)")
