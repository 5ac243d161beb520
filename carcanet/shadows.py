"""Carcanet's packages `gui` and `protocol` have names that a user's own files may have too."""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import PathFinder

_ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
# For each of the two, the beginnings of the modules that cannot do without it.
_NEEDED_BY = {
    "protocol": ("carcanet.records", "carcanet.table", "carcanet.cli."),
    "gui": ("carcanet.cli.window",),
}


def _stranger(package: str, folders: Sequence[str]) -> str | None:
    """The file that these folders would give for one of our packages, if it is not ours."""
    spec = PathFinder.find_spec(package, folders)
    if spec is None or spec.origin is None:
        return None
    ours = os.path.realpath(os.path.dirname(spec.origin)) == os.path.realpath(os.path.join(_ROOT, package))
    return None if ours else spec.origin


def prefer_ours() -> None:
    """For a command: moves each folder that would hide one of our packages to the end of the search path."""
    sys.path.sort(key=lambda folder: any(_stranger(package, [folder]) for package in _NEEDED_BY))


class _Guard:
    """An import finder that finds nothing. It stops an import that would fail further on, and says why."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> None:
        for package, needing in _NEEDED_BY.items():
            if name.startswith(needing) and (file := _stranger(package, sys.path)):
                raise ImportError(
                    f"{name} needs Carcanet's package '{package}', which {file} hides; rename that",
                    name=name,
                    path=file,
                )


def guard() -> None:
    """For a library: the rules and the bots need neither package, so only importing the rest is refused."""
    if any(_stranger(package, sys.path) for package in _NEEDED_BY):
        sys.meta_path.insert(0, _Guard)
