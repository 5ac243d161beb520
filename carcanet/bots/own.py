"""Bots of a user's own, named as MODULE:FUNCTION. Only that user may name one, never a peer or a file."""

from functools import cache

from carcanet.bots.levels import Bot
from carcanet.engine import Move, State
from carcanet.engine.chance import Generator

# How much of a wrong answer an error repeats.
_MAX_QUOTED = 60


class BotError(ValueError):
    """A bot cannot be loaded, has raised, or has given no legal move. Its text names it, in one sentence."""


def is_own(level: str) -> bool:
    return ":" in level


@cache
def own_bot(spec: str) -> Bot:
    """Raises BotError, and so does the bot that it returns."""
    # Imported late, so that the built-in bots still work if a user's own protocol.py hides the package.
    from protocol.loading import LoadError, describe_error, load

    try:
        function = load(spec)
    except LoadError as error:
        raise BotError(str(error)) from error
    if not callable(function):
        raise BotError(f"The bot '{spec}' is not a function.")

    def guarded(state: State, generator: Generator) -> Move:
        assert state.decision is not None
        legal = state.decision.moves
        try:
            answer = function(state.copy(), generator)
            move = next((move for move in legal if answer in (move, str(move))), None)
            shown = str(answer) if isinstance(answer, Move) else repr(answer)
        except (Exception, SystemExit) as error:
            raise BotError(f"The bot '{spec}' raised {describe_error(error)}.") from error
        if move is None:
            raise BotError(
                f"The bot '{spec}' chose {shown[:_MAX_QUOTED]}, "
                f"which is not among the {len(legal)} legal moves, such as '{legal[0]}'."
            )
        return move

    return guarded
