"""What the expansions would show a player: things held, and what a choice would bring."""

from carcanet.engine import State
from carcanet.engine.awards import Award
from carcanet.engine.payout import unpaid
from carcanet.expansions import blank, gold, messages, robbers, sheep, traders

# The counters that a step has moved, each with how far it is past a multiple of five.
_Moved = frozenset[tuple[str, int]]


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


def message_prospects(state: State, counter: str) -> set[bool]:
    """Whether moving this counter for the pending award earns a message, each way the step can go on."""
    assert state.decision is not None
    first, *later = unpaid(state.decision)
    player, rules = first.player, _messages(state)
    paid: tuple[Award, ...] = state.decision.about[1]

    def moved(positions: _Moved, award: Award, name: str) -> _Moved:
        before = dict(positions)
        place = (before.get(name, state.position(player, name)) + award.points) % messages.INTERVAL
        return frozenset({**before, name: place}.items())

    start = frozenset(
        (a.counter, state.position(player, a.counter) % messages.INTERVAL) for a in paid if a.player == player
    )
    ways = {moved(start, first, counter)}
    for award in (award for award in later if award.player == player):
        names = [name for name in state.rules.counters if rules.may_move_counter(state, award, name)]
        ways = {moved(way, award, name) for way in ways for name in names}
    prospects = {rules.may_draw(state, player) and 0 in dict(way).values() for way in ways}
    victims = {award.player for award in (*paid, *later)}
    if any(robber.owner == player and robber.victim in victims for robber in state[robbers.ROBBERS]):
        # What the robber brings may yet move the counter on.
        prospects.add(False)
    return prospects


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
