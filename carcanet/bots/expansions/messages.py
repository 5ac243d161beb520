"""What a message is worth before it has been carried out."""

from carcanet.bots.advice import TILE_WORTH, Advice, Claims
from carcanet.bots.weights import ONE
from carcanet.engine import State
from carcanet.expansions import messages

# The follower's points would have come anyway, so it is worth only having it back.
_SCORE_AND_RETURN = 2000


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    about = state.decision and state.decision.about
    if isinstance(about, messages.Drawn):
        values[about.player] += _worth(state, about.player, about.message, time)
    elif isinstance(about, messages.Earned):
        used = state[messages.USED]
        names = [name for name in messages.MESSAGES if name not in used] or used[:1]
        values[about.player] += sum([_worth(state, about.player, name, time) for name in names]) // len(names)


def _worth(state: State, player: int, message: str, time: int) -> int:
    if message == messages.ANOTHER_TILE:
        worth = TILE_WORTH if time else 0
    elif message == messages.SCORE_AND_RETURN:
        worth = _SCORE_AND_RETURN * time // ONE
    else:
        worth = ONE * messages.message_points(state, player, message)
    return max(worth, ONE * messages.SEAL_POINTS * state.rules.part(messages.Messages).seal)


ADVICE = Advice(_add, horizon=[messages.OFFER])
