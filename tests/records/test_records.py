import io
import pickle
from dataclasses import replace
from pathlib import Path

import cbor2
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from carcanet.bots import choose
from carcanet.expansions import make_setup, new_game
from carcanet.records import FORMAT_VERSION, RecordError, read_record, save_game
from carcanet.records.format import encode_record
from carcanet.records.match import Match
from carcanet.records.reader import is_lost, replay
from carcanet.records.writer import RecordWriter
from carcanet.table.running.arriving import hosting_peer
from protocol import AddSeat
from protocol.limits import MOVES_BETWEEN_COPIES
from protocol.wire.codec import encode, end_of_value
from protocol.wire.keys import Identity, hash_of
from protocol.wire.messages import from_data, to_data

SEED = b"records"
MOVES = 8
reusing_a_file = settings(suppress_health_check=list(HealthCheck))


def play(setup, most):
    game, moves = new_game(setup, 2, SEED), []
    while game.decision and len(moves) < most:
        moves.append(choose("random", game.state, bytes([len(moves) % 256])))
        game.apply(moves[-1])
    return game, moves


@pytest.fixture
def path(tmp_path):
    save_game(tmp_path / "game", make_setup(), ["Ann", "小明"], SEED, play(make_setup(), MOVES)[1])
    return tmp_path / "game"


def ends(data):
    """Where the header, the opening and each entry end."""
    found = [0]
    while found[-1] < len(data):
        found.append(end_of_value(data, found[-1]))
    return found[1:]


def items(path):
    stream = io.BytesIO(path.read_bytes())
    return [cbor2.load(stream) for _ in ends(path.read_bytes())]


def refusal(path, data):
    data = data if isinstance(data, bytes) else b"".join(map(encode, data))
    path.write_bytes(data)
    with pytest.raises(RecordError) as caught:
        read_record(path)
    assert path.read_bytes() == data
    return caught.value.problem


def resigned(item, **changes):
    entry = replace(from_data(item), **changes)
    return to_data(replace(entry, signature=Identity(hash_of("throw-away", SEED)).sign("move", entry.hash)))


@pytest.mark.parametrize("expansions", [(), ("all",)], ids=str)
def test_a_whole_game_comes_back(tmp_path, expansions):
    setup = make_setup(expansions=expansions)
    game, moves = play(setup, 10_000)
    save_game(tmp_path / "new" / "game", setup, ["Ann", "\x1bBob"], SEED, moves)
    record = read_record(tmp_path / "new" / "game")
    assert (record.game.digest(), record.game.decision, record.setup) == (game.digest(), None, setup)
    assert [turn.move for turn in record.history] == moves
    assert [seat.name for seat in record.seats] == ["Ann", "Bob"]


@pytest.mark.parametrize("to", [0, 3])
def test_reading_can_stop_early(path, to):
    assert read_record(path, to).game.digest() == play(make_setup(), to)[0].digest()


@pytest.mark.parametrize("padding", [0, 4096], ids=["cut", "zero-filled"])
def test_a_torn_tail_opens_at_the_last_whole_move(path, padding):
    data = path.read_bytes()
    bounds = ends(data)
    for cut in range(bounds[2], bounds[3] - 1):
        path.write_bytes(data[:cut] + bytes(padding))
        record = read_record(path)
        assert (len(record.history), record.torn_bytes) == (1, cut - bounds[2] + padding)


def test_a_whole_move_that_ends_in_zero_survives_zeros_after_it(tmp_path):
    save_game(tmp_path / "game", make_setup(), ["Ann", "Bob"], SEED, play(make_setup(), 10_000)[1])
    data = (tmp_path / "game").read_bytes()
    # One Ed25519 signature in sixteen ends in zero.
    number, end = next((number, end) for number, end in enumerate(ends(data)[2:], 1) if data[end - 1] == 0)
    (tmp_path / "game").write_bytes(data[:end] + bytes(100))
    assert len(read_record(tmp_path / "game").history) == number


def test_a_change_to_any_byte_before_the_last_move_is_noticed(path):
    data = path.read_bytes()
    bounds = ends(data)
    data = data[: bounds[3]]
    for at in range(bounds[0], bounds[2]):
        found = refusal(path, data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :])
        assert (found.code, found.params["number"]) == ("record-damaged", int(at >= bounds[1]))


def test_a_damaged_length_is_not_mistaken_for_a_torn_tail(path):
    data = bytearray(path.read_bytes())
    signature_head = ends(bytes(data))[3] - 66
    data[signature_head] += 1
    assert refusal(path, bytes(data)).params["number"] == 2


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda item: [resigned(item, move="tile 50,50 r0")], "an illegal move"),
        (lambda item: [resigned(item, move="gibberish")], "an illegal move"),
        (lambda item: [resigned(item, digest=bytes(32))], "a different state"),
        (lambda item: [[*item[:-1], bytes(64)]], "not signed"),
        (lambda item: [], "does not follow"),
        (lambda item: [["surprise"], item], "does not expect"),
    ],
    ids=["illegal", "unreadable", "digest", "signature", "missing", "unknown"],
)
def test_damage_is_named(path, damage, words):
    whole = items(path)
    found = refusal(path, [*whole[:4], *damage(whole[4]), *whole[5:]])
    assert (found.code, found.params["number"]) == ("record-damaged", 3)
    assert words in found.sentence


