"""Checks a record as docs/protocol.md and docs/records.md describe it, using none of our code."""

import io
from hashlib import sha256
from pathlib import Path

import cbor2
from nacl.signing import VerifyKey


def bound(purpose, *parts):
    return cbor2.dumps([f"lockstep/{purpose}", *parts], canonical=True)


def hashed(purpose, *parts):
    return sha256(bound(purpose, *parts)).digest()


def test_another_client_can_verify_a_networked_game():
    data = (Path(__file__).with_name("golden") / "format-1.carcanet").read_bytes()
    stream, items = io.BytesIO(data), []
    while stream.tell() < len(data):
        items.append(cbor2.load(stream))
    header, (kind, terms, secrets, seals), *entries = items
    assert (header[:2], kind) == (["carcanet-record", 1], "opening")

    seats = terms[4]
    keys = list(dict.fromkeys(seat[1] for seat in seats))
    head = hashed("opening", terms, secrets)
    assert len(keys) == 2
    for key, seal in zip(keys, seals, strict=True):
        VerifyKey(key).verify(bound("seal", head), seal)

    seed = hashed("seed", head)
    first_seat = min(seats, key=lambda seat: hashed("seating", seed, seat[0]))
    for position, (kind, game, chapter, number, previous, move, digest, signature) in enumerate(entries, 1):
        assert (kind, game, chapter, number, previous) == ("entry", terms[0], 0, position, head)
        head = hashed("entry", game, chapter, number, previous, move, digest)
        if position == 1:
            VerifyKey(first_seat[1]).verify(bound("move", head), signature)
    assert len(entries) > 70
