"""Play a game between network namespaces, through packet loss, a partition, a blocked pair and a new address.

Needs Linux, root, iproute2 and nftables, and exits with 77 without them. The bridge and all rules live in
namespaces that this makes and removes, so no packet reaches a real network.
"""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from net_peers import Failed, Player, finish, require, stop, until

UNAVAILABLE = 77
# Long enough for every link across it to be given up.
PARTITION_SECONDS = 6
NAMES = ("Ann", "小明", "Cat", "Dan", "Eve", "Fay")
GAME = "卡卡頌"
_RULES = """
table ip faults {{
    set blocked {{ type ipv4_addr; }}
    counter lost {{}}
    chain input {{
        type filter hook input priority 0;
        iifname "lan" ip saddr @blocked drop
        iifname "lan" numgen random mod 100 < {loss} counter name lost drop
    }}
}}
"""


def run(*command: str, text: str | None = None) -> str:
    return subprocess.run(command, input=text, check=True, capture_output=True, text=True).stdout


class Lan:
    """One namespace for each peer, joined by a bridge in another."""

    def __init__(self, size: int, loss: int, cleanup: ExitStack) -> None:
        hub, *self.spaces = (f"carcanet-{os.getpid()}-{name}" for name in ("hub", *range(size)))
        self.hosts = [f"192.0.2.{number + 1}" for number in range(size)]
        for space in (hub, *self.spaces):
            run("ip", "netns", "add", space)
            cleanup.callback(run, "ip", "netns", "delete", space)
        self._ip(hub, "link add switch up type bridge mcast_snooping 0")
        for number, space in enumerate(self.spaces):
            self._ip(hub, f"link add port{number} up master switch type veth peer name lan netns {space}")
            self._ip(
                space, "link set lo up", "link set lan up", f"address add {self.hosts[number]}/24 dev lan"
            )
            self._nft(number, _RULES.format(loss=loss))
        # The creator also has an adapter that leads nowhere, as a VPN's does, and one that is down.
        self._ip(
            self.spaces[0],
            "link add vpn up type veth peer name unplugged",
            "address add 198.51.100.1/24 dev vpn",
            "address add 203.0.113.1/24 dev unplugged",
        )

    def block(self, some: Iterable[int], others: Iterable[int]) -> None:
        for one, other in [(one, other) for one in some for other in others]:
            self._nft(one, f"add element ip faults blocked {{ {self.hosts[other]} }}")
            self._nft(other, f"add element ip faults blocked {{ {self.hosts[one]} }}")

    def heal(self) -> None:
        for number in range(len(self.spaces)):
            self._nft(number, "flush set ip faults blocked")

    def move(self, number: int) -> None:
        old, self.hosts[number] = self.hosts[number], f"192.0.2.{number + 101}"
        self._ip(
            self.spaces[number],
            f"address delete {old}/24 dev lan",
            f"address add {self.hosts[number]}/24 dev lan",
        )

    def lost(self) -> int:
        counts = (
            self._nft(number, "list counter ip faults lost").split() for number in range(len(self.spaces))
        )
        return sum(int(words[words.index("packets") + 1]) for words in counts)

    def _ip(self, space: str, *commands: str) -> None:
        run("ip", "-netns", space, "-batch", "-", text="\n".join(commands))

    def _nft(self, number: int, rules: str) -> str:
        return run("ip", "netns", "exec", self.spaces[number], "nft", "-f", "-", text=rules + "\n")


def play(lan: Lan, players: list[Player], expansions: str, stretch: int) -> None:
    def furthest() -> int:
        return max(player.moves() for player in players)

    def all_running() -> bool:
        require(all(player.running or player.moves() > 0 for player in players), "a peer never played")
        return all(player.running for player in players)

    def go_on(what: str) -> None:
        """Every peer gets a stretch further, which takes a move from each."""
        began, goal = time.monotonic(), furthest() + stretch
        until(lambda: min(map(Player.moves, players)) >= goal or not all_running(), f"move {goal}", 0.1)
        for player in players:
            player.reach(goal)
        print(f"{what}: all at move {goal} after {time.monotonic() - began:.1f} s", flush=True)

    size = len(players)
    players[0].start("host", "--name", GAME, "--players", str(size), "--expansions", expansions)
    for guest in players[1:]:
        guest.start("join", "--game", GAME)
    go_on("Found by zeroconf")

    lan.block(range(size // 2), range(size // 2, size))
    time.sleep(PARTITION_SECONDS)
    until(lambda: all("Waiting for" in player.output for player in players), "the partition to show")
    stalled, began = furthest(), time.monotonic()
    lan.heal()
    until(lambda: furthest() > stalled, "a move")
    print(
        f"Partition: stalled at move {stalled}, and went on {time.monotonic() - began:.1f} s after it healed"
    )
    go_on("Healed")

    lan.block([0], [1])
    go_on("Blocked pair")
    lan.heal()

    # Both at once, so that neither knows where the other is.
    lan.move(0)
    lan.move(size - 1)
    go_on("Two new addresses")
    ending = finish(players)
    print(f"Finished: {ending}, {lan.lost()} packets dropped at random")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", type=int, default=6, choices=range(3, len(NAMES) + 1))
    parser.add_argument("--expansions", default="all", help="as for `carcanet host`; '' for none")
    parser.add_argument("--loss", type=int, default=20, choices=range(100), metavar="PERCENT")
    parser.add_argument("--stretch", type=int, default=40, help="moves played under each fault")
    args = parser.parse_args()
    # So that the namespaces are removed then too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with ExitStack() as cleanup:
        try:
            lan = Lan(args.peers, args.loss, cleanup)
        except (OSError, subprocess.CalledProcessError) as error:
            print(f"Network namespaces are unavailable: {getattr(error, 'stderr', None) or error}")
            return UNAVAILABLE
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        players = [
            Player(name, folder, ["--pace", "100"], ["ip", "netns", "exec", space])
            for name, space in zip(NAMES, lan.spaces, strict=False)
        ]
        cleanup.callback(stop, players)
        try:
            play(lan, players, args.expansions, args.stretch)
            require(lan.lost() or not args.loss, "no packet was dropped")
        except Failed as error:
            print(
                f"FAILED: {error}", *(f"--- {player.name}\n{player.output}" for player in players), sep="\n"
            )
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
