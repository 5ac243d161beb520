"""An event by mouse and touch: three windows, a phone and a table on cardboard go through two rounds."""

from dataclasses import replace

from carcanet.event import Event
from carcanet.event.tickets import tickets
from gui.story.big_screen import BOARDS
from gui.window.event.phones import EventPhonesDialog
from gui.window.event.screen import EventScreen
from gui.window.play.screen import PlayScreen
from tests.event.nights import plan
from tests.gui.hands import MARKUP, Mouse, click, click_once_there, showing, until
from tests.gui.organising import answer, enter, organise, type_result
from tests.gui.phones.thumb import WITH_PHONES
from tests.gui.phones.wire import Wire
from tests.table.helpers import running
from tests.table.helpers import until as soon


def link_from(window, purpose):
    click(window.page.phones)
    dialog = window.findChild(EventPhonesDialog)
    dialog.purpose.setCurrentIndex(purpose)
    dialog.purpose.activated.emit(purpose)
    return dialog, dialog.link.text()


def play_out(games, hands, phone, at_phone):
    """Returns how many turns were taken on the phone."""

    def phones_turn():
        seat = at_phone and at_phone.deciding_seat
        return seat and seat.phone and at_phone.turn_of(seat.id)

    def over():
        return all(table.decided for table in games)

    turns = 0
    while not over():
        until(lambda: over() or phones_turn() or any(hand.must_move for hand in hands))
        for hand in (hand for hand in hands if hand.must_move):
            hand.take_turn()
        if phones_turn():
            phone.await_turn()
            phone.take_turn(at_phone)
            turns += 1
    return turns


def test_three_windows_a_phone_and_a_cardboard_table_go_through_two_rounds(open_window, new_phone):
    olga, ann, bo = windows = [open_window(name, options=WITH_PHONES) for name in ("Olga", "Ann", "Bo")]
    event = organise(olga)
    for window in (ann, bo):
        enter(window, event)
        until(lambda window=window: "You are in" in showing(window, EventScreen).advice.text())
    dialog, link = link_from(ann, 0)
    phone = new_phone(link)
    dialog.accept()
    phone.sit("bo")
    phone.sees("has entered already")
    phone.sit("小明")
    phone.sees("You are in")
    for name in (MARKUP, "Zed"):
        click(olga.page.add)
        answer(olga, "OK", name)
    dialog, link = link_from(olga, 1)
    wall = new_phone(link, (1920, 1080))
    dialog.accept()
    wall.sees(MARKUP)
    click(olga.page.big)
    olga.big_screen.showing.setCurrentIndex(BOARDS)
    on_the_phone = 0
    for number in (1, 2):
        click_once_there(lambda: olga.page.start)
        until(lambda number=number: len(event.state.rounds) == number)
        games = [table for table in event.state.playing if table.keys]
        seated = {name for table in games for name in table.players}
        for window in windows:
            if window.settings.name in seated:
                until(
                    lambda w=window, n=number: (
                        isinstance(w.page, PlayScreen) and w.table.lobby.event.round == n
                    )
                )
            else:
                until(lambda window=window: "on cardboard" in showing(window, EventScreen).advice.text())
        until(lambda games=games: len(olga.big_screen.boards.shown) == len(games))
        wall.sees(f"Round {number}")
        wall.tap_at(900, 500)
        until(lambda seated=seated: all(name in wall.text("#boards") for name in seated))
        hands = [Mouse(window) for window in windows if window.settings.name in seated]
        at_phone = until(lambda: ann.attending.event.tables.of("小明")) if "小明" in seated else None
        on_the_phone += play_out(games, hands, phone, at_phone)
        if olga.table:
            click(olga.strip.button)
        showing(olga, EventScreen)
        for table in (cardboard := event.state.playing):
            type_result(olga, "Type the result…", table.number, 71, 17)
        until(lambda: not event.state.playing)
    assert on_the_phone
    type_result(olga, "Correct…", cardboard[0].number, 17, 71)
    until(lambda: event.state.changes[-1].replaced)
    for window in windows:
        window.go_home()
        page = showing(window, EventScreen)
        until(lambda page=page: page.changes.count() == len(event.state.changes))
        assert (page.stage.text(), "corrected to" in page.changes.item(0).text()) == ("Final standings", True)
        assert [line.figures for line in page.standings.lines] == [
            e.figures for e in olga.page.standings.lines
        ]
    if at_phone:
        until(lambda: phone.ids('[data-id="event"]') or (phone.ids("#handles .rotate") and phone.confirm()))
        phone.tap('[data-id="event"]')
    phone.sees("corrected to")
    wall.sees(olga.page.standings.lines[0].name, ".podium")
    assert until(lambda: olga.big_screen.poster.isVisible() and olga.big_screen.poster.view.podium)


async def test_two_phones_at_one_table_get_their_seats_back_after_a_restart(nursery, no_faults):
    options = replace(WITH_PHONES, autoplay="random", unattended=True)
    event = running(nursery, Event.open("Olga", plan(tiles=6), options=options))
    wires = {}
    for name in ("Ann", "Bo"):
        wires[name] = wire = await Wire(event.phones.links(event.phones.invite())[0]).open(nursery)
        await wire.ask(name=name, colour="")
    await soon(lambda: len(event.mine) == 2)
    event.desk.pair_round(1)
    await soon(lambda: event.tables.of("Ann"))
    first, second = event.state.current.tables[0].players
    await wires[first].take_turn()
    await soon(lambda: wires[second].page["your_turn"])
    event.leave()
    await soon(lambda: not next(tickets()).in_use)

    event = running(nursery, Event.come_back(next(tickets()), options))
    await soon(lambda: event.tables.of("Ann"))
    moves = len(event.tables.of("Ann").history)
    wire = await wires[second].again(nursery)
    await wire.take_turn()
    assert [turn.seat for turn in event.tables.of("Ann").history][::moves] == [0, 1]
    stranger = await wires[first].again(nursery, source="127.0.0.2")
    assert (stranger.page, "new address" in stranger.refusal["text"]) == ({}, True)
    other = await Wire(event.phones.links(event.phones.invite(event.mine.index(first)))[0]).open(nursery)
    await other.take_turn()
    assert (await wires[first].again(nursery)).refusal["until"] == "never"
