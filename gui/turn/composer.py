"""Turns what a player clicks or presses into a draft, and a confirmed draft into moves to send."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from carcanet.engine import Decision, Move, State
from carcanet.engine.awards import FINAL
from carcanet.engine.events import Scored, WentHome
from carcanet.engine.grid import Cell
from carcanet.engine.moves import PASS
from carcanet.engine.payout import unpaid
from gui.board.tokens import spot_point
from gui.expansions import looks, looks_by
from gui.i18n import listed, tr
from gui.turn.answers import ASKED_OUTRIGHT, StandingAnswers, is_offered_once, sequel
from gui.turn.choices import move_button, tool_button
from gui.turn.draft import Draft
from gui.turn.prompts import about_tile, declining, prompt, why_not_cell, why_not_spot
from gui.turn.scene import Scene
from gui.turn.targets import Target, Tool, is_on_board, price_of, targets, tool_of, tools
from gui.window.panels.prompt import Choice
from gui.words.names import Player, name_of, noun, signed

# These wait to be picked, and can be put down again.
_WAITING = looks_by(lambda look: look.waiting_tools)
_DIALLED = looks_by(lambda look: look.dialled)
_DIAL_STEPS = (-10, -1, 1, 10)

Work = tuple[Draft, Tool | None, int]


class Composer:
    def __init__(
        self,
        state: State,
        players: Sequence[Player],
        changed: Callable[[], None],
        send: Callable[[list[Move]], None],
        standing: StandingAnswers | None = None,
    ) -> None:
        self.draft = Draft(state)
        self._players, self._changed, self._send = players, changed, send
        self._standing = standing or StandingAnswers()
        self._tool: Tool | None = None
        self._dial = 0
        """Which of the moves with a dialled verb is on show."""
        assert self.draft.player is not None
        self._colour = players[self.draft.player].colour
        if ways := self.draft.orientations(None):
            self.draft.turns = ways[0].turns or 0

    @property
    def work(self) -> Work:
        """What the player has done so far. Another composer for the same decision can go on from it."""
        return self.draft, self._tool, self._dial

    @work.setter
    def work(self, work: Work) -> None:
        self.draft, self._tool, self._dial = work

    # What the player does

    def choose(self, target: Target) -> None:
        self.draft.choose(target.move, target.depth)
        self._changed()

    def suggest(self, moves: Sequence[Move]) -> None:
        """Drafts as many of these as follow one another, in place of what was chosen."""
        for depth, move in enumerate(moves):
            self.draft.reopen(depth)
            if self.draft.question is None or move not in self.draft.question.moves:
                break
            self.draft.choose(move, depth)
            self._tool = tool_of(move)
            if move in (dialled := self._dialled):
                self._dial = dialled.index(move)
        self._changed()

    def handle(self, name: str, over: Cell | None = None) -> None:
        draft = self.draft
        if name not in self.handles:
            return
        if name == "rotate":
            draft.rotate(over)
        elif name == "back":
            draft.take_back()
        else:
            if draft.question is not None:
                draft.choose(PASS, len(draft.moves))
            if draft.question is None:
                self._finish()
                return
        self._changed()

    def _finish(self, accepting: bool = True) -> None:
        """A counter that brings an offer is chosen for that, unless the player is not `accepting` it."""
        moves, state = list(self.draft.moves), self.draft.at(0)[0]
        self._standing.note(state, moves[0])
        if offer := sequel(state, moves[0]):
            answer = next(move for move in offer.moves if (move != PASS) == accepting)
            asked = self.draft.state.decision
            if asked and (asked.kind, asked.player) == (offer.kind, offer.player):
                moves.append(answer)
            else:
                self._standing.promise(state, offer, answer)
        self._send(moves)

    def _reopen(self, depth: int) -> None:
        self.draft.reopen(depth)
        self._tool = next(iter(tools(self.draft.at(depth)[1])), None)
        self._changed()

    def _press(self, move: Move, depth: int, accepting: bool = True) -> None:
        self.draft.choose(move, depth)
        # A lone choice between buttons is one click; one that comes with a tile is confirmed with it.
        if depth == 0 and self.draft.question is None:
            self._finish(accepting)
        else:
            self._changed()

    def _pick_tool(self, tool: Tool) -> None:
        self._tool = None if tool == self._tool and tool[0] in _WAITING else tool
        if self.draft.question is None:
            self.draft.take_back()
        self._changed()

    def _turn_dial(self, step: int) -> None:
        self._dial = min(max(self._dial + step, 0), len(self._dialled) - 1)
        if self.draft.question is None:
            self.draft.take_back()
        self._changed()

    def press(self, move: Move) -> None:
        """Chooses a move that is not on the board, if it is on offer at any point of the draft."""
        for depth in range(self.draft.depth + 1):
            if move in self.draft.at(depth)[1].moves:
                self._press(move, depth)
                return

    # What the player sees

    @property
    def _dialled(self) -> list[Move]:
        return [move for move in self.draft.at(self.draft.depth)[1].moves if move.verb in _DIALLED]

    @property
    def tool(self) -> Tool | None:
        offered = tools(self.draft.at(self.draft.depth)[1])
        default = next((tool for tool in offered if tool[0] not in _WAITING), None)
        return self._tool if self._tool in offered else default

    @property
    def handles(self) -> list[str]:
        draft = self.draft
        usable = {
            "rotate": len(draft.orientations(draft.cell)) > 1,
            "back": bool(draft.moves),
            "confirm": draft.question is None
            or (draft.may_pass() and not draft.begins_with(*ASKED_OUTRIGHT)),
        }
        return [name for name, is_usable in usable.items() if is_usable]

    @property
    def confirming(self) -> str:
        """What the confirming button says, if it declines something rather than ends the move."""
        draft = self.draft
        if draft.question is None and draft.moves == [PASS]:
            # As a hint may leave it.
            return declining(draft.at(0)[1])
        if draft.question is None or not draft.may_pass() or (draft.moves and draft.passing_finishes()):
            return ""
        return declining(draft.question)

    @property
    def words(self) -> tuple[str, str]:
        """The prompt, and a line under it."""
        draft = self.draft
        if draft.question is not None:
            if not draft.moves and is_offered_once(draft.state):
                once = tr(
                    "If you draw, you are asked again only for a new or better hole, and on your last turn."
                )
                return prompt(draft.question, self._players, mine=True), once
            drawn = draft.state.drawn if draft.question.kind == "tile" else None
            return prompt(draft.question, self._players, mine=True), about_tile(
                draft.state, drawn
            ) if drawn else self._price
        assert draft.player is not None
        awards = [
            *(event.award for event in draft.events if isinstance(event, Scored)),
            *unpaid(draft.state.decision),
        ]
        # The next turn's first points and the final scoring follow the move, but are not its doing.
        in_play = looks(draft.state)
        awards = [
            a for a in awards if a.occasion != FINAL and not any(look.opens_turn(a) for look in in_play)
        ]
        points = [f"{self._players[award.player].name} {signed(award.points)}" for award in awards]
        return tr("{who}, confirm or take back", who=self._players[draft.player].name), listed(
            points
        ) or self._price

    @property
    def _price(self) -> str:
        draft = self.draft
        price = price_of(draft.at(0)[0], draft.moves[0]) if draft.cell is not None else ""
        return tr("Laid this way, the tile uses up a {what}.", what=noun(price)) if price else ""

    @property
    def choices(self) -> list[Choice]:
        draft = self.draft
        state, decision = draft.at(draft.depth)
        chosen = None if draft.question else draft.moves[draft.depth]
        offered = []
        if decision.kind == "action" or len(tools(decision)) > 1:
            for tool in tools(decision):
                selected = tool == self.tool and (chosen is None or is_on_board(chosen))
                offered.append(
                    Choice(tool, *tool_button(tool, self._colour), partial(self._pick_tool, tool), selected)
                )
        dialled = self._dialled
        dial = [
            Choice(("dial", n), signed(n), None, partial(self._turn_dial, n), repeats=True)
            for n in _DIAL_STEPS
        ]
        for move in decision.moves:
            if move == PASS or is_on_board(move) or (move.verb in _DIALLED and move != dialled[self._dial]):
                continue
            text, icon = move_button(state, move, self._players)
            choice = Choice(move, text, icon, partial(self._press, move, draft.depth), move == chosen)
            offered += [*dial[:2], choice, *dial[2:]] if move.verb in _DIALLED else [choice]
        if decision.kind in ASKED_OUTRIGHT:
            offered.append(Choice(PASS, declining(decision), None, partial(self._press, PASS, 0)))
        for move in decision.moves if draft.depth == 0 else ():
            if offer := sequel(state, move):
                text, action = (
                    f"{name_of(move.what)} · {declining(offer)}",
                    partial(self._press, move, 0, False),
                )
                offered.append(Choice((move, PASS), text, None, action))
        return offered + [self._aside(depth, *draft.at(depth)) for depth in draft.asides]

    def _aside(self, depth: int, state: State, decision: Decision) -> Choice:
        move = next(move for move in decision.moves if move != PASS)
        _, icon = (
            tool_button(tool_of(move), self._colour)
            if is_on_board(move)
            else move_button(state, move, self._players)
        )
        return Choice(
            ("aside", decision.kind), f"{name_of(decision.kind)}…", icon, partial(self._reopen, depth)
        )

    def dress(self, scene: Scene) -> Scene:
        """The scene with the draft played on it."""
        draft = self.draft
        found = targets(draft, self.tool)
        last = draft.moves[draft.made[-1]] if draft.moves else None
        asked, decision = draft.at(draft.depth)
        refused = []
        follower_tools = [("place", figure) for figure in asked.rules.strengths]
        if decision.kind == "action" and asked.new_cell and self.tool in (None, *follower_tools):
            reasons = {spot: why_not_spot(asked, spot) for spot in asked.board.spots(asked.new_cell)}
            refused = [(spot_point(asked, spot), why) for spot, why in reasons.items() if why]
        return replace(
            scene,
            state=draft.state,
            mover=self._colour,
            targets=found,
            chosen=next((target for target in found if target.move == last), None),
            in_hand=draft.at(0)[0].drawn,
            trial_cell=draft.cell,
            lingering=[e.piece for e in draft.events if isinstance(e, WentHome) and e.cause == "scored"],
            refused=refused,
            handles=self.handles,
            handles_at=draft.cell or (last and last.cell),
        )

    def why_not(self, cell: Cell) -> str:
        return why_not_cell(self.draft.at(0)[0], cell) if self.draft.begins_with("tile") else ""
