"""Robbers: each stands beside an opponent's counter, and scores half of its next award."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from carcanet.engine.awards import COMPLETED, FINAL, TRACK_SPACES, Award, Reason
from carcanet.engine.events import Happened
from carcanet.engine.expansion import Expansion
from carcanet.engine.flow import Decision, DecisionKind, Slot, Task, TurnStep
from carcanet.engine.moves import PASS, Chooses, Move
from carcanet.engine.scoring import is_for_building
from carcanet.engine.setup import FIRST_REVISION, HOUSE, Setup, Switch
from carcanet.engine.state import State
from carcanet.engine.tiles import read_tiles

TILES = read_tiles(
    "robbers",
    """
    CFFF   1  city N; field E S W by 0; +robber
    CRRF   1  city N; road E S; field ENE SSW W by 0; field ESE SSE; +robber
    FCFC   1  city E W; field N by 0; field S by 0; +robber
    FFRR   2  road S W; field N E SSE WNW; field SSW WSW; +robber
    FRFR   2  road E W; field N ENE WNW; field ESE S WSW; +robber
    FRRR   1  road E; road S; road W; field N ENE WNW; field ESE SSE; field SSW WSW; +robber
    """,
)


class Robber(NamedTuple):
    """A robber that is out, beside a counter.

    One that stands on a space needs nothing more: no opposing counter leaves a space without being robbed
    or taking the robber along, so there is always one beside it to say where it is.
    """

    owner: int
    victim: int
    counter: str


ROBBERS_RULE = Switch.by_preset("robbers")
ROBBERS: Slot[tuple[Robber, ...]] = Slot("robbers", ())


class Setting(NamedTuple):
    player: int


SET_ROBBER = DecisionKind("robber", {"robber": Chooses.WORD | Chooses.PLAYER}, Setting, with_tile=True)
# A player, and one of their counters.
_Counter = tuple[int, str]


class Robbers(Expansion):
    name = "robbers"
    tiles = TILES
    decisions = (SET_ROBBER,)
    switches = (ROBBERS_RULE,)

    def __init__(self, setup: Setup) -> None:
        self.house = setup.value(ROBBERS_RULE) == HOUSE
        self.robs_messages = self.house and setup.revision >= 2
        self.on_spaces = not self.house and setup.revision >= 2

    @classmethod
    def revision_for(cls, setup: Setup) -> int:
        return 2 if setup.value(ROBBERS_RULE) != HOUSE or "messages" in setup.expansions else FIRST_REVISION

    def steps(self) -> Iterable[TurnStep]:
        yield TurnStep(60, "robbers", self._call_robbers)

    def answer_awards(self, state: State, paid: Sequence[Award]) -> Iterable[Award]:
        stolen = []
        for robber in state[ROBBERS]:
            watched = self.watched(state, robber, paid)
            loot = [a for a in paid if (a.player, a.counter) in watched and self._can_be_robbed(a)]
            if loot:
                best = max(loot, key=lambda award: award.points)
                state.events.append(Happened("robbed", robber.owner, str(best.player)))
                state[ROBBERS] = tuple(other for other in state[ROBBERS] if other != robber)
                reasons = (Reason("robbed", None, best.points), Reason("halved", None, -(best.points // 2)))
                stolen.append(Award(robber.owner, "robber", reasons))
        return stolen

    def after_awards(self, state: State, paid: Sequence[Award]) -> None:
        if self.on_spaces:
            state[ROBBERS] = tuple(self._taken_along(state, robber, paid) for robber in state[ROBBERS])

    def after_payment(self, state: State, payment: Award) -> None:
        self.after_awards(state, [payment])

    def final_awards(self, state: State) -> Iterable[Award]:
        if self.house:
            return ()
        return [Award(r.owner, "robber", (Reason("still out", None, 3),), FINAL) for r in state[ROBBERS]]

    def spares(self, state: State, player: int) -> Mapping[str, int]:
        return {"robber": int(all(robber.owner != player for robber in state[ROBBERS]))}

    def may_answer(self, state: State, player: int, paid: Sequence[Award], due: Sequence[Award]) -> bool:
        earners = {award.player for award in (*paid, *due)}
        own = [robber for robber in state[ROBBERS] if robber.owner == player]
        return any(victim in earners for robber in own for victim, _ in self.watched(state, robber, paid))

    def watched(self, state: State, robber: Robber, paid: Sequence[Award] = ()) -> list[_Counter]:
        """The counters that a robber can rob, as they stood before these awards were paid."""
        beside = (robber.victim, robber.counter)
        if not self.on_spaces:
            return [beside]
        space = _space(state, beside, paid)
        return [other for other in _opposing(state, robber.owner) if _space(state, other, paid) == space]

    def _taken_along(self, state: State, robber: Robber, paid: Sequence[Award]) -> Robber:
        """It is still out, so whichever counter has left its space did so by nothing that can be robbed."""
        watched = self.watched(state, robber, paid)
        left = (Robber(robber.owner, a.player, a.counter) for a in paid if (a.player, a.counter) in watched)
        return next(left, robber)

    def _can_be_robbed(self, award: Award) -> bool:
        if not self.house:
            return award.source != "robber"
        return is_for_building(award) and (award.occasion == COMPLETED or self.robs_messages)

    def _call_robbers(self, state: State) -> None:
        if state.new_tile("robber") is None:
            return
        first, *others = state.in_turn_order()
        if not self.house:
            out = [robber.owner for robber in state[ROBBERS]]
            others = [player for player in others if player not in out][:1]
        state.do_next(*(Task("robber", self._ask_robber, (player,)) for player in (first, *others)))

    def _ask_robber(self, state: State, player: int) -> Decision:
        here = [c for robber in state[ROBBERS] if robber.owner == player for c in self.watched(state, robber)]
        others = [counter for counter in _opposing(state, player) if counter not in here]
        moves = [Move("robber", counter, player=victim) for victim, counter in others]
        return SET_ROBBER.ask(player, (PASS, *moves) if moves else (), _set, Setting(player))


def _opposing(state: State, player: int) -> list[_Counter]:
    opponents = [other for other in range(state.players) if other != player]
    return [(other, counter) for other in opponents for counter in state.rules.counters]


def _space(state: State, counter: _Counter, paid: Sequence[Award]) -> int:
    """Where on the track a counter stood before these awards."""
    moved = sum(award.points for award in paid if (award.player, award.counter) == counter)
    return (state.position(*counter) - moved) % TRACK_SPACES


def _set(state: State, move: Move, player: int) -> None:
    if move.player is not None:
        others = [robber for robber in state[ROBBERS] if robber.owner != player]
        state[ROBBERS] = tuple(sorted((*others, Robber(player, move.player, move.what))))
        state.events.append(Happened("robber", player, str(move.player)))
