"""Installing and bundling, as far as they can be checked without the internet or a minute's build."""

import sys
from importlib import import_module
from pathlib import Path

import pytest

from carcanet.cli.commands import COMMANDS
from carcanet.expansions import EXPANSIONS
from carcanet.records.match import rules

SCRIPTS = Path(__file__).parents[1] / "scripts"
NO_WHEEL = "ERROR: No matching distribution found for PySide6-Essentials<7,>=6.10"


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    return import_module


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (NO_WHEEL, f"no build of PySide6-Essentials for Python {sys.version.split()[0]} on "),
        (f"WARNING: Retrying after connection broken by 'NewConnectionError(…)'\n{NO_WHEEL}", "the internet"),
        (f"SSLError(SSLCertVerificationError(1, '[SSL: CERTIFICATE_VERIFY_FAILED]\n{NO_WHEEL}", "date"),
        (
            "ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device",
            "is full",
        ),
        ("Error: [Errno 13] Permission denied: '/media/stick/.venv'", "cannot be written"),
        (
            "HINT: This error might have occurred since this system does not have Windows Long Path",
            "too long",
        ),
        ("The virtual environment was not created successfully because ensurepip is not", "python3-venv"),
        ("Something new", "The lines above"),
    ],
)
def test_a_failed_set_up_names_its_own_cause(script, output, cause):
    sentence = script("bootstrap").cause(output)
    assert (cause in sentence, "internet" in sentence) == (True, cause == "the internet")


def test_only_intel_macs_get_the_older_libraries(script):
    wheels = script("wheels")
    for system in wheels.SYSTEMS:
        needed = wheels.needed_on(system, "3.14", wheels.dependencies())
        (cbor2,), (zeroconf,) = (
            [r.specifier for r in needed if r.name == name] for name in ("cbor2", "zeroconf")
        )
        assert ("5.9.0" in cbor2, "0.148.0" in zeroconf) == (system == "Intel Mac",) * 2


def test_a_bundle_holds_all_that_is_found_by_name_and_every_data_file(script):
    contents = script("bundling.contents")
    by_name = {f"carcanet.cli.{module}" for module in COMMANDS.values()}
    by_name |= {f"gui.expansions.{name}" for name in EXPANSIONS}
    by_name |= {"carcanet.bots.expansions.inns", "gui.window.play.screen"}
    assert by_name <= set(contents.own_modules())
    files = (path for package in contents.PACKAGES for path in (contents.ROOT / package).rglob("*.*"))
    needed = {path for path in files if path.suffix not in (".py", ".pyc", ".typed", "")}
    assert {Path(source) for source, _ in contents.own_data()} == needed


def test_the_mac_app_declares_the_service_that_games_are_announced_as(script):
    declared = script("bundling.contents").INFO_PLIST
    assert declared["NSBonjourServices"] == [f"_{rules().name}._tcp"]
    assert declared["NSLocalNetworkUsageDescription"]
