"""What is said at a table."""

from carcanet.records.match import Match
from carcanet.table.running.runner import Runner
from protocol.links.chat import ChatLine
from protocol.peer import Peer


class TableChat:
    """`Table.chat`."""

    def __init__(self, peer: Peer[Match], runner: Runner) -> None:
        self._peer = peer
        self._runner = runner

    @property
    def signature(self) -> object:
        return self.count

    @property
    def lines(self) -> tuple[ChatLine, ...]:
        """The latest, oldest first. Their text is plain: never show it as markup."""
        return tuple(self._peer.chat.lines)

    @property
    def count(self) -> int:
        """How many lines there have been, including those that `lines` has dropped."""
        return self._peer.chat.count

    def say(self, text: str) -> None:
        """Add a line of up to `MAX_CHAT_CHARS` for everyone. A blank one is dropped."""

        def job() -> None:
            if self._peer.terms:
                self._peer.chat.say(self._peer.terms, self._peer.door.name, text)

        self._runner.post(job)
