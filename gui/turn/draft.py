"""Moves tried on a copy of the state, which can be taken back until they are sent.

A draft stops before any chance, so nothing that chance reveals can be taken back. It declines the offers
that come with nearly every tile, and these can be opened again.
"""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Self

from carcanet.engine import Decision, Design, Move, State
from carcanet.engine.aids import looks
from carcanet.engine.events import Event
from carcanet.engine.grid import Cell
from carcanet.engine.moves import PASS
from gui.turn.allowed import is_purist
from gui.turn.answers import ASIDES

# A kind of decision, and the move chosen for it.
Step = tuple[str, Move]


class Draft:
    def __init__(self, state: State, pick: Move | None = None) -> None:
        """With a `pick` from a hand, it begins where that tile is to be laid."""
        assert state.decision is not None
        self.player = state.decision.player
        self.moves: list[Move] = []
        self._states = [state.copy()]
        self.pick = pick
        self._picking = self._states[0].apply(pick) if pick else []
        self.unmarked = is_purist(state, self.player)
        """Whether the player is left to find where the tile fits, and which way round."""
        self.turns = 0
        """How the drawn tile is held, before it has a cell."""
        if not self.unmarked and (ways := self.orientations(None)):
            self.turns = ways[0].turns or 0

    @property
    def state(self) -> State:
        return self._states[-1]

    @property
    def events(self) -> list[Event]:
        return [*self._picking, *(event for state in self._states[1:] for event in state.events)]

    @property
    def on_trial(self) -> list[Move]:
        """Its moves as the table is to get them."""
        return [self.pick, *self.moves] if self.pick and self.moves else list(self.moves)

    @property
    def at_time_up(self) -> list[Move]:
        """What is on trial, with no figure unless one is there. A bot is left only what must be answered."""
        declines = self.moves and self.is_at_the_action and self.may_pass()
        return (self.having(PASS, len(self.moves)) if declines else self).on_trial

    @property
    def question(self) -> Decision | None:
        """What is still to be decided, or None when only confirming is left."""
        decision = self.state.decision
        if not self.moves:
            return decision
        if decision is None or decision.player != self.player:
            return None
        kinds = self.state.rules.decisions
        first = kinds[self.at(0)[1].kind]
        return decision if kinds[decision.kind].with_tile and (first.lays_tile or first.with_tile) else None

    @property
    def depth(self) -> int:
        """The number of moves before the one now being chosen, or chosen last and still open to change."""
        return self.made[-1] if self.question is None else len(self.moves)

    @property
    def is_at_the_action(self) -> bool:
        """Or past all questions. Otherwise an expansion is asking something of its own."""
        return self.question is None or self.question.kind == "action"

    def at(self, depth: int) -> tuple[State, Decision]:
        state = self._states[depth]
        assert state.decision is not None
        return state, state.decision

    def begins_with(self, *kinds: str) -> bool:
        return self.at(0)[1].kind in kinds

    def choose(self, move: Move, depth: int) -> None:
        """Answers the decision at this depth, dropping what was chosen from there on."""
        state = self._states[depth].copy()
        state.apply(move)
        self._states[depth + 1 :] = [state]
        self.moves[depth:] = [move]
        if move.turns is not None:
            self.turns = move.turns
        self._pass_aside()

    def having(self, move: Move, depth: int) -> Self:
        """A copy with this move chosen."""
        trial = copy(self)
        trial.moves, trial._states = list(self.moves), list(self._states)
        trial.choose(move, depth)
        return trial

    def confirmed(self) -> Self:
        """With all that is still open declined, as far as it may be."""
        return self.having(PASS, len(self.moves)).confirmed() if self.may_pass() else self

    def _pass_aside(self) -> None:
        if self.moves and (asked := self.question) and asked.kind in ASIDES and PASS in asked.moves:
            self.choose(PASS, len(self.moves))

    @property
    def asides(self) -> list[int]:
        """The depths of the offers that it has declined."""
        passes = (depth for depth, move in enumerate(self.moves) if depth and move == PASS)
        return [depth for depth in passes if self.at(depth)[1].kind in ASIDES]

    @property
    def made(self) -> list[int]:
        """The depths of the other moves, which the player has chosen."""
        asides = self.asides
        return [depth for depth in range(len(self.moves)) if depth not in asides]

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple((self.at(depth)[1].kind, self.moves[depth]) for depth in self.made)

    def retrace(self, steps: Sequence[Step]) -> bool:
        """Makes the choices that were made on an earlier board. False if it has to stop short."""
        for kind, move in steps:
            still_open = [*(depth for depth in self.asides if depth > self.made[-1])]
            still_open += [len(self.moves)] if self.question else []
            depth = next((depth for depth in still_open if self.at(depth)[1].kind == kind), None)
            if depth is None or move not in self.at(depth)[1].moves:
                return False
            self.choose(move, depth)
        return True

    def reopen(self, depth: int) -> None:
        del self.moves[depth:], self._states[depth + 1 :]

    def take_back(self) -> None:
        if self.moves and self.may_pass() and self.at(len(self.moves))[1].kind in ASIDES:
            # It was opened, and that is the step to undo.
            self._pass_aside()
            return
        if self.moves:
            self.reopen(self.made[-1])
            self._pass_aside()

    def may_pass(self) -> bool:
        return self.question is not None and PASS in self.question.moves

    def passing_finishes(self) -> bool:
        depth = len(self.moves)
        self.choose(PASS, depth)
        finished = self.question is None
        self.reopen(depth)
        return finished

    # The drawn tile

    @property
    def tile(self) -> Design | None:
        return self.at(0)[0].drawn

    def orientations(self, cell: Cell | None) -> list[Move]:
        """Its legal placings on a cell, or on any, that differ in play; the way it is held comes first."""
        state, decision = self.at(0)
        if decision.kind != "tile":
            return []
        assert state.drawn is not None
        placings = decision.moves if cell is None else self._placings.get(cell, ())
        moves = sorted(placings, key=lambda move: ((move.turns or 0) - self.turns) % 4)
        distinct: dict[object, Move] = {}
        for move in moves:
            distinct.setdefault(looks(state.drawn, move.turns or 0), move)
        return list(distinct.values())

    @cached_property
    def _placings(self) -> dict[Cell | None, list[Move]]:
        by_cell: dict[Cell | None, list[Move]] = {}
        for move in self.at(0)[1].moves:
            by_cell.setdefault(move.cell, []).append(move)
        return by_cell

    @property
    def cell(self) -> Cell | None:
        """Where the drawn tile has been put."""
        return self.moves[0].cell if self.moves and self.moves[0].verb == "tile" else None

    def as_held(self, cell: Cell) -> Move | None:
        """The tile's placing on a cell without being turned, if that is legal."""
        way = next(iter(self.orientations(cell)), None)
        return way if way and looks(self.tile, way.turns or 0) == looks(self.tile, self.turns) else None

    @property
    def may_rotate(self) -> bool:
        if self.unmarked and self.cell is None:
            return self.begins_with("tile")
        return len(self.orientations(self.cell)) > 1

    def rotate(self, over: Cell | None = None) -> None:
        """Turns the tile to its next legal way: on its cell, or else as held over a cell or in the hand."""
        if self.unmarked and self.cell is None:
            self.turns = (self.turns + 1) % 4
            return
        ways = self.orientations(self.cell or over) or self.orientations(None)
        if len(ways) > 1:
            self.turns = ways[1].turns or 0
            if self.cell is not None:
                self.choose(ways[1], 0)
