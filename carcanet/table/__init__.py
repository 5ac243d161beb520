"""One peer's running game, which the window and headless play both drive."""

from carcanet.records import COLOURS, Turn
from carcanet.table.browser import GameBrowser
from carcanet.table.home import home
from carcanet.table.options import Options, default_player
from carcanet.table.problems import PROBLEMS
from carcanet.table.table import Table
from carcanet.table.view import Seat
from protocol.addresses import Address, parse_address
from protocol.core import Phase
from protocol.discovery import FoundGame
from protocol.limits import MAX_NAME_CHARS
from protocol.problems import Problem, ProblemError

__all__ = [
    "COLOURS",
    "MAX_NAME_CHARS",
    "PROBLEMS",
    "Address",
    "FoundGame",
    "GameBrowser",
    "Options",
    "Phase",
    "Problem",
    "ProblemError",
    "Seat",
    "Table",
    "Turn",
    "default_player",
    "home",
    "parse_address",
]
