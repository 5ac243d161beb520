"""A page without a browser, for the tests that are about what is sent."""

import json
from urllib.parse import urlsplit

import trio
from wsproto import ConnectionType, WSConnection, events

from tests.table.helpers import until


async def connect(link, source="127.0.0.1"):
    """Any other `source` is another address on loopback."""
    place = urlsplit(link)
    return await trio.open_tcp_stream(place.hostname, place.port, local_address=source)


class Wire:
    def __init__(self, link, source="127.0.0.1", locale="en"):
        self.link, self.source, self.locale = link, source, locale
        self.page, self.toasts, self.heard = {}, [], []
        self.token = self.refusal = self.closed = None
        self._answers = self._asked = 0
        self._wire = WSConnection(ConnectionType.CLIENT)

    async def open(self, nursery, hello=True):
        place = urlsplit(self.link)
        self.stream = await connect(self.link, self.source)
        origin = [(b"origin", f"http://{place.netloc}".encode())]
        await self.stream.send_all(
            self._wire.send(events.Request(place.netloc, "/socket", extra_headers=origin))
        )
        self._wire.receive_data(await self.stream.receive_some())
        assert isinstance(next(self._wire.events()), events.AcceptConnection)
        nursery.start_soon(self._listen)
        if hello:
            await self.send({"codes": [place.fragment, ""], "languages": [self.locale]})
            await until(lambda: self.page or self.refusal)
        return self

    async def again(self, nursery, **how):
        """Another socket with this one's token."""
        return await Wire(f"{self.link.partition('#')[0]}#{self.token}", **how).open(nursery)

    async def send(self, message):
        await self.send_event(events.TextMessage(json.dumps(message)))

    async def send_event(self, event):
        await self.stream.send_all(self._wire.send(event))

    async def ask(self, **message):
        self._asked += 1
        await self.send(message)
        await until(lambda: self._answers == self._asked)

    async def _listen(self):
        text = ""
        try:
            async for data in self.stream:
                self._wire.receive_data(data)
                for event in self._wire.events():
                    if isinstance(event, events.CloseConnection):
                        self.closed = event.reason
                    elif isinstance(event, events.TextMessage):
                        text += event.data
                        if event.message_finished:
                            self._hear(json.loads(text))
                            text = ""
        except (trio.BrokenResourceError, trio.ClosedResourceError):
            pass
        self.closed = self.closed or ""

    def _hear(self, message):
        self.heard.append(message)
        self.page |= message.get("page", {})
        self.toasts += [row["text"] for row in message.get("toasts", ())]
        self.token, self.refusal = message.get("own_token", self.token), message.get("refusal")
        self._answers = message.get("answers", self._answers)

    # What a guest does

    @property
    def notices(self):
        return " ".join(row["text"] for row in self.page["notices"])

    def button(self, label):
        page = self.page
        rows = [*page["notices"], *page["rows"], *(page["sheet"]["rows"] if page["sheet"] else ())]
        rows += filter(None, [page["caption"]])
        buttons = [*page["choices"], *page["handles"].values(), *page["tools"].values()]
        buttons += [button for row in rows for button in row["buttons"]]
        ids = [b["id"] for b in buttons if label in (b["label"], b["label"].partition(" · ")[0])] + [
            r["id"] for r in rows if r["text"] == label
        ]
        return next(filter(None, ids), None)

    async def press(self, *labels):
        for label in labels:
            await until(lambda label=label: self.button(label))
            await self.ask(choose=self.button(label))

    async def lay_tile(self):
        await until(lambda: self.page["your_turn"] and self.page["board"]["aims"])
        await self.ask(choose=self.page["board"]["aims"][0]["id"])

    async def take_turn(self):
        await self.lay_tile()
        await self.press("Confirm")
        await until(lambda: not self.page["board"]["turning"] and not self.button("Take back"))


async def invited(nursery, table, seat=None, *, watch=False, **how):
    return await Wire(table.phones.links(table.phones.invite(seat, watch=watch))[0], **how).open(nursery)


async def seated(nursery, table, name, colour="", **how):
    wire = await invited(nursery, table, **how)
    await until(lambda: wire.page["form"])
    count = sum(seat.phone for seat in table.seats)
    await wire.ask(name=name, colour=colour)
    await until(lambda: sum(seat.phone for seat in table.seats) > count)
    return wire
