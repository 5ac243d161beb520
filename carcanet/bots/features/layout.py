"""The board as the judge sees it, and what a tile would change in it, found without playing the tile."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, cast

from carcanet.bots.features.odds import ANYTHING, NARROWED
from carcanet.bots.features.profiles import NewSegment, Plot, Prizes, Surveyor, new_segments, take_in
from carcanet.bots.features.threats import Setting
from carcanet.bots.weights import ONE
from carcanet.engine import Expansion, Piece, State
from carcanet.engine.board import Feature
from carcanet.engine.grid import AROUND, BESIDE, Cell
from carcanet.engine.memo import Memo
from carcanet.engine.scoring import owners
from carcanet.engine.shapes import FREE_SIDE, SHAPES
from carcanet.engine.tiles import CITY, ENCIRCLED, FIELD, MONASTERY, SITES, Design


class Change(NamedTuple):
    """How a layout would differ."""

    replaced: dict[Plot, Plot]
    """What each plot that is gone has become part of."""
    made: list[Plot]
    settings: dict[Cell, Setting]
    """Only of the cells whose settings change."""
    vacant: list[Plot]
    """Those of the new plots that could take a follower."""


def fields_last(plots: Collection[Plot]) -> list[Plot]:
    """They are rated by their cities."""
    return [plot for plot in plots if plot.kind != FIELD] + [plot for plot in plots if plot.kind == FIELD]


_CROSS: Memo[Cell, tuple[Cell, ...]] = Memo(lambda cell: (cell, *BESIDE[cell]))


def _settings(needs: Mapping[Cell, str], cells: Iterable[Cell]) -> dict[Cell, Setting]:
    get = needs.get
    return cast(dict[Cell, Setting], {cell: tuple(map(get, _CROSS[cell])) for cell in cells})


def _settings_near(needs: Mapping[Cell, str], changed: Iterable[Cell]) -> dict[Cell, Setting]:
    """Those that differ, now that these cells need something else."""
    return _settings(needs, {near: 0 for cell in changed for near in _CROSS[cell] if near in needs})


class Layout:
    """The plots of a state: every feature that holds a follower, and each that is open.

    Given the layout of an `earlier` state, it makes only the plots that differ, and notes them in `change`.
    """

    def __init__(
        self,
        state: State,
        surveyor: Surveyor,
        charms: object,
        prizes: Prizes,
        earlier: "Layout | None" = None,
    ) -> None:
        self.state, self.needs, self.prizes = state, state.board.frontier, prizes
        self._surveyor, self._charms, self._earlier = surveyor, charms, earlier
        self._segments = new_segments(state.rules)
        self._plots: dict[Feature, Plot] = {}
        self._closed_cities: dict[Feature, Plot] = {} if earlier is None else earlier._closed_cities
        self._at: dict[Cell, list[Plot]] = {}
        self._laid: dict[tuple[Cell, str], dict[Cell, Setting]] = {}
        self._followers = state.occupied()
        self._helpers: dict[Feature, list[Piece]] = {}
        for piece in prizes.extra_tiles:
            self._helpers.setdefault(state.board.feature(piece.spot), []).append(piece)
        self._features = set(features := state.board.features())
        self._redone: set[Feature] = set() if earlier is None else self._differing(earlier)
        for feature in features if earlier is None else self._redone:
            if feature.open_ends:
                self.plot(feature)
        self.held = {feature: self.plot(feature) for feature in self._followers}
        self.change = Change({}, [], {}, []) if earlier is None else self._change_from(earlier)
        self.settings: dict[Cell, Setting] = (
            _settings(self.needs, self.needs) if earlier is None else earlier.settings | self.change.settings
        )
        self._counted = self._plots.copy()
        self.plots = fields_last(self._plots.values())
        """Any that are made later, to try a tile or a follower on them, count for nothing."""

    def plot(self, feature: Feature) -> Plot:
        earlier = self._earlier
        if (plot := self._plots.get(feature)) is not None:
            return plot
        if earlier is not None and feature not in self._redone and feature in earlier._counted:
            return earlier._counted[feature]
        plot = self._plots[feature] = self._bare(feature)
        if (followers := self._followers.get(feature)) is not None:
            self._man(plot, followers)
            plot.helpers = self._helpers.get(feature, ())
        if plot.kind == FIELD:
            board = self.state.board
            cities = {board.feature(spot) for spot in self._surveyor.borders(board, feature)}
            plot.cities = {self._city(city) for city in cities}
            for city in plot.cities if earlier is None else ():
                if city.gaps:
                    city.fields = (*city.fields, plot)
        return plot

    def _bare(self, feature: Feature) -> Plot:
        plot, prizes = self._surveyor.plot(self.state, feature, self._charms), self.prizes
        if prizes.on_cells and plot.kind != FIELD:
            plot.prize = sum([prize for cell, prize in prizes.on_cells.items() if cell in plot.cells])
        if prizes.on_marks and plot.gaps and plot.kind != FIELD:
            plot.bounty = self._bounty(self._surveyor.marks(self.state.board, feature))
        return plot

    def _differing(self, earlier: "Layout") -> set[Feature]:
        found = self._features - earlier._features
        for feature in self._followers.keys() | earlier._followers.keys():
            if feature in self._features and (
                feature.kind in ENCIRCLED
                or self._followers.get(feature) != earlier._followers.get(feature)
                or self._helpers.get(feature) != earlier._helpers.get(feature)
            ):
                found.add(feature)
        now, then = self.prizes, earlier.prizes
        if (self._charms, now.on_cells, now.on_marks) != (earlier._charms, then.on_cells, then.on_marks):
            for feature, old in earlier._counted.items():
                if old.kind != FIELD and feature in self._features:
                    new = self._bare(feature)
                    if (new.full, new.now, new.prize, new.bounty) != (
                        old.full,
                        old.now,
                        old.prize,
                        old.bounty,
                    ):
                        found.add(feature)
        return found

    def _change_from(self, earlier: "Layout") -> Change:
        replaced = {}
        for feature in (earlier._features - self._features) | self._redone:
            if (old := earlier._counted.get(feature)) is not None:
                # Only a city's successor is ever looked at.
                replaced[old] = (
                    self._city(self.state.board.feature(feature.spots[0])) if old.kind == CITY else old
                )
        changed = [cell for cell, _ in self.needs.items() - earlier.needs.items()]
        return Change(replaced, list(self._plots.values()), _settings_near(self.needs, changed), [])

    def at(self, cell: Cell) -> Sequence[Plot]:
        """The plots that have a gap there."""
        if not self._at:
            for plot in self.plots:
                for gap in plot.gaps:
                    self._at.setdefault(gap, []).append(plot)
        return self._at.get(cell, ())

    def with_tile(self, cell: Cell, design: Design, turns: int) -> Change:
        """What it would change if this tile were laid."""
        tiles, settings = self.state.board.tiles, self._settings_with(cell, SHAPES[design, turns].sides)
        here, segments = self.at(cell), self._segments[design, turns]
        replaced: dict[Plot, Plot] = {}
        own: list[Plot] = []
        for segment in segments:
            plot = self._begin(cell, segment, settings)
            own.append(plot)
            for old in here:
                if old.gaps[cell] & segment.ports and old.kind == segment.kind:
                    met = replaced.get(old, old)
                    if met is not plot:
                        take_in(plot, met)
                        if met is not old:
                            # Two segments of the tile turn out to be one feature.
                            own = [plot if other is met else other for other in own]
                            replaced = {key: plot if new is met else new for key, new in replaced.items()}
                        replaced[old] = plot
        made: list[Plot] = []
        for segment, plot in zip(segments, own, strict=True):
            if segment.cities:
                plot.cities = {*plot.cities, *[own[city] for city in segment.cities]}
            if plot not in made and plot.kind not in SITES:
                made.append(plot)
                plot.gaps.pop(cell, 0)
                if plot.kind == MONASTERY:
                    plot.gaps.update({other: 0 for other in AROUND[cell] if other not in tiles})
                    plot.full, plot.now = plot.rates[0], ONE * (9 - len(plot.gaps))
                elif plot.kind != FIELD:
                    size = len(plot.cells) + plot.shields
                    plot.full, plot.now = size * plot.rates[0], size * plot.rates[1]
        vacant = [plot for plot in made if not plot.followers]
        for old in here:
            if old not in replaced:
                # A monastery, or what the tile ends without meeting it.
                plot = replaced[old] = old.twin()
                plot.gaps = {gap: ports for gap, ports in old.gaps.items() if gap != cell}
                plot.now += ONE * (old.kind == MONASTERY)
                made.append(plot)
        return Change(replaced, made, settings, vacant)

    def _settings_with(self, cell: Cell, sides: str) -> dict[Cell, Setting]:
        if (settings := self._laid.get((cell, sides))) is None:
            needs, beside, changed = self.needs.copy(), BESIDE[cell], []
            for side, need in enumerate(needs.pop(cell)):
                if need == FREE_SIDE:
                    needs[beside[side]] = NARROWED[needs.get(beside[side], ANYTHING), side, sides[side]]
                    changed.append(beside[side])
            settings = self._laid[cell, sides] = _settings_near(needs, changed)
        return settings

    def _begin(self, cell: Cell, segment: NewSegment, empty: Collection[Cell]) -> Plot:
        beside, gaps = BESIDE[cell], dict[Cell, int]()
        for side, ports in segment.reaches:
            if beside[side] in empty:
                gaps[beside[side]] = ports
        plot = Plot(segment.kind, gaps)
        if segment.kind != FIELD:
            plot.cells, plot.rates = frozenset((cell,)), segment.rates
            if segment.marks:
                plot.shields = segment.marks.count("shield") if segment.kind == CITY else 0
                plot.bounty = self._bounty(segment.marks)
        return plot

    def _bounty(self, marks: Iterable[str]) -> int:
        return sum([self.prizes.on_marks.get(mark, 0) for mark in marks])

    def _city(self, city: Feature) -> Plot:
        if city.open_ends:
            return self.plot(city)
        if (plot := self._closed_cities.get(city)) is None:
            plot = self._closed_cities[city] = Plot(CITY, {})
        return plot

    def _man(self, plot: Plot, followers: Sequence[Piece]) -> None:
        state, rules = self.state, self.state.rules
        strengths = [0] * state.players
        for piece in followers:
            strength = rules.strengths[piece.figure]
            for part in rules.having[Expansion.weigh]:
                strength = part.weigh(state, piece, strength)
            strengths[piece.owner] += strength
        plot.followers, plot.strengths, plot.owners = followers, strengths, owners(state, followers)
        # A follower that few features take is no stand-in for the others. Its own advice values it.
        plot.crew = [piece.owner for piece in followers if piece.figure not in rules.stands_on]
