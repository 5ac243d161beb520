"""Fitting the second opinion's networks: temporal-difference learning, by gradient steps.

A right judgement is the mean of those that follow it. So each position's opinion is moved towards the
surprises that came after it, the nearer ones counting for more.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from carcanet.bots.opinion.facts import Item
from carcanet.bots.opinion.network import Networks
from carcanet.bots.weights import ONE

Array = Any
_HIDDEN, _ANSWERS = 32, 3
# How much of a later surprise is put down to the position before.
_MEMORY = 0.75
_DECAY = 0.03


class Lesson(NamedTuple):
    """One game. Leads and stakes are in points, for player 0."""

    leads: Array
    """As judged before each draw, and at the end."""
    items: Mapping[str, tuple[Array, Array, Array]]
    """By sort: each item's position, facts and stakes."""


def lesson(leads: Sequence[int], positions: Sequence[Sequence[Item]]) -> Lesson:
    rows: dict[str, list[tuple[int, list[int], tuple[int, ...]]]] = {}
    for number, items in enumerate(positions):
        for sort, facts, stakes in items:
            rows.setdefault(sort, []).append((number, facts, stakes))
    arrays = {sort: [np.array(column) for column in zip(*found, strict=True)] for sort, found in rows.items()}
    return Lesson(np.array(leads) / ONE, {sort: (a, b / ONE, c / ONE) for sort, (a, b, c) in arrays.items()})


class _Layer:
    """It steps as Adam does, along the gradients' own axes, since many facts say nearly the same (SOAP)."""

    def __init__(self, weights: Array) -> None:
        self.weights, self.gradient, self._steps = weights, np.zeros_like(weights), 0
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)
        self._spreads = [np.zeros((size, size)) for size in weights.shape]
        self._axes = [np.eye(size) for size in weights.shape]

    def step(self, rate: float) -> None:
        gradient, self.gradient = self.gradient, np.zeros_like(self.weights)
        for spread, seen in zip(self._spreads, (gradient @ gradient.T, gradient.T @ gradient), strict=True):
            spread += (seen - spread) / 100
        self._steps += 1
        if self._steps % 20 == 0:
            (left, right), self._axes = self._axes, [np.linalg.eigh(spread)[1] for spread in self._spreads]
            self._square = (self._axes[0].T @ left) ** 2 @ self._square @ (right.T @ self._axes[1]) ** 2
        left, right = self._axes
        self._mean += (gradient - self._mean) / 10
        self._square += ((left.T @ gradient @ right) ** 2 - self._square) / 100
        square = self._square / (1 - 0.99**self._steps)
        along = left.T @ self._mean @ right / (np.sqrt(square + square.mean() / 10000) + 1e-9)
        self.weights += rate * (left @ along @ right.T - _DECAY * self.weights)


class Learner:
    def __init__(self, networks: Networks, seed: int) -> None:
        """A sort of item that has no network yet, or has other facts by now, gets a new one."""
        self._random = np.random.default_rng(seed)
        self._layers = {sort: [_Layer(np.array(one) / ONE) for one in own] for sort, own in networks.items()}

    @property
    def networks(self) -> Networks:
        return {
            sort: [np.rint(ONE * layer.weights).astype(int).tolist() for layer in layers]
            for sort, layers in self._layers.items()
        }

    def opinions(self, game: Lesson) -> Array:
        return self._think(game)[0]

    def learn(self, games: Sequence[Lesson], rate: float) -> None:
        for game in games:
            opinions, inputs = self._think(game)
            errors = np.diff(game.leads + opinions)
            for number in reversed(range(len(errors) - 1)):
                errors[number] += _MEMORY * errors[number + 1]
            for sort, (positions, _, stakes) in game.items.items():
                blame = stakes * errors[positions, None]
                for layer, seen in zip(self._layers[sort][::-1], inputs[sort][::-1], strict=True):
                    layer.gradient += seen.T @ blame
                    blame = blame @ layer.weights.T * (seen > 0)
        for layers in self._layers.values():
            for layer in layers:
                layer.step(rate)

    def _think(self, game: Lesson) -> tuple[Array, dict[str, list[Array]]]:
        """The opinion of each position, and what each layer was given."""
        opinions, inputs = np.zeros(len(game.leads)), {}
        for sort, (positions, facts, stakes) in game.items.items():
            *hidden, last = self._network(sort, facts.shape[1])
            given = inputs[sort] = [facts]
            for layer in hidden:
                given.append(np.maximum(0, given[-1] @ layer.weights))
            opinions += np.bincount(positions, (given[-1] @ last.weights * stakes).sum(1), len(opinions))
        return opinions, inputs

    def _network(self, sort: str, facts: int) -> list[_Layer]:
        if sort not in self._layers or len(self._layers[sort][0].weights) != facts:
            hidden = [self._random.normal(0, 0.2, (inputs, _HIDDEN)) for inputs in (facts, _HIDDEN)]
            self._layers[sort] = list(map(_Layer, [*hidden, np.zeros((_HIDDEN, _ANSWERS))]))
        return self._layers[sort]
