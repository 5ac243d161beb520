"""Records and journals: their bytes, and a ready-made store."""

from protocol.storage.items import (
    Damaged,
    Replayed,
    encode_items,
    is_torn,
    items_in,
    read_log,
    read_note,
    read_notes,
)

__all__ = [
    "Damaged",
    "Replayed",
    "encode_items",
    "is_torn",
    "items_in",
    "read_log",
    "read_note",
    "read_notes",
]
