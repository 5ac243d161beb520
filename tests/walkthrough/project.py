"""A copy of the project to which docs/expansions.md has been applied, for other processes to run."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "expansions.md"
_COPIED = ("carcanet", "gui", "protocol", "scripts", "tests")
_INSTRUCTION = re.compile(
    r"(?:Create|Change) `(?P<path>\S+\.py)`|```(?P<kind>python|diff)\n(?P<text>.*?)```", re.S
)


def with_wells(folder, only=""):
    """Follows the page, for the files whose paths begin with `only`. Returns the folder."""
    for name in _COPIED:
        # With what is compiled already, but not what another process is just now compiling.
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("*.pyc.*", "golden"))
    shutil.copy(ROOT / "pyproject.toml", folder)
    path = ""
    for found in _INSTRUCTION.finditer(PAGE.read_text("utf-8")):
        path = found["path"] or path
        if found["kind"] and path.startswith(only):
            (_create if found["kind"] == "python" else _change)(folder / path, found["text"])
    return folder


def _create(file, text):
    with file.open("x", encoding="utf-8") as new:
        new.write(text)


def _change(file, diff):
    before, after = (
        "".join(line[1:] for line in diff.splitlines(keepends=True) if line[0] in signs)
        for signs in (" -", " +")
    )
    text = file.read_text("utf-8")
    assert text.count(before) == 1, before
    file.write_text(text.replace(before, after), "utf-8")


def python_in(folder, *arguments):
    """What a Python that imports from this copy prints. It must succeed."""
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env={**os.environ, "PYTHONPATH": str(folder)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
