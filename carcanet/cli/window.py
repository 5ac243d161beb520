"""Opens the window. Only this module loads Qt, and only when it is called."""

import argparse
import gc

from carcanet import event as events
from carcanet import table as tables
from carcanet.cli.options import options_from
from carcanet.cli.output import CommandError, say, show_result
from gui.window.preflight import obstacle


def show_window(
    args: argparse.Namespace, table: "tables.Table | None" = None, event: "events.Event | None" = None
) -> None:
    """Until it is closed."""
    if missing := obstacle():
        raise CommandError(missing, code="no-window")
    # Starting makes no garbage worth looking for. `preload.start` turns it on again.
    gc.disable()
    try:
        from gui.window.app import run_window

        run_window(options_from(args), args.player, table, event)
    finally:
        gc.enable()


def open_window(args: argparse.Namespace, table: "tables.Table | None" = None) -> int:
    show_window(args, table)
    if table is not None and table.game is not None:
        saved = str(table.saving.path) if table.saving.path and not table.saving.unsaved else None
        names = [seat.name for seat in table.seats]
        show_result(table.game, names, len(table.history), args.json, table.evening.result, record=saved)
    elif args.json:
        say("{}")
    return 0
