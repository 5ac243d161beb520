"""What the expansions would show a player: things held, and what a choice would bring."""

from carcanet.engine import State
from carcanet.engine.awards import Award
from carcanet.engine.payout import award_in_question
from carcanet.expansions import blank, gold, messages, robbers, sheep, traders


def holdings(state: State, player: int) -> dict[str, int]:
    """A player's spare figures and tokens, by name. Tokens of which they have none are left out."""
    playing = state.rules.setup.expansions
    held = {figure: state.supply[player, figure] for figure in state.rules.figures}
    if "robbers" in playing:
        held["robber"] = int(all(robber.owner != player for robber in state[robbers.ROBBERS]))
    if "blank" in playing:
        held["blank"] = int(player not in state[blank.PLAYED])
    tokens = {goods: state[traders.GOODS].count((player, goods)) for goods in traders.KINDS_OF_GOODS}
    tokens |= {"gold": state[gold.HELD].count(player), "sheep": sheep.sheep_of(state, [player])}
    return held | {name: count for name, count in tokens.items() if count}


def flock_size(state: State, player: int) -> int:
    """What stabling would pay."""
    return sheep.sheep_of(state, [piece.owner for piece in sheep.fellow_shepherds(state, player)])


def draws_message(state: State, counter: str) -> bool:
    """Whether answering the pending "counter" decision so leaves its player due a message."""
    assert state.decision is not None
    award = award_in_question(state.decision)
    paid: tuple[Award, ...] = state.decision.about[1]
    moved = {counter, *(earlier.counter for earlier in paid if earlier.player == award.player)}
    return _messages(state).may_draw(state, award.player) and any(
        (state.position(award.player, name) + award.points * (name == counter)) % messages.INTERVAL == 0
        for name in moved
    )


def message_points(state: State, player: int, message: str) -> int:
    """What a message would pay now; for "Score and return", at best."""
    if message == messages.SCORE_AND_RETURN:
        pieces = _messages(state).returnable(state, player)
        awards = [award for piece in pieces for award in messages.return_awards(state, piece)]
    else:
        awards = messages.message_awards(state, player, message)
    return max((award.points for award in awards), default=0)


def _messages(state: State) -> messages.Messages:
    return next(part for part in state.rules.parts if isinstance(part, messages.Messages))
