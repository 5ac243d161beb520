"""The squares of what a board shows, kept from one frame to the next."""

from collections.abc import Hashable, Set
from functools import cached_property

from carcanet.engine import Cell
from carcanet.engine.board import Feature
from gui.art.scene import marks
from gui.art.scene.lamp import lit, outlined
from gui.art.scene.land import ground
from gui.art.scene.squares import Square
from gui.art.scene.things import token_square
from gui.board.light import Light
from gui.turn.scene import Scene


class Layers:
    """Of one scene. Each is worked out when it is first painted, and again if what it is given changes."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._guides: tuple[object, list[Square]] = None, []
        self._lit: tuple[Light | None, list[Square]] = None, []

    @cached_property
    def ground(self) -> list[Square]:
        return ground(self._scene.state, self._scene.land)

    def guides(self, reach: Set[Cell], found: Cell | None, pointed: Feature | None) -> list[Square]:
        if self._guides[0] != (reach, found, pointed):
            outline = outlined(self._scene.state, pointed) if pointed else []
            self._guides = (reach, found, pointed), [*outline, *marks.guides(self._scene, reach, found)]
        return self._guides[1]

    def figures(self, hidden: Set[Hashable]) -> list[Square]:
        return [square for key, square in self._figures if not hidden or key not in hidden]

    @cached_property
    def _figures(self) -> list[tuple[Hashable, Square]]:
        return [(token.key, token_square(token)) for token in self._scene.tokens]

    def lit(self, light: Light | None) -> list[Square]:
        if self._lit[0] is not light:
            self._lit = light, lit(self._scene, light) if light else []
        return self._lit[1]

    @cached_property
    def choices(self) -> list[Square]:
        return list(marks.choices(self._scene))
