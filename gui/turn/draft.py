"""Moves tried on a copy of the state, which can be taken back until they are sent.

A draft stops before any chance, so nothing that chance reveals can be taken back. It declines the offers
that come with nearly every tile, and these can be opened again.
"""

from copy import copy
from functools import cached_property
from typing import Self

from carcanet.engine import Decision, Move, State
from carcanet.engine.aids import looks
from carcanet.engine.events import Event
from carcanet.engine.grid import Cell
from carcanet.engine.moves import PASS
from gui.turn.answers import ASIDES


class Draft:
    def __init__(self, state: State) -> None:
        assert state.decision is not None
        self.player = state.decision.player
        self.moves: list[Move] = []
        self._states = [state.copy()]
        self.turns = 0
        """How the drawn tile is held, before it has a cell."""

    @property
    def state(self) -> State:
        return self._states[-1]

    @property
    def events(self) -> list[Event]:
        return [event for state in self._states[1:] for event in state.events]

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

    def rotate(self, over: Cell | None = None) -> None:
        """Turns the tile to its next legal way: on its cell, or else as held over a cell or in the hand."""
        ways = self.orientations(self.cell or over) or self.orientations(None)
        if len(ways) > 1:
            self.turns = ways[1].turns or 0
            if self.cell is not None:
                self.choose(ways[1], 0)
