"""trio as a guest of Qt's event loop: one thread runs both, so neither needs locks."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QCoreApplication, QEvent, QObject

if TYPE_CHECKING:
    import trio

    from carcanet.table.signals import Inbox

# How long tasks get to say goodbye to the other peers when the window closes.
GOODBYE_SECONDS = 3.0
_CALL = QEvent.Type(QEvent.registerEventType())


class _Call(QEvent):
    def __init__(self, function: Callable[[], object]) -> None:
        super().__init__(_CALL)
        self.function = function


class TrioGuest(QObject):
    def __init__(self, on_done: Callable[[], None] = lambda: None) -> None:
        super().__init__()
        self.done = False
        self.error: BaseException | None = None
        self._on_done = on_done
        self._stopping = False
        self._nursery: trio.Nursery

    def start(self) -> None:
        self._inbox.post(lambda: None)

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

    @cached_property
    def _inbox(self) -> Inbox:
        """trio is slow to load, so it starts with its first job, after the window is on view."""
        import trio

        from carcanet.table.signals import Inbox

        inbox = Inbox()

        async def main() -> None:
            async with trio.open_nursery() as self._nursery:
                while not self._stopping:
                    (await inbox.take())()
                self._nursery.cancel_scope.relative_deadline = GOODBYE_SECONDS

        trio.lowlevel.start_guest_run(
            main,
            run_sync_soon_threadsafe=lambda function: QCoreApplication.postEvent(self, _Call(function)),
            done_callback=self._finish,
        )
        return inbox

    def _finish(self, outcome: Any) -> None:
        self.done = True
        self.error = getattr(outcome, "error", None)
        self._on_done()
