"""A sealed game's record, checked by code written from docs/protocol.md and docs/playing-client.md alone."""

import io
from hashlib import sha256
from pathlib import Path

import cbor2
from nacl.signing import VerifyKey

from carcanet.expansions import fingerprint
from carcanet.records import read_record
from tests.records.test_documented_format import bound, hashed

ROOT = Path(__file__).parents[2]
RECORD = ROOT / "tests" / "records" / "golden" / "format-3.carcanet"


def items():
    stream, size = io.BytesIO(RECORD.read_bytes()), RECORD.stat().st_size
    while stream.tell() < size:
        yield cbor2.load(stream)


def test_another_client_gets_every_draws_seed_from_the_secrets():
    header, (_, terms, secrets, _), *steps = items()
    assert (header[:2], terms[10]) == (["carcanet-record", 3], True)
    head, record = hashed("opening", terms, secrets), read_record(RECORD)
    seed = hashed("seed", head)
    holders = [seat[1] for seat in sorted(terms[4], key=lambda seat: hashed("seating", seed, seat[0]))]
    assert len(set(holders)) == len(holders) == 2

    joint, commitments, movers_secret = [seed], {}, None
    for kind, *fields in steps:
        assert fields[3] == head
        mover = record.history[fields[2] - 1].seat
        if kind == "entry":
            added = [*fields[7:], *[None, 0, None, None][len(fields) - 7 :]]
            head, signature = hashed("entry", *fields[:6], *added), fields[6]
            secret, commitment = added[3], None
        else:
            head, signature = hashed("draw", *fields[:7]), fields[7]
            secret, commitment = fields[4:6]
        author = holders[1 - mover if commitment else mover]
        VerifyKey(author).verify(bound("move", head), signature)
        if secret and commitment:
            assert hashed("sealed", author, secret) == commitments[author]
            joint.append(hashed("draw seed", movers_secret, secret))
        elif secret:
            movers_secret = secret
        if commitment:
            commitments[author] = commitment

    # One joint seed may answer several chances in a row.
    used = []
    for number, draw in enumerate(record.position.played.draws):
        seeds = [sha256(b"lockstep/chance" + number.to_bytes(4, "big") + each).digest() for each in joint]
        used.append(seeds.index(draw.seed))
    assert used == sorted(used)
    assert len(set(used)) == len(joint) > 10


def test_the_page_gives_the_fingerprint_that_peers_show():
    assert f"`{fingerprint().hex()}`" in (ROOT / "docs" / "protocol.md").read_text("utf-8")
