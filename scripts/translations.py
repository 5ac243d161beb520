#!/usr/bin/env python3
"""Brings the translation catalogues in line with the source, and compiles them.

New phrases are added to each gui/translations/*.ts as unfinished, and unused ones dropped. Translate them
there, by hand or with Qt Linguist, and run this again.
"""

import argparse
import ast
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from xml.etree import ElementTree

import gui
from carcanet.table import PROBLEMS
from gui.i18n import CATALOGUES, CONTEXT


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
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
