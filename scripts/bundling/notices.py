"""The notices that a bundle owes, and that its libraries' wheels do not bring."""

import re
from importlib import metadata
from pathlib import Path

LGPL_NOTES = """
Qt, PySide6 and shiboken6 are used unchanged, under the LGPL version 3. They are separate files in this
bundle, which may be replaced by other builds. Their source is at https://download.qt.io/official_releases/
and what Qt itself includes is listed at https://doc.qt.io/qt-6/licenses-used-in-qt.html
This software is based in part on the work of the Independent JPEG Group, and of the FreeType Team.

zeroconf is used unchanged, under the LGPL version 2.1 or later. It is the folder named zeroconf in this
bundle, which may be replaced by another release. Its source is at
https://github.com/python-zeroconf/python-zeroconf
"""
# What is compiled into Qt: its licence, and who holds its copyright, as Qt's own attributions give them.
_IN_QT = {
    "PCRE2": (
        "BSD-3-Clause",
        "1997-2007 University of Cambridge, 2007-2024 Philip Hazel, 2010-2024 Zoltan Herczeg",
    ),
    "PCRE2's JIT compiler": ("BSD-2-Clause", "Zoltan Herczeg"),
    "double-conversion": ("BSD-3-Clause", "2006-2012 the V8 project authors"),
    "TinyCBOR": ("MIT", "2015-2021 Intel Corporation"),
    "MD4C": ("MIT", "2016-2020 Martin Mitáš"),
    "libjpeg-turbo": ("IJG", "Thomas G. Lane, Guido Vollbeding, D. R. Commander and others"),
    "FreeType": ("FTL", "The FreeType Project (www.freetype.org)"),
}
_BLANK_COPYRIGHT = re.compile(r"^Copyright \(c\) <.*\n", re.MULTILINE)
_BLANK = re.compile(r"<<var;name=\w+;original=(.*?);match=.*?>>", re.DOTALL)
_HARFBUZZ = re.compile(r"HarfBuzz is licensed under.*?OR MODIFICATIONS\.", re.DOTALL)


def inside_qt() -> dict[str, str]:
    """Each library's name and notice."""
    notices = {
        name: f"Copyright (c) {holders}\n\n{licence_text(licence)}"
        for name, (licence, holders) in _IN_QT.items()
    }
    # HarfBuzz has a licence of its own wording, which Pillow's wheels pass on.
    if not (found := _HARFBUZZ.search(metadata.distribution("pillow").read_text("licenses/LICENSE") or "")):
        raise SystemExit("Pillow no longer has the licence of HarfBuzz, so Qt cannot be passed on.")
    return {**notices, "HarfBuzz": f"{found[0]}\n"}


def licence_text(name: str) -> str:
    """By its SPDX name, without the blanks of a template."""
    template = Path(str(metadata.distribution("spdx").locate_file(f"spdx/data/{name}.txt"))).read_text(
        "utf-8"
    )
    return _BLANK.sub(r"\1", _BLANK_COPYRIGHT.sub("", template))
