"""Measure six peers, each in a process of its own, playing one game on the loopback interface."""

import argparse
import json
import multiprocessing
import os
import platform
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import Any

import trio
from releases import unpack

from carcanet.engine.events import Drew
from carcanet.expansions import make_setup
from carcanet.table import Address, Options, Phase, Table

PEERS = 6
OPTIONS = Options(bind="127.0.0.1", port=0, discovery=False, unattended=True)
# Between moves, so that each is timed by itself.
PAUSE_SECONDS = 0.04
# The size of a move.
PAYLOAD = bytes(180)
PATIENCE_SECONDS = 240
SPECTATORS = 5


def peer(number: int, address: Address | None, expansions: list[str], pipe: Any) -> None:
    """Plays at random, and reports when it confirmed and applied each move, on the clock that all share."""
    if address:
        table = Table.join(address, f"P{number}", options=OPTIONS)
    else:
        setup = make_setup(expansions=expansions)
        table = Table.host("P0", setup=setup, max_seats=PEERS, start_when_full=True, options=OPTIONS)
    confirmed: dict[int, float] = {}
    applied: list[float] = []
    sent, random, changed = 0, Random(number), trio.Event()
    send_all = trio.SocketStream.send_all

    async def counting(stream: trio.SocketStream, data: Any) -> None:
        nonlocal sent
        sent += len(data) if applied else 0
        await send_all(stream, data)

    def note() -> None:
        # Subscribers hear of a move once it is checked, applied and on disk. It counts once its draw is too.
        decision = table.game.decision if table.game else None
        is_drawing = decision is not None and decision.player is None
        applied.extend([time.perf_counter()] * (len(table.history) - is_drawing - len(applied)))
        changed.set()

    async def play() -> None:
        nonlocal changed
        with trio.fail_after(PATIENCE_SECONDS):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(table.run)
                await changed.wait()
                pipe.send(table.addresses[0])
                while table.phase is not Phase.OVER:
                    changed = trio.Event()
                    if table.my_turn and len(applied) not in confirmed:
                        # The first waits for the mesh to form.
                        await trio.sleep(PAUSE_SECONDS if applied else 2)
                        assert table.game
                        assert table.game.decision
                        move = random.choice(table.game.decision.moves)
                        confirmed[len(applied)] = time.perf_counter()
                        table.play([move])
                    await changed.wait()
                drew = [any(isinstance(event, Drew) for event in turn.events) for turn in table.history]
                pipe.send((confirmed, applied, sent, drew))
                await trio.to_thread.run_sync(pipe.recv, abandon_on_cancel=True)
                table.leave()

    setattr(trio.SocketStream, "send_all", counting)  # noqa: B010
    table.subscribe(note)
    trio.run(play)


def echo(pipe: Any) -> None:
    with socket.create_server(("127.0.0.1", 0)) as server:
        pipe.send(server.getsockname())
        with server.accept()[0] as connection:
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := connection.recv(4096):
                connection.sendall(data)


def bare_times(address: tuple[str, int], folder: Path, game: Any) -> list[float]:
    """A round trip and an fsync, again and again for as long as the game goes on."""
    times: list[float] = []
    with socket.create_connection(address) as connection, (folder / "bare").open("ab", buffering=0) as file:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while not game.poll(PAUSE_SECONDS):
            began = time.perf_counter()
            connection.sendall(PAYLOAD)
            file.write(connection.recv(len(PAYLOAD), socket.MSG_WAITALL))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - began)
    return times


async def catch_up(address: Address) -> float:
    began, over = time.perf_counter(), trio.Event()
    table = Table.join(address, "", watch=True, options=OPTIONS)
    table.subscribe(lambda: over.set() if table.phase is Phase.OVER else None)
    with trio.fail_after(PATIENCE_SECONDS):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(table.run)
            await over.wait()
            took = time.perf_counter() - began
            table.leave()
    return took


def spread(seconds: list[float]) -> dict[str, float]:
    slow = statistics.quantiles(seconds, n=100, method="inclusive")[98]
    return {"median": round(1000 * statistics.median(seconds), 2), "p99": round(1000 * slow, 2)}


