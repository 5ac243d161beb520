"""Values to try for the environment variables that a game reads."""

import ast
import os
from collections.abc import Iterator
from pathlib import Path

from protocol.lab.processes import EMPTY_FOLDER

# Each value costs a replay.
MAX_VARIABLES = 8
_MAX_WORDS = 5


def values_for(name: str, file: str, line: int) -> list[str | None]:
    """`file` and `line` are where it is read. None unsets it."""
    now = os.environ.get(name)
    values = dict.fromkeys([None, "1", "0", "7", EMPTY_FOLDER, *_words_near(file, line)])
    return [value for value in values if value != now]


def _words_near(file: str, line: int) -> list[str]:
    """A variable often matters only when it has a value that the code spells out."""
    try:
        tree = ast.parse(Path(file).read_bytes())
    except (OSError, SyntaxError, ValueError):
        return []
    # What is read is used further down, as a rule.
    nodes = sorted(_compared(tree), key=lambda node: max(node.lineno - line, 4 * (line - node.lineno)))
    words = (node.value for node in nodes if isinstance(node, ast.Constant))
    usable = (word for word in words if isinstance(word, str) and word.isascii() and word.isprintable())
    return list(dict.fromkeys(usable))[:_MAX_WORDS]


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
