"""Inviting a phone to an event, or a browser to be its big screen."""

from PySide6.QtWidgets import QWidget

from carcanet.event import Event
from carcanet.table import Phone
from gui.i18n import tr
from gui.window.panels.phones import InvitingDialog, Purpose


class EventPhonesDialog(InvitingDialog):
    def __init__(self, parent: QWidget, event: Event) -> None:
        self._event = event
        super().__init__(parent, event.phones, event.subscribe)

    def _purposes(self) -> dict[Purpose, str]:
        event = self._event
        found: dict[Purpose, str] = {}
        if event.state and event.state.takes_entries:
            found[None, False] = tr("A new player")
        found[None, True] = tr("A big screen, in any browser")
        for at, name in enumerate(event.mine):
            if name != event.player:
                found[at, False] = tr("The seat of {who}", who=name)
        return found

    def _about(self, phone: Phone) -> str:
        if phone.name:
            return phone.name if phone.connected else tr("{who}: the phone is dark", who=phone.name)
        return super()._about(phone)
