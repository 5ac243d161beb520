from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from carcanet.records import RecordError
from carcanet.records.keys import Place, encode_note, key_header, parse_key
from carcanet.records.reader import replay
from tests.protocol.standin import Network

GOLDEN = Path(__file__).with_name("golden") / "format-1.carcanet"


def key_file():
    net = Network()
    ann, bob = net.game(2)
    net.play(6)
    ann.takeover = 0
    net.kill(bob)
    net.wait(1)
    notes = [Place(b"/games/friday", 1000, True), *ann.store.notes]
    return key_header(ann.identity) + b"".join(map(encode_note, notes)), ann.store.notes


DATA, NOTES = key_file()


def test_a_key_file_comes_back():
    journal = parse_key(DATA, Path("key"))
    assert (journal.notes, journal.whole_bytes) == (NOTES, len(DATA))
    assert {type(note).__name__ for note in NOTES} == {"Whereabouts", "Entry", "Vote"}


@given(st.integers(0, len(DATA)), st.integers(0, 200), st.binary(max_size=8))
def test_a_mutated_key_file_gives_only_true_signatures_or_an_error(start, length, insert):
    try:
        notes = parse_key(DATA[:start] + insert + DATA[start + length :], Path("key")).notes
    except RecordError:
        return
    assert {note.signature for note in notes if hasattr(note, "signature")} <= {
        note.signature for note in NOTES if hasattr(note, "signature")
    }


@given(st.sampled_from([0, 25, 700]), st.binary(max_size=200))
def test_arbitrary_bytes_give_a_record_or_an_error(kept, data):
    try:
        played = replay(GOLDEN.read_bytes()[:kept] + data, GOLDEN)
    except RecordError:
        return
    assert played.whole_bytes + played.torn_bytes == kept + len(data)
