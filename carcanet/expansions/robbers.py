"""Robbers: each stands beside an opponent's counter, and scores half of its next award."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from carcanet.engine.awards import COMPLETED, FINAL, Award, Reason
from carcanet.engine.events import Happened
from carcanet.engine.expansion import Expansion
from carcanet.engine.flow import Decision, Slot, Step, Task
from carcanet.engine.moves import PASS, Move
from carcanet.engine.setup import HOUSE, Setup, Switch
from carcanet.engine.state import State
from carcanet.engine.tiles import KINDS, read_tiles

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
    """A robber that is out."""

    owner: int
    victim: int
    counter: str


ROBBERS_RULE = Switch.by_preset("robbers")
ROBBERS: Slot[tuple[Robber, ...]] = Slot("robbers", ())


class Robbers(Expansion):
    name = "robbers"
    tiles = TILES
    switches = (ROBBERS_RULE,)

    def __init__(self, setup: Setup) -> None:
        self.house = setup.value(ROBBERS_RULE) == HOUSE

    def steps(self) -> Iterable[Step]:
        yield Step(60, "robbers", self._call_robbers)

    def answer_awards(self, state: State, paid: Sequence[Award]) -> Iterable[Award]:
        stolen = []
        for robber in state[ROBBERS]:
            target = (robber.victim, robber.counter)
            loot = [a.points for a in paid if (a.player, a.counter) == target and self._can_be_robbed(a)]
            if loot:
                state[ROBBERS] = tuple(other for other in state[ROBBERS] if other != robber)
                reasons = (Reason("robbed", None, max(loot)), Reason("halved", None, -(max(loot) // 2)))
                stolen.append(Award(robber.owner, "robber", reasons))
        return stolen

    def final_awards(self, state: State) -> Iterable[Award]:
        if self.house:
            return ()
        return [Award(r.owner, "robber", (Reason("still out", None, 3),), FINAL) for r in state[ROBBERS]]

    def _can_be_robbed(self, award: Award) -> bool:
        if self.house:
            return award.occasion == COMPLETED and award.source in KINDS
        return award.source != "robber"

    def _call_robbers(self, state: State) -> None:
        if state.new_tile("robber") is None:
            return
        first, *others = state.in_turn_order()
        if not self.house:
            out = [robber.owner for robber in state[ROBBERS]]
            others = [player for player in others if player not in out][:1]
        state.do_next(*(Task("robber", _ask_robber, (player,)) for player in (first, *others)))


def _ask_robber(state: State, player: int) -> Decision:
    moves = [
        Move("robber", counter, player=victim)
        for victim in range(state.players)
        for counter in state.rules.counters
        if victim != player and (player, victim, counter) not in state[ROBBERS]
    ]
    return Decision("robber", player, (PASS, *moves) if moves else (), _set, (player,))


def _set(state: State, move: Move, player: int) -> None:
    if move.player is not None:
        others = [robber for robber in state[ROBBERS] if robber.owner != player]
        state[ROBBERS] = tuple(sorted((*others, Robber(player, move.player, move.what))))
        state.events.append(Happened("robber", player, str(move.player)))
