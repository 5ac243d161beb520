"""Who gets which seat, and what phones and their computer may do to each other's moves."""

import json
import sys
from dataclasses import replace

import pytest

from carcanet.bots import hint
from carcanet.expansions import make_setup
from carcanet.records import read_position
from carcanet.table import KEYBOARD, Phase, ProblemError, Table
from carcanet.table.running.phone_door import MAX_PHONES
from tests.gui.phones.positions import saved_at
from tests.gui.phones.thumb import WITH_PHONES
from tests.gui.phones.wire import invited, seated
from tests.table.helpers import codes, leave, lobby, play_turn, resume, running, seat_of, started, until

pytestmark = pytest.mark.usefixtures("qapp", "no_faults")


async def start(host, *others):
    """In order of arrival."""
    host.lobby.set_order(tuple(seat.id for seat in host.seats))
    host.lobby.start()
    await until(lambda: all(table.game for table in (host, *others)))


@pytest.fixture
async def four(nursery):
    """Ann and Bob have computers. Mei and Kai sit at Ann's, on phones."""
    ann, bob = await lobby(nursery, options=WITH_PHONES, passphrase="", setup=make_setup(tiles=8))
    mei, kai = await seated(nursery, ann, "Mei"), await seated(nursery, ann, "Kai")
    await start(ann, bob)
    return ann, bob, mei, kai


async def play_round(ann, bob, mei, kai):
    for player in (ann, bob, mei, kai):
        await (play_turn(player) if isinstance(player, Table) else player.take_turn())


async def test_a_phones_lobby_shows_each_seats_head_start_and_help(nursery):
    setup = make_setup(switches={"head_start.red": "10", "hints.red": "off"})
    (ann,) = await lobby(nursery, 0, options=WITH_PHONES, passphrase="", setup=setup)
    mei = await seated(nursery, ann, "Mei")
    await until(lambda: "head start 10 · no hints" in json.dumps(mei.page, ensure_ascii=False))


async def test_nothing_listens_until_an_invitation_or_after_the_table(nursery):
    table = running(nursery, Table.local("Ann", options=WITH_PHONES))
    await until(lambda: table.seats)
    assert table.phones._listener is None
    mei = await invited(nursery, table)
    await leave(table)
    await until(lambda: mei.closed is not None)
    with pytest.raises(OSError, match="connect"):
        await mei.again(nursery)


async def test_a_guest_gets_the_name_and_colour_at_any_computer(nursery):
    ann, bob = await lobby(nursery, options=WITH_PHONES, max_seats=4)
    await seated(nursery, bob, "  Ann\x1b ", "purple")
    late, mei = await invited(nursery, ann), await seated(nursery, bob, "小美", "purple")
    await until(lambda: [seat.name for seat in ann.seats] == ["Ann", "Bob", "Ann 2", "小美"])
    assert [seat.colour == "purple" for seat in ann.seats] == [False, False, True, False]
    assert [seat.phone for seat in bob.seats] == [False, False, True, True]
    await until(lambda: late.page["prompt"]["heading"].startswith("Every seat is taken"))
    ann.lobby.remove_seat(seat_of("小美", ann).id)
    await until(lambda: mei.refusal and late.page["form"])
    assert mei.refusal == {"text": "You are no longer at this table.", "until": "never"}
    assert (await mei.again(nursery)).refusal["text"].startswith("This code")


async def test_invitations_have_a_limit(nursery):
    table = running(nursery, Table.local("Ann", options=WITH_PHONES))
    assert len({table.phones.invite(watch=True).code for _ in range(MAX_PHONES)}) == MAX_PHONES
    with pytest.raises(ProblemError, match="at most 24 phones"):
        table.phones.invite()


