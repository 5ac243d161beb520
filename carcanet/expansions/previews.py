"""What the expansions would show a player."""

from carcanet.engine import State
from carcanet.engine.expansion import Expansion


def holdings(state: State, player: int) -> dict[str, int]:
    """A player's spare figures and tokens, by name. Tokens of which they have none are left out."""
    held = {figure: state.supply[player, figure] for figure, kind in state.rules.figures.items() if kind.each}
    for part in state.rules.having[Expansion.spares]:
        held.update(part.spares(state, player))
    for part in state.rules.having[Expansion.winnings]:
        held.update({name: count for name, count in part.winnings(state, player).items() if count})
    return held


def captives(state: State, player: int) -> list[tuple[int, str]]:
    """The other players' figures that a player holds, each with its owner."""
    return [held for part in state.rules.having[Expansion.captives] for held in part.captives(state, player)]
