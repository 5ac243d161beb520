import json

PEER = ("--headless", "--bind", "127.0.0.1", "--port", "0", "--json")
# Only a guard against a hang.
PATIENCE = 200


def result(process):
    out, err = process.communicate(timeout=PATIENCE)
    assert (process.returncode, err) == (0, "")
    return json.loads(out.splitlines()[-1])


def read_until(process, words):
    """The first line still to be read that has `words` in it."""
    for line in process.stdout:
        if words in line:
            return line.rstrip("\n")
    raise AssertionError(f"it ended without saying {words!r}: {process.stderr.read()}")
