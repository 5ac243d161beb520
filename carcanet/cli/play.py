"""Runs a table to its end, in a window or with a running commentary instead."""

import argparse

import trio

from carcanet.cli.output import say, show_result, warn
from carcanet.table import Phase, ProblemError, Seat, Table

# How long a finished peer stays for others that do not have the whole log yet.
LINGER_SECONDS = 10.0
# How long a stopped peer stays, so that its notice reaches everyone.
NOTICE_SECONDS = 2.0
# Links come and go as the mesh forms, so an absence is mentioned only if it lasts.
ABSENCE_SECONDS = 1.5
_POLL_SECONDS = 0.05


def play(args: argparse.Namespace, table: Table) -> int:
    if not args.headless:
        from carcanet.cli.window import open_window

        return open_window(args, table)
    trio.run(_run, table)
    if table.report_path:
        say(f"Desync report: {table.report_path}")
    if table.failure:
        raise ProblemError(table.failure)
    assert table.game
    saved = str(table.save_path) if table.save_path else None
    show_result(table.game, [seat.name for seat in table.seats], len(table.history), args.json, record=saved)
    return 0


async def _run(table: Table) -> None:
    commentary = _Commentary(table)
    table.subscribe(commentary.update)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(_leave_when_done, table, commentary)
        await table.run()
        nursery.cancel_scope.cancel()


async def _leave_when_done(table: Table, commentary: "_Commentary") -> None:
    while table.phase not in (Phase.OVER, Phase.STOPPED):
        commentary.mention_absences(trio.current_time())
        await trio.sleep(_POLL_SECONDS)
    # Nobody depends on a spectator.
    if any(seat.mine for seat in table.seats) and not table.is_local:
        with trio.move_on_after(NOTICE_SECONDS if table.failure else LINGER_SECONDS):
            while not table.settled:
                await trio.sleep(_POLL_SECONDS)
    table.leave()


class _Commentary:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._greeted = False
        self._started = False
        self._lobby: tuple[Seat, ...] = ()
        self._absent_since: dict[int, float] = {}
        self._awaited: set[int] = set()
        self._stood_in: set[int] = set()
        self._chat_count = 0
        self._resumed = table.game is not None

    def update(self) -> None:
        table = self._table
        for problem in table.take_problems():
            warn(problem.sentence)
        if table.failure or table.phase is Phase.CONNECTING:
            return
        if table.branch_question:
            table.accept_branch()
        if not self._greeted:
            self._greeted = True
            places = " or ".join(map(str, table.addresses))
            if table.is_host:
                say(f"Hosting '{table.name}' at {places}")
            elif self._resumed:
                say(f"Resuming '{table.name}' from move {len(table.history)}" + (places and f" at {places}"))
            else:
                say(f"Joined '{table.name}', and listening at {places}")
        if fresh := table.chat_count - self._chat_count:
            self._chat_count = table.chat_count
            for line in table.chat[-fresh:]:
                say(f"<{line.name}{'' if line.colour else ', watching'}> {line.text}")
        seats = table.seats
        for seat in seats:
            if seat.stand_in != (seat.id in self._stood_in):
                self._stood_in ^= {seat.id}
                say(f"A bot plays for {seat.name}." if seat.stand_in else f"{seat.name} has the seat back.")
        names = ", ".join(seat.name for seat in seats)
        if table.phase is Phase.LOBBY and table.seats != self._lobby:
            self._lobby = table.seats
            say(f"Seats ({len(table.seats)} of {table.max_seats}): {names}")
        if table.game and not self._started:
            self._started = True
            say(f"Playing, in this order: {names}")
            if table.save_path:
                say(f"Saving to {table.save_path}")

    def mention_absences(self, now: float) -> None:
        for seat in self._table.seats:
            if seat.stand_in and seat.connected:
                self._absent_since.pop(seat.id, None)
                self._awaited.discard(seat.id)
            elif seat.connected:
                self._absent_since.pop(seat.id, None)
                if seat.id in self._awaited:
                    self._awaited.remove(seat.id)
                    say(f"{seat.name} is back.")
            elif (
                now - self._absent_since.setdefault(seat.id, now) > ABSENCE_SECONDS
                and seat.id not in self._awaited
            ):
                self._awaited.add(seat.id)
                say(f"Waiting for {seat.name}, who is not connected.")
