"""Sealed draws: a move comes first, and what chance makes of it comes after, as a rule at once."""

import os
import random
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
import trio
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from carcanet.engine.events import Drew, Happened
from carcanet.expansions import make_setup
from carcanet.languages import language
from carcanet.records import read_record
from carcanet.records.match import Match
from carcanet.records.story import Credit
from carcanet.table import GamePosition, SeatView
from gui.story.lines import event_lines
from gui.story.narrator import Narrator
from gui.turn.viewer import Viewer
from gui.window.coach.screen import CoachScreen
from gui.window.lobby.screen import LobbyScreen
from gui.window.past.replay import ReplayScreen
from gui.window.past.screen import PastScreen
from gui.window.play.screen import PlayScreen
from protocol.chance import SEALED
from protocol.network.transport import Node
from protocol.wire.position import Deal, Drawn, FormerSeat, Position
from tests.gui.evening import (
    answer,
    history_of,
    in_step,
    press,
    resume_first,
    seated,
    start_from_the_lobby,
    take_turns,
)
from tests.gui.hands import Mouse, click, play_to_the_end, settle, showing, until

SEATS = tuple(
    SeatView(place, name, colour, None, False, True)
    for place, (name, colour) in enumerate((("Ann", "red"), ("Bo", "blue"), ("Cy", "green")))
)


class Stepped:
    """A table seen by a watcher, which makes one random move or one draw at a time."""

    seats, history_version, my_turn, failure, resumed_from, watching = SEATS, 0, False, None, None, True
    holdups = SimpleNamespace(on_hold=False)

    def turn_of(self, seat_id):
        return False

    def __init__(self, expansions, seed):
        self._luck, self._draws, self.replays = random.Random(seed), [], 0
        self._match = Match(dict(make_setup(expansions).to_data()), len(SEATS), SEALED)
        self.game, self.history = self._match.game, self._match.history
        self.evening = SimpleNamespace(
            credit=self._credit, changes=[], time_is_up=False, clock=None, bank=None
        )

    def _credit(self, index):
        return Credit(SEATS[self.history[index].seat].name, "person")

    @property
    def position(self):
        self.replays += 1
        seats = tuple(FormerSeat(seat.name, seat.colour, None) for seat in SEATS)
        deal = Deal(SEALED, tuple(str(turn.move) for turn in self.history))
        return GamePosition("", self.game.setup, Position(seats, (deal,), draws=tuple(self._draws)))

    @property
    def drawing_seat(self):
        return SEATS[1] if self._match.pending_chance() else None

    @property
    def deciding_seat(self):
        return None if (place := self._match.decider()) is None else SEATS[place]

    def step(self):
        if not self.drawing_seat:
            moves = self.game.decision.moves
            verb = self._luck.choice(sorted({move.verb for move in moves}))
            self._match.apply(str(self._luck.choice([move for move in moves if move.verb == verb])))
            return
        while kind := self._match.pending_chance():
            self._draws.append(Drawn(kind, self._luck.randbytes(16)))
            self._match.draw(self._draws[-1].seed)


@pytest.mark.parametrize("expansions", [["grand"], ["wheel", "messages", "flier", "sheep", "dragon"]])
def test_no_line_or_event_is_lost_or_doubled_whenever_a_viewer_looks(expansions):
    table, moods, narrator = Stepped(expansions, 1), random.Random(0), Narrator()
    eager, idle = (Viewer(table, language("en")) for _ in range(2))
    news = {viewer: [viewer.update()] for viewer in (eager, idle)}
    table.step()
    before, whole = table.game.state.copy(), list(event_lines(table.game.opening, SEATS))
    seen_at_first = {viewer: viewer.update().lines for viewer in news}
    while table.game.decision:
        table.step()
        if not table.drawing_seat:
            whole += narrator.tell(table.history[-1], before, before := table.game.state.copy(), SEATS)
        for viewer in (eager, idle) if moods.random() < 0.2 or not table.game.decision else (eager,):
            news[viewer].append(viewer.update())
        if table.drawing_seat:
            eager.lose_patience()
            assert eager.view().prompt.heading == "The draw waits for Bo's computer"
    events = [event for turn in table.history for event in turn.events]
    # Only a bazaar draws tiles that no event names.
    assert table.replays <= sum(isinstance(event, Happened) and event.what == "bazaar" for event in events)
    for viewer, (first, *later) in news.items():
        lines = [*first.lines, *seen_at_first[viewer], *(line for each in later for line in each.lines)]
        assert [line.text for line in lines] == [line.text for line in whole]
        assert [event for each in later for event in each.events or ()] == events


def test_for_a_draw_of_a_moment_the_prompt_and_the_tile_stay_as_they_were():
    table = Stepped([], 1)
    viewer = Viewer(table, language("en"))
    for _ in range(3):
        while table.drawing_seat:
            table.step()
        while not table.drawing_seat:
            viewer.update()
            before = viewer.view()
            table.step()
        viewer.update()
        assert (viewer.view().prompt, viewer.view().tile) == (before.prompt, before.tile)
        viewer.lose_patience()
        assert (viewer.view().prompt.heading, viewer.view().tile) == (
            "The draw waits for Bo's computer",
            None,
        )


def tiles_drawn(turns):
    return [event.design.id for turn in turns for event in turn.events if isinstance(event, Drew)]


