#!/usr/bin/env python3
"""Asks pip whether every dependency has a wheel, on each system and Python that Carcanet supports.

A Mac's bundle is made on a newer system than it runs on, so what pip picks there must suit the oldest too.

With --codec, it runs the codec's tests on each release of cbor2 that pyproject.toml allows anywhere instead.
Both need the internet, and change no installed package.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from typing import NamedTuple

from bootstrap import ROOT
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

PYTHONS = ("3.11", "3.12", "3.13", "3.14")
_GLIBC = [f"manylinux_2_{minor}_x86_64" for minor in range(34, 16, -1)]
OLDEST_MACOS, _ANY_MACOS = 13, 40
# The oldest of each: its `sys.platform`, its machine, and the platform tags that it takes.
SYSTEMS = {
    "Windows": ("win32", "AMD64", ["win_amd64"]),
    "Intel Mac": ("darwin", "x86_64", [f"macosx_{OLDEST_MACOS}_0_x86_64"]),
    "Apple silicon Mac": ("darwin", "arm64", [f"macosx_{OLDEST_MACOS}_0_arm64"]),
    "Linux": ("linux", "x86_64", [*_GLIBC, "manylinux2014_x86_64", "manylinux2010_x86_64"]),
}
_PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]


class Wheel(NamedTuple):
    version: str
    file: str


def dependencies() -> list[str]:
    return list(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])


def needed_on(system: str, python: str, lines: list[str]) -> list[Requirement]:
    """pip would judge the markers for this computer, whichever it is asked about."""
    platform, machine, _ = SYSTEMS[system]
    there = {
        "sys_platform": platform,
        "platform_system": {"win32": "Windows", "darwin": "Darwin", "linux": "Linux"}[platform],
        "os_name": "nt" if platform == "win32" else "posix",
        "platform_machine": machine,
        "python_version": python,
        "python_full_version": f"{python}.0",
        "extra": "",
    }
    return [each for each in map(Requirement, lines) if not each.marker or each.marker.evaluate(there)]


def resolve(system: str, python: str, scratch: str, tags: list[str]) -> dict[str, Wheel]:
    """What pip picks for each package. LookupError with pip's words, if one has no wheel."""
    ask = [*_PIP, "install", "--dry-run", "--quiet", "--report", "-", "--no-deps", "--only-binary", ":all:"]
    ask += ["--ignore-installed", "--target", scratch, "--python-version", python]
    ask += [f"--platform={tag}" for tag in tags]
    wheels: dict[str, Wheel] = {}
    lines = dependencies()
    while wanted := needed_on(system, python, lines):
        fresh, lines = [], []
        for each in wanted:
            if not (wheel := wheels.get(canonicalize_name(each.name))):
                fresh.append(f"{each.name}{each.specifier}")
            elif wheel.version not in each.specifier:
                raise LookupError(f"{each} is needed, and pip chose {wheel.version}")
        if not fresh:
            break
        done = subprocess.run([*ask, *fresh], capture_output=True, encoding="utf-8", errors="replace")
        if done.returncode:
            raise LookupError(done.stderr.strip().splitlines()[-1])
        for item in json.loads(done.stdout)["install"]:
            package, file = item["metadata"], item["download_info"]["url"].rpartition("/")[2]
            wheels[canonicalize_name(package["name"])] = Wheel(package["version"], file)
            lines += package.get("requires_dist", [])
    return wheels


def check_system(system: str, python: str, scratch: str) -> dict[str, Wheel]:
    """What its oldest release gets. LookupError if that lacks a wheel, or could not run a bundle."""
    platform, machine, tags = SYSTEMS[system]
    oldest = resolve(system, python, scratch, tags)
    if platform == "darwin":
        for wheel in resolve(system, python, scratch, [f"macosx_{_ANY_MACOS}_0_{machine}"]).values():
            needs = min(map(int, re.findall(r"macosx_(\d+)_", wheel.file)), default=0)
            if needs > OLDEST_MACOS:
                raise LookupError(f"a bundle would get {wheel.file}, which macOS {OLDEST_MACOS} cannot run")
    return oldest


def check_wheels(scratch: str) -> list[bool]:
    results = []
    for system, python in [(system, python) for system in SYSTEMS for python in PYTHONS]:
        try:
            found = check_system(system, python, scratch)
        except LookupError as error:
            print(f"{system}, Python {python}: {error}", flush=True)
            results.append(False)
        else:
            telling = ", ".join(
                f"{name} {found[name].version}" for name in ("cbor2", "pyside6-essentials", "zeroconf")
            )
            print(f"{system}, Python {python}: {len(found)} wheels, with {telling}", flush=True)
            results.append(True)
    return results


def check_codec(scratch: str) -> list[bool]:
    allowed = [each.specifier for each in map(Requirement, dependencies()) if each.name == "cbor2"]
    listing = subprocess.run(
        [*_PIP, "index", "versions", "cbor2"], capture_output=True, text=True, check=True
    )
    releases = listing.stdout.partition("Available versions:")[2].splitlines()[0].replace(",", " ").split()
    results = []
    for release in (release for release in releases if any(release in each for each in allowed)):
        # cbor2 5 also has a wheel in plain Python, which is what a Mac may get.
        for kind, flags in {"": [], " in plain Python": ["--platform", "any"]}.items():
            if flags and not release.startswith("5."):
                continue
            folder = os.path.join(scratch, release + kind)
            install = [*_PIP, "install", "--quiet", "--no-deps", "--only-binary", ":all:", "--target", folder]
            subprocess.run([*install, *flags, f"cbor2=={release}"], check=True, capture_output=True)
            tests = [sys.executable, "-m", "pytest", "-q", "tests/protocol/test_codec.py"]
            environment = {**os.environ, "PYTHONPATH": folder}
            done = subprocess.run(tests, cwd=ROOT, env=environment, capture_output=True, text=True)
            print(f"cbor2 {release}{kind}: {done.stdout.splitlines()[-1]}", flush=True)
            results.append(done.returncode == 0)
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--codec", action="store_true")
    check = check_codec if parser.parse_args().codec else check_wheels
    with tempfile.TemporaryDirectory() as scratch:
        results = check(scratch)
    print(f"{results.count(True)} passed, {results.count(False)} failed")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