@pytest.mark.parametrize("data", [b"", b"Dear diary", encode(["other", 1]), b"\x89PNG\r\n"], ids=repr)
def test_other_files_are_not_records(path, data):
    assert refusal(path, data).code == "not-a-record"


def test_a_later_format_is_named(path):
    found = refusal(path, [["carcanet-record", FORMAT_VERSION + 1, {"any": "shape"}]])
    assert (found.code, found.params["theirs"]) == ("record-format", FORMAT_VERSION + 1)


def test_other_rules_are_named_only_if_the_game_no_longer_replays(path):
    header, *rest = items(path)
    header[2:] = [99, "9.0"]
    path.write_bytes(b"".join(map(encode, [header, *rest])))
    assert len(read_record(path).history) == MOVES
    found = refusal(path, [header, rest[0], resigned(rest[1], digest=bytes(32))])
    assert (found.code, found.params["theirs"]) == ("record-rules", 99)


def test_a_file_that_holds_anything_is_never_overwritten(path):
    before = path.read_bytes()
    with pytest.raises(RecordError, match="already exists") as caught:
        save_game(path, make_setup(), ["Ann", "Bob"], b"other", [])
    assert path.read_bytes() == before
    assert pickle.loads(pickle.dumps(caught.value)).problem == caught.value.problem
    with pytest.raises(RecordError, match="Cannot save"):
        save_game(path / "inside", make_setup(), ["Ann", "Bob"], b"other", [])


def test_a_disk_that_was_full_catches_up(path, tmp_path):
    opening, *entries = map(from_data, items(path)[1:])
    writer = RecordWriter(tmp_path / "second")
    real, room = writer._file, [500]

    class Disk:
        fileno, close = real.fileno, real.close

        def write(self, data):
            if not room[0]:
                raise OSError(28, "full")
            written = real.write(data[: room[0]])
            room[0] -= written
            return written

    writer._file = Disk()
    with pytest.raises(RecordError, match="disk is full"):
        writer.append([opening, *entries[:4]])
    room[0] = 10**6
    writer.append(entries[4:])
    writer.close()
    assert writer.path.read_bytes() == path.read_bytes()


@reusing_a_file
@given(st.data())
def test_a_mutated_record_gives_a_prefix_of_the_game_or_an_error(path, data):
    whole = path.read_bytes()
    start = data.draw(st.integers(0, len(whole)))
    end = start + data.draw(st.integers(0, 300))
    other = path.with_name("mutated")
    other.write_bytes(whole[:start] + data.draw(st.binary(max_size=8)) + whole[end:])
    try:
        record = read_record(other)
    except RecordError:
        return
    assert record.game.digest() == play(make_setup(), len(record.history))[0].digest()


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_every_format_ever_written_still_opens(version):
    golden = Path(__file__).with_name("golden") / f"format-{version}.carcanet"
    record = read_record(golden)
    assert (record.game.decision, record.torn_bytes) == (None, 0)
    assert record.game.digest().hex() == golden.with_suffix(".digest").read_text().strip()


def test_a_whole_opening_is_not_lost_even_if_its_signature_ends_in_a_zero(tmp_path):
    paths = [tmp_path / f"{seed}" for seed in range(64)]
    for seed, path in enumerate(paths):
        save_game(path, make_setup(), ["Ann", "Bob"], bytes([seed]), [])
    assert any(path.read_bytes().endswith(b"\0") for path in paths)
    assert not any(map(is_lost, paths))


def test_opening_a_record_replays_only_a_few_moves_for_each_take_back(monkeypatch):
    peer = hosting_peer("Ann", "Second thoughts", make_setup(), None, b"again")
    peer.lobby.request(AddSeat("Bo", None))
    peer.start()
    for number in range(100):
        peer.play(str(peer.log.match.game.decision.moves[0]))
        if number >= 80:
            peer.ask_to_take_back(peer.log.moves - 1)
            peer.switchboard.tick(0)
    applied, apply = [], Match.apply
    monkeypatch.setattr(Match, "apply", lambda match, move: applied.append(move) or apply(match, move))
    log = replay(encode_record([peer.log.opening, *peer.log.steps]), Path()).log
    assert (len(log.so_far.changes), log.match.digest()) == (20, peer.log.match.digest())
    assert len(applied) <= 100 + 20 * MOVES_BETWEEN_COPIES
