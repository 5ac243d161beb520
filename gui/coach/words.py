"""What the coach says, in the window's language."""

from collections.abc import Sequence

from carcanet.coach import Mistake
from carcanet.coach.reviewing import percent, whole_points
from carcanet.coach.words import SENTENCES
from carcanet.engine import PASS, Move, State
from carcanet.engine.base_game import TAKE_ACTION
from carcanet.engine.tiles import SITES
from carcanet.table import Turn
from gui.i18n import listed, tr
from gui.words.names import Player, name_of, noun
from gui.words.story import turn_lines


def chance_text(chance: int) -> str:
    return tr("{number}%", number=percent(chance))


def cost_text(mistake: Mistake) -> str:
    """Short, for a list."""
    points = whole_points(mistake.points)
    if percent(mistake.better_chance) == percent(mistake.chance):
        return tr("About {points:# point|# points}", points=points)
    return tr(
        "{chance} instead of {better}, about {points:# point|# points}",
        chance=chance_text(mistake.chance),
        better=chance_text(mistake.better_chance),
        points=points,
    )


def reason_text(mistake: Mistake, players: Sequence[Player]) -> str:
    fields = mistake.why.fields(mistake.player, [player.name for player in players], noun)
    return tr(SENTENCES[mistake.why.code], **fields)


def moves_text(state: State, moves: Sequence[Move], players: Sequence[Player]) -> str:
    """What a turn did besides laying its tile, which the board shows."""
    state, parts = state.copy(), list[str]()
    for move in moves:
        decision = state.decision
        assert decision is not None
        assert decision.player is not None
        places = move.verb == "place" and move.segment is not None
        kind = state.board.feature(move.spot).kind if places else None
        turn = Turn(decision.player, move, tuple(state.apply(move)))
        if kind and kind not in SITES:
            parts.append(tr("{figure} on the {what}", figure=name_of(move.what), what=noun(kind)))
        elif move == PASS and decision.kind == TAKE_ACTION.name:
            parts.append(tr("No follower placed"))
        elif move.verb != "tile" and (move != PASS or len(moves) == 1):
            parts += [line.text for line in turn_lines(turn, players) if not line.is_score][:1]
    return listed(parts) if parts else tr("No follower placed") if state.new_cell or moves[0].cell else ""
