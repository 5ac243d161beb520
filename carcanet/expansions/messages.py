"""Messages: a second counter, and a message for landing on a multiple of five."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from carcanet.engine.awards import MAIN_COUNTER, Award, Reason, total
from carcanet.engine.board import Feature
from carcanet.engine.events import Happened
from carcanet.engine.expansion import Expansion
from carcanet.engine.figures import Piece
from carcanet.engine.flow import Decision, DecisionKind, Slot, Task
from carcanet.engine.moves import PASS, Chooses, Move
from carcanet.engine.payout import Payout, pay
from carcanet.engine.scoring import is_for_building, owners, worth
from carcanet.engine.setup import HOUSE, OFF, ON, Setup, Switch
from carcanet.engine.state import State
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD

MESSENGER = "messenger"
INTERVAL = 5
SEAL_POINTS = 2
ANOTHER_TILE, SCORE_AND_RETURN = "another-tile", "score-and-return"
_SMALLEST = {f"smallest-{kind}": kind for kind in (ROAD, CITY, MONASTERY)}
MESSAGES = ("shields", "knights", "farmers", *_SMALLEST, ANOTHER_TILE, SCORE_AND_RETURN)

MESSAGES_RULE = Switch.by_preset("messages")
SEAL_RULE = Switch("message_seal", (ON, OFF), OFF, ON)
MESSENGER_RULE = Switch("messenger", (ON, OFF), ON, ON)
# The messages that have gone under the stack, the next to come up first. The rest are above, unseen.
USED: Slot[tuple[str, ...]] = Slot("messages used", ())
READ, OBEY, SEAL = Move("read"), Move("obey"), Move("seal")
# The counters that a step has moved, each with how far it is past a multiple of five.
_Moved = frozenset[tuple[str, int]]


class Earned(NamedTuple):
    """A message that has yet to be drawn."""

    player: int


class Drawn(NamedTuple):
    player: int
    message: str


OFFER = DecisionKind("read-message", {"read": Chooses.NOTHING}, Earned)
DRAW_MESSAGE = DecisionKind("message", {"message": Chooses.WORD}, Earned)
OBEY_OR_SEAL = DecisionKind("seal", {"obey": Chooses.NOTHING, "seal": Chooses.NOTHING}, Drawn)
RETURN = DecisionKind(SCORE_AND_RETURN, {"recall": Chooses.PIECE})


class Messages(Expansion):
    name = "messages"
    decisions = (OFFER, DRAW_MESSAGE, OBEY_OR_SEAL, RETURN)
    switches = (MESSAGES_RULE, SEAL_RULE, MESSENGER_RULE)

    def __init__(self, setup: Setup) -> None:
        self.house = setup.value(MESSAGES_RULE) == HOUSE
        self.seal = setup.value(SEAL_RULE) == ON
        self.messenger = setup.value(MESSENGER_RULE) == ON

    def counters(self) -> Iterable[str]:
        return (MESSENGER,) if self.messenger else ()

    def may_move_counter(self, state: State, award: Award, counter: str) -> bool:
        return counter == MAIN_COUNTER or not self.house or is_for_building(award)

    def after_awards(self, state: State, paid: Sequence[Award]) -> None:
        landed = [a.player for a in paid if state.position(a.player, a.counter) % INTERVAL == 0]
        drawers = [p for p in state.in_turn_order() if p in landed and self.may_draw(state, p)]
        state.do_next(*(Task("message", self._offer, (player,)) for player in drawers))

    def may_draw(self, state: State, player: int) -> bool:
        return self.house or player == state.active

    def returnable(self, state: State, player: int) -> list[Piece]:
        """The followers that "Score and return" may choose."""
        occupied = state.occupied()
        return [
            piece
            for piece in dict.fromkeys(state.followers(player))
            if (fellows := occupied.get(state.board.feature(piece.spot)))
            and (self.house or player in owners(state, fellows))
        ]

    def _offer(self, state: State, player: int) -> Decision:
        if self.house:
            return OFFER.ask(player, (PASS, READ), self._accept, Earned(player))
        return self._ask_chance(state, player)

    def _accept(self, state: State, move: Move, player: int) -> None:
        if move == READ:
            state.do_next(Task("draw message", self._ask_chance, (player,)))

    def _ask_chance(self, state: State, player: int) -> Decision:
        names = [name for name in MESSAGES if name not in state[USED]] or [state[USED][0]]
        moves = tuple(Move("message", name) for name in names)
        return DRAW_MESSAGE.ask(None, moves, self._draw, Earned(player), (1,) * len(moves))

    def _draw(self, state: State, move: Move, player: int) -> None:
        state[USED] = (*(name for name in state[USED] if name != move.what), move.what)
        state.events.append(Happened("message", player, move.what))
        state.do_next(Task("seal", self._ask_seal, (player, move.what)))

    def _ask_seal(self, state: State, player: int, message: str) -> Decision | None:
        if self.seal:
            return OBEY_OR_SEAL.ask(player, (OBEY, SEAL), self._carry_out, Drawn(player, message))
        self._carry_out(state, OBEY, player, message)
        return None

    def _carry_out(self, state: State, move: Move, player: int, message: str) -> None:
        if move == SEAL:
            pay(state, [Award(player, "message", (Reason("seal", None, SEAL_POINTS),))])
        elif message == ANOTHER_TILE:
            state.extra_tiles = (*state.extra_tiles, player)
        elif message == SCORE_AND_RETURN:
            state.do_next(Task("score and return", self._ask_return, (player,)))
        else:
            pay(state, message_awards(state, player, message))

    def _ask_return(self, state: State, player: int) -> Decision:
        moves = tuple(piece.as_move("recall") for piece in self.returnable(state, player))
        return RETURN.ask(player, moves, _score_and_return)


def message_awards(state: State, player: int, message: str) -> list[Award]:
    """What a message that needs no choice would pay now."""
    own = state.occupied(player)
    if message in _SMALLEST:
        awards = [_as_at_the_end(state, player, f) for f in own if f.kind == _SMALLEST[message]]
        return sorted(awards, key=lambda award: total(award.reasons))[:1]
    counts = {
        "shields": sum(state.board.count_marks(feature, "shield") for feature in own),
        "knights": len(state.followers(player, CITY)),
        "farmers": len(state.followers(player, FIELD)),
    }
    return [Award(player, "message", (Reason(message, counts[message], 2),))] if message in counts else []


def return_awards(state: State, piece: Piece) -> list[Award]:
    """What "Score and return" would pay for this follower."""
    feature = state.board.feature(piece.spot)
    award = _as_at_the_end(state, piece.owner, feature)
    awards = [award] if piece.owner in owners(state, state.occupied()[feature]) else []
    for part in state.rules.having[Expansion.return_bonuses]:
        awards.extend(part.return_bonuses(state, piece, award))
    return awards


def _as_at_the_end(state: State, player: int, feature: Feature) -> Award:
    return Award(
        player, feature.kind, worth(state, feature, player, completed=False), spot=min(feature.spots)
    )


def _score_and_return(state: State, move: Move) -> None:
    piece = Piece.of_move(move)
    pay(state, return_awards(state, piece))
    state.send_home([piece], "message")


def message_points(state: State, player: int, message: str) -> int:
    """What a message would pay now; for "Score and return", at best."""
    if message == SCORE_AND_RETURN:
        choices = [
            return_awards(state, piece) for piece in state.rules.part(Messages).returnable(state, player)
        ]
    else:
        choices = [message_awards(state, player, message)]
    return max((sum(award.points for award in awards) for awards in choices), default=0)


def message_prospects(state: State, counter: str) -> set[bool]:
    """Whether moving this counter for the pending award earns a message, each way the step can go on."""
    assert state.decision is not None
    payout = state.decision.about
    assert isinstance(payout, Payout)
    first, *later = payout.due
    player, rules = first.player, state.rules.part(Messages)

    def moved(positions: _Moved, award: Award, name: str) -> _Moved:
        before = dict(positions)
        place = (before.get(name, state.position(player, name)) + award.points) % INTERVAL
        return frozenset({**before, name: place}.items())

    start = frozenset(
        (a.counter, state.position(player, a.counter) % INTERVAL) for a in payout.paid if a.player == player
    )
    ways = {moved(start, first, counter)}
    for award in (award for award in later if award.player == player):
        names = [name for name in state.rules.counters if rules.may_move_counter(state, award, name)]
        ways = {moved(way, award, name) for way in ways for name in names}
    prospects = {rules.may_draw(state, player) and 0 in dict(way).values() for way in ways}
    if any(part.may_answer(state, player, payout.paid, later) for part in state.rules.parts):
        # What comes in answer may yet move the counter on.
        prospects.add(False)
    return prospects
