"""Whole random games with what the history says of each move. Between them they have every expansion."""

import random
from functools import cache
from types import SimpleNamespace

from carcanet.expansions import EXPANSIONS, make_setup, new_game
from carcanet.records import COLOURS
from carcanet.table import Turn
from gui.story.narrator import Narrator

SIX = [
    SimpleNamespace(name=name, colour=colour)
    for name, colour in zip(("Ann", "Bo", "Cy", "Di", "Ed", "Flo"), COLOURS, strict=True)
]
# What each leaves out, its preset and its players.
GAMES = {
    "base": (tuple(EXPANSIONS), "house", 2),
    "house": (("wheel", "mayor"), "house", 6),
    "published": (("blank", "river", "river2", "count"), "published", 4),
}


@cache
def told_game(name, seed=b"told"):
    left_out, preset, players = GAMES[name]
    setup = make_setup([expansion for expansion in EXPANSIONS if expansion not in left_out], preset)
    game, luck, narrator, moves = new_game(setup, players, seed), random.Random(seed), Narrator(), []
    before = game.state.copy()
    while decision := game.decision:
        # By verb first, or the verbs with a move for every tile would crowd out the rest.
        verb = luck.choice(sorted({move.verb for move in decision.moves}))
        move = luck.choice([move for move in decision.moves if move.verb == verb])
        turn = Turn(decision.player, move, tuple(game.apply(move)))
        after = game.state.copy()
        lines = narrator.tell(turn, before, after, SIX[:players])
        moves.append(
            SimpleNamespace(turn=turn, before=before, after=after, lines=lines, trail=narrator.trail)
        )
        before = after
    return SimpleNamespace(moves=moves, lines=[line for move in moves for line in move.lines])
