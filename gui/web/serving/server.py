"""A small web server on trio: it answers GET for a site's files, and hands it the WebSockets."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from ipaddress import ip_address
from typing import NamedTuple, Protocol

import h11
import trio

from gui.web.serving import limits
from gui.web.serving.crowd import Caller, Crowd
from gui.web.serving.websocket import Closed, WebSocket

SOCKET_PATH = "/socket"
_log = logging.getLogger(__name__)


class File(NamedTuple):
    data: bytes
    media_type: str
    never_changes: bool = False


class Site(Protocol):
    async def file(self, path: str) -> File | None: ...

    async def visit(self, socket: WebSocket, caller: Caller) -> None:
        """It may end by raising Closed."""


class _Refusal(Exception):
    def __init__(self, status: int, reason: str) -> None:
        self.status, self.file = status, File(f"{reason}\n".encode(), "text/plain; charset=utf-8")


async def serve(listener: trio.SocketListener, site: Site) -> None:
    """Until it is cancelled."""
    crowd = Crowd()
    async with trio.open_nursery() as nursery:
        while True:
            try:
                stream = await listener.accept()
            except OSError:
                # The system is out of files or memory for now.
                await trio.sleep(limits.FAREWELL_SECONDS)
            else:
                nursery.start_soon(_attend, stream, site, crowd)


@contextmanager
def faults_logged() -> Iterator[None]:
    """A fault of ours costs a phone a moment, and must not cost the table its game."""
    try:
        yield
    except Exception:
        _log.exception("A phone could not be served")


async def _attend(stream: trio.SocketStream, site: Site, crowd: Crowd) -> None:
    async with stream:
        with faults_logged(), suppress(OSError, trio.BrokenResourceError, trio.TooSlowError):
            await _Connection(stream, site, crowd).run()


def _plain_host(address: str) -> str:
    """A socket that takes both kinds of address gives an IPv4 one in IPv6's form."""
    host = ip_address(address.partition("%")[0])
    return str(getattr(host, "ipv4_mapped", None) or host)


class _Connection:
    def __init__(self, stream: trio.SocketStream, site: Site, crowd: Crowd) -> None:
        self._stream, self._site, self._crowd = stream, site, crowd
        self._wire = h11.Connection(h11.SERVER, max_incomplete_event_size=limits.MAX_REQUEST_BYTES)
        self._socket: WebSocket | None = None
        address, port = stream.socket.getsockname()[:2]
        host = _plain_host(address)
        self._name = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"

    async def run(self) -> None:
        try:
            with self._crowd.joined(_plain_host(self._stream.socket.getpeername()[0])) as caller:
                while await self._answer_one(caller):
                    self._wire.start_next_cycle()
            if caller.scope.cancelled_caught:
                raise _Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "There are too many connections.")
        except _Refusal as refusal:
            if self._socket:
                await self._socket.close(Closed(refusal.file.data.decode().strip()))
            elif self._wire.our_state in (h11.IDLE, h11.SEND_RESPONSE):
                with trio.move_on_after(limits.FAREWELL_SECONDS):
                    await self._respond(refusal.status, refusal.file, ("connection", "close"))
                    await self._drain()

    async def _answer_one(self, caller: Caller) -> bool:
        """Whether another request may follow."""
        if not (request := await self._next_request()):
            return False
        if not self._crowd.may_ask(caller.host):
            raise _Refusal(HTTPStatus.TOO_MANY_REQUESTS, "There are too many requests.")
        path = request.target.decode("ascii", "replace").partition("?")[0]
        self._check(request, needs_origin=path == SOCKET_PATH)
        if path == SOCKET_PATH:
            await self._upgrade(request, caller)
            return False
        if not (file := await self._site.file(path)):
            raise _Refusal(HTTPStatus.NOT_FOUND, "There is no such page.")
        await self._respond(HTTPStatus.OK, file)
        return self._wire.states == {h11.CLIENT: h11.DONE, h11.SERVER: h11.DONE}

    async def _next_request(self) -> h11.Request | None:
        size = 0
        with trio.move_on_after(limits.REQUEST_SECONDS):
            try:
                while (event := self._wire.next_event()) is h11.NEED_DATA:
                    # No more than would fit, as the parser counts only what is incomplete.
                    if size >= limits.MAX_REQUEST_BYTES:
                        raise _Refusal(HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "The request is too long.")
                    data = await self._stream.receive_some(limits.MAX_REQUEST_BYTES - size)
                    self._wire.receive_data(data)
                    size += len(data)
                if not isinstance(event, h11.Request):
                    return None
                if event.method != b"GET":
                    raise _Refusal(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET is answered.")
                if not isinstance(self._wire.next_event(), h11.EndOfMessage):
                    raise _Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "A request may have no body.")
            except h11.RemoteProtocolError as error:
                raise _Refusal(error.error_status_hint, "That is no HTTP request.") from error
            return event
        if self._wire.trailing_data[0]:
            raise _Refusal(HTTPStatus.REQUEST_TIMEOUT, "The request took too long.")
        return None

    def _check(self, request: h11.Request, *, needs_origin: bool) -> None:
        """Else any site that a guest has open could reach us through their browser."""
        headers = dict(request.headers)
        if headers.get(b"host") != self._name.encode():
            raise _Refusal(HTTPStatus.MISDIRECTED_REQUEST, f"Open this page as http://{self._name}/")
        origin = headers.get(b"origin")
        if origin != f"http://{self._name}".encode() and (origin or needs_origin):
            raise _Refusal(HTTPStatus.FORBIDDEN, "Only the table's own page may ask.")

    async def _upgrade(self, request: h11.Request, caller: Caller) -> None:
        try:
            self._socket = socket = WebSocket(self._stream, request, self._wire.trailing_data[0])
        except Closed as error:
            raise _Refusal(HTTPStatus.BAD_REQUEST, error.reason) from error
        why = Closed()
        try:
            await socket.accept()
            await self._site.visit(socket, caller)
        except Closed as error:
            why = error
        await socket.close(why)
        with trio.move_on_after(limits.FAREWELL_SECONDS):
            await self._drain()

    async def _respond(self, status: int, file: File, *more: tuple[str, str]) -> None:
        policy = (
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            f"connect-src ws://{self._name}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        )
        headers = [
            ("content-type", file.media_type),
            ("content-length", str(len(file.data))),
            ("cache-control", "max-age=86400, immutable" if file.never_changes else "no-cache"),
            ("content-security-policy", policy),
            ("x-content-type-options", "nosniff"),
            ("referrer-policy", "no-referrer"),
            *more,
        ]
        data = self._wire.send(h11.Response(status_code=status, headers=headers)) or b""
        # The answer to a HEAD, which is a refusal, may have no body.
        with suppress(h11.LocalProtocolError):
            data += self._wire.send(h11.Data(file.data)) or b""
            data += self._wire.send(h11.EndOfMessage()) or b""
        with trio.fail_after(limits.SEND_SECONDS):
            await self._stream.send_all(data)

    async def _drain(self) -> None:
        """To close with bytes unread would reset the connection, and the refusal would be lost."""
        await self._stream.send_eof()
        while await self._stream.receive_some():
            pass
