"""Which values to try for the environment variables that a game reads."""

import ast
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from protocol.lab import causes
from protocol.lab.environments import Environment, with_variable
from protocol.lab.processes import EMPTY_FOLDER
from protocol.lab.watching import ALL_VARIABLES, Read

# Each value of each costs a replay.
_MAX_VARIABLES, _MAX_WORDS, _MAX_GUESSED_NAMES = 8, 5, 3


def environments_for(reads: Iterable[Read]) -> Iterator[Environment]:
    firsts: dict[str, Read] = {}
    # Those that a match reads come before those read on import.
    for read in sorted(reads, key=lambda read: read.move is None):
        if read.cause == causes.VARIABLE:
            for name in _guessed_names(read) if read.what == ALL_VARIABLES else [read.what]:
                firsts.setdefault(name, read)
    for name, read in list(firsts.items())[:_MAX_VARIABLES]:
        # A variable often matters only when it has a value that the code spells out.
        values = dict.fromkeys(
            [None, "1", "0", "7", EMPTY_FOLDER, *_words_near(read, _compared)[:_MAX_WORDS]]
        )
        yield from (with_variable(name, value) for value in values if value != os.environ.get(name))


def _guessed_names(read: Read) -> list[str]:
    """What is looked up in a copy of the environment cannot be seen."""
    names = [word for word in _words_near(read, ast.walk) if word.isupper() and word.isidentifier()]
    return [*names[:_MAX_GUESSED_NAMES], "ONE_MORE_VARIABLE"]


def _words_near(read: Read, among: Callable[[ast.AST], Iterator[ast.AST]]) -> list[str]:
    try:
        tree = ast.parse(Path(read.file).read_bytes())
    except (OSError, SyntaxError, ValueError):
        return []
    nodes = [node for node in among(tree) if isinstance(node, ast.Constant)]
    # What is read is used further down, as a rule.
    nodes.sort(key=lambda node: max(node.lineno - read.line, 4 * (read.line - node.lineno)))
    words = (node.value for node in nodes if isinstance(node.value, str))
    return list(dict.fromkeys(word for word in words if word.isascii() and word.isprintable()))


def _compared(tree: ast.AST) -> Iterator[ast.expr]:
    for node in ast.walk(tree):
        match node:
            case ast.Compare():
                for side in (node.left, *node.comparators):
                    yield from side.elts if isinstance(side, ast.Tuple | ast.List | ast.Set) else [side]
            case ast.Dict():
                yield from filter(None, node.keys)
            case ast.MatchValue():
                yield node.value
            case ast.Call(func=ast.Attribute(attr="startswith" | "endswith")):
                yield from node.args
