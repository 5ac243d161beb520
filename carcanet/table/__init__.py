"""One peer's running game, which the window and headless play both drive."""

from carcanet.records import COLOURS, Turn
from carcanet.table.browser import GameBrowser
from carcanet.table.home import home
from carcanet.table.options import Options, default_player
from carcanet.table.problems import PROBLEMS
from carcanet.table.saved import UnfinishedGame, forget_game, unfinished_games
from carcanet.table.table import Table
from carcanet.table.view import BotOffer, BranchQuestion, Seat
from protocol.addresses import Address, parse_address
from protocol.discovery import FoundGame
from protocol.limits import MAX_CHAT_CHARS, MAX_NAME_CHARS
from protocol.problems import Problem, ProblemError
from protocol.state import Phase
from protocol.talk import ChatLine

__all__ = [
    "COLOURS",
    "MAX_CHAT_CHARS",
    "MAX_NAME_CHARS",
    "PROBLEMS",
    "Address",
    "BotOffer",
    "BranchQuestion",
    "ChatLine",
    "FoundGame",
    "GameBrowser",
    "Options",
    "Phase",
    "Problem",
    "ProblemError",
    "Seat",
    "Table",
    "Turn",
    "UnfinishedGame",
    "default_player",
    "forget_game",
    "home",
    "parse_address",
    "unfinished_games",
]
