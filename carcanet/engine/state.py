"""A game in progress, without its generator: all that a player could know."""

from bisect import bisect_left, insort
from typing import Any, TypeVar

from carcanet.engine.awards import MAIN_COUNTER
from carcanet.engine.board import Board, Feature
from carcanet.engine.chance import Generator
from carcanet.engine.events import Drew, Event, Laid, Put, WentHome
from carcanet.engine.expansion import Expansion
from carcanet.engine.figures import Piece, put_move, put_moves
from carcanet.engine.flow import HANDS, LAST_ROUND, WINDING_UP, Decision, Slot, Task
from carcanet.engine.grid import SPOTS, Cell, Spot
from carcanet.engine.moves import IllegalMove, Move, is_among
from carcanet.engine.printing import state_text, summary
from carcanet.engine.rules import Ruleset
from carcanet.engine.setup import MAX_PLAYERS, MIN_PLAYERS, SetupError
from carcanet.engine.teams import Team, teams_of
from carcanet.engine.tiles import FIELD, SITES, Design

T = TypeVar("T")
# The same as calling a named tuple, less one call on the busiest path.
_new = tuple.__new__
_MANY_MOVES = 24

# The segments of the `relinked` tiles that neither the old link nor the new one touches.
UNMOVED: Slot[tuple[Spot, ...]] = Slot("not relinked", ())


