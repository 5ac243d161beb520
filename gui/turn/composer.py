"""Turns what a player clicks or presses into a draft, and a confirmed draft into moves to send."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from carcanet.engine import Design, Move, State
from carcanet.engine.events import WentHome
from carcanet.engine.grid import Cell
from carcanet.engine.moves import PASS
from gui.board.places import spot_place
from gui.board.targets import SPOT, Target, Tool
from gui.expansions import looks_by
from gui.expansions.vocabulary import noun
from gui.i18n import tr
from gui.turn.allowed import has_aids
from gui.turn.answers import ASKED_OUTRIGHT, StandingAnswers, is_offered_once, sequel
from gui.turn.captions import feature_text, is_follower_on_a_feature
from gui.turn.choices import Choice, move_button
from gui.turn.consequences import Consequences, consequences
from gui.turn.draft import Draft
from gui.turn.explanations import (
    ALSO_BUTTONS,
    Rule,
    explain,
    not_open,
    rule_for,
    unfitting_tiles,
)
from gui.turn.offers import Does, Offer, Offers, dialled_moves, pick_offers
from gui.turn.prompts import (
    about_tile,
    declining,
    occasion,
    prompt,
    tool_prompt,
    why_not_cell,
    why_not_spot,
    why_not_this_way,
)
from gui.turn.scene import Scene
from gui.turn.targets import is_on_a_site, price_of, targets, tool_of, tools
from gui.words.names import Player

# The verbs whose targets are shown only while their button is down.
_WAITING = looks_by(lambda look: look.waiting_tools)

# A draft, the tool that is picked, and where the dial stands.
Work = tuple[Draft, Tool | None, int]


def _tryable_picks(state: State) -> list[Move]:
    """The tiles on offer that lead straight to being laid, and so can be put back."""
    decision = state.decision
    if decision is None or not state.rules.decisions[decision.kind].picks_tile:
        return []
    return [pick for pick in decision.moves if Draft(state, pick).begins_with("tile")]


class Composer:
    def __init__(
        self,
        state: State,
        players: Sequence[Player],
        changed: Callable[[], None],
        send: Callable[[list[Move]], None] | None,
        standing: StandingAnswers | None = None,
    ) -> None:
        """Without `send` it is for planning, and nothing can be confirmed."""
        self._asked = state
        self._tryable = _tryable_picks(state)
        self.draft = Draft(state, next(iter(self._tryable), None))
        self._missed: Cell | None = None
        """Where a purist has just tried the tile in vain."""
        self._players, self._tell, self._send = players, changed, send
        self._standing = standing or StandingAnswers()
        self._tool: Tool | None = None
        self._dial = 0
        """Which of the moves with a dialled verb is on show."""
        assert self.draft.player is not None
        self._colour = players[self.draft.player].colour

    @property
    def work(self) -> Work:
        """What the player has done so far. Another composer for the same decision can go on from it."""
        return self.draft, self._tool, self._dial

    @work.setter
    def work(self, work: Work) -> None:
        self.draft, self._tool, self._dial = work

    # What the player does

    def choose(self, target: Target) -> None:
        move = target.move
        if not (self.draft.unmarked and move.verb == "tile" and move.cell):
            self._try(move, target.depth)
        elif fitting := self.draft.as_held(move.cell):
            self._try(fitting, 0)
        else:
            # Back in the hand, where it can be turned freely.
            self.draft.reopen(0)
            self._missed = move.cell
            self._tell()

    def hold(self, tile: Design) -> bool:
        """Takes it from the hand, if it is not held already. False if it cannot be tried."""
        if pick := next((pick for pick in self._tryable if pick.what == tile.id), None):
            self.draft = Draft(self._asked, pick)
        return self.draft.begins_with("tile") and self.draft.tile is tile

    def suggest(self, moves: Sequence[Move]) -> None:
        """Drafts as many of these as follow one another, in place of what was chosen."""
        if moves and self.draft.pick and moves[0].verb == self.draft.pick.verb:
            # One that cannot be tried out is left to be confirmed alone.
            pick = moves[0] if moves[0] in self._tryable else None
            self.draft, moves = Draft(self._asked, pick), moves[1:] if pick else moves
        for depth, move in enumerate(moves):
            self.draft.reopen(depth)
            if self.draft.question is None or move not in self.draft.question.moves:
                break
            self.draft.choose(move, depth)
            self._tool = tool_of(move)
            if move in (dialled := dialled_moves(self.draft)):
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
        """If the chosen counter leads to a yes-or-no question, `accepting` answers that too."""
        assert self._send is not None
        moves, first, state = self.draft.on_trial, self.draft.moves[0], self.draft.at(0)[0]
        self._standing.note(state, first)
        if offer := sequel(state, first):
            answer = next(move for move in offer.moves if (move != PASS) == accepting)
            asked = self.draft.state.decision
            if asked and (asked.kind, asked.player) == (offer.kind, offer.player):
                moves.append(answer)
            else:
                self._standing.promise(state, offer, answer)
        self._send(moves)

    def _changed(self) -> None:
        self._missed = None
        self._tell()

    def _take(self, offer: Offer) -> None:
        draft, what = self.draft, offer.what
        match offer.does:
            case Does.TRY:
                draft.choose(what, draft.depth)
            case Does.PICK_TILE if what in self._tryable:
                self.draft = Draft(self._asked, what)
            case Does.SEND | Does.SEND_AND_DECLINE | Does.PICK_TILE:
                if offer.does is Does.PICK_TILE:
                    self.draft = Draft(self._asked)
                self.draft.choose(what, 0)
                self._finish(accepting=offer.does is not Does.SEND_AND_DECLINE)
                return
            case Does.PICK_TOOL:
                self._pick_tool(what)
            case Does.TURN_DIAL:
                self._dial = min(max(self._dial + what, 0), len(dialled_moves(draft)) - 1)
                if draft.question is None:
                    draft.take_back()
            case Does.REOPEN:
                draft.reopen(what)
                self._tool = next(iter(tools(draft.at(what)[1])), None)
        self._changed()

    def _pick_tool(self, tool: Tool) -> None:
        draft = self.draft
        self._tool = None if tool == self._tool and tool[0] in _WAITING else tool
        if draft.question is None:
            draft.take_back()
        # With nothing more to choose, a pressed button that had done nothing would be taken for done.
        state, decision = draft.at(draft.depth)
        moves = tools(decision)[tool]
        if self._tool and len(moves) == 1 and tool[1] not in state.rules.strengths:
            draft.choose(moves[0], draft.depth)

    def _try(self, move: Move, depth: int) -> None:
        self.draft.choose(move, depth)
        self._changed()

    def select(self, id_: str, over: Cell | None = None) -> bool:
        """Takes the handle, choice or target of this id. False if none is on offer."""
        if id_ in self.handles:
            self.handle(id_, over)
        elif offer := self._offer(id_):
            self._take(offer)
        elif target := next((target for target in self._targets() if target.id == id_), None):
            self.choose(target)
        else:
            return False
        return True

    # What the player sees

    @property
    def tool(self) -> Tool | None:
        decision = self.draft.at(self.draft.depth)[1]
        offered = tools(decision)
        is_optional = decision.kind == "action" and PASS in decision.moves
        default = next((tool for tool in offered if not (is_optional and tool[0] in _WAITING)), None)
        return self._tool if self._tool in offered else default

    @property
    def handles(self) -> list[str]:
        draft = self.draft
        usable = {
            "rotate": draft.may_rotate,
            "back": bool(draft.moves),
            "confirm": draft.question is None
            or (draft.may_pass() and draft.question.kind not in ASKED_OUTRIGHT),
        }
        usable["confirm"] &= self._send is not None
        return [name for name, is_usable in usable.items() if is_usable]

    @property
    def confirming(self) -> str:
        """What the confirming button says, if it declines something."""
        draft = self.draft
        if draft.question is None and draft.moves == [PASS]:
            # As a hint may leave it.
            return declining(draft.at(0)[1])
        if draft.question is None or not draft.may_pass():
            return ""
        if draft.moves and draft.passing_finishes():
            return tr("Confirm · {declining}", declining=declining(draft.question))
        return declining(draft.question)

    @property
    def confirm_explanation(self) -> str:
        """What confirming does, where it declines what is asked."""
        draft = self.draft
        declines = "confirm" in self.handles and (draft.question or draft.moves == [PASS])
        return explain(draft.at(draft.depth)[0], PASS, self._players) if declines else ""

    @property
    def words(self) -> tuple[str, str]:
        """The prompt, and a line under it."""
        draft = self.draft
        assert draft.player is not None
        who, (state, decision) = self._players[draft.player].name, draft.at(draft.depth)
        if draft.question is None:
            last = "" if decision.kind == "tile" else self._about(state, draft.moves[draft.depth])
            return tr("{who}, confirm or take back", who=who), " ".join(filter(None, (last, self._price)))
        heading = tool_prompt(self.tool, who) if self.tool and decision.kind == "action" else ""
        heading = heading or prompt(decision, self._players, mine=True)
        if not draft.moves and is_offered_once(state):
            return heading, tr(
                "Unplayed, it stays yours. You are asked again when there is a new hole or more to "
                "score, and on your last turn."
            )
        if decision.kind == "tile" and state.drawn:
            why = occasion(self._asked.decision) if draft.pick and self._asked.decision else ""
            about = " ".join(filter(None, (why, about_tile(state, state.drawn))))
            return heading, self.why_not(self._missed) if self._missed else about
        return heading, " ".join(filter(None, (occasion(decision), self._price)))

    def _about(self, state: State, move: Move) -> str:
        """Under aids, a follower's feature is valued too, for a screen that has no pointer."""
        said = explain(state, move, self._players)
        if not (has_aids(state, self.draft.player) and is_follower_on_a_feature(state, move)):
            return said
        return f"{said} ({feature_text(Scene(state, self._players), move.spot)})"

    @property
    def rule(self) -> Rule | None:
        draft = self.draft
        return rule_for(
            self._asked if draft.pick and not draft.moves else draft.at(draft.depth)[0], self.tool
        )

    @property
    def not_open(self) -> list[Choice]:
        draft = self.draft
        if draft.pick and not draft.moves:
            return unfitting_tiles(self._asked)
        return not_open(draft.at(draft.depth)[0], self._colour) if draft.question else []

    @property
    def trial(self) -> Consequences:
        """Of confirming what is on trial. Empty without aids."""
        return self._outcome_of(self.draft) if self.draft.moves else Consequences()

    def outcome(self, option: Choice | Target) -> Consequences:
        """Of taking it and confirming. Empty without aids, and for one that is not on offer."""
        draft = self.draft
        if isinstance(option, Choice):
            offer = self._offer(option.id)
            move, depth = offer.move if offer else None, draft.depth
        else:
            is_open = option.depth <= draft.depth and option.move in draft.at(option.depth)[1].moves
            move, depth = option.move if is_open else None, option.depth
        return self._outcome_of(draft.having(move, depth)) if move else Consequences()

    def _outcome_of(self, draft: Draft) -> Consequences:
        return consequences(draft, self._players) if has_aids(draft.state, draft.player) else Consequences()

    @property
    def _price(self) -> str:
        draft = self.draft
        price = price_of(draft.at(0)[0], draft.moves[0]) if draft.cell is not None else ""
        return tr("Laid this way, the tile uses up a {what}.", what=noun(price)) if price else ""

    @property
    def choices(self) -> list[Choice]:
        draft, offers = self.draft, list(self._offers())
        moves = [offer.move for offer in offers if offer.move]
        said = {move: self._outcome_of(draft.having(move, draft.depth)).text for move in moves}
        if len(said) > 1 and len(set(said.values())) == 1:
            said = {}
        trial = self.trial.text
        said = {move: text for move, text in said.items() if text != trial}
        return [replace(choice, outcome=said.get(move, "") if move else "") for choice, _, _, move in offers]

    def _offer(self, id_: str) -> Offer | None:
        return next((offer for offer in self._offers() if offer.choice.id == id_), None)

    def _offers(self) -> Iterator[Offer]:
        yield from Offers(self.draft, self._players, self.tool, self._dial)
        if self.draft.pick:
            yield from pick_offers(self._asked, self.draft.pick, self._tryable, self._players)

    def _targets(self) -> list[Target]:
        return targets(self.draft, self.tool, self._colour)

    def _in_words(self, target: Target) -> Target:
        state, move = self.draft.at(target.depth)[0], target.move
        labelled = move.verb in ALSO_BUTTONS and target.shape == SPOT and is_on_a_site(state, move)
        label = move_button(state, move, self._players).text if labelled else ""
        return target._replace(explanation=explain(state, move, self._players), label=label)

    def dress(self, scene: Scene) -> Scene:
        """The scene with the draft played on it."""
        draft = self.draft
        found = list(map(self._in_words, self._targets()))
        last = draft.moves[draft.made[-1]] if draft.moves else None
        asked, decision = draft.at(draft.depth)
        refused = []
        follower_tools = [("place", figure) for figure in asked.rules.strengths]
        if decision.kind == "action" and asked.new_cell and self.tool in (None, *follower_tools):
            reasons = {spot: why_not_spot(asked, spot) for spot in asked.board.spots(asked.new_cell)}
            refused = [(spot_place(asked, spot), why) for spot, why in reasons.items() if why]
        return replace(
            scene,
            state=draft.state,
            mover=self._colour,
            targets=found,
            marks_cells=not (draft.unmarked and draft.begins_with("tile")),
            chosen=next((target for target in found if target.move == last), None),
            trial_cell=draft.cell,
            lingering=[e.piece for e in draft.events if isinstance(e, WentHome) and e.cause == "scored"],
            refused=refused,
            # A tick on the board would be read as a yes to what is asked.
            handles=[name for name in self.handles if name != "confirm" or draft.is_at_the_action],
            handles_at=draft.cell or (last and last.cell),
        )

    def why_not(self, cell: Cell) -> str:
        draft = self.draft
        if not draft.begins_with("tile"):
            return ""
        state = draft.at(0)[0]
        return why_not_this_way(state, cell, draft.turns) if draft.unmarked else why_not_cell(state, cell)
