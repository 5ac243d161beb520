"""Importing this lets wakepy keep Xfce awake, which it refuses only because the screen then stays on too."""

import os

from wakepy.methods.freedesktop import FreedesktopPowerManagementInhibit


class XfcePowerManager(FreedesktopPowerManagementInhibit):
    name = "xfce4-power-manager"

    def caniuse(self) -> bool:
        return os.environ.get("XDG_SESSION_DESKTOP", "").lower() == "xfce"