class State:
    """Players and bots use `decision`, `apply` and `copy`, and read the rest. Only the rules write to it."""

    __slots__ = (
        "active",
        "board",
        "decision",
        "deck",
        "drawn",
        "events",
        "extra_tiles",
        "new_cell",
        "next_step",
        "pieces",
        "players",
        "relinked",
        "rules",
        "scores",
        "slots",
        "supply",
        "tasks",
        "teams",
        "track",
        "turn_of",
    )

    def __init__(self, rules: Ruleset, players: int) -> None:
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise SetupError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")
        self.rules = rules
        self.players = players
        self.teams: tuple[Team, ...] = teams_of(rules.setup, players)
        """Each player is in one. Without teams, alone."""
        self.board = Board()
        for cell, design in rules.start_tiles.items():
            self.board.lay(cell, design, 0)
        self.deck = rules.deck.copy()
        self.pieces: list[Piece] = []
        """Kept sorted, so that nothing depends on the order in which they came."""
        self.supply = {
            (p, name): figure.each for p in range(players) for name, figure in rules.figures.items()
        }
        self.scores = [0] * players
        self.track: dict[tuple[int, str], int] = {}
        """The part of each score that is on a counter other than the main one."""
        self.slots: dict[Slot[Any], Any] = {}
        self.turn_of = 0
        self.active = 0
        """Who plays the present tile: `turn_of`, except on an extra tile that somebody else has earned."""
        self.extra_tiles: tuple[int, ...] = ()
        """The players who have earned another tile in this turn, in order."""
        self.drawn: Design | None = None
        self.new_cell: Cell | None = None
        self.relinked: tuple[Cell, ...] = ()
        """The tiles whose links have changed since the new tile was laid."""
        self.next_step = 0
        self.tasks: list[Task] = []
        """A stack: the last runs first."""
        self.events: list[Event] = []
        """What the latest move has caused."""
        self.decision: Decision | None = None
        """None once the game is over."""
        for part in rules.having[Expansion.begin]:
            part.begin(self)
        self.advance()

    def copy(self) -> "State":
        twin = State.__new__(State)
        twin.rules, twin.players, twin.decision = self.rules, self.players, self.decision
        twin.turn_of, twin.active, twin.extra_tiles = self.turn_of, self.active, self.extra_tiles
        twin.drawn, twin.new_cell, twin.relinked = self.drawn, self.new_cell, self.relinked
        twin.next_step, twin.teams, twin.events = self.next_step, self.teams, []
        twin.board, twin.deck, twin.pieces = self.board.copy(), self.deck.copy(), self.pieces.copy()
        twin.supply, twin.scores, twin.track = self.supply.copy(), self.scores.copy(), self.track.copy()
        twin.slots, twin.tasks = self.slots.copy(), self.tasks.copy()
        return twin

    def __copy__(self) -> "State":
        twin = self.copy()
        twin.events = self.events.copy()
        return twin

    def __deepcopy__(self, memo: object) -> "State":
        return self.__copy__()

    def __repr__(self) -> str:
        return f"<State {summary(self)}>"

    def __str__(self) -> str:
        return state_text(self)

    def apply(self, move: Move, generator: Generator | None = None) -> list[Event]:
        """Answers the pending decision, chance too, and goes on to the next. A refusal changes nothing.

        With a generator, it goes on through chance to a player's decision.
        """
        decision = self.decision
        if decision is None:
            raise IllegalMove(f"'{move}' comes after the end of the game")
        moves = decision.moves
        if not (move in moves if len(moves) < _MANY_MOVES else is_among(move, moves)):
            raise IllegalMove(
                f"'{move}' is not among the {len(decision.moves)} legal moves of this {decision.kind} "
                f"decision, such as '{decision.moves[0]}'"
            )
        self.events = []
        if decision.about:
            decision.answer(self, move, *decision.about)
        else:
            # Spelled out, because Python makes a call without a star much faster.
            decision.answer(self, move)
        self.advance(generator)
        return self.events

    def roll(self, generator: Generator) -> list[Event]:
        """Answers a decision of chance, at its odds."""
        assert self.decision is not None
        self.events = []
        self._answer_by_chance(self.decision, generator)
        self.advance()
        return self.events

    def _answer_by_chance(self, decision: Decision, generator: Generator) -> None:
        decision.answer(self, generator.weighted(decision.moves, decision.weights), *decision.about)

    def __getitem__(self, slot: Slot[T]) -> T:
        return self.slots.get(slot, slot.default)  # type: ignore[no-any-return]

    def __setitem__(self, slot: Slot[T], value: T) -> None:
        self.slots[slot] = value

    # The flow of a turn

    def advance(self, generator: Generator | None = None) -> None:
        """Runs tasks and steps until one needs a decision or none is left. A generator answers chance."""
        rules, tasks = self.rules, self.tasks
        steps, draw_step, last = rules.steps, rules.draw_step, len(rules.steps)
        while True:
            if tasks:
                task = tasks.pop()
                decision = task.run(self, *task.about)
            elif (step := self.next_step) < last:
                self.next_step = step + 1
                if step == draw_step and generator is not None and (piles := self.open_piles()):
                    # The tile that the step's decision would give, without listing the odds of all.
                    self.take_in_hand(self.deck.draw(piles, generator))
                    continue
                decision = steps[step].run(self)
            else:
                self.decision = None
                return
            if decision is not None and decision.moves:
                self.decision = decision
                if generator is None or decision.player is not None:
                    return
                self._answer_by_chance(decision, generator)

    def do_next(self, *tasks: Task) -> None:
        """Runs these, in the order given, before anything that was already waiting."""
        self.tasks.extend(reversed(tasks))

    def go_to(self, order: int) -> None:
        """Goes on from the first step that has at least this order."""
        self.next_step = self.rules.steps_before[order]

    def in_turn_order(self, skip: int = 0) -> list[int]:
        """All players, starting `skip` seats after the active one."""
        return [(self.active + skip + offset) % self.players for offset in range(self.players)]

    # Tiles

    @property
    def tiles_left(self) -> int:
        """How many are still to be drawn, unless the last round is called."""
        return len(self.deck) - self.rules.spare_tiles

    @property
    def tiles_to_lay(self) -> int:
        """Those, and the tiles in the players' hands."""
        return self.tiles_left + sum(map(len, self[HANDS]))

    def hand(self, player: int) -> tuple[Design, ...]:
        """The tiles that a player holds, the oldest first. The one being laid is `drawn`, and not here."""
        hands = self[HANDS]
        return tuple(map(self.rules.designs.__getitem__, hands[player])) if hands else ()

    def open_piles(self) -> list[str]:
        """The piles from which the next tile comes. With none, the deck counts as empty."""
        if self.rules.spare_tiles and self.tiles_left <= 0:
            return []
        piles = self.deck.piles()
        for part in self.rules.having[Expansion.open_piles]:
            piles = part.open_piles(self, piles)
        return piles

    def turn_goes_on(self) -> bool:
        """Whether an extra tile is still to come in this turn."""
        return bool(self.extra_tiles and (self.open_piles() or any(map(self.hand, self.extra_tiles))))

    def out_of_tiles(self) -> bool:
        """Whether no tile is left for another turn."""
        holding = self.rules.having[Expansion.holds_tiles]
        held = any(self[HANDS]) or any(part.holds_tiles(self) for part in holding)
        return not held and not self.open_piles()

    def is_ending(self) -> bool:
        """Whether the game ends with the tile being played: no other is left, or the last round is over."""
        if LAST_ROUND in self.slots and (
            self[WINDING_UP] or (self.turn_of == self.players - 1 and not self.turn_goes_on())
        ):
            return True
        return self.out_of_tiles()

    def wind_up(self) -> bool:
        """`is_ending`, for a closing step. Once true it stays so, whoever moves and whatever they earn."""
        ending = self.is_ending()
        if ending and LAST_ROUND in self.slots:
            self[WINDING_UP] = True
        return ending

    def take_in_hand(self, design: Design) -> None:
        """The active player is to lay this tile, which has left the deck."""
        self.drawn = design
        self.events.append(_new(Drew, (self.active, design)))
        for part in self.rules.having[Expansion.on_drawn]:
            part.on_drawn(self, design)

    def finish_tile(self) -> None:
        """From here on no tile is the new one."""
        self.new_cell, self.relinked = None, ()
        self.slots.pop(UNMOVED, None)

    def new_tile(self, mark: str) -> Cell | None:
        """The cell of the tile just laid, if it has this mark."""
        cell = self.new_cell
        return cell if cell is not None and mark in self.board.tiles[cell].design.marks else None

    def lay(self, cell: Cell, design: Design, turns: int) -> None:
        self.board.lay(cell, design, turns)
        self.drawn, self.new_cell = None, cell
        self.events.append(_new(Laid, (self.active, design, cell, turns)))
        for part in self.rules.having[Expansion.on_laid]:
            part.on_laid(self, cell, design)

    def link(self, cell: Cell, one: int, other: int) -> None:
        if not self.rules.plain and any(part.minds_unowned for part in self.rules.parts):
            moved = (one, other, *self.board.links.get(cell, ()))
            rest = [spot for spot in self.board.spots(cell) if spot.segment not in moved]
            self[UNMOVED] = tuple(sorted((*self[UNMOVED], *rest)))
        self.board.link(cell, one, other)
        self.relinked = tuple(sorted({*self.relinked, cell}))
        for part in self.rules.having[Expansion.on_linked]:
            part.on_linked(self)

    def convert(self, feature: Feature, kind: str) -> None:
        """Makes a completed feature a site. Its followers stay, and its other figures go home."""
        site = self.board.convert(feature, kind)
        there = [piece for piece in self.pieces if piece.spot in site.spots]
        self.send_home([piece for piece in there if piece.figure not in self.rules.strengths], kind)
        for part in self.rules.having[Expansion.on_converted]:
            part.on_converted(self, site)

    # Figures

    def followers(self, owner: int | None = None, kind: str | None = None) -> list[Piece]:
        """The followers on the board; if asked, only one player's, or only those on one kind of feature."""
        strengths = self.rules.strengths
        return [
            piece
            for piece in self.pieces
            if piece.figure in strengths
            and owner in (None, piece.owner)
            and (kind is None or self.board.feature(piece.spot).kind == kind)
        ]

    def occupied(self, owner: int | None = None, sites: bool = False) -> dict[Feature, list[Piece]]:
        """Each feature that holds followers (if asked, one player's; if asked, each site too), with them."""
        held: dict[Feature, list[Piece]] = {}
        strengths = self.rules.strengths
        followers = [p for p in self.pieces if (owner is None or p.owner == owner) and p.figure in strengths]
        for piece, feature in zip(followers, self.board.features_under(followers), strict=True):
            held.setdefault(feature, []).append(piece)
        if sites or self.rules.plain:
            return held
        return {feature: pieces for feature, pieces in held.items() if feature.kind not in SITES}

    def held(self, owner: int | None = None) -> set[Feature]:
        """The features that hold followers (if asked, one player's), found sooner than by `occupied`."""
        return self.board.features_holding(self.pieces, self.rules.strengths, owner)

    def pieces_on(self, cell: Cell) -> list[Piece]:
        """The figures on one tile."""
        pieces, spots = self.pieces, SPOTS[cell]
        first = last = bisect_left(pieces, (spots[0],))
        while last < len(pieces) and pieces[last].spot.cell == cell:
            last += 1
        return pieces[first:last]

    def piece(self, owner: int, figure: str) -> Piece:
        """A figure of which each player has one. It must be on the board."""
        for piece in self.pieces:
            if piece.figure == figure and piece.owner == owner:
                return piece
        raise LookupError(f"player {owner} has no {figure} on the board")

    def spare_followers(self, player: int) -> list[str]:
        """The kinds of follower that a player has in supply."""
        # A loop, because before Python 3.12 a comprehension costs a call, and this runs in every turn.
        spare = []
        for name in self.rules.strengths:
            if self.supply[player, name]:
                spare.append(name)
        return spare

    def ordinary_spares(self, player: int) -> list[str]:
        """Those of them that go wherever the base game's follower does."""
        return [name for name in self.spare_followers(player) if name not in self.rules.stands_on]

    def exposed(self, pieces: list[Piece]) -> list[Piece]:
        """Those of these that can be taken off the board against their owners' will."""
        for part in self.rules.having[Expansion.shelters]:
            pieces = [piece for piece in pieces if not part.shelters(self, piece)]
        return pieces

    def placings(self, figures: list[str], spots: list[Spot]) -> list[Move]:
        """The moves that put each of these followers on each of these spots that takes it."""
        if self.rules.plain:
            return put_moves(figures, spots)
        takes, kinds = self.rules.takes, [self.board.feature(spot).kind for spot in spots]
        return [
            put_move(figure, spot)
            for figure in figures
            for spot, kind in zip(spots, kinds, strict=True)
            if takes(kind, figure)
        ]

    def places(self, cell: Cell) -> list[Spot]:
        """The spots of a tile, or none if no player's figure may be put on it."""
        for part in self.rules.having[Expansion.may_stand]:
            if not part.may_stand(self, cell):
                return []
        return self.board.spots(cell)

    def vacant_places(self, cells: list[Cell], unfinished: bool = False) -> list[Spot]:
        """The spots of these tiles that may take a follower, their features holding none."""
        board, rules, barred = self.board, self.rules, self.held()
        if not rules.plain:
            for part in rules.having[Expansion.occupies]:
                barred.update(part.occupies(self))
        if unfinished:
            barred.update(filter(board.is_complete, board.features()))
        for part in rules.having[Expansion.may_stand]:
            cells = [cell for cell in cells if part.may_stand(self, cell)]
        spots = board.spots_outside(cells, barred)
        return spots if rules.farmers else [spot for spot in spots if board.segment(spot).kind != FIELD]

    def put(self, piece: Piece) -> None:
        self.supply[piece.owner, piece.figure] -= 1
        insort(self.pieces, piece)
        self.events.append(_new(Put, (piece,)))

    def send_home(self, pieces: list[Piece], cause: str) -> None:
        if not pieces:
            return
        # All leave before any hook runs, since a hook may send more of them home.
        for piece in pieces:
            self.pieces.remove(piece)
            self.supply[piece.owner, piece.figure] += 1
            self.events.append(_new(WentHome, (piece, cause)))
        for part in self.rules.having[Expansion.on_home]:
            for piece in pieces:
                part.on_home(self, piece)

    # The score track

    def position(self, player: int, counter: str) -> int:
        """Where one of a player's counters stands. Their sum is the player's score."""
        if counter != MAIN_COUNTER:
            return self.track.get((player, counter), 0)
        return self.scores[player] - sum([self.position(player, other) for other in self.rules.counters[1:]])
