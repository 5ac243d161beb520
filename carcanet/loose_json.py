"""JSON as it is left by people who edit it."""

import json
import re
from contextlib import suppress

_STRING = r'"(?:\\.|[^"\\])*+"?'
_SLIPS = (
    rf"({_STRING})|[“”]([^“”\"\n]*+)[“”]|([，、：｛｝［］\u3000\xa0])|\b((?i:true|false|null|none))\b|//.*"
)
_MARKS = dict(zip("，、：｛｝［］\u3000\xa0", ",,:{}[]  ", strict=True))


def loads(text: str) -> object:
    """Forgives full-width marks, curly quotes, `True`, // comments, and the comma after a last item.

    Nothing inside a string is touched, and an error still names the right line.
    """
    with suppress(ValueError):
        return json.loads(text)
    return json.loads(re.sub(rf"({_STRING})|,(?=\s*+[}}\]])", r"\1", re.sub(_SLIPS, _mended, text)))


def _mended(slip: re.Match[str]) -> str:
    string, curly, mark, word = slip.groups()
    if curly is not None:
        return f'"{curly}"'
    return string or _MARKS.get(mark) or (word or "").lower().replace("none", "null")
