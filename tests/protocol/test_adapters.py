"""Adapters and errors as Windows and macOS report them, which only mocks can show here."""

import errno
import socket
import sys
from types import SimpleNamespace

import pytest
import trio
import zeroconf

from protocol import limits
from protocol.network import adapters, multicast
from protocol.network.discovery import Advert, _cause_at, _why_unanswered, hosts_change
from protocol.network.firewall import firewall_name
from protocol.network.interfaces import own_hosts
from protocol.problems import ProblemError, cause_of, problem, reason_for
from protocol.wire.addresses import Address


class Laptop:
    def __init__(self):
        self.addresses, self.states, self.routed = {}, {}, None

    def plug(self, name, *hosts, up=True, flags="", netmask=None):
        family = {False: socket.AF_INET, True: socket.AF_INET6}
        self.addresses[name] = [
            SimpleNamespace(family=family[":" in h], address=h, netmask=netmask) for h in hosts
        ]
        self.states[name] = SimpleNamespace(isup=up, flags=flags)


@pytest.fixture
def laptop(monkeypatch):
    made = Laptop()
    monkeypatch.setattr("psutil.net_if_addrs", lambda: made.addresses)
    monkeypatch.setattr("psutil.net_if_stats", lambda: made.states)
    monkeypatch.setattr(adapters, "_routed_host", lambda: made.routed)
    monkeypatch.setattr(multicast, "_is_ready", lambda host: True)

    async def at_once(function, *arguments):
        return function(*arguments)

    # Without threads, the tests' clock can jump.
    monkeypatch.setattr(trio.to_thread, "run_sync", at_once)
    return made


def test_the_routed_address_comes_first_and_dead_ones_not_at_all(laptop):
    for number in range(3):
        laptop.plug(f"Ethernet {number}", f"192.168.{number}.1", up=False)
    laptop.plug("Ethernet 9", "192.168.9.9")
    laptop.plug("Wi-Fi", "10.5.0.1")
    laptop.routed = "10.5.0.1"
    assert own_hosts(None) == ["10.5.0.1", "192.168.9.9"]


def test_without_a_route_or_behind_a_vpn_the_rooms_network_still_comes_first(laptop):
    laptop.plug("lo0", "127.0.0.1", "::1")
    assert own_hosts(None) == ["127.0.0.1"]
    laptop.plug("office", "10.8.0.2", flags="up,pointopoint")
    laptop.plug("vEthernet (WSL)", "172.20.0.1")
    laptop.plug("Ethernet 2", "192.168.56.1")
    laptop.plug("en5", "169.254.3.3")
    laptop.plug("en0", "fe80::1%en0", "fd00::5", "172.16.0.7")
    expected = ["172.16.0.7", "192.168.56.1", "169.254.3.3", "fd00::5", "10.8.0.2", "172.20.0.1"]
    for laptop.routed in (None, "10.8.0.2"):
        assert own_hosts(None) == expected


@pytest.mark.parametrize(
    ("name", "netmask", "tunnel"),
    [
        ("NordLynx", "255.255.0.0", True),
        ("CloudflareWARP", None, True),
        ("Mullvad", "255.255.255.0", True),
        ("Ethernet 2", "255.255.255.255", True),
        ("Ethernet 2", "255.255.255.254", True),
        ("Ethernet 2", "255.255.255.252", True),
        ("Ethernet 2", "255.255.255.248", False),
    ],
)
def test_a_vpn_without_flags_is_known_by_its_name_or_its_netmask(laptop, name, netmask, tunnel):
    laptop.plug(name, "10.8.0.2", netmask=netmask)
    laptop.plug("Wi-Fi", "10.5.0.7", netmask="255.255.255.0")
    laptop.routed = "10.8.0.2"
    assert own_hosts(None)[0] == ("10.5.0.7" if tunnel else "10.8.0.2")


def test_a_narrow_link_whose_flags_are_known_is_no_vpn(laptop):
    laptop.plug("eth0", "10.8.0.2", flags="up,broadcast,running", netmask="255.255.255.252")
    assert [adapter.tunnel for adapter in adapters.adapters()] == [False]


def test_adapters_whose_state_cannot_be_read_count_as_up(laptop, monkeypatch):
    def refuse():
        raise PermissionError

    laptop.plug("wlan0", "10.5.0.7")
    monkeypatch.setattr("psutil.net_if_stats", refuse)
    assert own_hosts(None) == ["10.5.0.7"]


