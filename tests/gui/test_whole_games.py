from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from carcanet.expansions import EXPANSIONS
from carcanet.expansions.catalogue import ALL
from carcanet.records import read_record
from gui.expansions import look_of
from gui.turn.prompts import PROMPTS
from gui.window.lobby.screen import LobbyScreen
from gui.window.play.screen import PlayScreen
from gui.window.start.screen import StartScreen
from tests.gui.hands import Hand, Keyboard, Mouse, click, local_table, play_to_the_end, showing, until
from tests.reference import CLASSIC


def test_two_windows_play_a_whole_game_over_sockets_by_mouse(open_window):
    host, visitor = open_window("Ann"), open_window("Bo")
    click(host.page.host)
    lobby = showing(host, LobbyScreen)
    QTest.keyClicks(visitor.page.address, until(lobby.address.text))
    click(visitor.page.join_address)
    until(lobby.start.isEnabled)
    click(lobby.start)
    play_to_the_end(Mouse(host, b"a"), Mouse(visitor, b"b"))

    game = host.table.game
    assert host.table is not visitor.table
    assert visitor.table.game.digest() == game.digest() == read_record(host.table.saving.path).game.digest()
    assert len(game.state.deck) == 0
    for window in (host, visitor):
        assert [int(total.text()) for total in window.page.totals] == game.scores
        assert [scores[-1] for scores in window.page.chart.series] == game.scores


def test_a_whole_game_by_keyboard_alone(open_window):
    window = open_window()
    keys = Keyboard(window)
    keys.tab_to(window.page.local)
    keys.key(Qt.Key.Key_Return)
    lobby = showing(window, LobbyScreen)
    for control in (lobby.add_seat, *(lobby.setup.boxes[name] for name in ("inns", "messages", "ferries"))):
        keys.tab_to(control)
        keys.key(Qt.Key.Key_Space)
    until(lambda: lobby.start.isEnabled() and len(window.table.setup.expansions) == 3)
    keys.tab_to(lobby.start)
    keys.key(Qt.Key.Key_Return)
    showing(window, PlayScreen)
    play_to_the_end(keys)
    assert window.table.game.decision is None
    keys.tab_to(window.page.leave)
    keys.key(Qt.Key.Key_Return)
    showing(window, StartScreen)


# Between them, these games ask every kind of question but a variant's and the rarest, which has its own test.
GAMES = {
    "house": (ALL, "house", b"3"),
    "published": ([*(name for name in ALL if name != "river"), "wheel"], "published", b"1"),
}
EVERYTHING = {
    *(
        PROMPTS.keys()
        - {kind for name in EXPANSIONS if name not in CLASSIC for kind in look_of(name).prompts}
        - {"hand", "no-fit", "wizard-off"}
    ),
    *(("place", figure) for figure in ("follower", "big", "builder", "pig", "shepherd")),
    *((verb, "") for verb in ("fairy", "princess", "fly", "blank", "grow", "stable", "seal", "obey")),
    ("wizard", "mage"),
    ("wizard", "witch"),
    ("crown", "follower"),
}


def test_games_with_all_expansions_by_mouse_meet_every_kind_of_decision(open_window):
    met = set()
    for expansions, preset, seed in GAMES.values():
        window = open_window(table=local_table(expansions, preset, ("Bo", "Cy"), seed=seed))
        mouse = Mouse(window, seed)
        mouse.met = met
        play_to_the_end(mouse)
        assert [int(total.text()) for total in window.page.totals] == window.table.game.scores
        window.close()
    assert EVERYTHING - met == set()


def _until_the_wizards_meet(game, hand):
    """The moves of the first turns, and those of the turn that joins the mage to the witch."""
    moves, turn = [], []
    while decision := game.decision:
        if decision.kind == "tile":
            if "wizard-off" in hand.met:
                return moves, turn
            moves, turn = moves + turn, []
        turn.append(hand.pick(game.state, decision))
        hand.met.add(decision.kind)
        game.apply(turn[-1])
    raise AssertionError("they never meet")


def test_a_wizard_is_sent_off_by_mouse_when_the_two_meet(open_window):
    window = open_window(table=local_table(["mage"], seed=b"0"))
    table, mouse = window.table, Mouse(window)
    showing(window, PlayScreen)
    moves, turn = _until_the_wizards_meet(table.game.copy(), Hand(window))
    table.play(moves)
    until(lambda: len(table.history) == len(moves) == window.page.viewer.moves_told and mouse.must_move)
    rest = iter(turn)
    mouse.pick = lambda state, decision: next(rest)
    mouse.take_turn()
    assert "wizard-off" in mouse.met
