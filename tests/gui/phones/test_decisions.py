"""Every kind of decision can be answered by tapping, on the smallest screen."""

import pytest

from carcanet.engine import PASS, Generator
from gui.turn.choices import move_id, tool_id
from gui.turn.prompts import PROMPTS
from gui.turn.targets import is_on_board, tool_of
from tests.gui.hands import until
from tests.gui.phones.positions import any_move, phone_asked
from tests.gui.phones.thumb import by_id

# For each kind a set-up, and a seed whose game comes to it soon. If it does not, the next seeds are tried.
KINDS = {
    "tile": ("", 0),
    "action": ("tower inns mayor dragon", 0),
    "hand": ("hand=3", 218),
    "no-fit": ("inns traders hand=2", 2620),
    "dragon": ("dragon", 20),
    "land": ("flier", 9),
    "counter": ("messages", 69),
    "read-message": ("messages", 1434),
    "seal": ("messages message_seal=on", 606),
    "score-and-return": ("messages", 1403),
    **dict.fromkeys(("ferry", "turn-ferry"), ("ferries", 11)),
    "gold": ("gold", 2),
    "wizard": ("mage", 73),
    "wizard-off": ("mage", 126),
    "robber": ("messages robbers", 11),
    **dict.fromkeys(("circle", "circle-remove"), ("circles", 11)),
    "circle-add": ("circles", 6),
    "blank": ("blank", 557),
    "flock": ("sheep", 3),
    "plague": ("wheel", 43),
    "capture": ("tower", 4),
    "ransom": ("tower", 49),
    "exchange": ("tower inns mayor phantom", 210),
    "abbey": ("mayor", 60),
    "last-abbey": ("mayor", 184),
    "wagon": ("mayor", 107),
    "bridge": ("bridges", 8),
    "needs-bridge": ("bridges", 158),
    "castle": ("bridges", 233),
    **dict.fromkeys(("auction", "opening-bid", "bid", "buy-or-sell"), ("bridges", 6)),
    "free-lot": ("bridges bidding=off", 6),
    "phantom": ("phantom", 0),
    **dict.fromkeys(("enter", "count"), ("count", 67)),
    "leave": ("count", 188),
    "market": ("count", 6),
}


def test_no_kind_is_left_out():
    assert set(PROMPTS) <= set(KINDS)


def offered(phone, selector, id_):
    return next((each for each in phone.ids(selector) if each.endswith(f" {id_}")), None)


def put_on_trial(phone, move):
    if not is_on_board(move):
        while not (button := offered(phone, "#choices button", move_id(move))):
            (shown,) = [id_ for id_ in phone.ids("#choices button") if f" move {move.verb} " in id_]
            gap = move.number - int(shown.split()[-1])
            step = (10 if abs(gap) > 5 else 1) * (1 if gap > 0 else -1)
            phone.tap(by_id(offered(phone, "#choices button", f"dial {step}")))
        phone.tap(f"#choices {by_id(button)}")
        return
    if not offered(phone, "#aims button", move):
        phone.tap(by_id(offered(phone, "#choices button", tool_id(tool_of(move)))))
    phone.aim_at(offered(phone, "#aims button", move))


@pytest.mark.parametrize("kind", KINDS)
def test_it_can_be_answered_by_tapping(new_phone, run, kind):
    table, phone = phone_asked(run, new_phone, kind, *KINDS[kind], size=(360, 640))
    decision, moves = table.game.decision, len(table.history)
    meant = any_move(decision, Generator.from_seed(kind.encode()))
    if meant.verb == "tile":
        # A cell offers one way to lie there, and turning gives the others.
        meant = next(move for move in decision.moves if offered(phone, "#aims button", move))
    put_on_trial(phone, meant)
    assert (decision.kind, len(table.history)) == (kind, moves)
    phone.finish_move(table, moves)
    until(lambda: len(table.history) > moves)
    assert table.history[moves].move == meant != PASS
