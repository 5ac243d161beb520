#!/usr/bin/env python3
"""Installs Carcanet and its tools into .venv if need be, then checks lint, types, layers and tests.

Any arguments go to pytest.
"""

import os
import subprocess
import sys

from bootstrap import PYTHON, ROOT, prepare

# One more than the cores, since the network tests mostly wait.
WORKERS = min((os.cpu_count() or 1) + 1, 6)
CHECKS = {
    "Qt": ["-c", "import sys, gui.window.preflight; sys.exit(gui.window.preflight.obstacle())"],
    "lint": ["-m", "ruff", "check", "."],
    "format": ["-m", "ruff", "format", "--check", "."],
    "types": ["-m", "mypy"],
    "layers": ["-c", "import importlinter.cli; importlinter.cli.lint_imports_command()"],
    "tests": ["-m", "pytest", "-q", "-n", str(WORKERS), "--dist", "worksteal", *sys.argv[1:]],
}


def main() -> int:
    prepare("dev")
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "PYTHONUTF8": "1"}
    # The tests start hundreds of processes, each of which would compile the project again.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    failed = []
    for name, arguments in CHECKS.items():
        print(f"== {name}", flush=True)
        if subprocess.run([str(PYTHON), *arguments], cwd=ROOT, env=environment).returncode:
            failed.append(name)
            if name == "Qt":
                break
    if failed:
        print(f"Failed: {', '.join(failed)}", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
