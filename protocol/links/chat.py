"""Chat. Each line is signed and passed on by everyone once. None of it is in the log."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from protocol import limits
from protocol.links.connections import Link, Links
from protocol.links.rates import Allowance
from protocol.local import Local
from protocol.problems import problem
from protocol.wire.codec import Malformed
from protocol.wire.keys import hash_of, is_signed
from protocol.wire.messages import Chat
from protocol.wire.terms import Terms
from protocol.wire.text import plain, tidy_name


@dataclass(frozen=True)
class ChatLine:
    name: str
    # None for a spectator, whose name is only what it calls itself.
    colour: str | None
    text: str


class Conversation:
    def __init__(self, local: Local, links: Links) -> None:
        self.lines: deque[ChatLine] = deque(maxlen=limits.MAX_CHAT_LINES)
        # The same as they were signed, to be saved and repeated.
        self.signed: deque[Chat] = deque(maxlen=limits.MAX_CHAT_LINES)
        # Counts all lines, as `lines` forgets the oldest.
        self.count = 0
        self._local = local
        self._links = links
        self._seen: dict[bytes, None] = {}
        self._allowances: dict[bytes | None, Allowance] = {}

    def say(self, terms: Terms, name: str, text: str) -> None:
        if not (text := plain(text).strip()):
            return
        if len(text) > limits.MAX_CHAT_CHARS:
            self._local.outbox.report(problem("chat-too-long", most=limits.MAX_CHAT_CHARS))
            return
        identity, name = self._local.identity, tidy_name(name) or "Spectator"
        nonce = hash_of("chat", self._local.entropy, self.count)[:16]
        chat = Chat(identity.key, nonce, name, text, identity.sign("chat", terms.game, nonce, name, text))
        if not self._pass_on(terms, chat, None):
            self._local.outbox.report(problem("chat-too-fast"))

    def hear(self, terms: Terms, link: Link, chat: Chat) -> None:
        if chat.signature not in self._seen:
            if not _is_genuine(terms, chat):
                raise Malformed("a chat line with a false signature")
            self._pass_on(terms, chat, link)

    def restore(self, terms: Terms, saved: Iterable[Chat]) -> None:
        for chat in saved:
            if chat.signature not in self._seen and _is_genuine(terms, chat):
                self._keep(terms, chat)

    def catch_up(self, link: Link) -> None:
        """Repeat the latest lines, which it may have missed."""
        for chat in list(self.signed)[-limits.CHAT_CATCH_UP_LINES :]:
            self._links.send(link, chat)

    def _pass_on(self, terms: Terms, chat: Chat, source: Link | None) -> bool:
        # Keys cost nothing, so all spectators share one allowance.
        speaker = chat.key if chat.key in terms.keys else None
        self._allowances = {key: left for key, left in self._allowances.items() if key in (None, *terms.keys)}
        fresh = Allowance(limits.CHAT_BURST, limits.CHAT_PER_SECOND)
        if not self._allowances.setdefault(speaker, fresh).spend(self._local.clock.now):
            return False
        self._keep(terms, chat)
        self._links.broadcast(chat, but=source)
        return True

    def _keep(self, terms: Terms, chat: Chat) -> None:
        self._seen[chat.signature] = None
        if len(self._seen) > limits.MAX_CHAT_REMEMBERED:
            del self._seen[next(iter(self._seen))]
        seat = next((seat for seat in terms.seats if seat.key == chat.key), None)
        self.lines.append(
            ChatLine(seat.name if seat else chat.name, seat.colour if seat else None, chat.text)
        )
        self.signed.append(chat)
        self.count += 1


def _is_genuine(terms: Terms, chat: Chat) -> bool:
    return is_signed(chat.key, chat.signature, "chat", terms.game, chat.nonce, chat.name, chat.text)
