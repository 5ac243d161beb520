"""A strict subset of CBOR, in which each value has one encoding, and its framing on a stream."""

from collections.abc import Iterator

import cbor2

from protocol.limits import MAX_DEPTH, MAX_FRAME_BYTES

_LENGTH_BYTES = 4
# What encryption adds to a frame.
_TAG_BYTES = 16
_BYTES, _TEXT, _ARRAY, _MAP, _TAG, _SIMPLE = range(2, 8)
_FALSE_TRUE_NULL = (20, 21, 22)
_KEYS = (_BYTES, _TEXT)
_INVALID = "CBOR that is invalid or nested too deeply"


class Malformed(ValueError):
    """Input that breaks the protocol. The text is a noun phrase that never quotes the input raw."""


class Truncated(Malformed):
    """Input that ends in the middle of a value."""


def encode(value: object) -> bytes:
    return cbor2.dumps(value, canonical=True)


def end_of_value(data: bytes, start: int = 0, *, check_shape: bool = False) -> int:
    """Where the value at `start` ends.

    Also refuses tags and floats, which cbor2 would otherwise interpret before we could look at them. Depth
    and the keys of maps are checked here too, since cbor2's releases differ on both.
    """
    at, pending = start, 1
    # For each array or map that is open: what will be pending once it ends, and whether it is a map.
    around: list[tuple[int, bool]] = []
    while pending:
        if at >= len(data):
            raise Truncated("a value that is cut short")
        major, argument = divmod(data[at], 32)
        at += 1
        if major == _TAG or argument > 27 or (major == _SIMPLE and argument not in _FALSE_TRUE_NULL):
            raise Malformed("a kind of CBOR value that is not allowed")
        if check_shape:
            while around and around[-1][0] == pending:
                around.pop()
            if len(around) > MAX_DEPTH:
                raise Malformed(_INVALID)
            if around and around[-1][1] and (pending - around[-1][0]) % 2 == 0 and major not in _KEYS:
                raise Malformed(_INVALID)
            if major in (_ARRAY, _MAP):
                around.append((pending - 1, major == _MAP))
        if argument >= 24:
            size = 1 << (argument - 24)
            argument = int.from_bytes(data[at : at + size])
            at += size
        pending += {_ARRAY: argument, _MAP: 2 * argument}.get(major, 0) - 1
        if major in (_BYTES, _TEXT):
            at += argument
        if at - start + pending > MAX_FRAME_BYTES:
            raise Malformed(f"a value of more than {MAX_FRAME_BYTES} bytes")
    if at > len(data):
        raise Truncated("a value that is cut short")
    return at


def decode(data: bytes) -> object:
    if end_of_value(data, check_shape=True) != len(data):
        raise Malformed("extra bytes after a value")
    try:
        value = cbor2.loads(data)
    except cbor2.CBORDecodeError as error:
        raise Malformed(_INVALID) from error
    # This refuses a repeated key too.
    if encode(value) != data:
        raise Malformed("CBOR that is not canonical")
    return value


def frame(body: bytes) -> bytes:
    if len(body) > MAX_FRAME_BYTES + _TAG_BYTES:
        raise ValueError(f"a frame of {len(body)} bytes is over the limit of {MAX_FRAME_BYTES}")
    return len(body).to_bytes(_LENGTH_BYTES) + body


class Decoder:
    """Turns the bytes of one stream, however they are split, back into the bodies of its frames."""

    def __init__(self) -> None:
        self._buffer = bytearray()

    def bodies(self, data: bytes) -> Iterator[bytes]:
        """Lazy, so that the good frames before a bad one are still delivered."""
        self._buffer += data
        return self._bodies()

    def _bodies(self) -> Iterator[bytes]:
        while len(self._buffer) >= _LENGTH_BYTES:
            length = int.from_bytes(self._buffer[:_LENGTH_BYTES])
            if length > MAX_FRAME_BYTES + _TAG_BYTES:
                raise Malformed(f"a frame of more than {MAX_FRAME_BYTES} bytes")
            end = _LENGTH_BYTES + length
            if len(self._buffer) < end:
                return
            body = bytes(self._buffer[_LENGTH_BYTES:end])
            del self._buffer[:end]
            yield body
