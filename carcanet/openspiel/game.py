"""The game and its states, as OpenSpiel asks for them."""

from typing import Any

import pyspiel

from carcanet.engine import MAX_PLAYERS, MIN_PLAYERS, Move, SetupError, State
from carcanet.engine.teams import winners
from carcanet.expansions import make_setup, new_state
from carcanet.openspiel.actions import DESIGN_NUMBERS, action_of, count_actions, move_of
from carcanet.openspiel.observation import Observer

# More than any decision has: the most seen in games of every expansion is a few hundred.
MAX_MOVES = 4096
# Decisions, of players and of chance, for each tile of the deck. Real games have under ten.
MAX_DECISIONS_PER_TILE = 100
# Bounds on the margin, for each tile. Real games stay under five, but a bid can cost hundreds.
_MAX_BASE_POINTS_PER_TILE, _MAX_POINTS_PER_TILE = 50, 1000
# Lists are joined by "+", since OpenSpiel separates parameters by commas, and a switch is NAME:VALUE.
_DEFAULTS = {
    "players": MIN_PLAYERS,
    "expansions": "",
    "rules": "house",
    "switches": "",
    "tiles": 0,
    "returns": "win",
    "actions": "",
}
_CHOICES = {"returns": ("win", "margin"), "actions": ("fixed", "listed")}


def game_type(has_tensor: bool) -> Any:
    return pyspiel.GameType(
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
        provides_observation_tensor=has_tensor,
        parameter_specification=_DEFAULTS,
    )


class CarcanetGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        """Raises SetupError."""
        given: dict[str, Any] = {**_DEFAULTS, **(params or {})}
        switches = {
            name: value for name, _, value in (each.partition(":") for each in _items(given["switches"]))
        }
        self.setup = make_setup(_items(given["expansions"]), given["rules"], switches, given["tiles"] or None)
        for name, choices in _CHOICES.items():
            if given[name] not in (*choices, _DEFAULTS[name]):
                raise SetupError(f"{given[name]!a} is no value of '{name}'; choose from {', '.join(choices)}")
        is_base = not self.setup.expansions
        if given["actions"] == "fixed" and not is_base:
            raise SetupError("only the base game has fixed actions and a tensor; leave the expansions out")
        self.fixed_actions = is_base and given["actions"] != "listed"
        self.returns_margin = given["returns"] == "margin"
        start = self.start = new_state(self.setup, given["players"])
        most_points = (1 + start.tiles_left) * (
            _MAX_BASE_POINTS_PER_TILE if is_base else _MAX_POINTS_PER_TILE
        )
        most = float(most_points if self.returns_margin else 1)
        info = pyspiel.GameInfo(
            num_distinct_actions=count_actions(start.tiles_left) if self.fixed_actions else MAX_MOVES,
            max_chance_outcomes=len(DESIGN_NUMBERS) if self.fixed_actions else MAX_MOVES,
            num_players=given["players"],
            min_utility=-most,
            max_utility=most,
            utility_sum=0.0,
            max_game_length=2 * start.tiles_left if is_base else MAX_DECISIONS_PER_TILE * len(start.deck),
        )
        super().__init__(game_type(has_tensor=is_base), info, given)

    def __reduce__(self) -> tuple[Any, ...]:
        return CarcanetGame, (self.get_parameters(),)

    def new_initial_state(self) -> "CarcanetState":
        return CarcanetState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        return Observer(iig_obs_type, self.start)

    def action_to_string(self, player: int, action: int) -> Any:
        if self.fixed_actions:
            return str(move_of(action, player == pyspiel.PlayerId.CHANCE))
        return super().action_to_string(player, action)

    def observation_tensor_shape(self) -> Any:
        self.check_tensor()
        return super().observation_tensor_shape()

    def observation_tensor_size(self) -> Any:
        self.check_tensor()
        return super().observation_tensor_size()

    def check_tensor(self) -> None:
        """Without this, OpenSpiel would hand out an empty one."""
        if self.setup.expansions:
            raise SetupError("only the base game has an observation tensor; leave the expansions out")


class CarcanetState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: CarcanetGame) -> None:
        super().__init__(game)
        # The engine's own, for an evaluator to read.
        self.state: State = game.start.copy()
        self._fixed_actions, self._returns_margin = game.fixed_actions, game.returns_margin

    def move(self, action: int) -> Move:
        """The legal move with this number. Raises ValueError."""
        if decision := self.state.decision:
            if not self._fixed_actions:
                if 0 <= action < len(decision.moves):
                    return decision.moves[action]
            elif (move := move_of(int(action), decision.player is None)) in decision.moves:
                return move
        raise ValueError(f"{action} is not a legal action here")

    def action(self, move: Move) -> int:
        """The number of a legal move. Raises ValueError."""
        if (decision := self.state.decision) is None or move not in decision.moves:
            raise ValueError(f"'{move}' is not a legal move here")
        return action_of(move) if self._fixed_actions else decision.moves.index(move)

    def current_player(self) -> int:
        if (decision := self.state.decision) is None:
            return int(pyspiel.PlayerId.TERMINAL)
        return int(pyspiel.PlayerId.CHANCE) if decision.player is None else decision.player

    def chance_outcomes(self) -> list[tuple[int, float]]:
        assert self.state.decision
        weights = self.state.decision.weights
        total, odds = sum(weights), zip(self._actions(), weights, strict=True)
        return sorted((action, weight / total) for action, weight in odds if weight)

    def is_terminal(self) -> bool:
        return self.state.decision is None

    def returns(self) -> list[float]:
        """The winners share 1, and the others share -1. A margin is over the mean of the others."""
        scores = self.state.scores
        others, won = len(scores) - 1, winners(self.state.rules.setup, scores)
        if not self.is_terminal() or len(won) == len(scores):
            return [0.0] * len(scores)
        if self._returns_margin:
            return [score - (sum(scores) - score) / others for score in scores]
        return [1 / len(won) if seat in won else -1 / (len(scores) - len(won)) for seat in range(len(scores))]

    def observation_tensor(self, *player: int, **named: int) -> Any:
        self.get_game().check_tensor()
        return super().observation_tensor(*player, **named)

    def __str__(self) -> str:
        return str(self.state)

    def _actions(self) -> list[int]:
        """In the order of the decision's moves."""
        assert self.state.decision
        moves = self.state.decision.moves
        return list(map(action_of, moves) if self._fixed_actions else range(len(moves)))

    def _legal_actions(self, player: int) -> list[int]:
        return sorted(self._actions())

    def _apply_action(self, action: int) -> None:
        self.state.apply(self.move(action))

    def _action_to_string(self, player: int, action: int) -> str:
        if self._fixed_actions:
            return str(move_of(action, player == pyspiel.PlayerId.CHANCE))
        decision = self.state.decision
        return str(decision.moves[action]) if decision and action < len(decision.moves) else f"move {action}"


def _items(text: str) -> list[str]:
    return list(filter(None, text.split("+")))
