"""Carcassonne as an OpenSpiel game. Importing this module registers it as "carcanet".

It needs the `openspiel` extra. An action is a place in the list of the pending decision's moves.
"""

from typing import Any

import pyspiel

from carcanet.engine import MAX_PLAYERS, MIN_PLAYERS, Move, SetupError, State
from carcanet.expansions import make_setup, new_state

# More than any decision has: the most seen in games of every expansion is a few hundred.
MAX_MOVES = 4096
# Decisions, of players and of chance, for each tile of the deck. Real games have under ten.
MAX_DECISIONS_PER_TILE = 100
# Lists are joined by "+", since OpenSpiel separates parameters by commas, and a switch is NAME:VALUE.
_DEFAULTS = {"players": MIN_PLAYERS, "expansions": "", "rules": "house", "switches": ""}

_TYPE = pyspiel.GameType(
    short_name="carcanet",
    long_name="Carcassonne (Carcanet)",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MAX_PLAYERS,
    min_num_players=MIN_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=False,
    parameter_specification=_DEFAULTS,
)


class CarcanetGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        """Raises SetupError."""
        given: dict[str, Any] = {**_DEFAULTS, **(params or {})}
        switches = [each.partition(":") for each in given["switches"].split("+") if each]
        expansions = filter(None, given["expansions"].split("+"))
        self.setup = make_setup(expansions, given["rules"], {name: value for name, _, value in switches})
        if not MIN_PLAYERS <= given["players"] <= MAX_PLAYERS:
            raise SetupError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players")
        info = pyspiel.GameInfo(
            num_distinct_actions=MAX_MOVES,
            max_chance_outcomes=MAX_MOVES,
            num_players=given["players"],
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=MAX_DECISIONS_PER_TILE * len(new_state(self.setup, given["players"]).deck),
        )
        super().__init__(_TYPE, info, given)

    def __reduce__(self) -> tuple[Any, ...]:
        return CarcanetGame, (self.get_parameters(),)

    def new_initial_state(self) -> "CarcanetState":
        return CarcanetState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        return _Observer(iig_obs_type)


class CarcanetState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: CarcanetGame) -> None:
        super().__init__(game)
        # The engine's own, for an evaluator to read.
        self.state: State = new_state(game.setup, game.num_players())

    def move(self, action: int) -> Move:
        decision = self.state.decision
        if decision is None or not 0 <= action < len(decision.moves):
            raise ValueError(f"{action} is not a legal action here")
        return decision.moves[action]

    def current_player(self) -> int:
        if (decision := self.state.decision) is None:
            return int(pyspiel.PlayerId.TERMINAL)
        return int(pyspiel.PlayerId.CHANCE) if decision.player is None else decision.player

    def chance_outcomes(self) -> list[tuple[int, float]]:
        assert self.state.decision
        weights = self.state.decision.weights
        total = sum(weights)
        return [(action, weight / total) for action, weight in enumerate(weights) if weight]

    def is_terminal(self) -> bool:
        return self.state.decision is None

    def returns(self) -> list[float]:
        """The winners share 1, and the others share -1. If all are level, each has 0."""
        scores = self.state.scores
        best = max(scores)
        winners = scores.count(best)
        if not self.is_terminal() or winners == len(scores):
            return [0.0] * len(scores)
        return [1 / winners if score == best else -1 / (len(scores) - winners) for score in scores]

    def __str__(self) -> str:
        return str(self.state)

    def _legal_actions(self, player: int) -> list[int]:
        assert self.state.decision
        return list(range(len(self.state.decision.moves)))

    def _apply_action(self, action: int) -> None:
        self.state.apply(self.move(action))

    def _action_to_string(self, player: int, action: int) -> str:
        decision = self.state.decision
        return str(decision.moves[action]) if decision and action < len(decision.moves) else f"move {action}"


class _Observer:
    """Everyone sees everything: the whole history if perfect recall is asked for, and otherwise the state."""

    def __init__(self, wanted: Any) -> None:
        self.tensor, self.dict = None, dict[str, Any]()
        self._public = wanted is None or wanted.public_info
        self._recalls = wanted is not None and wanted.perfect_recall

    def set_from(self, state: CarcanetState, player: int) -> None:
        """There is no tensor to fill."""

    def string_from(self, state: CarcanetState, player: int) -> str:
        return "" if not self._public else str(state.history_str()) if self._recalls else str(state)


pyspiel.register_game(_TYPE, CarcanetGame)
