"""Runs a table to its end, in a window or with a running commentary instead."""

import argparse
import shlex
import tempfile
from collections.abc import Callable
from pathlib import Path

import trio

from carcanet.cli.commentary import Commentary
from carcanet.cli.output import CommandError, say, show_result, warn
from carcanet.cli.phones import HeadlessPhones, invite_phones
from carcanet.cli.terminal import outlive_the_terminal
from carcanet.records import SUFFIX, RecordError
from carcanet.records.reader import salvage_position
from carcanet.table import Phase, Problem, ProblemError, Table
from carcanet.table.files.saved import networked_key
from carcanet.table.problems import problem

# How long a finished peer stays for others that do not have the whole log yet.
LINGER_SECONDS = 10.0
# How long a stopped peer stays, so that its notice reaches everyone.
NOTICE_SECONDS = 2.0
_POLL_SECONDS = 0.05
# Failures of a saved game after which a new one can still be carried on from it.
_SALVAGED = ("key-missing", "key-damaged", "key-format", "record-damaged", "not-recovered")


def play(args: argparse.Namespace, table: Table) -> int:
    invite_phones(table, args.phones, watch=getattr(args, "watch", False))
    return _play(args, table)


def _play(args: argparse.Namespace, table: Table) -> int:
    if not args.headless:
        from carcanet.cli.window import open_window

        return open_window(args, table)
    outlive_the_terminal()
    try:
        with Commentary(table) as commentary:
            rematch = trio.run(_run, table, commentary)
    finally:
        is_saved = not table.saving.unsaved or _rescue(table)
    # Another name is another person at this computer.
    if (own := table.turned_away_from_own) and (args.player in ("", *own.mine) or not own.mine):
        say(f"This computer has a seat in that game, saved in {own.path}")
        return _play(args, Table.resume(own.key or own.path, table.lobby.sought, options=table.options))
    if table.saving.report_path:
        say(f"Desync report: {table.saving.report_path}")
    if table.phase is Phase.STOPPED and is_saved and table.saving.path and table.position:
        say(_way_on(table.saving.path, table.position.moves))
    if table.failure:
        raise (
            with_way_on(table.failure, table.resumed_from)
            if table.resumed_from
            else ProblemError(table.failure)
        )
    assert table.game
    saved = str(table.saving.path) if table.saving.path and is_saved else None
    names = [seat.name for seat in table.seats]
    as_json = args.json and table.saving.delivered
    show_result(table.game, names, len(table.history), as_json, table.evening.result, record=saved)
    if not table.saving.delivered:
        raise ProblemError(problem("undelivered", path=saved or "the game"))
    return _play(args, rematch) if rematch else 0


def with_way_on(refusal: Problem, record: Path) -> CommandError:
    """The refusal of a saved game, with the ways in which it can still be played on."""
    position = salvage_position(record) if refusal.code in _SALVAGED else None
    words = [refusal.sentence]
    if refusal.code == "record-damaged" and (key := networked_key(record)):
        words.append(f"To fetch it again from another player, resume its key, {key}.")
    if position:
        words.append(_way_on(record, position.moves))
    return CommandError(" ".join(words), refusal.code)


def _rescue(table: Table) -> bool:
    """With nobody to ask for another place, try the one that is likeliest to be on another disk."""
    try:
        table.saving.save_as(Path(tempfile.mkdtemp(prefix="carcanet-"), f"game{SUFFIX}"))
    except (OSError, RecordError):
        warn("The game is not saved on this computer.")
        return False
    warn(f"The game could not be saved in its usual place, and is in {table.saving.path}")
    return True


def _way_on(record: Path, move: int) -> str:
    return f"To play on from there as a new game: carcanet host --from {shlex.quote(str(record))} --at {move}"


async def _run(table: Table, commentary: Commentary) -> Table | None:
    """Returns the rematch, if the phones have asked for one."""
    table.subscribe(commentary.update)
    rematches: list[Table] = []
    async with trio.open_nursery() as nursery:
        nursery.start_soon(_leave_when_done, table, commentary, rematches.append)
        await table.run()
        nursery.cancel_scope.cancel()
    return rematches[0] if rematches else None


async def _leave_when_done(table: Table, commentary: Commentary, go_on_to: Callable[[Table], None]) -> None:
    ended, phones = None, HeadlessPhones(table, commentary.tell)
    while True:
        now = trio.current_time()
        # An ending is undone if another branch outranks it.
        ended = (ended or now) if table.phase in (Phase.OVER, Phase.STOPPED) else None
        # Nobody depends on a spectator.
        needed = not (table.settled or table.is_local) and any(seat.mine for seat in table.seats)
        lingering = ended and needed and now - ended < (NOTICE_SECONDS if table.failure else LINGER_SECONDS)
        phones.answer_knocks()
        if ended and not (phones.keep_us(now - ended) or lingering):
            if phones.want_rematch:
                go_on_to(table.rematch())
            table.leave()
            return
        if not ended:
            commentary.mention_waits(now)
        await trio.sleep(_POLL_SECONDS)