async def test_a_phones_seat_is_the_computers_only_on_purpose(four):
    ann, bob, mei, _ = four
    await play_turn(ann)
    await play_turn(bob)
    await until(lambda: mei.page["your_turn"])
    moves, phone = len(ann.history), ann.phones.present[0]
    ann.play(ann.game.decision.moves[:1])
    await until(lambda: codes(ann) == ["not-your-turn"])
    assert (ann.my_turn, len(ann.history)) == (False, moves)
    ann.phones.take_over(phone)
    await until(lambda: ann.my_turn and "played at the computer" in mei.notices)
    assert not mei.page["your_turn"]
    ann.phones.take_over(phone, False)
    await until(lambda: mei.page["your_turn"] and not ann.my_turn)

    ann.evening.set_away(True, [phone.seat])
    await until(lambda: bob.deciding_seat and bob.deciding_seat.name == "Kai")
    await until(lambda: [seat.away for seat in bob.seats] == [False, False, True, False])
    assert bob.evening.credit(moves).chooser == "bot"
    await mei.press("I am back")
    await until(lambda: not any(seat.away for seat in bob.seats))


async def test_a_bot_that_is_asked_for_takes_only_that_seat(four, monkeypatch):
    ann, bob, mei, kai = four
    bob.asking.call_away(KEYBOARD, seat_of("Kai", bob).id)
    await until(lambda: kai.button("I am here") and mei.notices)
    assert mei.button("I am here") is None
    await kai.press("I am here")
    await until(lambda: "request-declined" in codes(bob))
    monkeypatch.setattr("protocol.limits.OBJECT_SECONDS", 0)
    monkeypatch.setattr("protocol.limits.REQUEST_AGAIN_SECONDS", 0)
    bob.asking.call_away(KEYBOARD, seat_of("Mei", bob).id)
    await until(lambda: "A bot is playing for you" in mei.notices)
    assert [seat.away for seat in ann.seats] == [False, False, True, False]


async def test_a_take_back_needs_everyone_at_a_computer(four):
    ann, bob, mei, kai = four
    await play_round(*four)
    await until(lambda: ann.my_turn)
    bob.asking.take_back(KEYBOARD)
    await until(lambda: ann.asking.request(KEYBOARD))
    ann.asking.answer(KEYBOARD, ann.asking.request(KEYBOARD), agreed=True)
    await mei.press("Agree")
    await until(lambda: kai.notices.endswith("Still to agree: Kai."))
    assert (bob.asking.request(KEYBOARD).needed, bob.history_version) == (("Ann",), 0)
    await kai.press("Agree")
    await until(lambda: bob.my_turn and len(bob.history) == 2)


async def test_a_phones_take_back_holds_the_game_and_needs_its_own_computer_too(four):
    ann, bob, mei, kai = four
    await play_round(*four)
    await mei.press("Table", "Take back turn")
    await until(lambda: "Mei asks" in kai.notices and bob.holdups.on_hold)
    assert not ann.my_turn
    await kai.press("No")
    await until(lambda: any("Kai" in toast for toast in mei.toasts) and not mei.notices)
    assert len(bob.history) == 8


async def test_a_phones_take_back_is_made_with_the_last_yes(four):
    ann, bob, mei, kai = four
    await play_round(*four)
    await mei.press("Table", "Take back turn")
    for table in (ann, bob):
        await until(lambda table=table: table.asking.request(KEYBOARD))
        assert table.asking.request(KEYBOARD).change.who == "Mei"
        table.asking.answer(KEYBOARD, table.asking.request(KEYBOARD), agreed=True)
    await until(lambda: kai.notices.endswith("Still to agree: Kai."))
    assert len(bob.history) == 8
    await kai.press("Agree")
    await until(lambda: len(bob.history) == 4 and mei.page["your_turn"])


async def test_a_break_is_in_the_name_of_who_called_it(four):
    _, bob, mei, kai = four
    await kai.press("Table", "Take a break")
    await until(lambda: bob.evening.break_called_by == "Kai" and "Kai called a break." in mei.notices)


async def test_a_phone_decides_nothing_for_a_dark_phone_or_an_absent_computer(four):
    ann, bob, mei, kai = four
    await mei.stream.aclose()
    await leave(bob)
    await until(lambda: seat_of("Mei", ann).dark and "Not connected: Bob" in kai.notices)
    await kai.press("Table")
    assert (kai.button("Let a bot play"), kai.button("Let a bot play for Mei")) == (None, None)


