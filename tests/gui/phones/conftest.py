from functools import partial

import pytest

from scripts.browsers import become_phone, missing, open_browser
from tests.gui.hands import until
from tests.gui.phones.thumb import Thumb, serving_meanwhile


@pytest.fixture(scope="session")
def chromiums():
    """They take long to start, so the tests share them."""
    drivers = []
    yield drivers
    for driver in drivers:
        del driver.execute
        driver.quit()


@pytest.fixture
def new_phone(chromiums, guest, no_faults):
    if lacking := missing("chromium"):
        pytest.skip(f"needs {lacking}: on Debian, apt install chromium chromium-driver")
    used = []

    def opened(link, size=(390, 844), **how):
        if len(used) == len(chromiums):
            chromiums.append(serving_meanwhile(open_browser("chromium")))
        used.append(driver := chromiums[len(used)])
        thumb = Thumb(
            driver, len(used), partial(become_phone, driver, size, **{"density": 1, "calm": True, **how})
        )
        thumb.become()
        thumb.open(link)
        return thumb

    yield opened
    errors = []
    for driver in used:
        driver.get("about:blank")
        errors += [line for line in driver.get_log("browser") if line["source"] != "network"]
    assert errors == []


@pytest.fixture
def no_faults(caplog):
    """The server logs its own faults and goes on, which must not hide one from a test."""
    yield
    assert [
        record.exc_text for record in caplog.get_records("call") if record.name.startswith("gui.web")
    ] == []


@pytest.fixture
def run(guest):
    """Runs a table with no window."""
    tables = []

    def running(table):
        tables.append(table)
        guest.spawn(table.run)
        until(lambda: table.seats or table.failure)
        return table

    yield running
    for table in tables:
        table.leave()
