"""What goods, builders and pigs are worth."""

from collections import Counter
from functools import lru_cache

from carcanet.bots.advice import Advice, Claims, time_left
from carcanet.bots.features.odds import awaits_tile, to_be_drawn
from carcanet.bots.features.profiles import Prizes
from carcanet.bots.weights import ONE, Weights, timed, weight
from carcanet.engine import Ruleset, State
from carcanet.engine.flow import SCORING
from carcanet.engine.tiles import CITY
from carcanet.expansions import traders

_MAJORITY = 10 * ONE
# With one token of a kind still to be won, a lead of _DOUBT is half safe. Each further one adds _MORE_DOUBT.
_DOUBT, _MORE_DOUBT = weight("traders.doubt", timed(500)), weight("traders.more doubt", 250)
_PIG_AT_HOME = weight("traders.pig at home", timed(2000), 2000, signed=True)
_BUILDER_AT_HOME = weight("traders.builder at home", timed(0), 2000, signed=True)
# For each token, besides its part in a majority.
_GOODS_HELD = weight("traders.goods held", timed(0), 500, signed=True)
# What a pig adds, as a share of its field's worth.
_PIG = weight("traders.pig", timed(333), 150)
# On a builder's extra tile, it cannot earn another.
_SPENT = weight("traders.builder spent", 500, 1500, signed=True)


@lru_cache(maxsize=32)
def _stock(rules: Ruleset) -> Counter[str]:
    return Counter(mark for d, n in rules.deck.unseen.items() for s in d.segments for mark in s.marks * n)


def _to_win(state: State, goods: str, held: list[int]) -> int:
    """How many of a kind are on the board or will be drawn."""
    left = _stock(state.rules)[goods] - sum(held)
    if state.rules.spare_tiles:
        tiles = [d for d in traders.TILES if any(goods in segment.marks for segment in d.segments)]
        left -= (
            sum([state.deck.unseen.get(d, 0) for d in tiles]) - (to_be_drawn(state, tiles) + ONE - 1) // ONE
        )
    return left


def _holdings(state: State) -> dict[str, list[int]]:
    """By kind, how many each player has, or is about to be given."""
    held, board = {goods: [0] * state.players for goods in traders.KINDS_OF_GOODS}, state.board
    for player, goods in state[traders.GOODS]:
        held[goods][player] += 1
    if state.new_cell is not None and state.next_step <= state.rules.steps_before[SCORING]:
        for city in {feature for feature in board.completed_by(state.new_cell) if feature.kind == CITY}:
            for goods, counts in held.items():
                counts[state.active] += board.count_marks(city, goods)
    return held


def _share(ahead: int, to_win: int, weights: Weights) -> int:
    """What a majority is worth to a player who is so far ahead, above what it is to one who is level."""
    if not ahead:
        return 0
    doubt = (weights[_DOUBT] + weights[_MORE_DOUBT] * (to_win - 1)) * time_left(weights.turns) // ONE
    beyond = abs(ahead) > to_win
    # The doubt falls with the square of the lead.
    return (
        _MAJORITY // 2 * ahead * ONE // (abs(ahead) * ONE + (0 if beyond else doubt * 2 // (abs(ahead) + 1)))
    )


def _add(values: list[int], state: State, claims: Claims, time: int) -> None:
    w = claims.weights
    for goods, counts in _holdings(state).items() if "goods" not in state.rules.left_out else ():
        to_win, (second, most) = _to_win(state, goods, counts), sorted(counts)[-2:]
        for player, count in enumerate(counts):
            values[player] += _share(count - (second if count == most else most), to_win, w)
            values[player] += count * w[_GOODS_HELD] * time // ONE
            if count == second > 0 and count == most:
                # A shared majority pays in full.
                values[player] += _MAJORITY // 2 * (ONE - time) // ONE
    for player in range(state.players):
        values[player] += state.supply[player, traders.PIG] * w[_PIG_AT_HOME] * time // ONE
        values[player] += state.supply[player, traders.BUILDER] * w[_BUILDER_AT_HOME] * time // ONE
    for piece in state.pieces:
        claim = claims.get(state.board.feature(piece.spot)) if piece.figure == traders.PIG else None
        if claim is not None and piece.owner in claim.owners:
            values[piece.owner] += claim.prospect.value * w[_PIG] // ONE
    if _is_spent(state, claims.next_player):
        values[claims.next_player] -= w[_SPENT] * time // ONE


def _is_spent(state: State, player: int) -> bool:
    """Whether the player's next tile is a builder's extra one."""
    return player in state[traders.BUILT] and (
        awaits_tile(state) or player in state.extra_tiles or bool(state.drawn)
    )


def _prizes(prizes: Prizes, state: State, weights: Weights) -> None:
    prizes.extra_tiles += [piece for piece in state.pieces if piece.figure == traders.BUILDER]
    prizes.spent += [player for player in state[traders.BUILT] if _is_spent(state, player)]
    for goods, counts in _holdings(state).items() if "goods" not in state.rules.left_out else ():
        # The same for all players: what the next token could change between the two who have most.
        to_win, (second, most) = _to_win(state, goods, counts) - 1, sorted(counts)[-2:]
        swing = _share(most - second + 1, to_win, weights) - _share(most - second - 1, to_win, weights)
        prizes.on_marks[goods] = swing


ADVICE = Advice(_add, has_opinion=True, prizes=_prizes, values_the_end=True)
