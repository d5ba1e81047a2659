"""A study, a table, an upload and an offline reload, in Firefox and WebKit: `make check-browsers`."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

import trickwise as tw
from tests.web.browsing import CURRENT_HEADLINE, link
from tests.web.site.visiting import IS_KEPT, RAISE, SLOW_TO_DEAL, STUDY, study_answer

pytestmark = pytest.mark.slow


def program(name):
    return shutil.which(name) or pytest.fail(f"{name} is not installed")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or program("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.fixture(params=[firefox, webkit])
def driver(request):
    with request.param() as started:
        yield started


def shows(driver, selector, words):
    read = "return [...document.querySelectorAll(arguments[0])].map(one => one.textContent).join()"
    WebDriverWait(driver, 60).until(
        lambda _: words in driver.execute_script(read, selector), f"{selector} never showed {words}"
    )


def press(driver, name):
    shows(driver, "button", name)
    driver.find_element(By.XPATH, f"//button[text()='{name}']").click()


def test_the_site_works(driver, host, tmp_path):
    driver.get(host.url + STUDY)
    shows(driver, CURRENT_HEADLINE, study_answer())

    driver.get(host.url + link("odds", **RAISE, ask="table", rows="hcp(east)"))
    table = tw.distribution("hcp(east)", setting=tw.Setting(**RAISE))
    press(driver, "More digits")
    for chance in table.to_pandas().probability[:20]:
        shows(driver, ".answer:not(.stale) table", f"{chance:.4%}")

    driver.get(f"{host.url}#/solve")
    shows(driver, "h1", "Solve")
    file = tmp_path / "club.pbn"
    file.write_text(f'[Board "7"]\n[Deal "{tw.deal(None, 1, seed=5)[0]}"]\n')
    driver.find_element(By.CSS_SELECTOR, "input[type=file]").send_keys(str(file))
    shows(driver, ".answer:not(.stale)", str(tw.solve(file.read_text())).splitlines()[0])

    driver.get(
        host.url + link("contracts", contracts="3NT", where=SLOW_TO_DEAL, deals=20_000, seed=1)
    )
    shows(driver, ".working", "left")
    press(driver, "Cancel")
    driver.get(host.url + STUDY)
    shows(driver, CURRENT_HEADLINE, study_answer())

    WebDriverWait(driver, 60).until(
        lambda _: driver.execute_script(f"return (async () => {IS_KEPT})()")
    )
    host.stop()
    # The driver's own reload is a forced one, which goes past a service worker.
    another = STUDY.replace("2H+4H", "3NT+4H") + "&why=north"
    driver.execute_script(
        "history.replaceState(null, '', arguments[0]); location.reload()", another
    )
    run = tw.simulate(tw.Setting(**RAISE), 20, seed=1)
    shows(driver, CURRENT_HEADLINE, run.contracts("3NT", "4H").at_table.answer)
    shows(driver, ".js-plotly-plot", "3NT")
