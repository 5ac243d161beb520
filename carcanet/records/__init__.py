"""Games on disk: append-only sequences of CBOR values that anyone can verify and replay."""

from carcanet.records.format import FORMAT_VERSION, SUFFIX, RecordError
from carcanet.records.match import COLOURS, Turn
from carcanet.records.position import GamePosition
from carcanet.records.reader import Record, read_position, read_record
from carcanet.records.result import Placing
from carcanet.records.story import Credit
from carcanet.records.text.lines import TextError
from carcanet.records.text.reading import game_from_text
from carcanet.records.text.writing import game_to_text
from carcanet.records.writer import save_game, save_position

__all__ = [
    "COLOURS",
    "FORMAT_VERSION",
    "SUFFIX",
    "Credit",
    "GamePosition",
    "Placing",
    "Record",
    "RecordError",
    "TextError",
    "Turn",
    "game_from_text",
    "game_to_text",
    "read_position",
    "read_record",
    "save_game",
    "save_position",
]
