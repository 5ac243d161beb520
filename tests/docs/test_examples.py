"""Runs each page's examples in order, in a folder of their own."""

import doctest
import os
import re
import secrets
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# tests/walkthrough follows this one, in a copy of the project.
PAGES = [
    page for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]) if page.name != "expansions.md"
]
BLOCK = re.compile(
    r"(?:Save this as `(?P<file>[^`]+)`[^`]*?)?^```(?P<kind>\w*)\n(?P<text>.*?)^```", re.S | re.M
)
COMMAND = re.compile(r"(carcanet|python|scripts/|xvfb-run|sudo|pip)\b")
# They install, open a window, or run this very suite or a part of it.
FOR_WORKING_ON_THE_PROJECT = re.compile(r"scripts/(start|check|conformance|screenshots|bundle|wheels)\.py")
# Files that a page takes for granted.
GIVEN = {
    "records.md": {"friday.carcanet": "tests/records/golden/format-1.carcanet"},
    "library.md": {"pig.py": "docs/examples/pig.py"},
}
PATIENCE = 200


def start(line, folder):
    program, *arguments = shlex.split(line, comments=True)
    words = []
    for word in arguments:
        if "*" in word:
            words += sorted(path.name for path in folder.glob(word))
        else:
            words.append(str(ROOT / word) if word.startswith(("docs/", "scripts/")) else word)
    assert program in ("carcanet", "python"), line
    return subprocess.Popen(
        [sys.executable, *(["-m", "carcanet"] if program == "carcanet" else []), *words],
        cwd=folder,
        env={**os.environ, "PYTHONUTF8": "1", "PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    )


def finish(processes):
    try:
        return [(process.communicate(timeout=PATIENCE)[0], process.returncode) for process in processes]
    finally:
        for process in processes:
            process.kill()


def run_commands(lines, folder):
    """Peers of one table run side by side, as in terminals of their own."""
    peers = [line for line in lines if re.search(r" (host|join) ", line)]
    assert all("--bind 127.0.0.1" in line for line in peers)
    together = peers if any(" join " in line for line in peers) else []
    stopped = any("--desync-at" in line for line in together)
    for group in filter(None, [together, *([line] for line in lines if line not in together)]):
        for output, status in finish([start(line, folder) for line in group]):
            assert status == (stopped and group is together), output


def run_console(text, folder):
    command, expected = text.removeprefix("$ ").split("\n", 1)
    ((output, _),) = finish([start(command, folder)])
    assert doctest.OutputChecker().check_output(expected, output, doctest.ELLIPSIS), output


def run_python(text, names, page):
    if not text.startswith(">>>"):
        exec(compile(text, page.name, "exec"), names)
        return
    test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test, clear_globs=False)
    names |= test.globs
    assert (failed, tried > 0) == (0, True)


def examples(page):
    for block in BLOCK.finditer(page.read_text("utf-8")):
        lines = [line for line in block["text"].splitlines() if not FOR_WORKING_ON_THE_PROJECT.search(line)]
        commands = block["kind"] in ("", "sh") and any(map(COMMAND.match, lines))
        if block["file"] or commands or block["kind"] in ("python", "console"):
            yield block["file"], "sh" if commands else block["kind"], "\n".join(lines) + "\n"


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))], ids=lambda page: page.name)
def test_a_pages_examples_run_as_printed(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    for name, source in GIVEN.get(page.name, {}).items():
        shutil.copy(ROOT / source, name)
    names, mark = {}, secrets.token_hex(4)
    for file, kind, text in examples(page):
        # Another run of the tests on this computer must not find this one's games.
        text = re.sub(r"\b(Friday|Lab)\b", rf"\g<1>{mark}", text)
        if file:
            Path(file).write_text(text, "utf-8")
        elif kind == "sh":
            run_commands(text.splitlines(), tmp_path)
        elif kind == "console":
            run_console(text, tmp_path)
        elif "pyspiel" not in text or find_spec("pyspiel"):
            run_python(text, names, page)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "docs" / "expansions.md"], ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    for target, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((?!https?:)([^)]+)\)", page.read_text("utf-8"))
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings], (
                target,
                anchor,
            )
