"""What the reader and the writer of records agree on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from carcanet import __version__
from carcanet.engine import RULES_VERSION
from protocol.problems import Problem, ProblemError
from protocol.storage.items import encode_items
from protocol.wire.codec import encode
from protocol.wire.messages import Item
from protocol.wire.schema import Count, Name, pack

FORMAT_VERSION = 3
MAGIC = "carcanet-record"
SUFFIX = ".carcanet"
# The longest game, with every expansion, is under 400 KiB.
MAX_RECORD_BYTES = 16 * 1024 * 1024

SENTENCES = {
    "record-unreadable": "Cannot read {path}: {reason}.",
    "not-a-record": "{path} is not a Carcanet game record.",
    "file-too-large": "{path} is too large. Carcanet reads files of up to {most} MiB.",
    "record-format": "{path} is in record format {theirs}, and this version of Carcanet reads format {ours}.",
    "record-rules": "{path} was played under rules version {theirs} by Carcanet {release}, "
    "and does not replay under version {ours}.",
    "record-damaged": "{path} is damaged at entry {number} (byte {offset}): it has {detail}.",
    "record-exists": "{path} already exists and was left alone. Save under another name.",
    "record-in-use": "Another game is being saved to {path}, so it was left alone.",
    "bad-text": "{path}, line {number}: {reason}.",
    "text-too-long": "{path} was not written: the game has too many moves before its last dictated draw.",
    "record-short": "{path} has only {count} moves.",
    "record-replaced": "{path} now holds another game.",
    "record-lost": "The saved game {path} is missing, or was cut short before its first move.",
    "record-unwritable": "Cannot save the game to {path}: {reason}.",
    "record-torn": "The last write to {path} was cut short. It opens at move {number}, its last whole one.",
    "disk-full": "The disk is full, so {path} is not up to date. Saving goes on once there is room.",
    "key-missing": "This computer has no key for {path}. Only the one that played a game can resume it.",
    "key-in-use": "That game is already being played on this computer.",
    "key-ambiguous": "Several players of {path} have their keys here. Say which you are, with --as.",
    "key-damaged": "The key file {path} is damaged at byte {offset}, and was left alone.",
    "key-format": "{path} is in key format {theirs}, and this version of Carcanet reads format {ours}.",
}


@dataclass(frozen=True)
class Header:
    magic: str
    format: Count
    rules: Count
    release: Name


def header() -> bytes:
    return encode(pack(Header(MAGIC, FORMAT_VERSION, RULES_VERSION, __version__)))


def encode_record(items: Sequence[Item]) -> bytes:
    """A whole record, whose first item is its opening."""
    return header() + encode_items(items)


class RecordError(ProblemError):
    """A record cannot be read or written. Its text is one sentence for the user."""

    def __init__(self, code: str, **params: object) -> None:
        super().__init__(Problem.of(SENTENCES, code, **params))

    def __reduce__(self) -> tuple[object, ...]:
        # So that it survives the trip back from a worker process.
        return partial(RecordError, self.problem.code, **self.problem.params), ()
