"""trio as a guest of Qt's event loop: one thread runs both, so neither needs locks."""

from collections.abc import Awaitable, Callable
from typing import Any

import trio
from PySide6.QtCore import QCoreApplication, QEvent, QObject

from carcanet.table.signals import Inbox

# How long tasks get to say goodbye to the other peers when the window closes.
GOODBYE_SECONDS = 3.0
_CALL = QEvent.Type(QEvent.registerEventType())


class _Call(QEvent):
    def __init__(self, function: Callable[[], object]) -> None:
        super().__init__(_CALL)
        self.function = function


class Guest(QObject):
    def __init__(self, on_done: Callable[[], None] = lambda: None) -> None:
        super().__init__()
        self.done = False
        self.error: BaseException | None = None
        self._on_done = on_done
        self._inbox = Inbox()
        self._stopping = False
        self._nursery: trio.Nursery
        trio.lowlevel.start_guest_run(
            self._main,
            run_sync_soon_threadsafe=lambda function: QCoreApplication.postEvent(self, _Call(function)),
            done_callback=self._finish,
        )

    def spawn(self, task: Callable[[], Awaitable[object]]) -> None:
        self._inbox.post(lambda: self._nursery.start_soon(task))

    def stop(self) -> None:
        """Waits a little for running tasks, then cancels them."""
        self._inbox.post(lambda: setattr(self, "_stopping", True))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, _Call):
            event.function()
            return True
        return super().event(event)

    async def _main(self) -> None:
        async with trio.open_nursery() as self._nursery:
            while not self._stopping:
                (await self._inbox.take())()
            self._nursery.cancel_scope.relative_deadline = GOODBYE_SECONDS

    def _finish(self, outcome: Any) -> None:
        self.done = True
        self.error = getattr(outcome, "error", None)
        self._on_done()
