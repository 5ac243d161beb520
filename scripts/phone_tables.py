"""Tables in the middle of a game that serve a browser, for the phones' benchmark and screenshots."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from screenshots import pause, until

from carcanet.bots.selfplay import play_out
from carcanet.cli.phones import serve_phones
from carcanet.engine import Move, Setup
from carcanet.records import GamePosition, read_position, save_game
from carcanet.table import Options, Table, home
from gui.window.loading.trio_guest import TrioGuest
from gui.window.main_window import MainWindow

T = TypeVar("T")
OPTIONS = Options(bind="127.0.0.1", port=0, discovery=False, serve_phones=serve_phones)


def meanwhile(work: Callable[..., T], *arguments: object) -> T:
    """The tables go on while it waits for the browser."""
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(work, *arguments)
        while not future.done():
            pause(20)
        return future.result()


def played_game(setup: Setup, names: Sequence[str], seed: bytes) -> tuple[GamePosition, list[Move]]:
    _, moves = play_out(setup, ["easy"] * len(names), seed)
    save_game(record := home() / f"{seed.hex()}.carcanet", setup, names, seed, moves)
    return read_position(record), moves


def table_at(position: GamePosition) -> Table:
    first, *others = (seat.name for seat in position.seats)
    table = Table.local(first, position=position, options=OPTIONS)
    for name in others:
        table.lobby.add_seat(name)
    # Or every screen would warn that the draws are known.
    table.lobby.set_shuffled(True)
    table.lobby.start()
    return table


def window_for(guest: TrioGuest, table: Table, size: tuple[int, int]) -> MainWindow:
    window = MainWindow(guest, OPTIONS, table=table)
    window.settings.sound = False
    window.resize(*size)
    window.show()
    until(lambda: table.deciding_seat)
    pause(1500)
    return window


def link_for_mover(table: Table) -> str:
    until(lambda: table.deciding_seat)
    assert table.deciding_seat
    (link,) = table.phones.links(table.phones.invite(table.deciding_seat.id))
    # As long as a guest takes to scan it, at the least.
    pause(1000)
    return link
