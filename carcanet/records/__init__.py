"""Games on disk: append-only sequences of CBOR values that anyone can verify and replay."""

from carcanet.records.format import FORMAT_VERSION, SUFFIX, RecordError
from carcanet.records.match import COLOURS, Turn
from carcanet.records.reader import Record, read_record
from carcanet.records.writer import save_game

__all__ = ["COLOURS", "FORMAT_VERSION", "SUFFIX", "Record", "RecordError", "Turn", "read_record", "save_game"]
