"""Real browsers with a phone's screen, for the tests, the benchmark and the screenshots."""

import os
import shutil
from collections.abc import Sequence
from typing import Any

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

# Each browser's programs: the driver, and the browser itself under one of its names.
PROGRAMS = {
    "chromium": (("chromedriver",), ("chromium", "chromium-browser", "google-chrome")),
    "firefox": (("geckodriver",), ("firefox-esr", "firefox")),
    "webkit": (("WebKitWebDriver",), ("MiniBrowser",)),
}
# Whatever it would ask of the internet by itself finds no host.
_CHROMIUM_FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--mute-audio", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update", "--no-proxy-server"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.*",
)
_FIREFOX_SETTINGS: dict[str, Any] = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
}


def _found(browser: str) -> list[str]:
    return [next(filter(None, map(shutil.which, names)), "") for names in PROGRAMS[browser]]


def missing(browser: str) -> str:
    """What is not on the PATH, if anything."""
    return " and ".join(
        names[0] for names, path in zip(PROGRAMS[browser], _found(browser), strict=True) if not path
    )


def open_browser(browser: str, flags: Sequence[str] = ()) -> WebDriver:
    """Only WebKit needs a display. `flags` are for Chromium."""
    driver, program = _found(browser)
    if browser == "firefox":
        firefox = webdriver.FirefoxOptions()
        firefox.binary_location = program
        firefox.add_argument("--headless")
        for name, value in _FIREFOX_SETTINGS.items():
            firefox.set_preference(name, value)
        return webdriver.Firefox(firefox, webdriver.FirefoxService(driver))
    if browser == "webkit":
        webkit = webdriver.WebKitGTKOptions()
        webkit.binary_location = program
        webkit.add_argument("--automation")
        return webdriver.WebKitGTK(webkit, webdriver.WebKitGTKService(driver))
    chromium = webdriver.ChromeOptions()
    chromium.binary_location = program
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in (*_CHROMIUM_FLAGS, *flags, *["--no-sandbox"] * is_root):
        chromium.add_argument(flag)
    chromium.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(chromium, webdriver.ChromeService(driver))


def become_phone(
    chromium: WebDriver,
    size: tuple[int, int] = (390, 844),
    *,
    locale: str = "en",
    dark: bool = False,
    density: int = 3,
    calm: bool = False,
) -> None:
    """For its present tab. A `calm` one asks for no motion."""
    features = {
        "prefers-color-scheme": "dark" if dark else "light",
        "prefers-reduced-motion": "reduce" * calm,
    }
    screen = {"width": size[0], "height": size[1], "deviceScaleFactor": density, "mobile": True}
    commands: dict[str, dict[str, Any]] = {
        "setDeviceMetricsOverride": screen,
        "setTouchEmulationEnabled": {"enabled": True, "maxTouchPoints": 5},
        "setUserAgentOverride": {
            "userAgent": "Mozilla/5.0 (Linux; Android) Mobile",
            "acceptLanguage": locale,
        },
        "setEmulatedMedia": {
            "features": [{"name": name, "value": value} for name, value in features.items()]
        },
    }
    for command, arguments in commands.items():
        chromium.execute_cdp_cmd(f"Emulation.{command}", arguments)


def touch(chromium: WebDriver, kind: str, *points: tuple[float, float]) -> None:
    """`kind` is Start, Move or End, and `points` are all the fingers that are then down."""
    fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
    chromium.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
