"""The licences of all that a bundle holds besides Carcanet."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from bundling import notices

_NAMES = ("LICEN", "COPYING", "NOTICE", "AUTHORS")
# Qt's wheels name their licence without its text, and hold ICU.
_QT_TEXTS = ("LGPL-3.0", "GPL-3.0", "ICU")


def gather(folder: Path, modules: Iterable[str], libraries: Iterable[str]) -> None:
    """For the packages that `modules` come from, and the system's own files among `libraries`."""
    shutil.rmtree(folder, ignore_errors=True)
    owners = metadata.packages_distributions()
    names = {name for module in modules for name in owners.get(module.partition(".")[0], ())}
    lines = [f"Python {sys.version.split()[0]}: PSF-2.0"]
    _copy([_pythons_licence()], folder / "Python")
    # PyInstaller's own part is the program that starts Python, and zeroconf goes in as plain files.
    for name in sorted({*names, "pyinstaller", "zeroconf"} - {"carcanet"}, key=str.lower):
        package = metadata.distribution(name)
        stated = package.metadata.get_all("License-Expression") or ["see its folder"]
        lines.append(f"{name} {package.version}: {stated[0]}")
        _copy(_texts_of(package), folder / name)
    (folder / "Inside Qt").mkdir()
    for name, notice in notices.inside_qt().items():
        lines.append(f"{name}, as part of Qt: see the folder Inside Qt")
        (folder / "Inside Qt" / f"{name}.txt").write_text(notice, "utf-8")
    for name, text in _debian_copyrights(libraries).items():
        lines.append(f"{name}: see its folder")
        _copy([text], folder / name)
    (folder / "README.txt").write_text(
        "\n".join(["Carcanet includes:", "", *lines, notices.LGPL_NOTES]), "utf-8"
    )


def _texts_of(package: metadata.Distribution) -> list[Path]:
    files = [Path(str(file.locate())) for file in package.files or () if file.parts[0].endswith("-info")]
    texts = [file for file in files if file.name.upper().startswith(_NAMES) or "licenses" in file.parts]
    if package.name.lower().startswith(("pyside6", "shiboken6")):
        data = Path(str(metadata.distribution("spdx").locate_file("spdx/data")))
        texts += [data / f"{name}.txt" for name in _QT_TEXTS]
    if not texts:
        raise SystemExit(f"{package.name} comes without its licence, so it cannot be passed on.")
    return texts


def _pythons_licence() -> Path:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    for text in (text for place in places for text in sorted(place.glob("LICENSE*"))):
        return text
    raise SystemExit("This Python comes without its licence, so it cannot be passed on.")


def _debian_copyrights(libraries: Iterable[str]) -> dict[str, Path]:
    """Only on Linux does a bundle take libraries from the system."""
    patterns = [f"*/{Path(path).name}" for path in libraries if path.startswith(("/lib", "/usr/lib"))]
    if not patterns or sys.platform != "linux":
        return {}
    if not shutil.which("dpkg-query"):
        print("This is not Debian or Ubuntu: add the licences of its libraries by hand.", file=sys.stderr)
        return {}
    listing = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True).stdout
    names = sorted({line.partition(":")[0] for line in listing.splitlines()})
    return {name: text for name in names if (text := Path("/usr/share/doc", name, "copyright")).exists()}


def _copy(texts: list[Path], folder: Path) -> None:
    folder.mkdir(parents=True)
    for number, text in enumerate(texts):
        taken = (folder / text.name).exists()
        shutil.copyfile(text, folder / (f"{number}-{text.name}" if taken else text.name))
