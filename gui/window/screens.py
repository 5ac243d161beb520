"""What fills the window, one screen at a time. Each is loaded when it is first shown."""

from typing import TYPE_CHECKING

from carcanet.lazy import lazy_exports

if TYPE_CHECKING:
    from gui.guide.progress import GuideProgress
    from gui.window.big.window import BigScreen
    from gui.window.coach.coaching import Coaching
    from gui.window.coach.puzzles import PuzzleScreen
    from gui.window.coach.puzzling import Puzzling
    from gui.window.coach.screen import CoachScreen
    from gui.window.event.plan import Draft, PlanScreen
    from gui.window.event.screen import EnteringScreen, EventScreen, closing_question
    from gui.window.event.strip import EventStrip
    from gui.window.guide.screen import GuideScreen
    from gui.window.lobby.screen import ConnectingScreen, LobbyScreen
    from gui.window.past.replay import Recording, ReplayScreen
    from gui.window.past.screen import PastScreen
    from gui.window.play.screen import PlayScreen
    from gui.window.result.screen import ResultScreen
    from gui.window.start.screen import StartScreen
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "gui.window.big.window": ["BigScreen"],
            "gui.window.event.plan": ["Draft", "PlanScreen"],
            "gui.window.event.screen": ["EnteringScreen", "EventScreen", "closing_question"],
            "gui.window.event.strip": ["EventStrip"],
            "gui.window.coach.coaching": ["Coaching"],
            "gui.window.coach.puzzles": ["PuzzleScreen"],
            "gui.window.coach.puzzling": ["Puzzling"],
            "gui.window.coach.screen": ["CoachScreen"],
            "gui.guide.progress": ["GuideProgress"],
            "gui.window.guide.screen": ["GuideScreen"],
            "gui.window.lobby.screen": ["ConnectingScreen", "LobbyScreen"],
            "gui.window.past.screen": ["PastScreen"],
            "gui.window.play.screen": ["PlayScreen"],
            "gui.window.past.replay": ["Recording", "ReplayScreen"],
            "gui.window.result.screen": ["ResultScreen"],
            "gui.window.start.screen": ["StartScreen"],
        },
    )

__all__ = [
    "BigScreen",
    "CoachScreen",
    "Coaching",
    "ConnectingScreen",
    "Draft",
    "EnteringScreen",
    "EventScreen",
    "EventStrip",
    "GuideProgress",
    "GuideScreen",
    "LobbyScreen",
    "PastScreen",
    "PlanScreen",
    "PlayScreen",
    "PuzzleScreen",
    "Puzzling",
    "Recording",
    "ReplayScreen",
    "ResultScreen",
    "StartScreen",
    "closing_question",
]
