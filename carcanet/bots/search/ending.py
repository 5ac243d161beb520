"""The last few tiles, where a turn can be searched by playing on by the rules, each player at their best."""

from collections.abc import Sequence
from heapq import nlargest

from carcanet.bots.judging.judge import Judge
from carcanet.bots.search.candidates import Breadth, candidates
from carcanet.bots.search.forecasts import Outlook, Standing, mean_standing
from carcanet.bots.search.next_tiles import as_judged, search_next_tiles
from carcanet.bots.search.options import Option
from carcanet.bots.search.tile_samples import next_tiles, sample_of
from carcanet.bots.weights import ONE
from carcanet.engine import Move, State
from carcanet.engine.base_game import DRAW_TILE, LAY_TILE
from carcanet.engine.chance import Generator
from carcanet.engine.flow import HANDS

# With so many tiles to come, the next turn is played out. With _TO_THE_END, all but the last are, and that
# one is searched, so every order of the tiles is seen to the final count.
_ENDING, _TO_THE_END = 5, 3
_FINALISTS = 3
# A short game ends with most tiles unseen, so only a sample is played out.
_MOST_TILES = 5
_REPLIES, _REPLY_STEPS = Breadth(ways=3, actions=1, turns=3, margin=2500), 400


def is_ending(judge: Judge, state: State) -> bool:
    """Tiles that the players hold are known, so the usual search serves for them."""
    return 1 < judge.odds.left <= _ENDING and not any(state[HANDS])


def played_out(judge: Judge, outlooks: Sequence[Outlook], me: int, generator: Generator) -> list[Outlook]:
    """The best few, a turn deeper. They stay as they are if anything but a draw comes next."""
    finalists = nlargest(_FINALISTS, outlooks, key=lambda outlook: outlook.standing.merit(judge.teams, me))
    if len(finalists) < 2 or not all(_leads_to_a_draw(outlook.option) for outlook in finalists):
        return list(outlooks)
    # All meet the same luck.
    luck = generator.below(1 << 30)
    return [outlook._replace(standing=_deeper(outlook, Generator(luck))) for outlook in finalists]


def _leads_to_a_draw(option: Option) -> bool:
    then = option.state.decision
    return then is not None and then.kind == DRAW_TILE.name and not option.by_chance


def _deeper(outlook: Outlook, generator: Generator) -> Standing:
    state = outlook.option.state
    sample = next_tiles(state, _MOST_TILES, generator)
    if whole := sample.trust == ONE:
        tiles = sample.weights
    else:
        searched = {tile: state.deck.unseen.get(tile, 1) for tile in outlook.by_tile if tile}
        if not (tiles := sample_of(searched, _MOST_TILES, generator).weights):
            return outlook.standing
    replies = [(weight, _best_reply(state, tile.id, whole, generator)) for tile, weight in tiles.items()]
    deep = mean_standing(replies)
    if whole:
        return deep
    # The luck of a few tiles would drown all else. So only what the deeper look changes for them is added.
    shallow = mean_standing([(weight, outlook.by_tile[tile]) for tile, weight in tiles.items()])
    return Standing(
        *(
            [known + (new - old) * sample.trust // ONE for known, new, old in zip(*rows, strict=True)]
            for rows in zip(outlook.standing, deep, shallow, strict=True)
        )
    )


def _best_reply(before: State, tile: str, may_go_on: bool, generator: Generator) -> Standing:
    state = before.copy()
    state.apply(Move("draw", tile))
    judge, player = Judge(state), state.active
    if state.decision is None or state.decision.kind != LAY_TILE.name:
        # The tile fits nowhere, or another decision comes first.
        return as_judged(judge, state).standing
    outlooks = search_next_tiles(judge, state, candidates(judge, state, _REPLIES), _REPLY_STEPS, generator)
    if may_go_on and 1 < judge.odds.left < _TO_THE_END:
        outlooks = played_out(judge, outlooks, player, generator)
    return max((one.standing for one in outlooks), key=lambda standing: standing.merit(judge.teams, player))
