"""Keeps a link to every peer that holds a seat: learns their addresses, passes them on, and redials."""

from collections.abc import Iterable

from protocol import limits
from protocol.effects import Remember
from protocol.links.connections import Link, Links
from protocol.local import Local
from protocol.wire.addresses import Address, is_loopback, is_shareable
from protocol.wire.messages import Whereabouts


class Mesh:
    def __init__(self, local: Local, links: Links) -> None:
        self._local = local
        self._links = links
        # Newest first.
        self._book: dict[bytes, tuple[Address, ...]] = {}
        self._next_dial: dict[bytes, float] = {}
        # Where some player is said to be, without saying which.
        self._hints: tuple[Address, ...] = ()
        self._next_hint = 0.0
        self._noted: dict[bytes, Whereabouts] = {}
        self._notes_left = limits.MAX_ADDRESS_NOTES

    def addresses_of(self, key: bytes) -> tuple[Address, ...]:
        return self._book.get(key, ())

    def seek(self, addresses: Iterable[Address]) -> None:
        self._hints = tuple(dict.fromkeys([*addresses, *self._hints]))[: limits.MAX_ADDRESSES_SOUGHT]

    def meet(self, link: Link, *, again: bool = False) -> None:
        """Note where a seat holder is, from what it says and from where it called."""
        assert link.hello
        if link.hello.port:
            stated = self._usable(link, (Address(host, link.hello.port) for host in link.hello.hosts))
            seen = link.target or Address(link.host, link.hello.port)
            self.learn(link.key, [seen, Address(link.host, seen.port), *stated])
            if again:
                self._noted.pop(link.key, None)
            self._note(link.key)

    def hear(self, link: Link, news: Whereabouts, *, in_play: bool) -> None:
        if not self._links.to(news.key):
            unknown = not self._book.get(news.key)
            self.learn(news.key, self._usable(link, news.addresses))
            if in_play and unknown and news.key != self._local.key:
                # Two who never get a link of their own must still find each other after a restart.
                self._note(news.key)

    def tell(self, link: Link) -> None:
        for key in self._book:
            if key != link.key:
                self._links.send(link, self._whereabouts(key))

    def dial(self, wanted: Iterable[bytes]) -> None:
        links, own, now = self._links, self._local.key, self._local.clock.now
        for key in wanted:
            if key == own or links.to(key):
                self._next_dial.pop(key, None)
                continue
            if now >= self._next_hint:
                self._next_hint = now + limits.REDIAL_SECONDS
                for address in self._hints:
                    links.dial(address, None)
            # Either end may be the only one that can get through, so both dial, but out of step.
            delay = 0 if own < key else limits.REDIAL_SECONDS / 2
            if key in self._book and now >= self._next_dial.setdefault(key, now + delay):
                self._next_dial[key] = now + limits.REDIAL_SECONDS
                for address in self._book[key]:
                    links.dial(address, key)

    def _note(self, key: bytes) -> None:
        news = self._whereabouts(key)
        if news != self._noted.get(key) and self._notes_left:
            self._noted[key] = news
            self._notes_left -= 1
            self._local.outbox.add(Remember(news))

    def _whereabouts(self, key: bytes) -> Whereabouts:
        return Whereabouts(key, tuple(address for address in self._book[key] if is_shareable(address.host)))

    def learn(self, key: bytes, addresses: Iterable[Address]) -> None:
        self._book[key] = tuple(dict.fromkeys([*addresses, *self._book.get(key, ())]))[: limits.MAX_ADDRESSES]

    @staticmethod
    def _usable(link: Link, addresses: Iterable[Address]) -> list[Address]:
        """Another machine's loopback is not ours."""
        return [address for address in addresses if is_loopback(link.host) or not is_loopback(address.host)]