def test_opening_a_live_game_and_playing_on_from_it_foretells_nothing(pair):
    cheat, other = pair
    path, moves = cheat.table.saving.path, len(cheat.table.history)
    cheat.activateWindow()
    until(cheat.isActiveWindow)
    QTest.keyClick(cheat.page.board, Qt.Key.Key_O, Qt.KeyboardModifier.ControlModifier)
    past = showing(cheat, PastScreen)
    until(lambda: past.complete)
    click(past.replay)
    replay = showing(cheat, ReplayScreen)
    QTest.keyClick(replay.slider, Qt.Key.Key_End)
    click(replay.carry_on)
    answer(cheat, "Play on this computer")
    assert not showing(cheat, LobbyScreen).known.isVisible()
    start_from_the_lobby(cheat)
    take_turns(10, cheat)
    foretold = tiles_drawn(cheat.table.history[moves:])
    cheat.resume(path)
    showing(cheat, PlayScreen)
    take_turns(10, cheat, other)
    # By luck they are alike less than once in a billion times.
    assert tiles_drawn(other.table.history[moves:])[:9] != foretold[:9]


def test_a_game_carried_on_says_how_many_draws_are_known(pair):
    host, visitor = pair
    position = host.table.position.at(0)
    assert position.draws_to_come >= len(tiles_drawn(host.table.history)) >= 3
    known = f"{position.draws_to_come} draws come again from the earlier game."
    host.carry_on(position)
    answer(host, "Host a game")
    lobby = showing(host, LobbyScreen)
    visitor.go_home()
    QTest.keyClicks(visitor.page.address, f"{until(lobby.address.text)}\r")
    warning = showing(visitor, LobbyScreen).known
    assert lobby.known.text() == warning.text() == f"{known} Whoever saw that game knows what is coming."
    for shown in (False, True):
        click(lobby.shuffle)
        until(lambda shown=shown: warning.isVisible() == shown)
    start_from_the_lobby(host)
    for window in pair:
        until(lambda window=window: window.notice_bar.isVisible() and known in window.notice.text())
        window.notice_bar.hide()
    take_turns(2, *pair)
    assert not any(window.notice_bar.isVisible() for window in pair)


@pytest.fixture
def left_waiting(open_window):
    """A window whose last move waits for its draw."""
    windows = seated(open_window, "Ann", "Bo")
    take_turns(2, *windows)
    mover = in_step(*windows)
    (witness,) = set(windows) - {mover}
    witness.go_home()
    until(lambda: "Let a bot play" in mover.page.presence.buttons)
    take_turns(1, mover)
    until(lambda: mover.page.bar.heading.text() == f"The draw waits for {witness.settings.name}'s computer")
    return mover


def test_a_move_is_shown_while_its_draw_waits_and_a_bot_for_the_witness_ends_the_wait(left_waiting):
    window, lines = left_waiting, history_of(left_waiting)
    assert sum("placed a tile" in line for line in lines) == 3
    assert (len(window.page.board.scene.state.board.tiles), window.windowTitle()) == (4, "Carcanet")
    press(window, "Let a bot play")
    until(lambda: window.page.viewer.composer)
    assert history_of(window)[-len(lines) :] == lines
    assert sum("placed a tile" in line for line in history_of(window)) == 4


def test_a_record_that_ends_before_a_draw_is_replayed_coached_and_played_on(left_waiting):
    window, path = left_waiting, left_waiting.table.saving.path
    lines = history_of(window)
    window.go_home()
    window.open_past_games()
    until(lambda: window.page.complete and window.page.list.thumbnails.get(window.page.list.chosen.summary))
    window.open_replay(path)
    replay = showing(window, ReplayScreen)
    QTest.keyClick(replay.slider, Qt.Key.Key_End)
    assert history_of(window) == lines
    click(replay.coach)
    coach = showing(window, CoachScreen)
    assert coach.reason.text() == "The game was left unfinished here"
    assert not coach.grab().isNull()
    click(coach.carry_on)
    answer(window, "Play on this computer")
    assert not showing(window, LobbyScreen).grab().isNull()
    start_from_the_lobby(window)
    take_turns(1, window)
    assert history_of(window)[-len(lines) :] == lines


@contextmanager
def slow_to_draw(window, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(window.table._peer.sync._signing, "draw_if_due", lambda: None)
        yield


def kill(window, monkeypatch):
    """Its links break with no goodbye."""
    table = window.table
    with monkeypatch.context() as patch:
        patch.setattr(Node, "leave", lambda node: trio.sleep(0))
        window.shut()
        until(table._ended.is_set)


def test_three_windows_play_a_grand_game_whose_witness_is_killed_in_a_draw(open_window, monkeypatch):
    """With CARCANET_WHOLE_DECK set, it has every tile, and takes some minutes."""
    setup = make_setup(["grand"], tiles=None if os.environ.get("CARCANET_WHOLE_DECK") else 30)
    *others, witness = windows = seated(open_window, "Ann", "Bo", "Cy", setup=setup, animations=True)
    take_turns(8, *windows)
    in_step(*windows)
    hands = [Mouse(window, waits_for_draws=False) for window in windows]

    def held_up():
        return all(each.page.bar.heading.text() == "The draw waits for Cy's computer" for each in others)

    with slow_to_draw(witness, monkeypatch):
        while (hand := until(lambda: held_up() or next((h for h in hands if h.must_move), None))) is not True:
            hand.take_turn()
        kill(witness, monkeypatch)
    until(lambda: all("Let a bot play" in window.page.presence.buttons for window in others))
    assert held_up()
    resume_first(witness := open_window("Cy", animations=True))
    windows = [*others, witness]
    in_step(*windows)
    assert history_of(others[0]) == history_of(others[1]) == history_of(witness)
    play_to_the_end(*(Mouse(window, window.settings.name.encode()) for window in windows))
    settle()
    game = witness.table.game
    assert {read_record(window.table.saving.path).game.digest() for window in windows} == {game.digest()}
    assert {credit.chooser for credit in read_record(witness.table.saving.path).credits} == {"person"}
    for window in windows:
        assert [int(total.text()) for total in window.page.totals] == game.scores
