"""List a set-up's tiles, with their names and numbered segments.

Sides are those of the unturned tile. NNE is the half of the north side that lies towards the east.
"""

import argparse
import json
from pathlib import Path
from typing import Any

from carcanet.cli import options
from carcanet.cli.output import CommandError, say
from carcanet.engine import Design, Ruleset
from carcanet.engine.grid import cell_text
from carcanet.expansions.catalogue import rules_for
from carcanet.records import RecordError
from carcanet.records.files import write_whole
from carcanet.records.text.tile_words import mark_words, segment_words, touched
from carcanet.records.writer import check_free


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_setup_arguments(parser)
    parser.add_argument("--sheet", type=Path, metavar="FILE", help="also draw them, in a new .png file")


def run(args: argparse.Namespace) -> int:
    rules = rules_for(options.setup_from(args))
    designs = list(dict.fromkeys([*rules.start_tiles.values(), *rules.deck.unseen]))
    # The base game's come first, and each box's in the order of their names.
    designs.sort(key=lambda design: (not design.id.startswith("base/"), design.id))
    if args.sheet:
        _write_sheet(args.sheet, rules, designs)
    width = max(len(design.id) for design in designs)
    for design in designs:
        shows = [f"{number} {segment_words(segment)}" for number, segment in enumerate(design.segments)]
        starts = [f"also starts at {cell}" for cell in _start_cells(rules, design)]
        count = rules.deck.unseen.get(design, 0)
        notes = "; ".join([*shows, *mark_words(design), *starts])
        say(f"{design.id:{width}} {f'x{count}':>3}  {notes if count else notes.replace('also ', '')}")
    if args.sheet:
        say(f"Wrote the sheet to {args.sheet}")
    if args.json:
        sheet = str(args.sheet) if args.sheet else None
        say(json.dumps({"tiles": [_as_json(rules, design) for design in designs], "sheet": sheet}))
    return 0


def _start_cells(rules: Ruleset, design: Design) -> list[str]:
    return [cell_text(cell) for cell, laid in rules.start_tiles.items() if laid is design]


def _as_json(rules: Ruleset, design: Design) -> dict[str, Any]:
    return {
        "name": design.id,
        "count": rules.deck.unseen.get(design, 0),
        "starts_at": _start_cells(rules, design),
        "sides": design.sides,
        "marks": dict(design.marks),
        "segments": [
            {"number": number, "kind": segment.kind, "touches": touched(segment), "marks": segment.marks}
            for number, segment in enumerate(design.segments)
        ],
    }


def _write_sheet(path: Path, rules: Ruleset, designs: list[Design]) -> None:
    if path.suffix.lower() != ".png":
        raise CommandError(f"The sheet is a PNG picture, so its name must end in .png, unlike '{path}'.")
    check_free(path)
    if path.exists() or path.is_symlink():
        raise RecordError("record-exists", path=path)
    try:
        from gui.art.sheet import NoFontError, key_to_tiles
    except ImportError as error:
        raise CommandError(f"The sheet needs Qt, which cannot be loaded: {error}", "no-window") from error
    captions = {}
    for design in designs:
        count = [f"×{rules.deck.unseen[design]}"] if design in rules.deck.unseen else []
        captions[design] = ", ".join([*count, *(f"start {cell}" for cell in _start_cells(rules, design))])
    try:
        write_whole(path, key_to_tiles(captions))
    except NoFontError as error:
        raise CommandError(str(error), "no-window") from error
