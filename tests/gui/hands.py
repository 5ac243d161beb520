"""Players for the tests. They look at the window, and act on it only through mouse or key events."""

import time
from collections import Counter
from types import SimpleNamespace

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtTest import QTest

from carcanet.engine.aids import looks
from carcanet.engine.chance import Generator
from carcanet.engine.grid import BESIDE
from carcanet.engine.moves import PASS
from carcanet.engine.shapes import SIDE_OF_PORT
from carcanet.expansions import make_setup
from carcanet.expansions.mage import WIZARDS
from carcanet.table import Options, Table
from gui.art.places import locate
from gui.turn.choices import move_id, tool_id
from gui.turn.targets import is_on_board, tool_of
from gui.window.lobby.screen import LobbyScreen
from gui.window.play.screen import PlayScreen
from gui.window.result.screen import ResultScreen

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
LOOPBACK = Options(bind="127.0.0.1", port=0, discovery=False)
MARKUP = "<b>x</b> &amp; {who}"
PLAYERS = [SimpleNamespace(name="Ann", colour="red"), SimpleNamespace(name="Bo", colour="blue")]
# Only a guard against a hang.
PATIENCE_SECONDS = 60


def until(condition):
    deadline, pulse = time.monotonic() + PATIENCE_SECONDS, QTimer(interval=10)
    pulse.start()
    while True:
        QCoreApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if result := condition():
            return result
        assert time.monotonic() < deadline, "it never happened"
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def settle():
    until(lambda: True)


def showing(window, screen):
    return until(lambda: isinstance(window.page, screen) and window.page)


def lay_out():
    """Like `settle`, but leaves the painting and the news for later."""
    for kind in (QEvent.Type.DeferredDelete, QEvent.Type.MetaCall, *[QEvent.Type.LayoutRequest] * 4):
        QCoreApplication.sendPostedEvents(None, kind)


