"""Network games with the expansions, between real processes."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from carcanet.engine.events import Happened
from carcanet.expansions import EXPANSIONS
from carcanet.records import read_record

CARCANET = [sys.executable, "-m", "carcanet"]
PEER = [
    "--headless",
    "--bind",
    "127.0.0.1",
    "--port",
    "0",
    "--no-discovery",
    "--json",
    "--autoplay",
    "random",
]
WITH_WHEEL = ",".join(name for name in EXPANSIONS if name != "river")


@pytest.mark.parametrize(
    ("expansions", "rules", "happenings"),
    [
        ("all", "house", {"robber", "volcano", "message"}),
        (WITH_WHEEL, "published", {"robber", "wheel", "message"}),
    ],
    ids=["all", "wheel"],
)
def test_three_processes_finish_on_one_digest(expansions, rules, happenings):
    with ExitStack() as stack:

        def start(hash_seed, *arguments):
            environment = {**os.environ, "PYTHONHASHSEED": str(hash_seed)}
            process = subprocess.Popen(
                [*CARCANET, *arguments, *PEER], env=environment, stdout=subprocess.PIPE
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        # The easy bots score often enough that some counter is sure to stop on a multiple of 5.
        seats = ("--players", "6", "--bots", "easy,easy,easy")
        host = start(1, "host", *seats, "--expansions", expansions, "--rules", rules)
        address = host.stdout.readline().split()[-1].decode()
        peers = [host, start(2, "join", address), start(3, "join", address)]
        results = [json.loads(peer.communicate(timeout=240)[0].splitlines()[-1]) for peer in peers]

    record = read_record(Path(results[1]["record"]))
    assert {result["digest"] for result in results} == {record.game.digest().hex()}
    assert (record.game.decision, len(record.setup.expansions), record.setup.preset) == (None, 13, rules)
    events = [event for turn in record.history for event in turn.events]
    assert {event.what for event in events if isinstance(event, Happened)} >= happenings
