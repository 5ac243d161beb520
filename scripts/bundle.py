#!/usr/bin/env python3
"""Makes dist/, with a program named carcanet for this kind of computer that needs no Python.

It installs what it needs into .venv first, unless the Python that runs it has that already.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from bootstrap import PYTHON, ROOT, prepare

_NEEDED = (
    "PIL PyInstaller PySide6 cbor2 filelock h11 nacl networkx platformdirs psutil segno spdx trio wakepy "
    "wsproto zeroconf"
)


def _archive(bundle: Path) -> Path:
    """One file. A USB stick's file system would lose a folder's links, and the right to run its program."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    name = bundle.with_name(f"carcanet-{system}-{platform.machine().lower()}")
    if sys.platform == "darwin":
        subprocess.run(["ditto", "-c", "-k", "--keepParent", bundle, f"{name}.zip"], check=True)
        return Path(f"{name}.zip")
    kind = "zip" if sys.platform == "win32" else "gztar"
    return Path(shutil.make_archive(str(name), kind, bundle.parent, bundle.name))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--archive", action="store_true", help="also pack it into one file")
    parser.add_argument("--into", type=Path, default=ROOT / "dist", metavar="DIR", help="instead of dist/")
    args = parser.parse_args()
    python = Path(sys.executable)
    if not all(map(find_spec, _NEEDED.split())):
        prepare("bundle")
        python = PYTHON
    command = [str(python), "-m", "PyInstaller", "--noconfirm", "--clean", "--log-level", "WARN"]
    command += ["--distpath", str(args.into.resolve()), "--workpath", str(ROOT / "build")]
    # This checkout, whichever is installed.
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "QT_QPA_PLATFORM": "offscreen"}
    if subprocess.run([*command, str(ROOT / "scripts/bundling/carcanet.spec")], env=environment).returncode:
        sys.exit("The bundle could not be made. The lines above say why.")
    bundle = args.into / ("Carcanet.app" if sys.platform == "darwin" else "carcanet")
    size = sum(path.lstat().st_size for path in bundle.rglob("*") if not path.is_dir())
    print(f"{bundle}: {size / 1e6:.0f} MB")
    if args.archive:
        packed = _archive(bundle)
        print(f"{packed}: {packed.stat().st_size / 1e6:.0f} MB")
    return 0


if __name__ == "__main__":
    sys.exit(main())
