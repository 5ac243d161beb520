"""What the dragon will eat: in a hunt that is on, by trying every path; in later ones, by its distance."""

from carcanet.bots.advice import Claims
from carcanet.bots.features.leads import Teams
from carcanet.bots.features.odds import any_of, to_be_drawn
from carcanet.bots.weights import ONE, timed, weight
from carcanet.engine import Cell, Expansion, Piece, State
from carcanet.engine.grid import BESIDE
from carcanet.engine.memo import Memo
from carcanet.expansions import dragon

# The chance that a follower so many steps from the dragon is eaten, with plenty of hunts to come.
_EATEN = [weight(f"dragon.eaten at {n}", guess, 150) for n, guess in enumerate((350, 220, 140, 70, 30), 1)]
_EACH_HUNT = weight("dragon.each hunt", 600)
# An eaten follower is free again. This is its gain, by the share of the game that it would have been away.
_COMES_HOME = weight("dragon.comes home", timed(2000), 2000, signed=True)
# The share of that risk which the next to draw is spared, who may move the fairy or lead the hunt.
_SPARED = weight("dragon.prey of the next player", 100, 400, signed=True)
# For a figure that is no follower, beyond what the judge sees in it.
_OTHER_FIGURE = 700
_HUNTS = [design for design in dragon.TILES if "dragon" in design.marks]

_Cells = tuple[Cell, ...]


def steps_between(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


class Menace:
    """What hunts yet to come are likely to cost. If the `lair` is known, those far from it are left out."""

    def __init__(self, state: State, claims: Claims, lair: Cell | None = None) -> None:
        w, fairy, self._players = claims.weights, state[dragon.FAIRY], state.players
        likely = any_of(to_be_drawn(state, _HUNTS) * w[_EACH_HUNT] // ONE)
        self._eaten = [0, *(w[chance] * likely // ONE for chance in _EATEN)]
        self._losses: list[tuple[Cell, int, int]] = []
        for claim in claims.values():
            prospect = claim.prospect
            for piece in claim.followers if prospect.gaps or prospect.cities else ():
                cell = piece.spot.cell
                if cell != fairy and (lair is None or steps_between(cell, lair) <= len(_EATEN)):
                    fellows = sum([other.owner == piece.owner for other in claim.followers])
                    loss = prospect.value // fellows if piece.owner in claim.owners else 0
                    loss -= w[_COMES_HOME] * (ONE - prospect.free) // ONE
                    if piece.owner == claims.next_player:
                        loss -= loss * w[_SPARED] // ONE
                    self._losses.append((cell, piece.owner, loss))

    def gains(self, lair: Cell, emptied: _Cells) -> list[int]:
        gains, (x, y) = [0] * self._players, lair
        for cell, owner, loss in self._losses:
            if (steps := abs(cell[0] - x) + abs(cell[1] - y)) < len(self._eaten) and cell not in emptied:
                gains[owner] -= self._eaten[steps] * loss // ONE
        return gains


class Hunting:
    """Each player in turn takes the step that leaves them furthest ahead when the hunt is over."""

    def __init__(self, state: State, claims: Claims) -> None:
        self._state, self._claims, self._menace = state, claims, Menace(state, claims)
        self._lead = Teams(state).lead
        self._prey: dict[Cell, list[Piece]] = {}
        for piece in state.exposed(state.pieces):
            if piece.spot.cell != state[dragon.FAIRY]:
                self._prey.setdefault(piece.spot.cell, []).append(piece)
        self._ways: Memo[Cell, list[Cell]] = Memo(self._ways_from)
        self._nearest: Memo[Cell, int] = Memo(
            lambda cell: min([steps_between(cell, prey) for prey in self._prey if prey != cell], default=99)
        )
        self._meals: Memo[_Cells, list[int]] = Memo(self._meal)
        self._ends: Memo[tuple[Cell, _Cells], list[int]] = Memo(self._end)

    def outcome(self, trail: _Cells, emptied: _Cells = ()) -> list[int]:
        """What each player gains from the rest of the hunt, and from where it leaves the dragon."""
        here, best, most = trail[-1], None, 0
        player = (self._state.active + len(trail) - 1) % self._state.players
        # Once nothing is in reach, it matters little which way it goes.
        for cell in self._ways[here] if self._nearest[here] <= dragon.HUNT_STEPS + 1 - len(trail) else ():
            if cell not in trail:
                eaten = tuple(sorted((*emptied, cell))) if cell in self._prey else emptied
                gains = self.outcome((*trail, cell), eaten)
                ahead = self._lead(gains, player)
                if best is None or ahead > most:
                    best, most = gains, ahead
        return best or self._ends[here, emptied]

    def _ways_from(self, here: Cell) -> list[Cell]:
        state = self._state
        cells = [cell for cell in BESIDE[here] if cell in state.board.tiles and cell != state[dragon.FAIRY]]
        for part in state.rules.having[Expansion.may_enter]:
            cells = [cell for cell in cells if part.may_enter(state, cell)]
        return cells

    def _meal(self, cells: _Cells) -> list[int]:
        pieces = [piece for cell in cells for piece in self._prey[cell]]
        gains = self._claims.gains_without(pieces) if pieces else [0] * self._state.players
        for piece in pieces:
            gains[piece.owner] -= _OTHER_FIGURE * (piece.figure not in self._state.rules.strengths)
        return gains

    def _end(self, key: tuple[Cell, _Cells]) -> list[int]:
        return [now + later for now, later in zip(self._meals[key[1]], self._menace.gains(*key), strict=True)]
