"""The start screen: the games on the LAN, and the ways to begin one."""

from __future__ import annotations

import os

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QListWidgetItem

from carcanet import table as tables
from carcanet.table.home import home
from gui.i18n import problem_text, tr
from gui.window.controls.theme import LIGHT
from gui.window.controls.widgets import (
    MAX_TYPED_CHARS,
    button,
    column,
    figure_icon,
    framed,
    label,
    line_edit,
    row,
    set_button_text,
    text_list,
)
from gui.window.loading import preload
from gui.window.shell.joining import JoinRequest
from gui.window.shell.screen import Screen, Shell
from gui.window.start.landscape import Landscape
from gui.window.start.menu_button import MenuButton
from gui.window.start.title import Title
from gui.window.start.unfinished import Unfinished
from protocol.network.firewall import firewall_name

# Discovery fails while there is no network, and Wi-Fi may come at any moment.
_RETRY_MS = 3000
# The two gentlest that try to win.
_FIRST_BOTS = slice(1, 3)
_LEAST_CARD_HEIGHT, _AROUND_THE_LIST, _ROW_HEIGHT = 240, 140, 50
# More games are set closer, so that a dozen fit on a small laptop in any script.
_ROOMY_ROWS, _TIGHT_ROW = 8, 40
_SHADE = QColor(10, 24, 16, 232)


class StartScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._found: list[tables.FoundGame] = []
        # Whether this home has a seat in a game is read from disk, and the list changes often.
        self._owned: dict[tuple[bytes, bool, str], tables.UnfinishedGame | None] = {}
        self._browser: tables.GameBrowser | None = None
        self._painted = self._disposed = False
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._look_around)
        self.name = line_edit(
            tr("Your name"), shell.settings.name or tables.default_player(), limit=tables.MAX_NAME_CHARS
        )
        self.name.editingFinished.connect(self._player)
        self.landscape = Landscape(self)
        self._make_ways()
        self.address = line_edit(
            tr("Address"), hint=tr("Such as {address}", address="192.168.1.20:27183"), limit=MAX_TYPED_CHARS
        )
        self.address.returnPressed.connect(self._join_address)
        self.join_address = button(tr("Join by address"), self._join_address)
        self.games = text_list(tr("Games on this network"))
        self.games.setProperty("role", "games")
        self.games.setIconSize(QSize(28, 28))
        self.games.itemActivated.connect(lambda: self._join_found())
        self.games.currentRowChanged.connect(lambda: self._offer_join())
        self.join = button(tr("Join"), self._join_found, "primary")
        self.watch = button(tr("Watch"), lambda: self._join_found(watch=True))
        self.unfinished = Unfinished(shell)
        self.advice = label(role="muted", wrap=True)
        self.doctor = button(tr("Network doctor"), shell.show_doctor, "link")
        self._lay_out()
        self._offer_join()

    def _make_ways(self) -> None:
        self.learn = MenuButton(
            tr("Learn to play"),
            tr("A guided game of ten minutes"),
            [("message", None), ("follower", "blue")],
            self._shell.open_guide,
        )
        self.host = MenuButton(
            tr("Host a game"),
            tr("For friends on this network"),
            [("follower", "blue"), ("follower", "red"), ("follower", "yellow")],
            self._host,
        )
        self.bots = MenuButton(
            tr("Play against bots"),
            tr("As gentle or as tough as you like"),
            [("follower", None), ("follower", "red"), ("follower", None)],
            lambda: self._local(_FIRST_BOTS),
        )
        self.local = MenuButton(
            tr("Play on this computer"),
            tr("Take turns at one screen"),
            [("follower", "green"), ("follower", "purple")],
            self._local,
        )
        self.run_event = MenuButton(
            tr("Run an event"),
            tr("A tournament across many tables"),
            [("follower", "green"), ("big", "yellow"), ("follower", "black")],
            lambda: self._shell.plan_event(self._player()),
        )
        self.past = MenuButton(
            tr("Past games"),
            tr("Replays and standings"),
            [("tile-back", None), ("shield", None)],
            self._shell.open_past_games,
        )
        self._ways = [self.host, self.bots, self.local, self.run_event, self.past]
        has_played = os.path.isdir(home() / "games")
        self._ways.insert(-1 if has_played else 0, self.learn)
        self._ways[0].gilded = True
        self.first_focus = self._ways[0]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.landscape.paint(painter, event.rect())
            edge = self._menu.geometry().right()
            shade = QLinearGradient(edge - 60, 0, edge + 150, 0)
            shade.setColorAt(0, _SHADE)
            shade.setColorAt(1, QColor(_SHADE.red(), _SHADE.green(), _SHADE.blue(), 0))
            painter.fillRect(0, 0, edge + 150, self.height(), shade)
        # Loading the rest takes longer than all of starting, so the screen is shown first.
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._load)

    def _load(self) -> None:
        preload.when_loaded(preload.SAVED_GAMES, self.unfinished.refresh, self)
        preload.when_loaded(preload.NETWORK, self._look_around, self)
        preload.start()

    def _look_around(self) -> None:
        if self._shell.options.discovery and not self._disposed:
            self._browser = tables.GameBrowser(self._shell.options.bind)
            self._unsubscribe = self._browser.subscribe(lambda: QTimer.singleShot(0, self, self._list_games))
            self._shell.guest.spawn(self._browser.run)
        self._list_games()

    def _lay_out(self) -> None:
        you = label(tr("Your name"), "strong")
        you.setStyleSheet(f"color: {LIGHT.card}")
        self._menu = framed(
            column(None, Title(), row(you, (self.name, 1), margin=4), *self._ways, None, spacing=2), ""
        )
        self._menu.setMinimumWidth(330)
        self._menu.setMaximumWidth(420)
        # The advice is for when the list is empty, so it lies in the list.
        self.advice.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.games.setLayout(column(self.advice, margin=6))
        self.games.setMinimumHeight(112)
        self._join_card = framed(
            column(
                row((label(tr("Games on this network"), "heading", wrap=True), 1), self.watch, self.join),
                (self.games, 1),
                row((self.address, 1), self.join_address),
                row(None, self.doctor),
                margin=10,
                spacing=5,
            )
        )
        self._games_column = column((self.unfinished, 2), (self._join_card, 3))
        games = framed(self._games_column, "")
        games.setMaximumWidth(540)
        self._make_room()
        self.setLayout(row((self._menu, 80), None, (games, 100), spacing=8))

    def _make_room(self) -> None:
        """The list grows with the games, and hides no more of the landscape than it must."""
        height = max(_LEAST_CARD_HEIGHT, _AROUND_THE_LIST + _ROW_HEIGHT * self.games.count())
        self._join_card.setMaximumHeight(height)
        self._games_column.setStretch(1, 3 if height == _LEAST_CARD_HEIGHT else 1000)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if layout := self.layout():
            side, top = max(10, (self.width() - 850) // 14), max(6, (self.height() - 400) // 12)
            layout.setContentsMargins(side, top, side, top)

    def refresh(self) -> None:
        self._owned.clear()
        preload.when_loaded(preload.SAVED_GAMES, self.unfinished.refresh, self)
        self._list_games()

    def event(self, event: QEvent) -> bool:
        # Another window of ours may have let go of a seat meanwhile.
        if event.type() == QEvent.Type.WindowActivate and self._owned:
            self._owned.clear()
            self._list_games()
        return super().event(event)

    def _list_games(self) -> None:
        chosen = self._chosen()
        self._found = self._browser.games if self._browser else []
        self.games.clear()
        for game in self._found:
            own = self._own(game) is not None
            icon = figure_icon(
                "big" if game.event else "follower", "green" if own or _is_open(game) else None
            )
            item = QListWidgetItem(icon, _about(game, own))
            if len(self._found) > _ROOMY_ROWS:
                item.setSizeHint(QSize(0, _TIGHT_ROW))
            if not game.compatible:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
            self.games.addItem(item)
        for silent in self._browser.unanswered if self._browser else []:
            item = QListWidgetItem(figure_icon("follower"), f"{silent.name}\n{problem_text(silent.problem)}")
            # Readable, unlike one that is disabled, but there is nothing to choose.
            item.setFlags(Qt.ItemFlag.ItemIsEnabled)
            self.games.addItem(item)
        ids = [game.game for game in self._found]
        self.games.setCurrentRow(ids.index(chosen.game) if chosen and chosen.game in ids else 0)
        self._offer_join()
        self._make_room()
        self.advice.setVisible(not self.games.count())
        if not self._shell.options.discovery:
            self.advice.setText(
                tr("Discovery is turned off. Join by the address that the host's lobby shows.")
            )
        elif self._browser and self._browser.failure:
            self.advice.setText(problem_text(self._browser.failure))
            self._retry.start()
        else:
            self.advice.setText(
                tr(
                    "Games appear here by themselves. If one does not, check that you are on the same Wi-Fi "
                    "and that the firewall allows {program}, or type the address that the host's lobby "
                    "shows. Guest Wi-Fi often keeps laptops apart; try a phone's hotspot instead.",
                    program=firewall_name(),
                )
            )

    def dispose(self) -> None:
        self._disposed = True
        if self._browser:
            self._unsubscribe()
            self._browser.close()

    def _chosen(self) -> tables.FoundGame | None:
        number = self.games.currentRow()
        return (
            self._found[number] if 0 <= number < len(self._found) and self._found[number].compatible else None
        )

    def _offer_join(self) -> None:
        game = self._chosen()
        own = game is not None and bool(self._own(game) or self.unfinished.event_of(game.game))
        set_button_text(
            self.join, tr("Resume") if own else tr("Enter") if game and game.event else tr("Join")
        )
        self.join.setEnabled(own or (game is not None and _is_open(game)))
        self.watch.setEnabled(game is not None)

    def _own(self, game: tables.FoundGame) -> tables.UnfinishedGame | None:
        player = self.name.text().strip()
        if (key := (game.game, game.started, player)) not in self._owned:
            self._owned[key] = tables.own_game(game.game, player)
        own = self._owned[key]
        # The list may be a moment behind, but a sound record shows that the game has started.
        return own if own and (game.started or not own.problem) else None

    def _player(self) -> str:
        self._shell.settings.name = self.name.text().strip()
        self._shell.remember()
        return self._shell.settings.name or tables.default_player()

    def _host(self) -> None:
        shell, player = self._shell, self._player()
        name = tr("{who}'s game", who=player[:20])
        shell.sit(
            tables.Table.host(player, name=name, setup=shell.settings.last_setup, options=shell.options)
        )

    def _local(self, bots: slice = slice(0)) -> None:
        from carcanet.bots import LEVELS
        from gui.words.names import BOTS

        shell = self._shell
        table = tables.Table.local(self._player(), setup=shell.settings.last_setup, options=shell.options)
        for level in LEVELS[bots]:
            table.lobby.add_bot(level, tr(BOTS[level]))
        shell.sit(table)

    def _join_found(self, watch: bool = False) -> None:
        if not (game := self._chosen()):
            return
        self._owned.clear()
        if not watch and (event := self.unfinished.event_of(game.game)):
            self.unfinished.come_back(event, game.addresses if game.event else ())
        elif not watch and (own := self._own(game)):
            self._shell.resume(own.key or own.path, game.addresses)
        else:
            self._shell.join(JoinRequest(game, self._player(), watch=watch or not _is_open(game)))

    def _join_address(self) -> None:
        try:
            address = tables.parse_address(self.address.text())
        except tables.ProblemError as error:
            self._shell.notify(problem_text(error.problem))
        else:
            self._shell.join(JoinRequest(address, self._player()))


def _is_open(game: tables.FoundGame) -> bool:
    return game.compatible and (game.event or not game.started) and game.taken < game.capacity


def _about(game: tables.FoundGame, own: bool) -> str:
    # Not at the top, as the start screen does not wait for the rules.
    from carcanet.table.nearby.glance import Glance
    from gui.story.glance import glance_words, progress_words

    if not game.compatible:
        state = tr("needs {version}", version=game.version)
    elif own:
        state = tr("in progress, with a seat for you")
    else:
        state = progress_words(game)
    if game.locked and not own:
        state += " · " + tr("needs a passphrase")
    about = glance_words(Glance.read(game.details)) or str(game.addresses[0])
    return f"{game.name} · {state}\n{game.host} · {about}"
