"""What fills the window, one screen at a time. Each is loaded when it is first shown."""

from typing import TYPE_CHECKING

from carcanet.lazy import lazy_exports

if TYPE_CHECKING:
    from gui.coach.coaching import Coaching
    from gui.coach.screen import CoachScreen
    from gui.screens.lobby import ConnectingScreen, LobbyScreen
    from gui.screens.past import PastScreen
    from gui.screens.play import PlayScreen
    from gui.screens.replay import Reel, ReplayScreen
    from gui.screens.result import ResultScreen
    from gui.screens.start import StartScreen
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "gui.coach.coaching": ["Coaching"],
            "gui.coach.screen": ["CoachScreen"],
            "gui.screens.lobby": ["ConnectingScreen", "LobbyScreen"],
            "gui.screens.past": ["PastScreen"],
            "gui.screens.play": ["PlayScreen"],
            "gui.screens.replay": ["Reel", "ReplayScreen"],
            "gui.screens.result": ["ResultScreen"],
            "gui.screens.start": ["StartScreen"],
        },
    )

__all__ = [
    "CoachScreen",
    "Coaching",
    "ConnectingScreen",
    "LobbyScreen",
    "PastScreen",
    "PlayScreen",
    "Reel",
    "ReplayScreen",
    "ResultScreen",
    "StartScreen",
]
