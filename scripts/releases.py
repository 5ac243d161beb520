"""The code of an earlier commit, for the scripts that measure against them."""

import io
import subprocess
import sys
import tarfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FIRST_RELEASE = "51af404"


def unpack(commit: str, folder: str) -> None:
    try:
        done = subprocess.run(
            ["git", "archive", commit, "carcanet", "protocol"], cwd=ROOT, capture_output=True
        )
    except OSError as error:
        sys.exit(f"Cannot unpack {commit} without git: {error.strerror}")
    if done.returncode:
        sys.exit(f"Cannot unpack {commit}: {done.stderr.decode(errors='replace').strip()}")
    with tarfile.open(fileobj=io.BytesIO(done.stdout)) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            path, content = Path(folder, member.name), archive.extractfile(member)
            assert content
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.read())
