#!/usr/bin/env python3
"""Brings the language files in carcanet/translations in line with the source, and lists what they lack.

New phrases are added to each file with an empty translation, and unused ones are dropped. It also writes the
window's English for the names that flags and settings take, to carcanet/shown_names.json.
"""

import argparse
import ast
import json
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import gui
from carcanet import languages
from carcanet.coach.words import PHRASES
from carcanet.event.problems import SENTENCES as EVENT_PROBLEMS
from carcanet.languages import ENGLISH, LanguageError, flaw
from carcanet.spelling import SHOWN_NAMES
from carcanet.table import PROBLEMS
from gui.art import PLAYER_COLOURS
from gui.expansions.titles import EXPANSION_WORDS, PRESET_WORDS, SWITCH_WORDS, VALUE_WORDS
from gui.expansions.vocabulary import NAMES
from gui.window.settings.file import THEMES
from gui.words.names import BOTS


def phrases() -> list[str]:
    """Every literal given to `tr` or `phrase`, then the sentences of the layers below, in source order."""
    found = []
    for path in sorted(Path(gui.__file__).parent.rglob("*.py")):
        literals = []
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(func=ast.Name(id="tr" | "phrase"), args=[ast.Constant(value=str(text))]):
                    literals.append((node.lineno, node.col_offset, text))
        found += [text for _, _, text in sorted(literals)]
    return list(dict.fromkeys([*found, *PHRASES, *PROBLEMS.values(), *EVENT_PROBLEMS.values()]))


def shown_names() -> dict[str, list[str]]:
    """For each name that a flag or a setting takes, what the window calls it in English."""
    titles = [
        *((name, words[0]) for table in (EXPANSION_WORDS, SWITCH_WORDS) for name, words in table.items()),
        *(pair for table in (PRESET_WORDS, VALUE_WORDS, BOTS) for pair in table.items()),
        *((colour, NAMES[colour]) for colour in PLAYER_COLOURS),
        *((theme, theme.capitalize()) for theme in THEMES),
    ]
    shown: dict[str, set[str]] = {}
    for name, title in titles:
        shown.setdefault(name, set()).add(title)
    return {name: sorted(shown[name]) for name in sorted(shown)}


def faults(translations: Mapping[str, str]) -> dict[str, str]:
    """What is wrong with each phrase that would be shown in English."""
    found = {
        text: flaw(text, ours) if ours.strip() else "untranslated" for text, ours in translations.items()
    }
    return {text: fault for text, fault in found.items() if fault}


def _write(path: Path, data: Mapping[str, Any]) -> None:
    """A line for each key and each phrase, so that two branches' additions merge."""
    lines = [json.dumps({key: data[key]}, ensure_ascii=False)[1:-1] for key in data if key != "phrases"]
    if "phrases" in data:
        table = json.dumps(data["phrases"], ensure_ascii=False, indent=2, sort_keys=True)
        lines.append('"phrases": ' + table.replace("\n", "\n  "))
    path.write_text("{\n  " + ",\n  ".join(lines) + "\n}\n", "utf-8", newline="\n")


def _additions(path: Path, codes: list[str], texts: list[str]) -> dict[str, dict[str, str]]:
    added = json.loads(path.read_bytes())
    if not isinstance(added, dict):
        raise ValueError("it must be one table, as --missing prints it")
    for text, each in added.items():
        if text not in texts:
            raise ValueError(f"the source has no phrase {text!r}")
        if not isinstance(each, dict) or not all(c in codes and isinstance(t, str) for c, t in each.items()):
            raise ValueError(f"{text!r} needs a table of translations by language: {', '.join(codes)}")
    return added


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--new", nargs=2, metavar=("CODE", "NAME"), help="begin a language, such as: fr Français"
    )
    parser.add_argument("--missing", action="store_true", help="print what is lacking as a form to fill in")
    parser.add_argument("--add", type=Path, metavar="FORM", help="take translations from such a form")
    args = parser.parse_args()
    texts = phrases()
    try:
        files = {path.stem: languages.read(path) for path in sorted(languages.FOLDER.glob("[!.]*.json"))}
    except LanguageError as error:
        parser.exit(2, f"{error}\n")
    if args.new:
        code, name = args.new
        if code in files or not re.fullmatch("[a-z]{2,3}(_[A-Za-z]{2,4})?", code):
            parser.error(f"{code!r} is not the code of a new language, such as fr or pt_BR")
        files[code] = {"name": name, "by": "", "locales": [code.replace("_", "-")], "plural": "n != 1"}
    try:
        added = _additions(args.add, list(files), texts) if args.add else {}
    except (OSError, ValueError) as error:
        parser.exit(2, f"{args.add}: {error}\n")

    form: dict[str, dict[str, str]] = {text: {} for text in texts}
    for code, data in files.items():
        known = data.get("phrases", {}) | {text: each[code] for text, each in added.items() if each.get(code)}
        # English has only what it says otherwise than the source.
        data["phrases"] = {text: known.get(text) or "" for text in texts if code != ENGLISH or text in known}
        _write(languages.FOLDER / f"{code}.json", data)
        for text, fault in faults(data["phrases"]).items():
            form[text][code] = data["phrases"][text]
            if not args.missing:
                print(f"{code}.json: {fault}: {text}")
    _write(SHOWN_NAMES, shown_names())
    if args.missing:
        lacking = {text: each for text, each in form.items() if each}
        sys.stdout.buffer.write(json.dumps(lacking, ensure_ascii=False, indent=2).encode() + b"\n")
    return int(any(form.values()))


if __name__ == "__main__":
    sys.exit(main())
