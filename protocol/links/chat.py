"""Chat. Each line is signed and passed on by everyone once. None of it is logged or saved."""

from collections import deque
from dataclasses import dataclass

from protocol import limits
from protocol.links.connections import Link, Links
from protocol.links.rates import Allowance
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


class Talk:
    def __init__(self, links: Links, entropy: bytes) -> None:
        self.lines: deque[ChatLine] = deque(maxlen=limits.MAX_CHAT_LINES)
        # Counts all lines, as `lines` forgets the oldest.
        self.count = 0
        self._links = links
        self._entropy = entropy
        self._seen: dict[bytes, None] = {}
        self._allowances: dict[bytes | None, Allowance] = {}

    def say(self, terms: Terms, name: str, text: str) -> None:
        if not (text := plain(text).strip()):
            return
        if len(text) > limits.MAX_CHAT_CHARS:
            self._links.report(problem("chat-too-long", most=limits.MAX_CHAT_CHARS))
            return
        identity, name = self._links.identity, tidy_name(name) or "Spectator"
        nonce = hash_of("chat", self._entropy, self.count)[:16]
        chat = Chat(identity.key, nonce, name, text, identity.sign("chat", terms.game, nonce, name, text))
        if not self._pass_on(terms, chat, None):
            self._links.report(problem("chat-too-fast"))

    def hear(self, terms: Terms, link: Link, chat: Chat) -> None:
        if chat.signature not in self._seen:
            if not is_signed(chat.key, chat.signature, "chat", terms.game, chat.nonce, chat.name, chat.text):
                raise Malformed("a chat line with a false signature")
            self._pass_on(terms, chat, link)

    def _pass_on(self, terms: Terms, chat: Chat, source: Link | None) -> bool:
        seat = next((seat for seat in terms.seats if seat.key == chat.key), None)
        # Keys cost nothing, so all spectators share one allowance.
        self._allowances = {key: left for key, left in self._allowances.items() if key in (None, *terms.keys)}
        fresh = Allowance(limits.CHAT_BURST, limits.CHAT_PER_SECOND)
        if not self._allowances.setdefault(seat.key if seat else None, fresh).spend(self._links.now):
            return False
        self._seen[chat.signature] = None
        if len(self._seen) > limits.MAX_CHAT_REMEMBERED:
            del self._seen[next(iter(self._seen))]
        self.lines.append(
            ChatLine(seat.name if seat else chat.name, seat.colour if seat else None, chat.text)
        )
        self.count += 1
        self._links.broadcast(chat, but=source)
        return True
