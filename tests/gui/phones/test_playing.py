"""Whole games by touch, in real Chromium."""

from dataclasses import replace

from carcanet.records import read_record
from carcanet.table import Phase, Table
from gui.window.lobby.screen import LobbyScreen
from gui.window.panels.phones import PhonesDialog
from gui.window.result.screen import ResultScreen
from scripts.browsers import touch
from tests.gui.hands import LOOPBACK, Mouse, click, showing, until
from tests.gui.phones.positions import phone_asked
from tests.gui.phones.thumb import WITH_PHONES, by_id

NAME = "<img src=x onerror=alert(1)>"


def test_two_phones_a_window_and_a_second_computer_play_a_whole_game(open_window, new_phone, run):
    window = open_window("Ann", options=WITH_PHONES)
    click(window.page.host)
    lobby, table = showing(window, LobbyScreen), window.table
    until(lobby.address.text)
    other = run(Table.join(table.addresses[0], "Bo", options=replace(LOOPBACK, autoplay="random")))
    click(lobby.invite)
    dialog, phones = window.findChild(PhonesDialog), []
    for name, colour, size, locale in (
        (NAME, "green", (390, 844), "en"),
        ("小美", "black", (640, 360), "zh-TW"),
    ):
        link = dialog.link.text()
        assert dialog.code.accessibleName() == link
        phones.append(new_phone(link, size, locale=locale))
        phones[-1].sit(name, colour)
        until(lambda link=link: dialog.link.text() != link)
    dialog.accept()
    until(
        lambda: [(seat.name, seat.colour) for seat in other.seats[2:]] == [(NAME, "green"), ("小美", "black")]
    )
    click(lobby.start)

    mouse, titles = Mouse(window, b"a"), set()
    until(lambda: table.game)
    on_phones = [seat for seat in table.seats if seat.phone]
    while table.phase is not Phase.OVER:
        until(lambda: table.phase is Phase.OVER or mouse.must_move or table.deciding_seat in on_phones)
        if mouse.must_move:
            mouse.take_turn()
        elif seat := table.deciding_seat:
            phone = phones[seat.name != NAME]
            phone.await_turn()
            titles.add(phone.driver.title)
            phone.take_turn(table)

    showing(window, ResultScreen)
    until(lambda: other.phase is Phase.OVER)
    assert other.game.digest() == table.game.digest() == read_record(table.saving.path).game.digest()
    assert len(table.game.state.deck) == 0
    assert titles == {"Your turn – Carcanet", "輪到你了 – Carcanet"}
    for phone in phones:
        until(lambda phone=phone: phone.text("#rows"))
        phone.confirm()
        assert phone.scores() == table.game.scores
        assert NAME in phone.text("#rows")
        assert phone.run("return document.querySelectorAll('img[onerror]').length") == 0


def test_no_single_tap_sends_anything(new_phone, run):
    table, phone = phone_asked(run, new_phone, "bid", "bridges", 6, size=(360, 640))
    moves = len(table.history)
    for button in phone.buttons("footer button, #tools button"):
        if button["id"] and button["id"] in phone.ids("button"):
            phone.tap(by_id(button["id"]), answered=not button["id"].startswith("Hint"))
            for closing in ("#sheet-close", "#no"):
                if phone.buttons(closing):
                    phone.tap(closing, answered=closing != "#no")
            if phone.ids("#handles .back"):
                phone.tap("#handles .back")
            assert not phone.can_confirm()
    assert len(table.history) == moves
    phone.tap_labelled("Bid", "#choices")
    phone.confirm()
    until(lambda: len(table.history) > moves)


def test_a_pinch_zooms_and_a_drag_pans_and_neither_chooses(new_phone, run):
    _, phone = phone_asked(run, new_phone, "tile")
    start, answers = phone.aim_box(phone.ids("#aims .cell")[0]), phone.answers()
    x, y = start["x"] + start["width"] / 2, start["y"] + start["height"] / 2
    phone.drag((x, y), (x + 30, y - 20))
    until(lambda: round(phone.aim_box(phone.ids("#aims .cell")[0])["x"] - start["x"]) == 30)
    for kind, spread in (("Start", 40), ("Move", 60), ("Move", 80)):
        touch(phone.driver, kind, (195 - spread, 300), (195 + spread, 300))
    touch(phone.driver, "End")
    until(lambda: round(phone.aim_box(phone.ids("#aims .cell")[0])["width"] / start["width"], 1) == 2)
    assert phone.answers() == answers
    # After a made-up pinch, Chromium gives no touch to a later page in the tab.
    phone.change_tab()


def test_a_tap_on_a_distant_target_only_comes_closer(new_phone, run):
    _, phone = phone_asked(run, new_phone, "tile", after=80, size=(360, 640))
    cell = phone.ids("#aims .cell")[0]
    # A target's button is 16 units wide, and a cell 100.
    assert phone.aim_box(cell)["width"] * 100 / 16 < 44
    phone.aim_at(cell)
    assert phone.taps_to_aim == 2
    assert phone.can_confirm()


def test_the_lists_open_and_a_score_is_lit(new_phone, run):
    table, phone = phone_asked(run, new_phone, "tile", after=60)
    pictures = phone.run("return land.children.length")
    phone.tap("#tools .history")
    phone.tap("#sheet .strong button")
    assert "+" in phone.text("#caption")
    assert (phone.ids("#aims button"), phone.text("#sheet")) == ([], "")
    phone.tap("#caption button")
    assert phone.run("return land.children.length") == pictures
    phone.from_menu("Farms")
    assert phone.run("return land.children.length") > pictures
    phone.from_menu("Rules")
    phone.tap_labelled("Base game", "#sheet")
    until(lambda: phone.run("return document.querySelector('.figure img').naturalWidth"))
    phone.tap("#sheet-close")
    phone.tap("#tools .hint", answered=False)
    phone.tap("#yes")
    until(phone.can_confirm)
    phone.confirm()
    until(lambda: sum(table.evening.hints) == 1)
