"""What is asked of a partner who resigns, and what the result then says."""

import pytest

from carcanet.expansions import make_setup
from carcanet.records import read_record
from carcanet.records.result import placings
from carcanet.table import Table
from gui.story.clocks import resign_question
from gui.story.result import Result
from tests.gui.test_table_looks import FOUR
from tests.table.helpers import running, until

TEAMS = make_setup(switches={"teams": "sum"})


async def test_the_game_ends_when_both_of_a_pair_have_resigned_as_each_was_told(nursery):
    table = running(nursery, Table.local("Ann", setup=TEAMS, seed=b"resign"))
    for name in ("Bo", "Cy", "Di"):
        table.lobby.add_seat(name)
    table.lobby.start()
    await until(lambda: table.my_turn)
    first, _, partner, _ = table.seats
    assert f"a bot plays on for your team with {first.name}." in resign_question(table, partner.id)
    table.evening.resign(partner.id)
    await until(lambda: table.evening.forfeits)
    assert table.evening.result is None
    assert "You lose, and the game ends." in resign_question(table, first.id)
    table.evening.resign(first.id)
    await until(lambda: table.evening.result)
    assert [each.place for each in table.evening.result] == [2, 1, 2, 1]
    assert read_record(table.saving.path).result == table.evening.result


@pytest.mark.parametrize(
    ("gave_up", "headline", "story"),
    [
        ([0], "Cy wins with the team's 60 points", "20 points ahead of Bo and Di. Ann resigned, and a bot"),
        ([1], "Ann and Cy win with 60 points", "20 points ahead of Bo and Di. Bo resigned, and a bot"),
        ([0, 2], "Bo and Di win", "Ann resigned · Cy resigned"),
    ],
)
def test_the_banner_says_whether_points_or_resignations_won(gave_up, headline, story):
    scores = [60, 10, 0, 30]
    result = Result(FOUR, TEAMS, placings(scores, dict.fromkeys(gave_up, "resign"), TEAMS))
    assert (result.headline, result.story(scores)[: len(story)]) == (headline, story)
