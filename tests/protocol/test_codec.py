from contextlib import suppress

import cbor2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from protocol.limits import MAX_DEPTH, MAX_FRAME_BYTES
from protocol.wire.codec import Decoder, Malformed, decode, encode, frame
from protocol.wire.messages import KINDS, Heartbeat, Join, from_data, to_data
from tests.protocol.strategies import VALUES


@given(st.lists(VALUES, max_size=3), st.data())
def test_frames_survive_any_split(values, data):
    wire = b"".join(frame(encode(value)) for value in values)
    cut = data.draw(st.integers(0, len(wire)))
    decoder = Decoder()
    assert list(map(decode, [*decoder.bodies(wire[:cut]), *decoder.bodies(wire[cut:])])) == values


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(b"", id="nothing"),
        pytest.param(cbor2.dumps(1.5), id="float"),
        pytest.param(cbor2.dumps(2**70), id="bignum"),
        pytest.param(cbor2.dumps([cbor2.CBORTag(35, "(a+)+")]), id="tag"),
        pytest.param(cbor2.dumps(cbor2.undefined), id="undefined"),
        pytest.param(bytes.fromhex("9f01ff"), id="indefinite"),
        pytest.param(bytes.fromhex("a2616101616102"), id="duplicate key"),
        pytest.param(bytes.fromhex("a2616201616102"), id="unsorted keys"),
        pytest.param(bytes.fromhex("a10101"), id="number as key"),
        pytest.param(bytes.fromhex("a1f601"), id="null as key"),
        pytest.param(bytes.fromhex("a18001"), id="array as key"),
        pytest.param(bytes.fromhex("a26161810102f6"), id="number as a later key"),
        pytest.param(bytes.fromhex("8280a1a001"), id="map as key inside an array"),
        pytest.param(bytes.fromhex("63eda080"), id="surrogate"),
        pytest.param(bytes.fromhex("1801"), id="padded number"),
        pytest.param(bytes.fromhex("0101"), id="trailing"),
        pytest.param(bytes.fromhex("61ff"), id="bad utf-8"),
        pytest.param(bytes.fromhex("9bffffffffffffffff"), id="huge array"),
        pytest.param(b"\x81" * (MAX_DEPTH + 1) + b"\1", id="deep"),
        pytest.param(b"\x81" * 60_000 + b"\1", id="very deep"),
    ],
)
def test_all_but_the_canonical_subset_is_refused(data):
    with pytest.raises(Malformed):
        decode(data)


@pytest.mark.parametrize("innermost", [1, "", [], {}], ids=repr)
@pytest.mark.parametrize(
    "wrap", [lambda value: [[], value], lambda value: {"a": value}], ids=["array", "map"]
)
def test_the_limit_on_depth_is_exact(innermost, wrap):
    value = innermost
    for _ in range(MAX_DEPTH):
        value = wrap(value)
    assert decode(encode(value)) == value
    with pytest.raises(Malformed, match="too deeply"):
        decode(encode(wrap(value)))


def test_keys_are_in_the_same_order_on_every_release_of_cbor2():
    value = {"aa": 1, "b": [2], b"zz": {}, b"c": None, "卡": 2**32}
    assert encode(value).hex() == "a54163f661628102427a7aa06261610163e58da11b0000000100000000"
    assert decode(encode(value)) == value


def test_an_oversized_frame_is_refused_from_its_length_alone():
    # With the 16 bytes that encryption adds.
    longest = bytes(MAX_FRAME_BYTES + 16)
    values = Decoder().bodies(frame(longest) + (len(longest) + 1).to_bytes(4))
    assert next(values) == longest
    with pytest.raises(Malformed, match="more than"):
        next(values)


@given(VALUES, st.data())
def test_mutated_bytes_decode_to_their_one_value_or_are_malformed(value, data):
    wire = bytearray(encode(value))
    wire[data.draw(st.integers(0, len(wire) - 1))] = data.draw(st.integers(0, 255))
    with suppress(Malformed):
        assert encode(decode(bytes(wire))) == wire


@given(st.binary(max_size=40), st.booleans())
def test_arbitrary_bytes_raise_nothing_but_malformed(data, framed):
    with suppress(Malformed):
        list(map(decode, Decoder().bodies(frame(data) if framed else data)))


@given(st.sampled_from(sorted(KINDS)), st.lists(VALUES, max_size=7))
def test_arbitrary_fields_give_a_message_or_are_malformed(kind, fields):
    with suppress(Malformed):
        packed = to_data(from_data([kind, *fields]))
        assert packed == [kind, *fields][: len(packed)]


@pytest.mark.parametrize(
    "data",
    [
        ["heartbeat", True, 1, None, [], [], 0],
        ["heartbeat", 0, -1, None, [], [], 0],
        ["heartbeat", 0, 1, b"short", [], [], 0],
        ["heartbeat", 0, 1, None],
        ["join", "\x1b[2J", True, None, None, []],
        ["join", "evil\u202e", True, None, None, []],
        ["join", "x" * 33, True, None, None, []],
        ["join", "Ann", 1, None, None, []],
        ["entry", bytes(16), 0, 1, bytes(32), "1", bytes(32), bytes(64), "nobody"],
        ["draw", bytes(16), 0, 1, bytes(32), b"short", None, bytes(32), bytes(64)],
        ["whereabouts", bytes(32), [["example.org", 1]]],
        {"join": "Ann"},
    ],
    ids=repr,
)
def test_each_field_is_checked(data):
    with pytest.raises(Malformed):
        from_data(data)


def test_later_releases_may_add_kinds_and_fields():
    assert from_data(["emote", "hello"]) is None
    assert from_data(["join", "小明", True, None, None, [], b"more"]) == Join("小明", True)
    assert from_data(["heartbeat", 0, 0, None, [1], [], 0, 7]) == Heartbeat(0, 0, None, (1,), (), 0)
