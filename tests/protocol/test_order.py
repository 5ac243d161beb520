"""The order of whole logs, with take-backs, draws and bots' moves."""

from itertools import combinations, permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from protocol.replication.branches import outranks
from protocol.wire.chapters import TAKE_BACK, Change
from protocol.wire.entries import BOT, CHOOSERS, CLOCK, HINT, PERSON
from protocol.wire.keys import hash_of
from protocol.wire.messages import AddSeat
from tests.protocol.standin import SEALED_RULES, Network
from tests.protocol.steps import next_chapter


def table_with_a_bot():
    net = Network(rules=SEALED_RULES)
    members = net.lobby(3, goal=1000)
    members[0].lobby.request(AddSeat("Bot", "any"))
    members[0].start()
    net.wait(1)
    return members


PLAYERS = table_with_a_bot()
BY_KEY = {member.key: member for member in PLAYERS}
# A move and who chose it; the players who stay in a new chapter; or a number of moves to take back.
MOVES = st.tuples(st.sampled_from("123"), st.sampled_from([PERSON, *CHOOSERS]))
STEPS = st.lists(MOVES | MOVES | st.sets(st.integers(0, 2), min_size=1) | st.integers(1, 3), max_size=7)


class Grown:
    """A log, and beside it a count of people's moves that owes nothing to the log's own."""

    def __init__(self, steps):
        self.log = log = PLAYERS[0].log.up_to(PLAYERS[0].log.opening.hash)
        self.standing, self.most = [], 0
        self.ranks = [log.rank]
        for step in steps:
            if isinstance(step, set):
                self._open([PLAYERS[player] for player in step])
            elif isinstance(step, int):
                self._take_back(max(0, log.moves - step))
            else:
                self._move(*((step, PERSON) if isinstance(step, str) else step))
            self.most = max(self.most, sum(self.standing))

    def _move(self, move, chooser):
        log = self.log
        seat, author = log.seats[log.decider], BY_KEY[log.next_author]
        self.standing.append(chooser in (PERSON, HINT) and seat.key == author.key and not seat.bot)
        log.sign(author.identity, move, chooser=chooser, secret=hash_of("test", log.head))
        self.ranks.append(log.rank)
        while log.draw_due:
            log.sign_draw(BY_KEY[log.next_author].identity, hash_of("test", log.head))
            self.ranks.append(log.rank)

    def _take_back(self, kept):
        if kept < self.log.moves:
            self._open(PLAYERS, Change(TAKE_BACK, PLAYERS[0].key, kept))
            del self.standing[kept:]

    def _open(self, signers, change=None):
        self.log.append(next_chapter(self.log, signers, change=change))
        self.ranks.append(self.log.rank)


def grown(steps):
    return Grown(steps).log


@settings(max_examples=100)
@given(STEPS, st.lists(STEPS, min_size=3, max_size=3))
def test_the_order_is_total_and_transitive_and_no_log_is_below_its_beginning(shared, endings):
    games = [Grown(shared + ending) for ending in endings]
    logs = [game.log for game in games]
    for one, other in combinations(logs, 2):
        assert outranks(one, other) + outranks(other, one) == (one.head != other.head)
    for one, other, third in permutations(logs):
        if outranks(one, other) and outranks(other, third):
            assert outranks(one, third)
    for one, other in permutations(games, 2):
        assert one.most <= other.most or outranks(one.log, other.log)
    for game in games:
        assert game.log.rank.peoples_moves == game.most
        assert (game.ranks, len(game.ranks)) == (sorted(set(game.ranks)), len(game.log))
    # And whoever reads a log ranks it as those who wrote it did.
    read = grown([])
    for step, rank in zip(logs[0].steps, games[0].ranks[1:], strict=True):
        read.append(step)
        assert read.rank == rank


def people(log):
    return log.rank.peoples_moves


def test_peoples_moves_count_first_then_entries_then_chapters_then_the_lower_hash():
    together, alone = grown("1111"), grown([{0}, *"11111111"])
    assert (people(together), people(alone)) == (3, 2)
    assert outranks(together, alone)
    by_bots = next(log for stay in range(3) if not people(log := grown([{stay}, "1"])))
    assert outranks(by_bots, grown([{0}, {0}]))
    assert outranks(grown([{0}, {0}]), grown([{0, 1, 2}]))
    lower, higher = sorted((grown([{0}]), grown([{1}])), key=lambda log: log.head)
    assert outranks(lower, higher)


def test_parts_of_draws_and_moves_taken_back_count_as_entries():
    assert grown([("1", BOT)]).rank[1:5] == (0, 0, 4, 0)
    assert grown([("2", BOT), ("2", CLOCK), 2, {0}]).rank[1:5] == (0, 0, 2, 2)


def test_a_turn_that_is_tried_five_times_counts_once_and_a_hint_takes_nothing_away():
    assert people(grown([*"1111", 4] * 5)) == people(grown([("1", HINT)] * 4)) == 3
    assert outranks(grown("11111111"), grown([*"1111", 4] * 5))
