"""JSON messages over one WebSocket."""

import json
from collections.abc import Mapping
from contextlib import suppress

import h11
import trio
from wsproto import ConnectionType, WSConnection, events
from wsproto.connection import ConnectionState
from wsproto.frame_protocol import CloseReason
from wsproto.utilities import RemoteProtocolError

from gui.web.serving import limits
from protocol.links.rates import Allowance


class Closed(Exception):
    """The browser has gone, or has broken a rule. Its last words say which."""

    def __init__(self, reason: str = "", code: int = CloseReason.POLICY_VIOLATION) -> None:
        super().__init__(reason)
        self.reason, self.code = reason, code


class WebSocket:
    def __init__(self, stream: trio.SocketStream, request: h11.Request, unread: bytes) -> None:
        """Raises Closed if the request is no handshake."""
        self._stream = stream
        self._wire = WSConnection(ConnectionType.SERVER)
        try:
            self._wire.initiate_upgrade_connection([*request.headers], request.target)
        except (RemoteProtocolError, h11.ProtocolError, UnicodeError) as error:
            raise Closed("That is no WebSocket handshake.") from error
        self._acceptance = self._wire.send(events.AcceptConnection())
        self._wire.receive_data(unread)
        self._sending = trio.Lock()
        self._messages = Allowance(limits.MESSAGE_BURST, limits.MESSAGES_PER_SECOND)
        self._bytes = Allowance(limits.SOCKET_BYTE_BURST, limits.SOCKET_BYTES_PER_SECOND)

    async def accept(self) -> None:
        await self._write(self._acceptance)

    async def send(self, message: Mapping[str, object]) -> None:
        """It may hold dataclasses."""
        if self._wire.state is not ConnectionState.OPEN:
            raise Closed()
        text = json.dumps(message, ensure_ascii=False, separators=(",", ":"), default=vars)
        await self._write(self._wire.send(events.TextMessage(text)))

    async def receive(self, seconds: float) -> object:
        with trio.move_on_after(seconds):
            text = await self._receive_text()
            if not self._messages.spend(trio.current_time()):
                raise Closed("Too many messages.")
            try:
                return json.loads(text)
            except (ValueError, RecursionError) as error:
                raise Closed("A message is not JSON.", CloseReason.INVALID_FRAME_PAYLOAD_DATA) from error
        raise Closed("No message came in time.")

    async def close(self, why: Closed) -> None:
        if self._wire.state in (ConnectionState.OPEN, ConnectionState.REMOTE_CLOSING):
            with trio.move_on_after(limits.FAREWELL_SECONDS), suppress(Closed):
                await self._write(self._wire.send(events.CloseConnection(why.code, why.reason)))

    async def _receive_text(self) -> str:
        text = ""
        while True:
            await trio.lowlevel.checkpoint()
            match next(self._wire.events(), None):
                case None:
                    await self._read()
                case events.TextMessage(data=part, message_finished=is_whole):
                    if len((text := text + part).encode()) > limits.MAX_MESSAGE_BYTES:
                        raise Closed("A message is too long.", CloseReason.MESSAGE_TOO_BIG)
                    if is_whole:
                        return text
                case events.BytesMessage():
                    raise Closed("A message is not text.", CloseReason.UNSUPPORTED_DATA)
                case events.Ping() as ping:
                    await self._write(self._wire.send(ping.response()))
                case events.CloseConnection(code=code):
                    raise Closed(code=code)

    async def _read(self) -> None:
        try:
            data = await self._stream.receive_some(limits.MAX_MESSAGE_BYTES)
        except trio.BrokenResourceError as error:
            raise Closed() from error
        if not data:
            raise Closed()
        if not self._bytes.spend(trio.current_time(), len(data)):
            raise Closed("Too much was sent.")
        self._wire.receive_data(data)

    async def _write(self, data: bytes) -> None:
        try:
            with trio.fail_after(limits.SEND_SECONDS):
                async with self._sending:
                    await self._stream.send_all(data)
        except (trio.BrokenResourceError, trio.TooSlowError) as error:
            raise Closed() from error
