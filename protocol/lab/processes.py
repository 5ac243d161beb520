"""Starting one of the checker's processes, and reading its answer."""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from protocol.lab import watchdog
from protocol.lab.environments import Environment, settings_of

# For one process to replay one game.
PATIENCE_SECONDS = 120
# As the value of a variable, it stands for the path of one.
EMPTY_FOLDER = "<an empty folder>"
_START = (
    "import json, sys; job = json.load(sys.stdin); sys.path[:0] = job['first']; sys.path += job['last']; "
    "from protocol.lab.worker import run; run(job)"
)


class CheckError(Exception):
    """The check could not be made. Its text is one sentence for the user."""


def ask(subject: str, environment: Environment, task: str, count: int, **job: Any) -> dict[str, Any]:
    """`count` is the number of games that it takes. Raises CheckError."""
    job |= settings_of(environment) | {"subject": subject, "task": task} | _folders()
    job["move_seconds"] = watchdog.MOVE_SECONDS
    try:
        with TemporaryDirectory(prefix="lab-", ignore_cleanup_errors=True) as empty:
            done = subprocess.run(
                # -P, so that a protocol.py in the current folder hides nothing.
                [job["python"], "-P", "-c", _START],
                input=json.dumps(job | {"empty": empty}).encode(),
                env=_variables(job, empty),
                capture_output=True,
                timeout=PATIENCE_SECONDS * count,
                check=False,
            )
    except subprocess.TimeoutExpired as error:
        raise CheckError(f"A game of '{subject}' took over {PATIENCE_SECONDS} s to replay.") from error
    except OSError as error:
        raise CheckError(f"Cannot run {job['python']}: {error.strerror}.") from error
    try:
        answer = dict(json.loads(done.stdout))
    except (ValueError, TypeError) as error:
        stderr = done.stderr.decode(errors="replace")
        if stuck := watchdog.why_stuck(subject, stderr):
            raise CheckError(stuck) from error
        last = stderr.strip().rpartition("\n")[2] or f"status {done.returncode}"
        raise CheckError(f"{job['python']} ended without an answer: {last.rstrip('.')}.") from error
    if "error" in answer:
        raise CheckError(answer["error"])
    return answer


def _folders() -> dict[str, list[str]]:
    """Our own, but not our standard library or installed packages, which another Python has too."""
    homes = tuple({sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")})
    own = [each for each in sys.path if not each.startswith(homes) and os.path.isdir(each or ".")]
    return {"first": list(map(os.path.abspath, own)), "last": [str(Path(__file__).parents[2])]}


def _variables(job: dict[str, Any], empty: str) -> dict[str, str]:
    variables = {
        **{name: value for name, value in os.environ.items() if not name.startswith(("LC_", "LANG"))},
        "PYTHONHASHSEED": str(job["hash_seed"]),
        "PYTHONOPTIMIZE": "" if job["asserts"] else "1",
        "LC_ALL": job["locale"],
        "TZ": job["time_zone"],
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        **job["variables"],
    }
    return {
        name: empty if value == EMPTY_FOLDER else value
        for name, value in variables.items()
        if value is not None
    }
