"""Games on disk: append-only sequences of CBOR values that anyone can verify and replay."""

from carcanet.records.format import FORMAT_VERSION, SUFFIX, RecordError
from carcanet.records.match import COLOURS, Turn
from carcanet.records.position import GamePosition
from carcanet.records.reader import Record, read_position, read_record
from carcanet.records.writer import save_game

__all__ = [
    "COLOURS",
    "FORMAT_VERSION",
    "SUFFIX",
    "GamePosition",
    "Record",
    "RecordError",
    "Turn",
    "read_position",
    "read_record",
    "save_game",
]
