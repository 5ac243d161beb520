"""What is on trial when the time is up."""

from carcanet.table import Table, TimeBank
from tests.table.helpers import QUIET, play_turn, running, take_back, until


async def test_an_empty_bank_plays_the_trial_but_not_one_that_was_taken_back(nursery):
    table = running(nursery, Table.local("Ann", seed=b"1", options=QUIET))
    table.lobby.add_seat("Bo")
    table.lobby.set_time_bank(TimeBank(600))
    table.lobby.start()
    await until(lambda: table.my_turn)
    table.bots.note_trial(table.game.decision.moves[:1])
    await play_turn(table)
    await take_back(table)
    assert len(table.history) == 0
    table._peer.sync.timer._spent += 600
    await until(lambda: table.my_turn and table.deciding_seat.name == "Bo")
    made, move = len(table.history), table.game.decision.moves[-1]
    table.bots.note_trial([move])
    table._peer.sync.timer._spent += 600
    await until(lambda: len(table.history) > made)
    assert [table.evening.credit(index).chooser for index in (0, made)] == ["clock", "person"]
    assert table.history[made].move == move
