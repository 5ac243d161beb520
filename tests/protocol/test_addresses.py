from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from protocol.network.interfaces import listen, may_dial
from protocol.problems import ProblemError
from protocol.wire.addresses import DEFAULT_PORT, Address, parse_address, parse_bind
from protocol.wire.text import is_plain, tidy_name


@pytest.mark.parametrize(
    ("text", "host", "port"),
    [
        ("192.168.1.5:4000", "192.168.1.5", 4000),
        (" 192.168.1.5 : 4000\n", "192.168.1.5", 4000),
        ("１９２。168。1。5：４０００", "192.168.1.5", 4000),
        ("192.168.1.5", "192.168.1.5", DEFAULT_PORT),
        ("[::1]:4000", "::1", 4000),
        ("[fe80::1%en0]:4000", "fe80::1%en0", 4000),
        ("fd00::5", "fd00::5", DEFAULT_PORT),
        ("anns-laptop.local:4000", "anns-laptop.local", 4000),
    ],
)
def test_addresses_are_read_as_people_type_them(text, host, port):
    assert parse_address(text) == Address(host, port)
    assert parse_address(str(Address(host, port))) == Address(host, port)


@pytest.mark.parametrize(
    "text", ["", ":80", "a:", "a:0", "a:65536", "a:b", "192.168.1:80", "http://a:1", "[::1"]
)
def test_what_is_not_an_address_is_named(text):
    with pytest.raises(ProblemError, match="is not an address"):
        parse_address(text)


@given(st.text())
def test_any_text_gives_an_address_or_a_problem(text):
    with suppress(ProblemError):
        assert is_plain(str(parse_address(text)))


@given(st.text(st.characters(), max_size=60))
def test_tidy_names_are_plain_and_stay_as_they_are(text):
    name = tidy_name(text)
    assert is_plain(name)
    assert tidy_name(name) == name


def test_bind_takes_ip_addresses_only():
    assert [parse_bind(text) for text in ("0.0.0.0", "localhost", "[::1]")] == [None, "127.0.0.1", "::1"]
    with pytest.raises(ProblemError, match="not an IP address"):
        parse_bind("laptop")


def test_bound_to_loopback_nothing_else_may_be_dialled():
    hosts = ("127.0.0.1", "::1", "localhost", "192.0.2.1", "laptop.example")
    assert [may_dial("127.0.0.1", host) for host in hosts] == [True, True, True, False, False]
    assert all(may_dial(None, host) for host in hosts)


def test_default_ports_never_collide():
    with listen("127.0.0.1", None) as first, listen("127.0.0.1", None) as second:
        assert first.getsockname() != second.getsockname()
