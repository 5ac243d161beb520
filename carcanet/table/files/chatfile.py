"""A game's chat, kept beside its key: a record may be shared, and what was said is not for sharing."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from carcanet.records import RecordError
from carcanet.records.files import read_bytes
from protocol.limits import MAX_CHAT_LINES
from protocol.wire.codec import Malformed, decode, encode, end_of_value
from protocol.wire.messages import Chat, from_data, to_data


def save_chat(key: Path, lines: Iterable[Chat]) -> None:
    """With no wait for the disk and no complaint: the other players repeat the latest lines."""
    draft = key.with_suffix(".chat-new")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(b"".join(encode(to_data(line)) for line in lines))
        os.replace(draft, key.with_suffix(".chat"))
    except OSError:
        with suppress(OSError):
            draft.unlink()


def load_chat(key: Path) -> list[Chat]:
    """The lines before any damage. Their signatures are not checked."""
    lines: list[Chat] = []
    with suppress(RecordError, Malformed):
        data, offset = read_bytes(key.with_suffix(".chat")), 0
        while offset < len(data) and len(lines) < MAX_CHAT_LINES:
            start, offset = offset, end_of_value(data, offset)
            if not isinstance(line := from_data(decode(data[start:offset])), Chat):
                break
            lines.append(line)
    return lines
