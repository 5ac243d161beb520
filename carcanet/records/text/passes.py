"""The passes that a text leaves out."""

from collections.abc import Iterator
from itertools import islice

from carcanet.engine import PASS, Decision, Game, Move, State
from carcanet.records.text.lines import TextLine
from carcanet.records.text.meaning import meant_by, picks_drawn_tile

# More than ever come in a row: a few for each player.
_MAX_DECISIONS = 200


def may_pass(decision: Decision | None) -> bool:
    return decision is not None and decision.moves[0] == PASS


def by_passing(game: Game) -> Iterator[tuple[Decision | None, State | None]]:
    """The pending decision, and those that follow if everyone passes. A seed's chance has no state."""
    return islice(_by_passing(game), _MAX_DECISIONS)


def _by_passing(game: Game) -> Iterator[tuple[Decision | None, State | None]]:
    chances: list[Decision] = []

    def note(decision: Decision, drawn: Move) -> Move:
        chances.append(decision)
        return drawn

    yield game.decision, game.state
    while may_pass(game.decision):
        (game := game.copy()).apply(PASS, note)
        yield from ((chance, None) for chance in chances)
        chances.clear()
        yield game.decision, game.state


def fits_after_passing(game: Game, line: TextLine) -> bool:
    return any(
        decision and (meant_by(line, decision.moves, state) or picks_drawn_tile(line, state))
        for decision, state in by_passing(game)
    )


def passing_ends(game: Game) -> bool:
    """Whether nothing but passes is left of the game."""
    return all(decision is None or may_pass(decision) for decision, _ in by_passing(game))


def could_be_anothers(game: Game, line: TextLine) -> bool:
    """Whether the line would be another player's move if a pass had been left out before it."""
    assert game.decision
    for decision, state in by_passing(game):
        if decision is None or decision.player is None:
            break
        if decision.player != game.decision.player and meant_by(line, decision.moves, state):
            return True
    return False
