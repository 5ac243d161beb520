"""The games on the LAN, live."""

from collections.abc import Callable

import trio

from carcanet.records.match import rules
from carcanet.spelling import folded
from carcanet.table.problems import problem
from carcanet.table.signals import Inbox, Subscribers
from protocol import limits
from protocol.network.discovery import Browser, FoundGame, UnansweredGame
from protocol.peer import version_of
from protocol.problems import Problem, ProblemError
from protocol.wire.addresses import parse_bind

# How long a game that cannot be joined waits for a namesake that can.
_NAMESAKE_SECONDS = 3.0
# How long a game of exactly the name typed has to appear, before one in another letter case will do.
_EXACT_SECONDS = 2.0
_POLL_SECONDS = 0.05
# Discovery that works finds a game well within this.
_UNSEEN_SECONDS = 4.0
_MAX_NAMED = 5


class GameBrowser:
    """Lists games while `run` runs. Like a `Table`, it runs once, and `close` is safe in a Qt slot."""

    def __init__(self, bind: str | None = None) -> None:
        # Set if discovery does not work here. `run` then returns.
        self.failure: Problem | None = None
        self._bind = bind
        self._browser: Browser | None = None
        self._subscribers = Subscribers()
        self._inbox = Inbox()

    @property
    def games(self) -> list[FoundGame]:
        """Those that answer now, open ones first."""
        return self._browser.games if self._browser else []

    @property
    def unanswered(self) -> list[UnansweredGame]:
        """Those that are announced and cannot be reached, each with the `problem` that says what to do."""
        return self._browser.unanswered if self._browser else []

    def subscribe(self, callback: Callable[[], None]) -> Callable[[], None]:
        """Call `callback` whenever the games or `failure` change. Returns a function that ends this."""
        return self._subscribers.add(callback)

    def close(self) -> None:
        self._inbox.post(lambda: None)

    async def run(self) -> None:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._browse)
            await self._inbox.take()
            nursery.cancel_scope.cancel()

    async def look_for(self, seconds: float) -> tuple[list[FoundGame], list[UnansweredGame]]:
        """Instead of `run`: what there is after so long. ProblemError if discovery does not work.

        It takes a little longer if a game has been announced by then and has yet to answer.
        """

        async def stop_in_time() -> None:
            await trio.sleep(seconds)
            with trio.move_on_after(limits.CONNECT_SECONDS):
                while self._browser and self._browser.probing:
                    await trio.sleep(_POLL_SECONDS)
            nursery.cancel_scope.cancel()

        async with trio.open_nursery() as nursery:
            nursery.start_soon(stop_in_time)
            await self.run()
            nursery.cancel_scope.cancel()
        if self.failure:
            raise ProblemError(self.failure)
        return self.games, self.unanswered

    async def _browse(self) -> None:
        try:
            self._browser = Browser(version_of(rules()), parse_bind(self._bind), self._subscribers.notify)
            await self._browser.run()
        except ProblemError as error:
            self.failure = error.problem
            self._subscribers.notify()
            self.close()


async def find_game(
    name: str,
    bind: str | None,
    found: Callable[[FoundGame], None],
    *,
    watch: bool,
    tell: Callable[[list[Problem]], None] = lambda problems: None,
) -> None:
    """Wait for a game called `name`, and hand it to `found`. ProblemError if discovery does not work.

    If that takes long, `tell` is told why, once for each kind of reason.
    """
    browser = GameBrowser(bind)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(browser.run)
        give_up, overdue, told = None, trio.current_time() + _UNSEEN_SECONDS, set()
        forgive = trio.current_time() + _EXACT_SECONDS
        while not browser.failure:
            wanted = _meant(name, browser) if trio.current_time() > forgive else name
            named = [game for game in browser.games if game.name == wanted]
            has_room = [game for game in named if watch or not (game.started or game.taken >= game.capacity)]
            best = [game for game in has_room if game.compatible]
            give_up = (give_up or trio.current_time() + _NAMESAKE_SECONDS) if named else None
            if best or (give_up and trio.current_time() > give_up):
                # Now rather than on return, as closing zeroconf takes a moment.
                found((best or named)[0])
                break
            if (
                not named
                and trio.current_time() > overdue
                and (why := _why_not(wanted, browser)).code not in told
            ):
                told.add(why.code)
                tell([why])
            await trio.sleep(_POLL_SECONDS)
        browser.close()
    if browser.failure:
        raise ProblemError(browser.failure)


def _meant(typed: str, browser: GameBrowser) -> str:
    """The one announced name that is `typed` but for letter case or width, or else `typed` itself."""
    names = {game.name for game in browser.games} | {game.name for game in browser.unanswered}
    alike = [name for name in names if folded(name) == folded(typed)]
    return alike[0] if len(alike) == 1 else typed


def _why_not(name: str, browser: GameBrowser) -> Problem:
    if blocked := next((game for game in browser.unanswered if game.name == name), None):
        return blocked.problem
    if others := ", ".join(f"'{game.name}'" for game in browser.games[:_MAX_NAMED]):
        return problem("other-games-seen", name=name, others=others)
    return problem("no-game-seen", name=name)
