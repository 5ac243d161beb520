"""Answers that a player has given already, so that the window need not ask again."""

from collections.abc import Iterator

from carcanet.engine import Decision, Move, State
from carcanet.engine.awards import FINAL
from carcanet.engine.events import Scored
from carcanet.engine.flow import LAST_ROUND
from carcanet.engine.moves import PASS
from carcanet.engine.payout import unpaid
from gui.expansions import looks_by

ASIDES = looks_by(lambda look: look.asides)
ASKED_OUTRIGHT = looks_by(lambda look: look.asked_outright)

# A move, and the points that it would bring at once.
_Prospect = tuple[Move, int]


class Standing:
    """For the people at one computer, through one game."""

    def __init__(self) -> None:
        self.reminders: set[int] = set()
        """The players who want their next offer, whatever they have declined."""
        self._declined: dict[tuple[int, str], set[_Prospect]] = {}
        self._promised: dict[int, tuple[str, int, Move]] = {}

    def answer(self, state: State) -> Move | None:
        """To the pending decision, if its player need not be asked."""
        decision = state.decision
        assert decision is not None
        assert decision.player is not None
        if promised := self._promised.get(decision.player):
            kind, tiles, move = promised
            if (kind, tiles) == (decision.kind, len(state.board.tiles)):
                return move
        declined = self._declined.get((decision.player, decision.kind))
        last_chance = state.tiles_left <= state.players or LAST_ROUND in state.slots
        if declined is None or last_chance or decision.player in self.reminders:
            return None
        return PASS if declined.issuperset(_prospects(state)) else None

    def note(self, state: State, move: Move) -> None:
        """`move` is being sent in answer to the pending decision."""
        decision = state.decision
        assert decision is not None
        assert decision.player is not None
        self._promised.pop(decision.player, None)
        if decision.kind in ASIDES and state.rules.decisions[decision.kind].lays_tile:
            self.reminders.discard(decision.player)
            declined = self._declined.pop((decision.player, decision.kind), set())
            if move == PASS:
                self._declined[decision.player, decision.kind] = declined.union(_prospects(state))

    def promise(self, state: State, question: Decision, move: Move) -> None:
        """Answers a question that is to come before the next tile."""
        assert question.player is not None
        self._promised[question.player] = (question.kind, len(state.board.tiles), move)

    def put_off(self, player: int) -> str:
        """The kind of decision that is being declined for this player, if any."""
        return next((kind for who, kind in self._declined if who == player), "")


def sequel(state: State, move: Move) -> Decision | None:
    """The yes-or-no question that this choice of a counter will bring the same player, if it brings one."""
    if not unpaid(state.decision):
        return None
    assert state.decision is not None
    player, after = state.decision.player, state.copy()
    after.apply(move)
    while (next_one := after.decision) and after.new_cell == state.new_cell:
        if next_one.player == player:
            return next_one if next_one.kind in ASKED_OUTRIGHT else None
        if not (unpaid(next_one) or next_one.kind in ASKED_OUTRIGHT):
            break
        after.apply(next_one.moves[0])
    return None


def _prospects(state: State) -> Iterator[_Prospect]:
    assert state.decision is not None
    player = state.decision.player
    for move in state.decision.moves:
        if move == PASS:
            continue
        after = state.copy()
        events = after.apply(move)
        while (asked := after.decision) and after.new_cell and after.rules.decisions[asked.kind].with_tile:
            events = events + after.apply(asked.moves[0])
        awards = [*(event.award for event in events if isinstance(event, Scored)), *unpaid(after.decision)]
        yield move, sum(a.points for a in awards if a.player == player and a.occasion != FINAL and a.spot)
