"""Where a game stops being the same under another revision of the rules."""

from dataclasses import replace

from carcanet.engine import Game
from carcanet.expansions import new_state
from carcanet.expansions.catalogue import rules_for
from carcanet.expansions.previews import holdings


def steps_of(setup, players, seed, moves):
    """The moves, with all that chance gave between them."""
    steps = []

    def note(_, drawn):
        steps.append(drawn)
        return drawn

    game = Game(rules_for(setup), players, seed, note)
    for move in moves:
        steps.append(move)
        game.apply(move, note)
    return steps


def _seen(state):
    asked = state.decision and state.decision[:2]
    return asked, state.scores, state.tiles_left, holdings(state, 0)


def parting(setup, revision, players, steps):
    """The number of players' moves before a question, a score or a step differs. None if none does."""
    ours, other, made = new_state(setup, players), new_state(replace(setup, revision=revision), players), 0
    for step in steps:
        if _seen(ours) != _seen(other) or step not in other.decision.moves:
            return made
        made += ours.decision.player is not None
        ours.apply(step)
        other.apply(step)
    return None
