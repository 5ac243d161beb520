"""New games from the positions of earlier ones, and the unfinished ones that earlier releases saved."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from carcanet.engine.events import Drew
from carcanet.records import RecordError, read_position, read_record
from carcanet.records.compare import Side, compare
from carcanet.records.reader import salvage_position
from carcanet.table import Phase, ProblemError, Table
from tests.table.helpers import AUTO, QUIET, codes, lobby, play_by_hand, resume, until

GOLDEN = Path(__file__).parents[1] / "records" / "golden"
WHOLE = GOLDEN / "format-1.carcanet"


async def carried_on(nursery, position, shuffled=False, options=QUIET):
    ann, bob = await lobby(nursery, options=options, position=position)
    ann.lobby.set_shuffled(shuffled)
    ann.lobby.start()
    await until(lambda: ann.game and bob.game)
    return ann, bob


def tiles_drawn(history):
    return [event.design.id for turn in history for event in turn.events if isinstance(event, Drew)]


def without_generator(game):
    return {name: value for name, value in game.describe().items() if name != "generator"}


@pytest.mark.parametrize("shuffled", [False, True])
async def test_a_game_carried_on_replays_by_itself_and_has_the_same_tiles_unless_shuffled(nursery, shuffled):
    earlier = read_record(WHOLE, 30)
    ann, bob = await carried_on(nursery, earlier.position, shuffled)
    assert (ann.history, ann.game.scores) == (earlier.history, earlier.game.scores)
    assert [seat.colour for seat in bob.seats] == [seat.colour for seat in earlier.seats]
    await play_by_hand([ann, bob], 30)
    came = tiles_drawn(bob.history[30:])
    assert (came == tiles_drawn(read_record(WHOLE).history[30:])[: len(came)]) is not shuffled
    record = read_record(bob.saving.path)
    assert (len(record.history), record.game.digest(), record.seed) == (60, ann.game.digest(), None)
    assert read_record(bob.saving.path, 12).game.describe() == without_generator(read_record(WHOLE, 12).game)
    again, other = await carried_on(nursery, read_position(bob.saving.path, 34))
    assert again.game.digest() == read_record(bob.saving.path, 34).game.digest()
    await play_by_hand([again, other], 26)
    assert compare(Side(again.saving.path), Side(bob.saving.path)) is None


async def test_a_game_stopped_by_a_desync_is_carried_on_from_before_the_disputed_move(nursery):
    (ann,) = await lobby(nursery, 0, AUTO)
    bob = Table.join(ann.addresses[0], "Bob", options=replace(AUTO, desync_at=9))
    nursery.start_soon(bob.run)
    await until(lambda: len(ann.seats) == 2)
    ann.lobby.start()
    await until(lambda: ann.phase is bob.phase is Phase.STOPPED)
    positions = [ann.position, bob.position, read_position(ann.saving.path), read_position(bob.saving.path)]
    assert {position.played.moves for position in positions} == {ann.position.played.moves}
    assert ann.position.moves == 8
    tables = await carried_on(nursery, bob.position, options=AUTO)
    await until(lambda: all(table.settled for table in tables))


async def test_a_position_keeps_its_set_up_and_its_seats(nursery):
    (ann,) = await lobby(nursery, 0, position=read_position(WHOLE, 5))
    ann.lobby.set_setup(ann.setup)
    ann.lobby.start()
    await until(lambda: ann._problems and len(ann._problems) == 2)
    assert (codes(ann), ann.lobby.max_seats, ann.lobby.carried_on_from.moves) == (
        ["position-fixed", "too-few"],
        2,
        5,
    )


def test_the_end_of_a_game_and_a_move_beyond_it_are_refused():
    with pytest.raises(ProblemError, match="Choose an earlier move"):
        Table.host("Ann", position=read_position(WHOLE))
    with pytest.raises(RecordError, match="has only"):
        read_position(WHOLE, 9999)
    assert salvage_position(WHOLE) is None


def test_a_damaged_record_is_salvaged_up_to_the_damage(tmp_path):
    data = bytearray(WHOLE.read_bytes())
    data[len(data) // 2] ^= 1
    (path := tmp_path / "damaged").write_bytes(data)
    with pytest.raises(RecordError) as refusal:
        read_record(path)
    assert salvage_position(path) == read_position(WHOLE, refusal.value.problem.params["number"] - 1)


@pytest.mark.parametrize("folder", ["no-chapters", "chapters"])
async def test_unfinished_games_of_the_first_release_resume_and_finish(nursery, tmp_path, home, folder):
    """Their keys were made for this test, and guard nothing."""
    saved = Path(shutil.copytree(GOLDEN / "unfinished-1" / folder, tmp_path / "saved"))
    shutil.copytree(saved / "keys", home / "keys")
    before = read_record(saved / "Ann.carcanet").history
    ann = resume(nursery, saved / "Ann.carcanet", options=AUTO, player="Ann")
    await until(lambda: ann.addresses)
    others = [
        resume(nursery, saved / f"{name}.carcanet", ann.addresses[0], options=AUTO, player=name)
        for name in ("Bob", "Cat")
    ]
    await until(lambda: all(table.settled for table in (ann, *others)))
    assert (len(before) >= 20, ann.history[: len(before)]) == (True, before)
    assert len({table.saving.path.read_bytes() for table in (ann, *others)}) == 1
    assert not any(seat.stand_in for seat in ann.seats)
