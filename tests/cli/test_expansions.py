"""Network games with the expansions, between real processes."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from carcanet.engine.events import Happened
from carcanet.expansions import make_setup
from carcanet.expansions.catalogue import ALL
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
WITH_WHEEL = ",".join([*(name for name in ALL if name != "river"), "wheel"])


@pytest.mark.parametrize(
    ("expansions", "rules", "bots", "happenings"),
    [
        ("all", "house", "random,random,random", {"robber", "volcano"}),
        # Easy bots score so often that some counter is sure to stop on a multiple of 5.
        (WITH_WHEEL, "published", "easy,easy,easy", {"robber", "wheel", "message"}),
        ("grand", "house", "random,random,random", {"bazaar", "bridge", "animal", "king"}),
    ],
    ids=["all", "wheel", "grand"],
)
def test_three_processes_finish_on_one_digest(expansions, rules, bots, happenings):
    with ExitStack() as stack:

        def start(hash_seed, *arguments):
            environment = {**os.environ, "PYTHONHASHSEED": str(hash_seed)}
            process = subprocess.Popen(
                [*CARCANET, *arguments, *PEER], env=environment, stdout=subprocess.PIPE
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        host = start(
            1, "host", "--players", "6", "--bots", bots, "--expansions", expansions, "--rules", rules
        )
        address = host.stdout.readline().split()[-1].decode()
        peers = [host, start(2, "join", address), start(3, "join", address)]
        results = [json.loads(peer.communicate(timeout=240)[0].splitlines()[-1]) for peer in peers]

    record = read_record(Path(results[1]["record"]))
    assert {result["digest"] for result in results} == {record.game.digest().hex()}
    assert (record.game.decision, record.setup) == (None, make_setup(expansions.split(","), rules))
    events = [event for turn in record.history for event in turn.events]
    assert {event.what for event in events if isinstance(event, Happened)} >= happenings
