"""Loading what a command line names. Nothing from a peer or a file may ever reach this."""

import os
import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType
from zlib import crc32


class LoadError(Exception):
    """Its text is one sentence for the user."""


def load(spec: str) -> object:
    """The object `MODULE:NAME` or `FILE.py:NAME`. A module is looked for in the current folder too."""
    module, colon, name = spec.rpartition(":")
    if not (colon and module and name.isidentifier()):
        raise LoadError(f"'{spec}' is not of the form MODULE:NAME.")
    file = Path(module).resolve() if module.endswith(".py") else None
    if file and not file.is_file():
        raise LoadError(f"Cannot load '{spec}': there is no such file.")
    if (folder := str(file.parent) if file else os.getcwd()) not in sys.path:
        # Last, so that a file there cannot hide a package that is yet to be imported.
        sys.path.append(folder)
    try:
        found = _from_file(file) if file else import_module(module)
    except (Exception, SystemExit) as error:
        raise LoadError(f"Cannot load '{spec}': {describe_error(error)}.") from error
    if not hasattr(found, name):
        raise LoadError(f"Cannot load '{spec}': {getattr(found, '__file__', module)} has no '{name}'.")
    return getattr(found, name)


def _from_file(file: Path) -> ModuleType:
    """Under a name of its own, as another file may have the same."""
    name = f"{file.stem}_{crc32(os.fsencode(file)):08x}"
    if name not in sys.modules:
        spec = spec_from_file_location(name, file)
        assert spec
        assert spec.loader
        module = sys.modules[name] = module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def describe_error(error: BaseException) -> str:
    """Its kind and text on one line, with the place that raised it unless that is inside Python."""
    words, frame, place = " ".join(str(error).split()).rstrip("."), error.__traceback__, ""
    while frame := frame and frame.tb_next:
        if (
            (file := frame.tb_frame.f_code.co_filename).endswith(".py")
            and "importlib" not in file
            and file != __file__
        ):
            place = f" ({Path(file).name}, line {frame.tb_lineno})"
    return f"{type(error).__name__}{': ' if words else ''}{words}{place}"
