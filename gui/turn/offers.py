"""The buttons of a move in the making, each with its words and with what pressing it does."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, NamedTuple

from carcanet.engine import Chooses, Move, State
from carcanet.engine.aids import appraise
from carcanet.engine.board import Feature
from carcanet.engine.moves import PASS
from gui.board.targets import Tool
from gui.expansions import looks_by
from gui.expansions.look import Button
from gui.expansions.vocabulary import name_of
from gui.i18n import tr
from gui.turn.allowed import has_aids
from gui.turn.answers import ASKED_OUTRIGHT, sequel
from gui.turn.choices import Choice, choice_for, move_button, move_id, tool_button, tool_id
from gui.turn.draft import Draft
from gui.turn.explanations import ALSO_BUTTONS, PASSING, explain, explain_alike, explain_tool
from gui.turn.prompts import ACCEPTING, declining, occasion, prompt
from gui.turn.targets import is_on_board, tool_of, tools
from gui.words.names import Player, signed

_DIALLED = looks_by(lambda look: look.dialled)
_DIAL_STEPS = (-10, -1, 1, 10)
_MAX_PLACE_BUTTONS = 5


class Does(Enum):
    TRY = auto()
    """Puts a move on trial."""
    SEND = auto()
    SEND_AND_DECLINE = auto()
    """Sends the choice of a counter, with a no to the question that it brings."""
    PICK_TILE = auto()
    PICK_TOOL = auto()
    TURN_DIAL = auto()
    REOPEN = auto()
    """Opens the declined offer at a depth of the draft."""


class Offer(NamedTuple):
    choice: Choice
    does: Does
    what: Any
    """The move, tool, step or depth."""
    move: Move | None = None
    """What it would put on trial or send, if anything."""


def dialled_moves(draft: Draft) -> list[Move]:
    """Those that choose among so many numbers that one button stands for all."""
    return [move for move in draft.at(draft.depth)[1].moves if move.verb in _DIALLED]


def pick_offers(
    asked: State, held: Move, tryable: Sequence[Move], players: Sequence[Player]
) -> Iterator[Offer]:
    """The whole hand stays on offer until the move is confirmed."""
    assert asked.decision is not None
    for pick in asked.decision.moves:
        button, line = move_button(asked, pick, players), explain(asked, pick, players)
        choice = choice_for(move_id(pick), button, line, pick == held)
        yield Offer(replace(choice, sends=pick not in tryable), Does.PICK_TILE, pick)


@dataclass
class Offers:
    """For the decision that a draft has come to, or has answered last."""

    draft: Draft
    players: Sequence[Player]
    tool: Tool | None
    dial: int

    def __post_init__(self) -> None:
        draft = self.draft
        assert draft.player is not None
        self._colour = self.players[draft.player].colour
        self._state, self._decision = draft.at(draft.depth)
        self._chosen = None if draft.question else draft.moves[draft.depth]

    def __iter__(self) -> Iterator[Offer]:
        decision = self._decision
        yield from self._tools()
        yield from self._moves()
        yield from self._places()
        if decision.kind in ASKED_OUTRIGHT and PASS in decision.moves:
            yield self._for_move(PASS, Button(declining(decision)))
        for move in decision.moves if self.draft.depth == 0 else ():
            if question := sequel(self._state, move):
                label, line = f"{name_of(move.what)} · {declining(question)}", tr(PASSING[question.kind])
                choice = Choice(f"decline after {move}", label, explanation=line, sends=True)
                yield Offer(choice, Does.SEND_AND_DECLINE, move, move)
        draft = self.draft
        yield from (self._aside(at) for at in draft.asides if draft.is_at_the_action or at > draft.made[-1])

    def _tools(self) -> Iterator[Offer]:
        offered, chosen = tools(self._decision), self._chosen
        for tool, moves in offered.items() if self._decision.kind == "action" or len(offered) > 1 else ():
            selected = tool == self.tool and (chosen is None or is_on_board(chosen))
            line = explain_tool(self._state, tool, moves, self.players)
            button = tool_button(tool, self._colour)
            if self._decision.kind != "action" and tool[1] in self._state.rules.strengths:
                text = tr("Use: {what}", what=name_of(tool[1]))
                button, line = button._replace(text=text), tr("Only picks the figure. Then choose its place.")
            only = moves[0] if len(moves) == 1 else None
            yield Offer(choice_for(tool_id(tool), button, line, selected), Does.PICK_TOOL, tool, only)

    def _moves(self) -> Iterator[Offer]:
        dialled = dialled_moves(self.draft)
        for move in self._decision.moves:
            if move == PASS or is_on_board(move) or (move.verb in _DIALLED and move != dialled[self.dial]):
                continue
            dial = [_dial_offer(step) for step in _DIAL_STEPS if move.verb in _DIALLED]
            yield from [
                *dial[:2],
                self._for_move(move, move_button(self._state, move, self.players)),
                *dial[2:],
            ]

    def _for_move(self, move: Move, button: Button) -> Offer:
        choice = choice_for(
            move_id(move), button, explain(self._state, move, self.players), move == self._chosen
        )
        # A lone choice between buttons is one click; one that comes with a tile is confirmed with it.
        sends = self.draft.depth == 0 and self.draft.having(move, 0).question is None
        return Offer(replace(choice, sends=sends), Does.SEND if sends else Does.TRY, move, move)

    def _places(self) -> Iterator[Offer]:
        """Buttons that put a target on trial, where a mark on the board is too little to say yes with."""
        chosen = self._chosen
        for button, alike in self._by_button(tools(self._decision)[self.tool]).items() if self.tool else ():
            text, line = button.text, explain_alike(self._state, alike, self.players)
            stops = self._stops(alike)
            number = next((n for n, stop in enumerate(stops, 1) if chosen in stop), 0)
            if len(stops) > 1 and number:
                text = tr("{move}: {number} of {count}", move=text, number=number, count=len(stops))
                line = tr("Press again for the next, or pick on the board.")
            elif len(stops) > 1:
                text = tr("{move} · {count} to choose from", move=text, count=len(stops))
                line = tr("{explanation} Press to try each in turn, or click a mark.", explanation=line)
            move = stops[number % len(stops)][0]
            choice = choice_for(move_id(alike[0]), button._replace(text=text), line, number > 0)
            yield Offer(choice, Does.TRY, move, move if len(stops) == 1 else None)

    def _stops(self, moves: list[Move]) -> list[list[Move]]:
        """What one button goes through: for a figure, each feature once, and under aids the best first."""
        state = self._state
        if Chooses.FIGURE | Chooses.SPOT not in state.rules.chooses[moves[0].verb]:
            return [[move] for move in moves]
        by_feature: dict[Feature, list[Move]] = {}
        for move in moves:
            by_feature.setdefault(state.board.feature(move.spot), []).append(move)
        stops = list(by_feature.values())
        if len(stops) > 1 and has_aids(state, self.draft.player):
            stops.sort(key=lambda stop: -max(appraise(state, stop[0].spot).now))
        return stops

    def _by_button(self, moves: list[Move]) -> dict[Button, list[Move]]:
        alike: dict[Button, list[Move]] = {}
        for move in moves if moves[0].verb in ALSO_BUTTONS else ():
            alike.setdefault(move_button(self._state, move, self.players), []).append(move)
        if 0 < len(alike) <= _MAX_PLACE_BUTTONS:
            return alike
        if self._decision.kind not in ACCEPTING:
            return {}
        words, picture = ACCEPTING[self._decision.kind]
        return {Button(tr(words), picture, self._colour): moves}

    def _aside(self, depth: int) -> Offer:
        state, decision = self.draft.at(depth)
        move = next(move for move in decision.moves if move != PASS)
        button = (
            tool_button(tool_of(move), self._colour)
            if is_on_board(move)
            else move_button(state, move, self.players)
        )
        text = tr(ACCEPTING[decision.kind][0]) if decision.kind in ACCEPTING else name_of(decision.kind)
        button = button._replace(text=f"{text}…", explanation="")
        line = occasion(decision) or prompt(decision, self.players, mine=True)
        return Offer(choice_for(f"aside {decision.kind}", button, line), Does.REOPEN, depth)


def _dial_offer(step: int) -> Offer:
    line = tr("Changes the number on the button by {step}.", step=signed(step))
    return Offer(Choice(f"dial {step}", signed(step), explanation=line, repeats=True), Does.TURN_DIAL, step)
