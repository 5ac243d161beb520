"""Two laptops in network namespaces of their own, with the adapters and firewalls that people really have."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.processes import PATIENCE, read_until

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0 or not (shutil.which("ip") and shutil.which("nft")),
    reason="needs Linux, root, iproute2 and nftables",
)
HOST = ("host", "--headless", "--name", "Party", "--as", "Ann")
# Looking again, rather than for longer, keeps these tests quick on an idle machine and sound on a busy one.
LOOKS = 8


class Laptop:
    def __init__(self, name, processes):
        self.name, self._processes = name, processes

    def ip(self, *lines):
        subprocess.run(["ip", "-n", self.name, "-batch", "-"], input="\n".join(lines), text=True, check=True)

    def add_bridges(self, count, subnet, *, up):
        for number in range(count):
            self.ip(
                f"link add x{number} {'up' if up else ''} type veth peer name y{number}",
                f"link set y{number} {'up' if up else 'down'}",
                f"address add {subnet}.{number + 20}.1/24 dev x{number}",
            )

    def drop(self, what):
        chain = f"chain input {{ type filter hook input priority 0; {what} drop; }}" if what else ""
        rules = f"flush ruleset\ntable inet wall {{\n{chain}\n}}"
        subprocess.run(
            ["ip", "netns", "exec", self.name, "nft", "-f", "-"], input=rules, text=True, check=True
        )

    def start(self, *arguments):
        command = ["ip", "netns", "exec", self.name, sys.executable, "-m", "carcanet", *arguments]
        process = subprocess.Popen(
            command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        self._processes.append(process)
        return process

    def ask(self, *arguments):
        process = self.start(*arguments, "--json")
        *lines, last = process.communicate(timeout=PATIENCE)[0].splitlines()
        return process.returncode, "\n".join(lines), json.loads(last)

    def listed(self, kind):
        looks = (self.ask("list", "--wait", str(2 + look))[2][kind] for look in range(LOOKS))
        return next(filter(None, looks), [])

    def findings(self):
        status, _, found = self.ask("doctor", "--wait", "0")
        assert status == (not found["ok"])
        return {finding["code"]: finding for finding in found["findings"]}


@pytest.fixture
def room():
    """Ann at 10.5.0.1 and Bob at 10.5.0.2. Their default routes lead only to each other."""
    processes = []
    ann, bob = laptops = [Laptop(f"carcanet-{os.getpid()}-{name}", processes) for name in ("ann", "bob")]
    try:
        for laptop in laptops:
            if subprocess.run(["ip", "netns", "add", laptop.name], capture_output=True).returncode:
                pytest.skip("network namespaces cannot be made here")
        ann.ip(f"link add wifi type veth peer name wifi netns {bob.name}")
        for number, laptop in enumerate(laptops, 1):
            laptop.ip("link set lo up", "link set wifi up", f"address add 10.5.0.{number}/24 dev wifi")
            laptop.ip("route add default dev wifi")
        yield laptops
    finally:
        for process in processes:
            with process:
                process.kill()
        for laptop in laptops:
            subprocess.run(["ip", "netns", "delete", laptop.name], capture_output=True)


def test_the_wifi_is_shown_and_dead_adapters_are_not(room):
    ann, _ = room
    ann.add_bridges(3, "192.168", up=False)
    assert read_until(ann.start(*HOST), "Hosting") == "Hosting 'Party' at 10.5.0.1:27183"
    found = ann.findings()
    assert "10.5.0.1, on wifi" in found["adapter-best"]["message"]
    assert "x2 192.168.22.1" in found["adapter-down"]["message"]
    assert {"discovery-works", "port-taken", "home-works"} <= set(found)
    assert not any(finding["fault"] for finding in found.values())


def test_a_game_is_found_past_24_bridges_even_when_the_wifi_looks_least_likely(room):
    for laptop, subnet in zip(room, ("192.168", "172.17"), strict=True):
        laptop.add_bridges(24, subnet, up=True)
        laptop.ip("route del default")
    ann, bob = room
    bob.ip("link set wifi down", "link set wifi name vethwifi", "link set vethwifi up")
    ann.ip("address del 10.5.0.1/24 dev wifi", "address add 10.5.0.7/24 dev wifi")
    ann.start(*HOST)
    assert [game["addresses"][0] for game in bob.listed("games")] == ["10.5.0.7:27183"]


def test_a_game_behind_a_firewall_is_listed_with_advice_and_joined_once_that_is_taken(room):
    ann, bob = room
    ann.drop("tcp dport 27183")
    host = ann.start(*HOST)
    guest = bob.start("join", "--game", "Party", "--headless", "--pace", "600000")
    (game,) = bob.listed("unanswered")
    advice = "'Party' is announced, but does not answer at 10.5.0.1:27183. Ann should allow Python through"
    assert game["message"].startswith(advice)
    assert read_until(guest, "announced") == game["message"]
    ann.drop("")
    assert read_until(host, "Playing")


def test_blocked_multicast_is_named_by_join_and_by_the_doctor(room):
    _, bob = room
    bob.drop("meta l4proto { tcp, udp }")
    guest = bob.start("join", "--game", "Party", "--headless")
    assert [code for code, finding in bob.findings().items() if finding["fault"]] == [
        "discovery-unheard",
        "port-blocked",
    ]
    assert "may block discovery: join by the address" in read_until(guest, "Still looking for 'Party'")


def test_a_game_is_found_once_the_wifi_returns_with_its_old_address(room):
    ann, bob = room
    # Bob's end keeps its address, and only loses its carrier.
    ann.ip("link set wifi down")
    # The kernel takes up to a second to pass that on.
    found = next(found for found in (bob.findings() for _ in range(LOOKS)) if "adapter-none" in found)
    assert "wifi 10.5.0.2" in found["adapter-down"]["message"]
    host = bob.start(*HOST)
    assert read_until(host, "Hosting") == "Hosting 'Party' at 127.0.0.1:27183"
    ann.ip("link set wifi up")
    assert [game["addresses"] for game in ann.listed("games")] == [["10.5.0.2:27183"]]


def test_a_game_on_the_same_link_but_another_network_is_not_blamed_on_its_firewall(room):
    ann, bob = room
    bob.ip("route del default", "address flush dev wifi", "address add 169.254.3.7/16 dev wifi")
    ann.start(*HOST)
    (game,) = bob.listed("unanswered")
    assert (game["problem"], "on one network" in game["message"]) == ("no-route", True)


def test_the_doctor_names_the_real_addresses_when_bound_to_one_that_is_not_there(room):
    status, said, found = room[0].ask("doctor", "--wait", "0", "--bind", "10.5.0.99")
    first = found["findings"][0]
    assert (status, first["check"], first["fault"]) == (1, "adapters", True)
    assert ("10.5.0.99" in first["message"], "10.5.0.1, on wifi" in said) == (True, True)
    assert "5353" not in said


def test_the_doctor_does_not_blame_the_firewall_for_an_ipv6_address(room):
    ann, _ = room
    ann.ip("address add fd00::5/64 dev wifi nodad")
    _, said, _ = ann.ask("doctor", "--wait", "0", "--bind", "fd00::5")
    assert ("Only fd00::5 is used" in said, "5353" in said) == (True, False)


def test_the_doctor_blames_the_network_only_if_this_computer_is_sound(room):
    _, bob = room
    assert "games-none" in bob.findings()
    bob.drop("udp dport 5353")
    found = bob.findings()
    assert ("discovery-unheard" in found, "games-none" in found) == (True, False)


def test_with_no_network_the_doctor_passes_neither_discovery_nor_the_port(room):
    _, bob = room
    bob.ip("link delete wifi")
    _, said, _ = bob.ask("doctor", "--wait", "0")
    assert {"Adapters: PROBLEM", "Discovery: not checked", "Port: not checked"} <= set(said.splitlines())
    assert said.count("- This cannot be checked") == 2
    assert ("127.0.0.1" in said, "drops discovery" in said) == (False, False)


def test_a_firewalled_game_is_listed_after_a_short_wait_and_joined_in_lower_case(room):
    ann, bob = room
    ann.drop("tcp dport 27183")
    host = ann.start(*HOST)
    assert any(bob.ask("list", "--wait", "1")[2]["unanswered"] for _ in range(LOOKS))
    ann.drop("")
    bob.start("join", "--game", "party", "--headless", "--pace", "600000")
    assert read_until(host, "Playing")
