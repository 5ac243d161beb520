"""Nothing that a player or a stranger can get at tells a tile before it is drawn."""

import shutil
from collections import Counter
from itertools import islice

import pytest
import trio

from carcanet.bots import play_out
from carcanet.coach import review
from carcanet.engine.events import Drew
from carcanet.expansions import make_setup
from carcanet.records import (
    TextError,
    game_from_text,
    game_to_text,
    read_position,
    read_record,
    save_game,
    save_position,
)
from carcanet.table import Table
from protocol.chance import SEALED
from scripts import draw_odds
from tests.table.helpers import (
    AUTO,
    QUIET,
    all_seated,
    leave,
    let_bots_play,
    lobby,
    play_apart,
    play_by_hand,
    resume,
    running,
    started,
    take_back,
    until,
    until_turn_of,
)

# Two runs of this many tiles are alike by luck less than once in a billion times.
MOVES = 20


def tiles_drawn(history):
    return [event.design.id for turn in history for event in turn.events if isinstance(event, Drew)]


async def played_on_from(nursery, position):
    """The tiles that come in a game on one computer that is carried on from there."""
    table = Table.local("Ann", position=position)
    table.lobby.add_seat("Bob")
    table.lobby.start()
    running(nursery, table)
    await until(lambda: table.game)
    await play_by_hand([table], MOVES)
    return tiles_drawn(table.history[position.moves :])


async def test_playing_on_from_a_live_game_foretells_nothing(nursery):
    ann, bob = await started(nursery)
    await play_by_hand([ann, bob], 4)
    foretold = await played_on_from(nursery, read_position(ann.saving.path))
    await play_by_hand([ann, bob], MOVES)
    assert tiles_drawn(ann.history[4:])[:8] != foretold[:8]
    assert read_record(ann.saving.path).seed is None


async def test_a_copy_of_every_file_of_both_players_foretells_nothing(nursery, home, tmp_path):
    tables = await started(nursery)
    await play_by_hand(tables, 4)
    await leave(*tables)
    copy, futures = shutil.copytree(home, tmp_path / "copy"), []
    for _ in range(2):
        shutil.rmtree(home)
        shutil.copytree(copy, home)
        ann = resume(nursery, tables[0].saving.path)
        await until(lambda ann=ann: ann.addresses)
        bob = resume(nursery, tables[1].saving.path, ann.addresses[0])
        await play_by_hand([ann, bob], MOVES)
        futures.append(tiles_drawn(ann.history[4:]))
        await leave(ann, bob)
    assert futures[0][:8] != futures[1][:8]


async def test_a_game_carried_on_from_a_seeded_one_repeats_its_draws_and_seals_the_rest(nursery, tmp_path):
    setup = make_setup()
    save_game(
        tmp_path / "old", setup, ["Ann", "Bob"], b"known", play_out(setup, ["random"] * 2, b"known")[1][:8]
    )
    made = tiles_drawn(read_record(tmp_path / "old").history[4:])
    one, other = [await played_on_from(nursery, read_position(tmp_path / "old", 4)) for _ in range(2)]
    assert len(made) == read_position(tmp_path / "old", 4).draws_to_come > 0
    assert one[: len(made)] == other[: len(made)] == made
    assert one != other


async def test_after_a_take_back_the_same_tiles_come_and_the_record_opens(nursery):
    ann, bob = await started(nursery)
    await play_by_hand([ann, bob], 6)
    drawn, version = tiles_drawn(ann.history), ann.history_version
    ann.evening.take_back()
    await until(lambda: bob.evening.request)
    bob.evening.answer(bob.evening.request, agreed=True)
    await until(lambda: ann.history_version == bob.history_version != version)
    await play_by_hand([ann, bob], 6 - len(ann.history))
    assert tiles_drawn(ann.history) == drawn
    assert read_record(bob.saving.path).game.digest() == ann.game.digest()


async def test_a_move_whose_witness_is_absent_waits_for_it_and_all_that_reads_the_game_copes(
    nursery, tmp_path
):
    mover, witness = sorted(await started(nursery), key=lambda table: not table.my_turn)
    await leave(witness)
    for _ in range(2):
        mover.play(mover.game.decision.moves[:1])
        await until(lambda before=len(mover.history): len(mover.history) > before)  # noqa: B008
    assert (mover.drawing_seat.mine, mover.deciding_seat, mover.game.state.drawn) == (False, None, None)
    position = read_position(mover.saving.path)
    save_position(tmp_path / "again", game_from_text(game_to_text(position)))
    assert read_record(tmp_path / "again").game.digest() == mover.game.digest()
    assert review(position, effort=1).moments
    assert await played_on_from(nursery, position)
    witness = resume(nursery, witness.saving.path)
    await until(lambda: all_seated(mover, witness) and witness.my_turn)
    assert tiles_drawn(mover.history)[-1] == witness.game.state.drawn.id


