"""Who is connected, and who must go when there are too many."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import trio

from gui.web.serving import limits
from protocol.links.rates import Allowance


@dataclass(eq=False)
class Caller:
    host: str
    scope: trio.CancelScope = field(default_factory=trio.CancelScope)
    has_token: bool = False


class Crowd:
    """The oldest stranger goes rather than the newest, so that idle sockets cannot keep a phone out."""

    def __init__(self) -> None:
        self._callers: list[Caller] = []
        self._allowances: dict[str, Allowance] = {}

    @contextmanager
    def joined(self, host: str) -> Iterator[Caller]:
        """The block is cancelled if this caller must go."""
        self._callers.append(caller := Caller(host))
        self._make_room(host)
        try:
            with caller.scope:
                yield caller
        finally:
            self._callers = [each for each in self._callers if each is not caller]

    def may_ask(self, host: str) -> bool:
        allowance = self._allowances.pop(host, None) or Allowance(
            limits.REQUEST_BURST, limits.REQUESTS_PER_SECOND
        )
        self._allowances[host] = allowance
        if len(self._allowances) > limits.MAX_CONNECTIONS:
            del self._allowances[next(iter(self._allowances))]
        return allowance.spend(trio.current_time())

    def _make_room(self, host: str) -> None:
        strangers = [caller for caller in self._callers if not caller.has_token]
        counts = Counter(caller.host for caller in strangers)
        if (
            counts[host] > limits.MAX_CONNECTIONS_FROM_ONE_ADDRESS
            or len(self._callers) > limits.MAX_CONNECTIONS
        ):
            leaving = max(strangers, key=lambda caller: counts[caller.host])
            self._callers.remove(leaving)
            leaving.scope.cancel()