async def test_a_hint_replaces_a_choice_that_waits_to_be_confirmed(nursery):
    position, decider = saved_at("bid", "bridges", 6)
    table = running(nursery, Table.local("Ann", position=read_position(position), options=WITH_PHONES))
    table.lobby.add_seat("Mei")
    table.lobby.start()
    await until(lambda: table.deciding_seat)
    phone, moves = await invited(nursery, table, seat_of(decider, table).id), len(table.history)
    advice = hint(table.game.state.copy()).moves[0]
    await phone.press("+10", "+10")
    await phone.ask(choose=next(each["id"] for each in phone.page["choices"] if " move bid " in each["id"]))
    await phone.press(phone.page["tools"]["hint"]["label"])
    await until(lambda: "Thinking" not in phone.page["prompt"]["detail"])
    await phone.ask(choose=phone.page["handles"]["confirm"]["id"])
    await until(lambda: len(table.history) > moves)
    assert table.history[moves].move == advice


async def test_a_guest_who_is_still_typing_at_the_start_is_told(nursery):
    (ann,) = await lobby(nursery, 0, WITH_PHONES)
    ann.lobby.add_bot("easy")
    slow = await invited(nursery, ann)
    await start(ann)
    await until(lambda: "You have no seat in this game" in slow.notices)


async def test_to_keep_waiting_holds_against_an_invited_phone(nursery):
    ann, bob, cat = await started(nursery, 2, WITH_PHONES)
    seat = seat_of("Cat", bob).id
    await leave(cat)
    await until(lambda: seat_of("Cat", bob).offer)
    phone = await invited(nursery, bob, seat)
    await until(lambda: seat_of("Cat", ann).offer and seat_of("Cat", ann).offer.agreed)
    bob.holdups.withdraw_offer(seat)
    await until(lambda: not seat_of("Cat", ann).offer.agreed)
    resume(nursery, cat.saving.path, *ann.addresses, player="Cat")
    await until(lambda: "You have no seat in this game" in phone.notices)


async def test_nudges_and_pointing_come_from_the_phones_own_player(four):
    ann, _, mei, kai = four
    await kai.press("Table", "Nudge")
    await mei.ask(look=[50, 50])
    await mei.press("Point here")
    await until(lambda: "Mei points at the board" in kai.toasts)
    assert "Kai nudges Ann" in mei.toasts
    await mei.ask(look=[50, 50])
    assert mei.page["caption"]["text"].startswith("Field · nobody's")
    assert (ann.evening.nudge.who, ann.evening.pointing.cell) == ("Kai", (0, 0))


async def test_a_phone_hears_no_chat_and_no_path(nursery, home):
    ann = running(nursery, Table.host("Ann", passphrase="open sesame", options=WITH_PHONES))
    mei = await seated(nursery, ann, "Mei")
    await start(ann)
    ann.chat.say("between laptops")
    await play_turn(ann)
    await mei.press("Table", "Players", "History")
    said = json.dumps(mei.heard)
    assert ann.chat.lines
    assert [word for word in ("between laptops", "sesame", home.name) if word in said] == []


async def test_the_later_of_two_tabs_or_phones_has_the_seat(four, nursery):
    ann, _, mei, _ = four
    tab = await mei.again(nursery)
    await until(lambda: mei.refusal)
    assert (mei.refusal["until"], tab.refusal) == ("tap", None)
    other = await invited(nursery, ann, seat_of("Mei", ann).id)
    await until(lambda: tab.refusal and any(player["is_you"] for player in other.page["players"]))
    assert tab.refusal == {"text": "Another phone has been invited to your seat.", "until": "never"}
    assert (await tab.again(nursery)).page == {}


@pytest.mark.skipif(sys.platform != "linux", reason="needs more addresses on loopback")
async def test_a_token_from_another_address_needs_a_yes(four, nursery):
    ann, _, mei, _ = four
    phone, moved = ann.phones.present[0], await mei.again(nursery, source="127.0.0.2")
    assert (moved.page, moved.refusal["until"], mei.refusal) == ({}, "time", None)
    await mei.again(nursery, source="127.0.0.3")
    ann.phones.answer_knock(phone, "127.0.0.2", let_in=True)
    assert (await mei.again(nursery, source="127.0.0.2")).page == {}
    ann.phones.answer_knock(phone, "127.0.0.2", let_in=True)
    assert (await mei.again(nursery, source="127.0.0.2")).page["board"]
    assert (await mei.again(nursery)).page == {}