async def test_a_sealed_game_goes_out_as_text_and_back_and_is_reviewed(nursery, tmp_path):
    setup = make_setup(["flier", "messages", "sheep", "bridges"], tiles=30)
    ann, bob = await lobby(nursery, options=AUTO, setup=setup)
    ann.lobby.start()
    await until(lambda: ann.settled and bob.settled)
    position = read_position(ann.saving.path)
    save_position(tmp_path / "again", game_from_text(text := game_to_text(position)))
    again = read_record(tmp_path / "again")
    assert (again.game.digest(), again.history) == (ann.game.digest(), ann.history)
    assert ("seed: sealed" in text, again.position.date) == (True, position.date)
    assert review(position.at(12), effort=1) == review(again.position.at(12), effort=1)


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("", "needs a line for its first draw"),
        ("tile 1,0 r0", "The legal moves are: draw base/CCCC"),
        ("draw base/CFFF\nshuffle: 00", "no seed to shuffle with"),
    ],
)
def test_a_text_with_no_seed_must_say_what_was_drawn(lines, reason):
    with pytest.raises(TextError, match=reason):
        game_from_text(f"carcanet game 1\nseed: sealed\nplayer: Ann\nplayer: Bob\n{lines}")


def test_a_seed_that_spells_the_mark_of_a_sealed_game_is_a_seed_all_the_same():
    position = game_from_text(f"carcanet game 1\nseed: {SEALED.hex()}\nplayer: A\nplayer: B")
    assert (position.seed, position.match().game.decision.kind) == (SEALED, "tile")


def test_the_frequencies_of_sealed_draws_fit_the_deck_and_a_biased_draw_would_not():
    fair = Counter(islice(draw_odds.draws(b"test"), 600))
    biased = Counter({tile: count * (3 if "CFFF" in tile else 1) for tile, count in fair.items()})
    assert draw_odds.chi_squared(fair) < draw_odds.MOST_BY_LUCK < draw_odds.chi_squared(biased)


async def test_a_relay_between_two_peers_sees_no_name_move_or_chat(nursery, monkeypatch):
    seen, connect = bytearray(), trio.open_tcp_stream

    async def copy(source, sink):
        async for data in source:
            seen.extend(data)
            await sink.send_all(data)

    async def relay(near, host, port):
        async with await connect(host, port) as far, near, trio.open_nursery() as both:
            both.start_soon(copy, near, far)
            both.start_soon(copy, far, near)

    async def through_the_relay(host, port):
        (listener,) = await trio.open_tcp_listeners(0, host="127.0.0.1")
        async with listener:
            stream = await connect(*listener.socket.getsockname())
            nursery.start_soon(relay, await listener.accept(), host, port)
        return stream

    monkeypatch.setattr(trio, "open_tcp_stream", through_the_relay)
    ann = running(nursery, Table.host("Annabelle", name="Friday night", options=QUIET))
    await until(lambda: ann.addresses)
    bob = running(nursery, Table.join(ann.addresses[0], "Roberto", options=QUIET))
    await until(lambda: len(ann.seats) == 2)
    ann.lobby.start()
    await until(lambda: ann.game and bob.game)
    bob.chat.say("meet me at noon")
    await play_by_hand([ann, bob], 6)
    await until(lambda: ann.chat.lines)
    words = ["Annabelle", "Roberto", "Friday night", "meet me at noon", "entry", str(ann.history[0].move)]
    assert (b"carcanet" in seen, len(seen) > 2000) == (True, True)
    assert [word for word in words if word.encode() in seen] == []


async def test_looking_through_the_deck_against_bots_and_taking_it_all_back_foretells_nothing(nursery, wifi):
    ann, bob = await started(nursery)
    await until_turn_of(ann, [ann, bob])
    start = len(ann.history)
    wifi.off()
    await let_bots_play(ann)
    await play_apart(ann, start + 2 * MOVES)
    foretold = tiles_drawn(ann.history[start:])
    while len(ann.history) > start:
        await take_back(ann)
    wifi.on()
    await until(lambda: all_seated(ann, bob))
    await play_by_hand([ann, bob], MOVES)
    assert tiles_drawn(ann.history[start:])[:8] != foretold[:8]
    assert [(found.code, found.params) for found in bob.take_problems()] == [
        ("taken-for-absent", {"who": "Ann", "number": start})
    ]
