"""One peer's running game, which the window and headless play both drive."""

from typing import TYPE_CHECKING

from carcanet.lazy import lazy_exports
from carcanet.table.home import home

if TYPE_CHECKING:
    from carcanet.records import COLOURS, GamePosition, Turn
    from carcanet.records.story import ChangeView
    from carcanet.table.files.saved import UnfinishedGame, forget_game, own_game, unfinished_games
    from carcanet.table.nearby.browser import GameBrowser
    from carcanet.table.options import Options, default_player
    from carcanet.table.parts.asking import KEYBOARD, ScreenId, screen_of
    from carcanet.table.parts.evening import Evening, GestureView, RequestView
    from carcanet.table.parts.watchers import Watchers
    from carcanet.table.past.archive import PastGame, past_games, remember_record
    from carcanet.table.past.standings import Standing, evening_of, standings
    from carcanet.table.past.summary import PlayerResult, Summary
    from carcanet.table.problems import PROBLEMS
    from carcanet.table.running.phone_door import Invitation
    from carcanet.table.running.phone_seats import Phone
    from carcanet.table.running.seats import BotOffer, BranchQuestion, BranchSide, SeatView
    from carcanet.table.table import Table
    from protocol.limits import MAX_CHAT_CHARS, MAX_NAME_CHARS
    from protocol.links.chat import ChatLine
    from protocol.monitor import Passage, SyncRow
    from protocol.network.discovery import FoundGame, UnansweredGame
    from protocol.peer import Phase
    from protocol.problems import Problem, ProblemError
    from protocol.wire.addresses import Address, parse_address
    from protocol.wire.statuses import Watcher
    from protocol.wire.terms import TimeBank
else:
    __getattr__ = lazy_exports(
        __name__,
        {
            "carcanet.records": ["COLOURS", "GamePosition", "Turn"],
            "carcanet.records.story": ["ChangeView"],
            "carcanet.table.parts.asking": ["KEYBOARD", "ScreenId", "screen_of"],
            "carcanet.table.running.phone_door": ["Invitation"],
            "carcanet.table.running.phone_seats": ["Phone"],
            "carcanet.table.parts.watchers": ["Watchers"],
            "protocol.wire.statuses": ["Watcher"],
            "protocol.wire.terms": ["TimeBank"],
            "carcanet.table.past.archive": ["PastGame", "past_games", "remember_record"],
            "carcanet.table.past.standings": ["Standing", "evening_of", "standings"],
            "carcanet.table.past.summary": ["PlayerResult", "Summary"],
            "carcanet.table.nearby.browser": ["GameBrowser"],
            "carcanet.table.parts.evening": ["Evening", "GestureView", "RequestView"],
            "carcanet.table.options": ["Options", "default_player"],
            "carcanet.table.problems": ["PROBLEMS"],
            "carcanet.table.files.saved": ["UnfinishedGame", "forget_game", "own_game", "unfinished_games"],
            "carcanet.table.table": ["Table"],
            "carcanet.table.running.seats": ["BotOffer", "BranchQuestion", "BranchSide", "SeatView"],
            "protocol.wire.addresses": ["Address", "parse_address"],
            "protocol.network.discovery": ["FoundGame", "UnansweredGame"],
            "protocol.limits": ["MAX_CHAT_CHARS", "MAX_NAME_CHARS"],
            "protocol.problems": ["Problem", "ProblemError"],
            "protocol.peer": ["Phase"],
            "protocol.links.chat": ["ChatLine"],
            "protocol.monitor": ["Passage", "SyncRow"],
        },
    )


__all__ = [
    "COLOURS",
    "KEYBOARD",
    "MAX_CHAT_CHARS",
    "MAX_NAME_CHARS",
    "PROBLEMS",
    "Address",
    "BotOffer",
    "BranchQuestion",
    "BranchSide",
    "ChangeView",
    "ChatLine",
    "Evening",
    "FoundGame",
    "GameBrowser",
    "GamePosition",
    "GestureView",
    "Invitation",
    "Options",
    "Passage",
    "PastGame",
    "Phase",
    "Phone",
    "PlayerResult",
    "Problem",
    "ProblemError",
    "RequestView",
    "ScreenId",
    "SeatView",
    "Standing",
    "Summary",
    "SyncRow",
    "Table",
    "TimeBank",
    "Turn",
    "UnansweredGame",
    "UnfinishedGame",
    "Watcher",
    "Watchers",
    "default_player",
    "evening_of",
    "forget_game",
    "home",
    "own_game",
    "parse_address",
    "past_games",
    "remember_record",
    "screen_of",
    "standings",
    "unfinished_games",
]