async def test_wifi_that_returns_with_its_old_address_is_noticed(laptop, autojump_clock):
    laptop.plug("Wi-Fi", "10.5.0.7", up=False)
    before = own_hosts(None)
    with trio.move_on_after(30) as waiting:
        await hosts_change(None, before)
    laptop.plug("Wi-Fi", "10.5.0.7")
    with trio.fail_after(limits.ADAPTER_LOOK_SECONDS + 1):
        await hosts_change(None, before)
    assert (waiting.cancelled_caught, before, own_hosts(None)) == (True, ["127.0.0.1"], ["10.5.0.7"])


async def test_so_is_a_sleep_in_which_it_may_have_gone_and_come(laptop, autojump_clock, monkeypatch):
    monkeypatch.setattr(multicast, "time", SimpleNamespace(time=iter([0, 1, 1, 600]).__next__))
    await hosts_change(None, own_hosts(None))
    assert trio.current_time() == 2 * limits.ADAPTER_LOOK_SECONDS


@pytest.fixture
def broken(monkeypatch):
    """The addresses that fail a whole zeroconf."""
    hosts = set()

    def start(interfaces):
        if hosts & set(interfaces):
            raise OSError(errno.EACCES, "Permission denied")
        return SimpleNamespace(hosts=interfaces, close=lambda: None)

    monkeypatch.setattr(zeroconf, "Zeroconf", start)
    return hosts


async def test_an_adapter_that_cannot_bind_costs_only_itself_until_it_can(
    laptop, broken, nursery, autojump_clock
):
    hosts = [f"10.{number}.0.7" for number in range(40)]
    for host in hosts:
        laptop.plug(host, host)
    broken.add(hosts[3])
    running = multicast.Multicast(None, lambda each: trio.sleep_forever())
    nursery.start_soon(running.run)
    await trio.sleep(1)
    assert [host for each in running.running for host in each.hosts] == [*hosts[:3], *hosts[4:], "127.0.0.1"]
    assert max(len(each.hosts) for each in running.running) <= 20
    broken.clear()
    await trio.sleep(limits.MULTICAST_RETRY_SECONDS)
    assert [host for each in running.running for host in each.hosts] == [*hosts, "127.0.0.1"]


async def test_if_none_can_that_is_said(laptop, broken, autojump_clock):
    laptop.plug("Wi-Fi", "10.5.0.7")
    broken.add("10.5.0.7")
    with pytest.raises(
        ProblemError, match=r"cannot be announced or found on this network \(Permission denied"
    ):
        await multicast.Multicast(None, lambda each: trio.sleep_forever()).run()


def test_on_macos_no_route_may_be_a_refused_permission(monkeypatch):
    error, address = OSError(errno.EHOSTUNREACH, "No route to host"), Address("10.5.0.7", 27183)
    monkeypatch.setattr(sys, "platform", "linux")
    assert cause_of(error) == "no-route"
    monkeypatch.setattr(sys, "platform", "darwin")
    advice = problem(cause_of(error), address=address)
    assert "Privacy & Security, Local Network" in advice.sentence
    advert = Advert(bytes(16), "Game", "Ann", 1, 2, False, False)
    assert _why_unanswered(advert, address, cause_of(error), "Python") == advice


@pytest.mark.parametrize(("own", "code"), [("169.254.3.7", "no-route"), ("10.5.0.7", "game-unanswered")])
def test_no_route_is_blamed_on_a_firewall_only_within_one_network(laptop, own, code):
    laptop.plug("Wi-Fi", own, netmask="255.255.0.0")
    advert, address = Advert(bytes(16), "Game", "Ann", 1, 2, False, False), Address("10.5.0.8", 27183)
    cause = _cause_at(address.host, OSError(10065, "Unknown error"))
    assert _why_unanswered(advert, address, cause, "Python").code == code


def test_windows_socket_errors_have_causes_and_words():
    causes = [cause_of(OSError(number, "Unknown error")) for number in (10061, 10060, 10051, 10065)]
    assert causes == ["no-listener", "no-answer", "no-route", "no-route"]
    with pytest.raises(OSError) as raised, socket.socket() as unconnected:  # noqa: PT011
        unconnected.getpeername()
    assert "connected" in reason_for(raised.value)
    words = [reason_for(OSError(number, "Error connecting: Unknown error")) for number in (10049, 10107)]
    assert words == ["Cannot assign requested address", "Windows socket error 10107"]


def test_a_firewall_lists_python_or_the_bundle(monkeypatch):
    assert firewall_name() == "Python"
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", "E:/games/carcanet.exe")
    assert firewall_name() == "Carcanet"
