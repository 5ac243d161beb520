"""What the coach says, in the window's language."""

from collections.abc import Sequence

from carcanet.coach import Mistake, Review, Why
from carcanet.coach.results import percent, points_text, whole_points
from carcanet.coach.words import SENTENCES
from carcanet.engine import PASS, Move, State
from carcanet.engine.tiles import SITES
from carcanet.table import Turn
from gui.expansions.vocabulary import name_of, noun, plain_move
from gui.i18n import listed, tr
from gui.story.lines import turn_lines
from gui.words.names import Player


def chance_text(chance: int) -> str:
    return tr("{number}%", number=percent(chance))


def lost_text(review: Review, player: int, name: str) -> str:
    """Empty until there is something to say."""
    lines = []
    if (points := review.points_lost[player]) is not None:
        lines.append(tr("{who} lost {points} points a turn.", who=name, points=points_text(points)))
    if count := review.left_out[player]:
        lines.append(tr("Left out: {count:# turn|# turns} that somebody else played.", count=count))
    return "\n".join(lines)


def cost_text(mistake: Mistake) -> str:
    """For a list: a line for the points, and one for the chance if that moved."""
    points = whole_points(mistake.points)
    text = tr("Tile {number} cost about {points:# point|# points}", number=mistake.tile, points=points)
    chance, better = chance_text(mistake.chance), chance_text(mistake.better_chance)
    if chance != better:
        text += "\n" + tr("{chance} to win instead of {better}", chance=chance, better=better)
    return text


def reason_text(why: Why, player: int, players: Sequence[Player]) -> str:
    return tr(SENTENCES[why.code], **why.fields(player, [one.name for one in players], noun))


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
        elif move.verb != "tile" and (move != PASS or len(moves) == 1):
            parts += [line.text for line in turn_lines(turn, players) if not line.is_score][:1]
    if any(move.verb == "tile" for move in moves):
        return listed(parts) or tr("No follower placed")
    return listed(parts or [plain_move(moves[-1], players)])
