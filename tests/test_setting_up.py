"""Installing and bundling, as far as they can be checked without the internet or a minute's build."""

import os
import re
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


def test_a_mac_gets_a_qt_that_runs_on_the_oldest_macos_that_is_promised(script):
    wheels = script("wheels")
    for system in wheels.SYSTEMS:
        needed = wheels.needed_on(system, "3.14", wheels.dependencies())
        (qt,) = (each.specifier for each in needed if each.name == "PySide6-Essentials")
        assert ("6.11.3" in qt, "6.12.0" in qt) == (True, "Mac" not in system)
    assert script("bundling.contents").INFO_PLIST["LSMinimumSystemVersion"] == f"{wheels.OLDEST_MACOS}.0"
    for page in ("README.md", "README.zh-TW.md", "docs/installing.md", "scripts/bootstrap.py"):
        assert f"macOS {wheels.OLDEST_MACOS}" in (SCRIPTS.parent / page).read_text("utf-8")


def test_the_check_of_wheels_notices_one_that_only_a_newer_mac_can_run(script, monkeypatch):
    wheels, newest = script("wheels"), ["qt-6.11-cp310-abi3-macosx_13_0_universal2.whl"]

    def resolve(system, python, scratch, tags):
        return {"qt": wheels.Wheel("6", "qt-6-py3-none-any.whl" if "_13_" in tags[0] else newest[-1])}

    monkeypatch.setattr(wheels, "resolve", resolve)
    assert wheels.check_system("Intel Mac", "3.12", "")
    newest.append("qt-6.12-cp310-abi3-macosx_14_0_universal2.whl")
    with pytest.raises(LookupError, match=r"qt-6\.12.*macOS 13 cannot run"):
        wheels.check_system("Intel Mac", "3.12", "")


def test_a_bundle_has_the_notices_of_what_is_inside_qt_and_of_zeroconf(script, tmp_path):
    script("bundling.licences").gather(tmp_path, ["PySide6.QtCore"], [])
    texts = {path.stem: path.read_text("utf-8") for path in (tmp_path / "Inside Qt").iterdir()}
    assert re.search(r"University of Cambridge.*in binary form must reproduce", texts["PCRE2"], re.DOTALL)
    assert re.search(r"Behdad Esfahbod.*without written agreement", texts["HarfBuzz"], re.DOTALL)
    assert [name for name, text in texts.items() if re.search("<<|<owner>|<copyright", text)] == []
    assert "zeroconf is used unchanged, under the LGPL" in (tmp_path / "README.txt").read_text("utf-8")
    assert "LESSER GENERAL PUBLIC LICENSE" in (tmp_path / "zeroconf" / "COPYING").read_text("utf-8")


@pytest.mark.parametrize("own", [{}, {"LD_LIBRARY_PATH": "/opt/lib"}])
def test_a_bundle_passes_none_of_its_paths_on_to_other_programs(script, monkeypatch, own):
    started = {"LD_LIBRARY_PATH": "/bundle", "QT_PLUGIN_PATH": "/bundle/Qt", "QML2_IMPORT_PATH": "/bundle/Qt"}
    started |= {f"{name}_ORIG": value for name, value in own.items()}
    launch = script("bundling.launch")
    with monkeypatch.context() as patch:
        patch.setattr(os, "environ", started)
        patch.setattr(sys, "platform", "linux")
        launch.restore_environment()
    assert started == {**own, "PYINSTALLER_RESET_ENVIRONMENT": "1"}


def test_the_workflow_has_nothing_that_is_retired_and_tests_with_the_whole_history():
    workflow = (SCRIPTS.parent / ".github/workflows/build.yml").read_text("utf-8")
    # The first releases of each that run on Node 24.
    least = {"checkout": 5, "setup-python": 6, "upload-artifact": 6}
    assert {
        name for name, major in re.findall(r"actions/(\S+)@v(\d+)", workflow) if int(major) < least[name]
    } == set()
    assert not re.search(r"ubuntu-2[02]|macos-1[34]", workflow)
    (testing,) = (job for job in re.split(r"\n  \w+:\n", workflow) if "scripts/check.py" in job)
    assert "fetch-depth: 0" in testing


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
