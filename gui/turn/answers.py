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
_WITH_THE_COUNTER = looks_by(lambda look: look.with_the_counter)

# A move, and the points that it would bring at once.
_Prospect = tuple[Move, int]


class StandingAnswers:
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
        # A turn can use up two tiles, as with a builder or a hill.
        last_chance = state.tiles_left <= 2 * state.players or LAST_ROUND in state.slots
        if declined is None or last_chance or decision.player in self.reminders:
            return None
        return PASS if declined.issuperset(_prospects(state)) else None

    def note(self, state: State, move: Move) -> None:
        """`move` is being sent in answer to the pending decision."""
        decision = state.decision
        assert decision is not None
        assert decision.player is not None
        self._promised.pop(decision.player, None)
        if is_offered_once(state):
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


def is_offered_once(state: State) -> bool:
    """Whether a pass at the pending decision stands for later turns too."""
    decision = state.decision
    return decision is not None and decision.kind in ASIDES and state.rules.decisions[decision.kind].lays_tile


def sequel(state: State, move: Move) -> Decision | None:
    """The yes-or-no question that this choice of a counter will bring the same player, if it brings one."""
    if not (due := unpaid(state.decision)):
        return None
    player, after = due[0].player, state.copy()
    # Points that come in answer to these, as a robber's do, are not on the button that the player presses.
    foreseen = state.scores[player] + sum(award.points for award in due if award.player == player)
    after.apply(move)
    while (next_one := after.decision) and after.new_cell == state.new_cell:
        if next_one.player == player:
            is_promised = next_one.kind in _WITH_THE_COUNTER and after.scores[player] == foreseen
            return next_one if is_promised else None
        if not (unpaid(next_one) or next_one.kind in _WITH_THE_COUNTER):
            break
        after.apply(next_one.moves[0])
    return None


def _prospects(state: State) -> Iterator[_Prospect]:
    assert state.decision is not None
    return ((move, _most_points(state, move, state.active)) for move in state.decision.moves if move != PASS)


def _most_points(state: State, move: Move, player: int) -> int:
    """What the features pay at once after this move, and after the best figure on the new tile."""
    after = state.copy()
    awards = [event.award for event in after.apply(move) if isinstance(event, Scored)]
    asked, later = after.decision, [0]
    if asked and after.new_cell and after.rules.decisions[asked.kind].with_tile:
        placings = [each for each in asked.moves if each.verb == "place" and each.cell == after.new_cell]
        later = [_most_points(after, each, player) for each in (asked.moves[0], *placings)]
    awards += unpaid(asked)
    return max(later) + sum(a.points for a in awards if a.player == player and a.occasion != FINAL and a.spot)