def click(widget, wait=settle):
    wait()
    assert widget.isVisible()
    assert widget.isEnabled()
    QTest.mouseClick(widget, LEFT, pos=QPoint(10, widget.height() // 2))


def click_once_there(find):
    """For a button that comes and goes with news. None is let in between finding it and the click."""
    widget = until(lambda: (found := find()) and found.isVisible() and found.isEnabled() and found)
    QTest.mouseClick(widget, LEFT, pos=QPoint(10, widget.height() // 2))


def local_table(
    expansions=(), preset="house", others=("Bo",), bots=(), seed=b"seed", autoplay=None, **switches
):
    setup = make_setup(expansions, preset, switches)
    table = Table.local("Ann", setup=setup, seed=seed, options=Options(autoplay=autoplay))
    for name in others:
        table.lobby.add_seat(name)
    for level in bots:
        table.lobby.add_bot(level)
    table.lobby.start()
    return table


def lobby_for_two(open_window):
    host = open_window("Ann")
    click(host.page.host)
    lobby = showing(host, LobbyScreen)
    until(lobby.address.text)
    visitor = open_window("Bo", table=Table.join(host.table.addresses[0], "Bo", options=LOOPBACK))
    until(lambda: len(lobby.rows) == 2)
    showing(visitor, LobbyScreen)
    return host, visitor


def draw_is_due(table):
    """In a moment, and not when somebody comes back."""
    return table.drawing_seat is not None and table.drawing_seat.connected


def _between_wizards(state, moved=()):
    """The empty cells where a tile could join the mage's feature to the witch's."""
    board, spots = state.board, {name: state[slot] for name, slot in WIZARDS.items()} | dict(moved)
    if None in spots.values() or len({board.feature(spot).kind for spot in spots.values()}) > 1:
        return set()
    mage, witch = (
        {
            BESIDE[cell][SIDE_OF_PORT[port]]
            for cell, index in board.feature(spot).spots
            for port in board.tiles[cell].shape.ports[index]
        }
        for spot in spots.values()
    )
    return (mage & witch) - board.tiles.keys()


class Hand:
    """Makes random legal moves, and checks that the game received just those."""

    def __init__(self, window, seed=b"", *, waits_for_draws=True):
        self._waits_for_draws = waits_for_draws
        self.window = window
        self.generator = Generator.from_seed(seed)
        self.met = set()
        self._steps, self._wait = Counter(), settle

    @property
    def page(self):
        return self.window.page

    @property
    def must_move(self):
        return isinstance(self.page, PlayScreen) and self.page.viewer.composer is not None

    def pick(self, state, decision):
        """Seeks out what it has not met: tools that it has not used, and tiles that lead to them."""
        if decision.kind == "tile":
            tries = [self.generator.choice(decision.moves) for _ in range(12)]
            if "wizard-off" not in self.met and (joining := _between_wizards(state)):
                tries += [move for move in decision.moves if move.cell in joining]
            return max(tries, key=lambda move: self._news_after(state, move))
        if decision.kind == "wizard" and "wizard-off" not in self.met:
            # By luck alone, a game hardly ever joins the two.
            near = [move for move in decision.moves if _between_wizards(state, {move.what: move.spot})]
            if near:
                return self.generator.choice(near)
        tools = list(dict.fromkeys(map(tool_of, decision.moves)))
        rare = [tool for tool in tools if tool[0] == "fly" and "land" not in self.met]
        tool = self.generator.choice(rare or [tool for tool in tools if tool not in self.met] or tools)
        return self.generator.choice([move for move in decision.moves if tool_of(move) == tool])

    def _news_after(self, state, move):
        state, seen = state.copy(), set()
        state.apply(move)
        while (decision := state.decision) and state.new_cell and decision.kind != "dragon":
            if decision.player is not None:
                seen |= {decision.kind, *map(tool_of, decision.moves)}
            state.apply(self.pick(state, decision))
        return len(seen - self.met)

    def take_turn(self):
        page, table = self.page, self.window.table
        draft, start, meant, weighed = page.viewer.composer.draft, len(table.history), [], set()
        while page.viewer.composer and (self._open_aside(draft, meant, weighed) or draft.question):
            assert table.seats[draft.player].name in page.bar.heading.text()
            move = self.pick(draft.state, draft.question)
            self.met |= {draft.question.kind, tool_of(move)}
            self._hurry_if_familiar(draft.question.kind, tool_of(move))
            if move == PASS and "confirm" in page.viewer.composer.handles:
                self.confirm()
            elif move.verb == "tile":
                move = self._lay(draft, move)
            elif is_on_board(move):
                if page.viewer.composer.tool != tool_of(move):
                    self.press(tool_id(tool_of(move)))
                # A tool that has only one move tries it at once.
                if draft.moves[len(meant) : len(meant) + 1] != [move]:
                    self.choose(lambda target, move=move: target.move == move)
            else:
                self._dial(move)
                self.press(move_id(move))
            # The window declines by itself what is offered with nearly every tile.
            meant += [move, *(PASS for depth in draft.asides if depth > len(meant))]
            assert draft.moves == meant
        assert (
            len(table.history) == start
            or page.viewer.composer is None
            or page.viewer.composer.draft is not draft
        )
        if page.viewer.composer and page.viewer.composer.draft is draft:
            self.confirm()
        self._wait = settle
        until(lambda: len(table.history) >= start + len(meant))
        until(lambda: not (self._waits_for_draws and draw_is_due(table)))
        assert [turn.move for turn in table.history[start : start + len(meant)]] == meant

    def _hurry_if_familiar(self, *step):
        """Painting is most of a whole game's cost. Of a step that keeps coming, every fifth is painted."""
        self._steps[step] += 1
        self._wait = lay_out if self._steps[step] > 5 and self._steps[step] % 5 else settle

    def takes_up(self, kind):
        return kind not in self.met or self.generator.choice(range(3)) == 0

    def _open_aside(self, draft, meant, weighed):
        """Now and then takes up an offer that the window has just declined."""
        for depth in (depth for depth in draft.asides if depth > draft.made[-1] and depth not in weighed):
            weighed.add(depth)
            if self.takes_up(kind := draft.at(depth)[1].kind):
                self.press(f"aside {kind}")
                del meant[depth:]
                return

    def _dial(self, move):
        """Brings a number's button into view, where one stands for many."""
        while move_id(move) not in (ids := [choice.id for choice, _ in self.page.bar.choices]):
            gap = move.number - int(ids[ids.index("dial -1") + 1].split()[-1])
            self.press(f"dial {(10 if abs(gap) > 5 else 1) * (1 if gap > 0 else -1)}")

    def _lay(self, draft, move):
        design = draft.state.drawn
        self.choose(lambda target: target.move.cell == move.cell)
        for _ in range(4):
            if looks(design, draft.moves[0].turns) == looks(design, move.turns):
                return move._replace(turns=draft.moves[0].turns)
            self.rotate()
        raise AssertionError(f"turning never reached {move}")


class Mouse(Hand):
    def confirm(self):
        click(self.page.bar.handles["confirm"], self._wait)

    def rotate(self):
        QTest.mouseClick(self.page.board, RIGHT)

    def press(self, key):
        click(next(button for choice, button in self.page.bar.choices if choice.id == key), self._wait)

    def choose(self, wanted):
        self._wait()
        board = self.page.board
        self.click_at(locate(next(target for target in board.scene.targets if wanted(target)).place))

    def click_at(self, point):
        board = self.page.board
        position = board.projection.to_screen(point).toPoint()
        # Signposts and buttons lie along the edges.
        if not board.rect().adjusted(50, 50, -50, -50).contains(position):
            middle = board.rect().center()
            self.drag(middle, middle * 2 - position)
            position = board.projection.to_screen(point).toPoint()
        assert board.rect().contains(position)
        # A hand comes from somewhere: a pointer that has not moved since the tile was laid turns it.
        board.hovered(QPointF(position) + QPointF(20, 0))
        QTest.mouseClick(board, LEFT, pos=position)

    def drag(self, start, end):
        QTest.mousePress(self.page.board, LEFT, pos=start)
        QTest.mouseMove(self.page.board, end)
        QTest.mouseRelease(self.page.board, LEFT, pos=end)


class Keyboard(Hand):
    def key(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        """To whatever has the focus, as a real key would go."""
        QTest.keyClick(self.window.focusWidget(), key, modifier)

    def tab_to(self, widget):
        settle()
        for _ in range(80):
            if self.window.focusWidget() is widget:
                return
            self.key(Qt.Key.Key_Tab)
        raise AssertionError(f"Tab never reaches {widget.accessibleName()}")

    def confirm(self):
        self.key(Qt.Key.Key_Return)

    def rotate(self):
        self.key(Qt.Key.Key_R)

    def press(self, key):
        number = [choice.id for choice, _ in self.page.bar.choices].index(key)
        if number < 10:
            self.key(Qt.Key(Qt.Key.Key_0 + (number + 1) % 10))
        else:
            self.tab_to(self.page.bar.choices[number][1])
            self.key(Qt.Key.Key_Space)

    def choose(self, wanted):
        board = self.page.board
        for _ in range(len(board.scene.targets) + 1):
            if board.pointed and wanted(board.pointed):
                self.key(Qt.Key.Key_Space)
                return
            self.key(Qt.Key.Key_N)
        raise AssertionError("the keys never reach it")


def play_to_the_end(*hands):
    def over():
        return all(isinstance(hand.page, ResultScreen) for hand in hands)

    while not over():
        until(lambda: over() or any(hand.must_move for hand in hands))
        for hand in hands:
            if hand.must_move:
                hand.take_turn()