def measure(folder: Path, expansions: list[str]) -> dict[str, Any]:
    context = multiprocessing.get_context("spawn")

    def start(target: Any, *arguments: object) -> Any:
        ours, theirs = context.Pipe()
        context.Process(target=target, args=(*arguments, theirs), daemon=True).start()
        return ours

    pipes = [start(peer, 0, None, expansions)]
    address = pipes[0].recv()
    pipes += [start(peer, number, address, expansions) for number in range(1, PEERS)]
    for pipe in pipes[1:]:
        pipe.recv()
    bare = bare_times(start(echo).recv(), folder, pipes[0])
    confirmed, applied, sent, drew = zip(*(pipe.recv() for pipe in pipes), strict=True)
    watching = [trio.run(catch_up, address) for _ in range(SPECTATORS)]
    for pipe in pipes:
        pipe.send(None)
    for process in context.active_children():
        process.join(PATIENCE_SECONDS)
    delays = {
        move: max(times[move] for times in applied) - at for own in confirmed for move, at in own.items()
    }
    return {
        "moves": len(delays),
        "move_ms": spread(list(delays.values())),
        "tile_ms": spread([delay for move, delay in delays.items() if drew[0][move]]),
        "bare_ms": spread(bare),
        "bytes_per_move_and_link": round(sum(sent) / len(delays) / (PEERS - 1)),
        "catch_up_ms": round(1000 * statistics.median(watching)),
    }


def compare(commit: str, games: int, expansions: str, disk: Path | None) -> None:
    command = [
        sys.executable,
        __file__,
        "--expansions",
        expansions,
        *(["--folder", str(disk)] if disk else []),
    ]
    found: dict[str, list[dict[str, Any]]] = {commit: [], "now": []}
    with tempfile.TemporaryDirectory() as earlier:
        unpack(commit, earlier)
        for _ in range(games):
            for name, more in ((commit, {"PYTHONPATH": earlier}), ("now", {})):
                output = subprocess.check_output(command, env={**os.environ, **more}, text=True)
                found[name].append(json.loads(output.splitlines()[-1]))
                print(name, output.splitlines()[-1], flush=True)
    for key, words in (("move_ms", "Any move"), ("tile_ms", "To the next tile")):
        then, now = (statistics.median(game[key]["median"] for game in each) for each in found.values())
        print(f"{words}, median: {now:.1f} ms, {now / then:.2f} × {commit}'s {then:.1f} ms")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--expansions", default="all", help="as for `carcanet host`; '' for none")
    parser.add_argument("--folder", type=Path, help="save on this disk (default: the temporary folder's)")
    parser.add_argument("--beside", metavar="COMMIT", help="take turns with that commit's code, and compare")
    parser.add_argument("--games", type=int, default=3, help="of each, with --beside (default: %(default)s)")
    args = parser.parse_args()
    load = f", load {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    print(f"{platform.platform()}, Python {platform.python_version()}, {os.cpu_count()} cores{load}")
    if args.beside:
        compare(args.beside, max(args.games, 1), args.expansions, args.folder)
        return 0
    with tempfile.TemporaryDirectory(dir=args.folder) as folder:
        os.environ["CARCANET_HOME"] = folder
        found = measure(Path(folder), [name for name in args.expansions.split(",") if name])
    move, bare = found["move_ms"], found["bare_ms"]
    print(f"{PEERS} peers, {found['moves']} moves")
    for key in ("median", "p99"):
        print(
            f"Confirmed to applied everywhere, {key}: {move[key]} ms, "
            f"{move[key] / bare[key]:.1f} × a bare round trip and fsync ({bare[key]} ms)"
        )
    print("Confirmed to the next tile everywhere: {median} ms, p99 {p99} ms".format(**found["tile_ms"]))
    print(f"Bytes a move on each link, heartbeats included: {found['bytes_per_move_and_link']}")
    print(f"A spectator catches up on the whole game, median of {SPECTATORS}: {found['catch_up_ms']} ms")
    print(json.dumps(found))
    return 0


if __name__ == "__main__":
    sys.exit(main())
