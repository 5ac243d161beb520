"""The Tower on screen."""

from collections.abc import Iterable, Iterator, Sequence

from carcanet.engine import Move, Piece, Spot, State
from carcanet.engine.events import Event, Happened, WentHome
from carcanet.engine.grid import Cell
from carcanet.expansions.tower import (
    PRISONERS,
    RANSOM,
    TOWER,
    Raid,
    floors_left,
    heights,
    in_reach,
    open_towers,
    reach,
)
from gui.board.places import Place, Pointer, spot_place
from gui.board.targets import SPOT, Tool
from gui.board.tokens import Token
from gui.expansions.look import BIG_BOX, Button, Look, Telling
from gui.expansions.vocabulary import name_of, noun
from gui.expansions.whose import whose
from gui.i18n import phrase, tr
from gui.words.moment import Moment
from gui.words.names import Player

_FOUNDATION = """
#38102008          | R -7 -6 15.6 15
#8f8676 #3f3226 .5 | R -7.6 -6.6 15.2 14.8
#d9d0bc #3f3226 .5 | R -7.6 -7.6 15.2 13.8
- #8f8676 .35      | M -2.6 -7.6 L -2.6 -5 M 2.6 -7.6 L 2.6 -5 M -2.6 3.6 L -2.6 8.2 M 2.6 3.6 L 2.6 8.2
                     M -7.6 -.8 L -5 -.8 M 5 -.8 L 7.6 -.8
#b5402a #3f3226 .4 | R -5 -5 10 8.6
#f6e9c8            | M -2.2 2.6 L -1.8 -1.4 -2.8 -1.8 -2.8 -4 -1.6 -4 -1.6 -3 -.6 -3 -.6 -4 .6 -4 .6 -3
                     1.6 -3 1.6 -4 2.8 -4 2.8 -1.8 1.8 -1.4 2.2 2.6 Z
"""
_FLOOR = """
#d9b27a #3a2008 .6 | R -7.4 -2 14.8 8.6
#30301000          | R 3.4 -2 4 8.6
#f1d9a8 #3a2008 .6 | M -8.4 -1 L -8.4 -7 -5 -7 -5 -4.8 -1.7 -4.8 -1.7 -7 1.7 -7 1.7 -4.8 5 -4.8 5 -7 8.4 -7
                     8.4 -1 Z
#3a2008            | M -1.3 5 L -1.3 1.8 Q 0 -.2 1.3 1.8 L 1.3 5 Z
"""
_FLOOR_SIZE, _RISE = 34, -11j
# A taller tower would hide the next tile, so the number has to tell the rest.
_MOST_SHOWN = 4


class _Look(Look):
    def explain(self, state: State, move: Move, players: Sequence[Player]) -> str:
        if move.verb == "place" and state.board.segment(move.spot).kind == TOWER:
            return tr("Stands on the tower, so that it grows no more. It scores nothing there.")
        if move.verb == "floor" and move.cell is not None:
            if near := in_reach(state, move.cell, heights(state)[move.cell] + 1):
                return tr(
                    "Builds on the marked foundation or tower. You may then capture one of these: {figures}.",
                    figures=whose(near, state.active, players),
                )
            return tr("Builds on the marked foundation or tower. No follower would be in its reach yet.")
        if move.verb != "capture":
            return ""
        if move.player == state.active:
            return tr("Your own follower comes home, unscored.")
        return tr(
            "It leaves the board unscored, and is your prisoner until exchanged, or bought back "
            "from you for 3 points."
        )

    def not_open(self, state: State) -> Iterator[tuple[str, str]]:
        player = state.active
        if not floors_left(state, player) and open_towers(state):
            yield "floor", tr("You have built all your floors.")
        if state.scores[player] < RANSOM and any(held.owner == player for held in state[PRISONERS]):
            yield TOWER, tr("You need 3 points to ransom a prisoner.")

    def retelling(self, news: Move | Event, moment: Moment, players: Sequence[Player]) -> Telling | None:
        if not isinstance(news, WentHome) or news.cause != "captured":
            return None
        text, captor = phrase("{other} took {who}'s {what} prisoner"), players[moment.before.active]
        return Telling(text, "", noun(news.piece.figure), captor.name)

    def button(self, state: State, move: Move, players: Sequence[Player]) -> Button | None:
        colour = players[state.active].colour
        if move.verb == "capture" and move.player is not None:
            piece = Piece.of_move(move)
            text = tr(
                "Capture {figures} · {what}",
                figures=whose([piece], state.active, players),
                what=name_of(state.board.feature(piece.spot).kind),
            )
            return Button(text, piece.figure, players[piece.owner].colour)
        if move.verb == "ransom" and move.player is not None:
            who, what = players[move.player].name, noun(move.what)
            return Button(
                tr("Pay {who} {points}: {what}", who=who, points=RANSOM, what=what), move.what, colour
            )
        return Button(name_of(move.what), move.what, colour) if move.verb == "exchange" else None

    def tool_button(self, tool: Tool, colour: str) -> Button:
        return Button(tr("Add a floor"), "floor")

    def target(self, state: State, move: Move) -> tuple[str, Place]:
        assert move.cell is not None
        return SPOT, _foot(state, move.cell)

    def telling(self, event: Happened, players: Sequence[Player]) -> Telling:
        return Telling(*self.happenings[event.what], players[int(event.detail)].name)

    def caption(self, state: State, pointer: Pointer) -> str:
        if (cell := _tower_at(state, pointer)) is None:
            return ""
        height = heights(state)[cell]
        return tr("Tower of height {height} · one more floor reaches {far}", height=height, far=height + 1)

    def reach(self, state: State, pointer: Pointer | None) -> Iterable[Cell]:
        raid = state.decision and state.decision.about
        if isinstance(raid, Raid):
            return reach(raid.tower, heights(state)[raid.tower])
        cell = None if pointer is None else _tower_at(state, pointer)
        return () if cell is None else reach(cell, heights(state)[cell] + 1)

    def stand(self, state: State, spot: Spot, figure: str, rank: int, crowd: int) -> Place | None:
        if state.board.segment(spot).kind != TOWER:
            return None
        return spot_place(state, spot) + _RISE * min(heights(state)[spot.cell], _MOST_SHOWN) + -10j

    def tokens(self, state: State, colours: Sequence[str], standing: Sequence[Token]) -> Iterator[Token]:
        for cell, height in heights(state).items():
            for level in range(shown := min(height, _MOST_SHOWN)):
                place, number = _foot(state, cell) + _RISE * level, height * (level == shown - 1)
                yield Token((TOWER, cell, level), "floor", place, _FLOOR_SIZE, number=number, layer=-1)