async def test_a_headless_computer_that_resumes_leaves_the_seat_to_its_phone(nursery):
    ann = running(nursery, Table.local("Ann", options=WITH_PHONES))
    mei = await seated(nursery, ann, "Mei")
    await start(ann)
    await leave(ann)
    ann = resume(nursery, ann.saving.path, options=replace(WITH_PHONES, autoplay="random", unattended=True))
    await until(lambda: ann.deciding_seat and ann.deciding_seat.name == "Mei")
    mei = await mei.again(nursery)
    await until(lambda: mei.page["your_turn"])
    assert {turn.seat for turn in ann.history} == {0}


async def test_a_damaged_list_of_phones_is_named_and_the_game_resumes(four, nursery, home):
    ann = four[0]
    await leave(ann)
    (saved,) = (home / "keys").glob("*.phones")
    saved.write_bytes(saved.read_bytes()[:20])
    ann = resume(nursery, ann.saving.path, player="Ann", options=WITH_PHONES)
    assert (codes(ann), ann.phase) == (["phones-forgotten"], Phase.PLAYING)


async def test_another_computer_invites_a_phone_back_if_the_table_agrees(nursery):
    ann, bob, cat = await lobby(nursery, 2, WITH_PHONES)
    await seated(nursery, cat, "Mei")
    await until(lambda: len(ann.seats) == 4)
    seat = seat_of("Mei", ann).id
    ann.lobby.set_order((seat,))
    ann.lobby.start()
    await until(lambda: cat.game and bob.game)
    await leave(cat)
    await until(lambda: seat_of("Mei", bob).offer)
    for table in (ann, bob):
        table.bots.set_pace(600_000)

    mei = await invited(nursery, bob, seat)
    assert "once the other players agree" in mei.notices
    await until(lambda: seat_of("Mei", ann).offer and seat_of("Mei", ann).offer.agreed == ("Bob",))
    ann.holdups.offer_bot(seat)
    await until(lambda: ann.asking.request(KEYBOARD))
    assert not mei.page["your_turn"]
    ann.asking.answer(KEYBOARD, ann.asking.request(KEYBOARD), agreed=True)
    await mei.take_turn()
    await until(lambda: len(ann.history) >= 2 and ann.game.digest() == bob.game.digest())
    assert (ann.evening.credit(0).name, ann.evening.credit(0).chooser) == ("Mei", "person")
    assert [(each.name, each.phone) for each in bob.seats if each.mine and not each.bot] == [
        ("Mei", True),
        ("Bob", False),
    ]


async def test_a_guest_who_comes_late_takes_over_from_a_bot(nursery):
    ann = running(nursery, Table.local("Ann", options=WITH_PHONES))
    ann.lobby.add_bot("easy")
    await until(lambda: len(ann.seats) == 2)
    await start(ann)
    lee = await invited(nursery, ann, ann.seats[1].id)
    assert lee.page["form"]["name"] == ""
    await lee.ask(name="Lee", colour="")
    await until(lambda: ann.seats[1].phone)
    await play_turn(ann)
    await lee.take_turn()
    assert ann.evening.credit(2)[:2] == ("Lee", "person")


async def test_phones_see_the_count_and_go_along_to_the_rematch(four, nursery):
    ann, bob, mei, kai = four
    for _ in range(2):
        await play_round(*four)
    await until(lambda: ann.phase is Phase.OVER and not mei.page["tiles_left"])
    if mei.button("Skip"):
        await mei.press("Skip")
    await mei.press("Rematch")
    await until(lambda: "Asked for a rematch: Mei." in kai.notices)
    assert sorted(int(row["value"]) for row in mei.page["rows"]) == sorted(ann.game.scores)
    ann.phones.take_over(ann.phones.present[1])
    ann, bob = running(nursery, ann.rematch()), running(nursery, bob.rematch())
    await until(lambda: len(bob.seats) == 4 and mei.closed is not None)
    mei = await mei.again(nursery)
    await until(
        lambda: [(row["text"], row["value"]) for row in mei.page["rows"] if row["value"]] == [("Mei", "You")]
    )
    assert [seat.name for seat in ann.seats if seat.phone] == ["Mei", "Kai"]
