"""The start screen: the games on the LAN, and the ways to begin one."""

from __future__ import annotations

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QListWidgetItem

from carcanet import table as tables
from gui import preload
from gui.i18n import problem_text, tr
from gui.joining import Knock
from gui.panels.banner import Banner
from gui.panels.unfinished import Unfinished
from gui.screens.base import Screen, Shell
from gui.widgets import (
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
from protocol.network.firewall import firewall_name

# Discovery fails while there is no network, and Wi-Fi may come at any moment.
_RETRY_MS = 3000


class StartScreen(Screen):
    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell = shell
        self._found: list[tables.FoundGame] = []
        self._browser: tables.GameBrowser | None = None
        self._painted = self._disposed = False
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._look_around)
        self.name = line_edit(
            tr("Your name"), shell.settings.name or tables.default_player(), limit=tables.MAX_NAME_CHARS
        )
        self.name.editingFinished.connect(self._player)
        self.host = button(tr("Host a game"), self._host, "primary")
        self.local = button(tr("Play on this computer"), self._local)
        self.past = button(tr("Past games"), shell.open_past_games)
        self.address = line_edit(
            tr("Address"), hint=tr("Such as {address}", address="192.168.1.20:27183"), limit=MAX_TYPED_CHARS
        )
        self.address.returnPressed.connect(self._join_address)
        self.join_address = button(tr("Join by address"), self._join_address)
        self.games = text_list(tr("Games on this network"))
        self.games.setIconSize(QSize(34, 34))
        self.games.itemActivated.connect(lambda: self._join_found())
        self.games.currentRowChanged.connect(lambda: self._offer_join())
        self.join = button(tr("Join"), self._join_found, "primary")
        self.watch = button(tr("Watch"), lambda: self._join_found(watch=True))
        self.unfinished = Unfinished(shell.resume, shell.notify)
        self.advice = label(role="muted", wrap=True)
        self.doctor = button(tr("Network doctor"), shell.show_doctor)
        self._lay_out()
        self.first_focus = self.host
        self._offer_join()

    def paintEvent(self, event: QPaintEvent) -> None:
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
        for big in (self.host, self.local):
            big.setMinimumHeight(44)
        begin = column(
            label(tr("Your name"), "strong"),
            self.name,
            self.host,
            self.local,
            self.past,
            (self.unfinished, 1),
            margin=16,
        )
        join = column(
            row(label(tr("Games on this network"), "heading"), None, self.watch, self.join),
            (self.games, 1),
            row((self.advice, 1), self.doctor),
            row((self.address, 1), self.join_address),
            margin=16,
        )
        title = column(
            label("Carcanet", "title"), label(tr("Carcassonne for everyone in the room"), "muted"), spacing=0
        )
        page = framed(
            column(row(title, None, Banner()), (row((framed(begin), 3), (framed(join), 4)), 1), spacing=16),
            "",
        )
        page.setMaximumSize(960, 580)
        self.setLayout(row(None, (column(None, (page, 50), None), 50), None, margin=16))

    def refresh(self) -> None:
        preload.when_loaded(preload.SAVED_GAMES, self.unfinished.refresh, self)
        self._list_games()

    def _list_games(self) -> None:
        chosen = self._chosen()
        self._found = self._browser.games if self._browser else []
        self.games.clear()
        for game in self._found:
            own = self._own(game) is not None
            icon = figure_icon("follower", "green" if own or _is_open(game) else None)
            item = QListWidgetItem(icon, _about(game, own))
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
        own = game is not None and self._own(game) is not None
        set_button_text(self.join, tr("Resume") if own else tr("Join"))
        self.join.setEnabled(own or (game is not None and _is_open(game)))
        self.watch.setEnabled(game is not None)

    def _own(self, game: tables.FoundGame) -> tables.UnfinishedGame | None:
        own = tables.own_game(game.game, self.name.text().strip())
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

    def _local(self) -> None:
        shell = self._shell
        shell.sit(tables.Table.local(self._player(), setup=shell.settings.last_setup, options=shell.options))

    def _join_found(self, watch: bool = False) -> None:
        if not (game := self._chosen()):
            return
        if not watch and (own := self._own(game)):
            self._shell.resume(own.key or own.path, game.addresses)
        else:
            self._shell.join(Knock(game, self._player(), watch=watch or not _is_open(game)))

    def _join_address(self) -> None:
        try:
            address = tables.parse_address(self.address.text())
        except tables.ProblemError as error:
            self._shell.notify(problem_text(error.problem))
        else:
            self._shell.join(Knock(address, self._player()))


def _is_open(game: tables.FoundGame) -> bool:
    return game.compatible and not game.started and game.taken < game.capacity


def _about(game: tables.FoundGame, own: bool) -> str:
    if not game.compatible:
        state = tr("needs {version}", version=game.version)
    elif own:
        state = tr("in progress, with a seat for you")
    elif game.started:
        state = tr("in progress")
    else:
        state = tr("{taken} of {seats} seats taken", taken=game.taken, seats=game.capacity)
    if game.locked and not own:
        state += " · " + tr("needs a passphrase")
    return f"{game.name}\n{game.host} · {state} · {game.addresses[0]}"
