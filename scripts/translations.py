#!/usr/bin/env python3
"""Brings the translation catalogues in line with the source, and compiles them.

It also writes the names that flags and settings accept beside their own, to carcanet/shown_names.json.

New phrases are added to each gui/translations/*.ts as unfinished, and unused ones dropped. Translate them
there, by hand or with Qt Linguist, and run this again.
"""

import argparse
import ast
import json
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from xml.etree import ElementTree

import gui
from carcanet.spelling import SHOWN_NAMES
from carcanet.table import PROBLEMS
from gui.art import PLAYER_COLOURS
from gui.i18n import CATALOGUES, CONTEXT, LANGUAGES
from gui.settings import THEMES
from gui.words.names import BOTS, NAMES
from gui.words.setup import EXPANSION_WORDS, PRESET_WORDS, SWITCH_WORDS, VALUE_WORDS


def phrases() -> list[str]:
    """Every literal given to `tr` or `phrase`, and the sentence of every problem that a table reports."""
    found = list(PROBLEMS.values())
    for path in sorted(Path(gui.__file__).parent.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(func=ast.Name(id="tr" | "phrase"), args=[ast.Constant(value=str(text))]):
                    found.append(text)
    return sorted(set(found))


def read_catalogue(path: Path) -> dict[str, str]:
    messages = ElementTree.parse(path).iter("message")
    return {message.findtext("source", ""): message.findtext("translation", "") for message in messages}


def shown_names() -> dict[str, list[str]]:
    """For each name that a flag or a setting takes, what the window calls it in every language."""
    titles = [
        *((name, words[0]) for table in (EXPANSION_WORDS, SWITCH_WORDS) for name, words in table.items()),
        *(pair for table in (PRESET_WORDS, VALUE_WORDS, BOTS, LANGUAGES) for pair in table.items()),
        *((colour, NAMES[colour]) for colour in PLAYER_COLOURS),
        *((theme, theme.capitalize()) for theme in THEMES),
    ]
    catalogues = [read_catalogue(path) for path in CATALOGUES.glob("*.ts")]
    shown: dict[str, set[str]] = {}
    for name, title in titles:
        shown.setdefault(name, set()).update([title], (each.get(title) or title for each in catalogues))
    return {name: sorted(shown[name]) for name in sorted(shown)}


def write_catalogue(path: Path, translations: dict[str, str]) -> None:
    root = ElementTree.Element("TS", version="2.1", language=path.stem.removeprefix(f"{CONTEXT}_"))
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = CONTEXT
    for source, translation in translations.items():
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = source
        state = {} if translation else {"type": "unfinished"}
        ElementTree.SubElement(message, "translation", state).text = translation
    ElementTree.indent(root)
    head = '<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n'
    path.write_text(head + ElementTree.tostring(root, "unicode") + "\n", "utf-8", newline="\n")


def main() -> int:
    argparse.ArgumentParser(description=__doc__).parse_args()
    lrelease = shutil.which("pyside6-lrelease", path=sysconfig.get_path("scripts")) or "pyside6-lrelease"
    missing = 0
    for path in sorted(CATALOGUES.glob("*.ts")):
        known = read_catalogue(path)
        translations = {source: known.get(source, "") for source in phrases()}
        write_catalogue(path, translations)
        subprocess.run([lrelease, "-silent", str(path)], check=True)
        for source in (source for source, text in translations.items() if not text):
            print(f"{path.name}: untranslated: {source}")
            missing += 1
    # A line for each name, so that two branches' additions merge.
    lines = (json.dumps({name: shown}, ensure_ascii=False)[1:-1] for name, shown in shown_names().items())
    SHOWN_NAMES.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8", newline="\n")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
