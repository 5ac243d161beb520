"""A hand: each player holds up to three tiles, face up, and chooses which to lay."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from carcanet.engine.base_game import ways_to_lay
from carcanet.engine.events import Happened
from carcanet.engine.expansion import Expansion
from carcanet.engine.flow import CLOSING, DRAW, HANDS, Decision, DecisionKind, Task, TurnStep
from carcanet.engine.moves import Chooses, Move
from carcanet.engine.setup import OFF, Setup, Switch
from carcanet.engine.state import State
from carcanet.engine.tiles import Design

HAND = Switch("hand", (OFF, "1", "2", "3"), OFF, OFF)
# What `Happened` when a tile joins a hand. The detail is its id.
DEALT = "dealt"


class Deal(NamedTuple):
    player: int


DEAL = DecisionKind("deal", {"draw": Chooses.WORD}, Deal)
CHOOSE_TILE = DecisionKind("hand", {"pick": Chooses.WORD}, lays_tile=True, picks_tile=True)
# Asked when none fits.
DROP_TILE = DecisionKind("no-fit", {"drop": Chooses.WORD})


class Hand(Expansion):
    name = "hand"
    switches = (HAND,)
    decisions = (DEAL, CHOOSE_TILE, DROP_TILE)

    def __init__(self, setup: Setup) -> None:
        self.size = int(setup.value(HAND))

    def begin(self, state: State) -> None:
        state.do_next(Task("deal", self._ask_deal, (0,)))

    def steps(self) -> Iterable[TurnStep]:
        yield TurnStep(1, "empty hand", _skip_turn)
        yield TurnStep(DRAW - 1, "hand", _ask_choice)
        yield TurnStep(CLOSING, "draw up", self._draw_up)

    def on_discarded(self, state: State) -> None:
        held, piles = len(state.hand(state.active)), state.open_piles()
        # With a full hand, the tile came from elsewhere, and the deck replaces it as usual.
        if not piles or 0 < held < self.size:
            state.go_to(DRAW - 1)
            if piles:
                state.do_next(Task("draw again", _ask_draw, (state.active,)))

    def tiles_aside(self, state: State) -> Iterable[Design]:
        return [design for player in range(state.players) for design in state.hand(player)]

    def winnings(self, state: State, player: int) -> Mapping[str, int]:
        return Counter(design.id for design in state.hand(player))

    def _draw_up(self, state: State) -> Decision | None:
        # An extra tile after the river's last already comes from a hand.
        was_river = state.new_cell is not None and state.board.tiles[state.new_cell].design.river
        if (state.turn_goes_on() and not was_river) or state.is_ending():
            return None
        return self._ask_deal(state, (state.turn_of + 1) % state.players)

    def _ask_deal(self, state: State, first: int) -> Decision | None:
        """One tile at a time, to whoever holds fewest, so that the last of the deck is shared out evenly."""
        in_order = [(first + seat) % state.players for seat in range(state.players)]
        player = min(in_order, key=lambda player: len(state.hand(player)))
        if len(state.hand(player)) == self.size or not state.open_piles() or _water_is_left(state):
            return None
        state.finish_tile()
        state.do_next(Task("deal", self._ask_deal, (first,)))
        return _ask_draw(state, player)


def _water_is_left(state: State) -> bool:
    return any("W" in design.sides for design in state.deck.unseen)


def _hold(state: State, player: int, tiles: Iterable[Design]) -> None:
    hands = list(state[HANDS] or [()] * state.players)
    hands[player] = tuple(design.id for design in tiles)
    state[HANDS] = tuple(hands) if any(hands) else ()


def _ask_draw(state: State, player: int) -> Decision:
    draws, weights = state.deck.odds(state.open_piles())
    return DEAL.ask(None, draws, _draw, Deal(player), weights)


def _draw(state: State, move: Move, player: int) -> None:
    design = state.rules.designs[move.what]
    state.deck.take(design)
    _hold(state, player, (*state.hand(player), design))
    state.events.append(Happened(DEALT, player, design.id))


def _skip_turn(state: State) -> None:
    """A player who has run out of tiles before the others has no turn, and so nothing that opens one."""
    waiting = any(part.holds_tiles(state) for part in state.rules.having[Expansion.holds_tiles])
    if not (state.hand(state.active) or waiting or state.open_piles()):
        state.go_to(CLOSING)


def _ask_choice(state: State) -> Decision | None:
    held = list(dict.fromkeys(state.hand(state.active)))
    fitting = [design for design in held if ways_to_lay(state, design)]
    kind, verb = (CHOOSE_TILE, "pick") if fitting else (DROP_TILE, "drop")
    moves = tuple(Move(verb, design.id) for design in fitting or held)
    if len(moves) == 1:
        _take(state, moves[0])
        return None
    return kind.ask(state.active, moves, _take)


def _take(state: State, move: Move) -> None:
    """From here on it is like a drawn tile, so one that fits nowhere is discarded."""
    design, rest = state.rules.designs[move.what], list(state.hand(state.active))
    rest.remove(design)
    _hold(state, state.active, rest)
    state.take_in_hand(design)
    state.go_to(DRAW + 1)
