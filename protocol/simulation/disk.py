"""A record and a key's journal, as the bytes that a real disk would hold."""

from collections.abc import Sequence

from protocol.storage.items import encode_items
from protocol.subject import Dice
from protocol.wire.messages import Item, Note


class PowerCut(Exception):
    pass


class Disk:
    """A `protocol.effects.Store`. While it is `failing`, the next write is torn and raises PowerCut."""

    def __init__(self, dice: Dice) -> None:
        self.record = b""
        self.journal = b""
        self.asides: list[bytes] = []
        self.failing = False
        self._dice = dice
        # The record and the journal as a backup would have found them, after each write to the record.
        self._copies: list[tuple[bytes, bytes]] = []

    def remember(self, notes: Sequence[Note]) -> None:
        self.journal += self._written(encode_items(notes))
        self._check_power()

    def write(self, items: Sequence[Item]) -> None:
        self.record += self._written(encode_items(items))
        self._check_power()
        self._copies.append((self.record, self.journal))

    def rewrite(self, items: Sequence[Item]) -> None:
        self.asides.append(self.record)
        # A rename: the old record or the new one, and never a part.
        if not self.failing or self._dice.chance(0.5):
            self.record = encode_items(items)
        self._check_power()

    def restore(self, *, record: bool, journal: bool) -> bool:
        """Put back either file, or both, as it once was. False if there is no older copy."""
        if len(self._copies) < 2:
            return False
        old_record, old_journal = self._dice.pick(self._copies[:-1])
        self.record = old_record if record else self.record
        self.journal = old_journal if journal else self.journal
        return True

    def holds(self, item: bytes) -> bool:
        return self.record.rfind(item) >= 0 or any(item in aside for aside in self.asides)

    def _written(self, data: bytes) -> bytes:
        if not self.failing or self._dice.chance(0.2):
            return data
        kept = data[: self._dice.below(len(data))]
        return kept.ljust(len(data), b"\0") if self._dice.chance(0.3) else kept

    def _check_power(self) -> None:
        if self.failing:
            raise PowerCut