def _foot(state: State, cell: Cell) -> Place:
    board = state.board
    return spot_place(state, next(spot for spot in board.spots(cell) if board.segment(spot).kind == TOWER))


def _tower_at(state: State, pointer: Pointer) -> Cell | None:
    spot = pointer.spot
    return spot.cell if spot and state.board.segment(spot).kind == TOWER else None


LOOK = _Look(
    title=phrase("The Tower"),
    summary=phrase("Build towers, and take followers prisoner."),
    icon="floor",
    shelf=BIG_BOX,
    rules=(
        phrase(
            "Instead of placing a figure you may add a floor to any open tower. You may then capture a "
            "follower on its tile, or in its row or column as far as the tower is high."
        ),
        phrase("Or put a follower on top of a tower. It scores nothing, but the tower grows no more."),
        phrase(
            "Two players who hold each other's followers exchange them at once. Once a turn you may also pay "
            "3 points to have a prisoner back."
        ),
    ),
    rule_pictures=("tower/CFFF", "floor", "follower"),
    names={TOWER: phrase("Tower"), "floor": phrase("Floors"), "ransom": phrase("Ransom")},
    marks={TOWER: phrase("Foundation: a tower can be built here.")},
    pictures={TOWER: _FOUNDATION, "floor": _FLOOR},
    radii={TOWER: 17},
    prompts={
        "capture": (phrase("{who}, you may capture a follower"), phrase("{who} may capture a follower")),
        "exchange": (
            phrase("{who}, choose which prisoner comes home"),
            phrase("{who} is exchanging prisoners"),
        ),
        "ransom": (phrase("{who}, you may pay a ransom"), phrase("{who} may pay a ransom")),
    },
    declining={"capture": phrase("Capture nobody"), "ransom": phrase("No ransom")},
    moves={
        "floor": (phrase("{who} added a floor to a tower"), "floor"),
        "ransom": (phrase("{who} bought back a prisoner: {what}"), ""),
    },
    happenings={"exchange": (phrase("{who} exchanged prisoners with {what}"), "floor")},
    losses={
        TOWER: phrase("{who}'s own tower brought the {what} home"),
        "captured": phrase("{who}'s {what} was taken prisoner"),
    },
    not_home=["captured"],
    told_by_events=["capture", "exchange"],
    targeted=["floor"],
    waiting_tools=["floor"],
    places={TOWER: phrase("{who} placed a {what} on top of a tower")},
    declined={"capture": (phrase("{who} captured nobody"), "floor")},
    asides=["ransom"],
    occasions={
        "capture": phrase("Your new floor reaches the lit tiles."),
        "exchange": phrase(
            "The player whose follower you have just captured holds some of yours. You give it "
            "back for one of them."
        ),
        "ransom": phrase("For 3 points you may have a prisoner back, and still place a figure in this turn."),
    },
    accepting={"capture": (phrase("Capture"), "floor")},
    also_buttons=["capture"],
    explanations={
        "floor": phrase("Raises a tower, which may then capture a follower in its reach."),
        "capture": phrase("Takes a follower in the tower's reach off the board."),
        **dict.fromkeys(("exchange", "ransom"), phrase("This prisoner goes back to your supply.")),
    },
    passing={
        "capture": phrase("The floor is built, and every follower stays."),
        "ransom": phrase("You keep your points, and the prisoner stays."),
    },
    tool_prompts={"floor": phrase("{who}, choose a tower for the floor")},
    asked_outright=["capture"],
    paragraphs={"floor": 0, "exchange": 2, "ransom": 2},
)
