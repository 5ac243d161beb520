"""A few tiles and figures arranged by hand, then played on by the real rules with chance dictated.

The start tile lies at 0,0: a city to the north (segment 0), a road east to west (1), the field between
them (2) and the field to the south (3).
"""

from dataclasses import replace

from carcanet.engine import parse_move
from carcanet.engine.events import Scored
from carcanet.engine.figures import Piece
from carcanet.engine.flow import HANDS
from carcanet.engine.scoring import scores_if_ended
from carcanet.expansions import DESIGNS, make_setup, new_state


def design(name):
    return DESIGNS[name if "/" in name else f"base/{name}"]


def _items(text):
    return [item.strip() for item in text.split(";") if item.strip()]


def piece(text):
    """From "follower 1,0:2 p0"."""
    return Piece.of_move(parse_move(f"piece {text}"))


def ring(x, y, skip=()):
    """Field-sided tiles around a cell, but for those to skip."""
    cells = [(x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    return "; ".join(f"flier/FFFF.1 {cx},{cy}" for cx, cy in cells if (cx, cy) not in skip)


class Scene:
    def __init__(
        self, expansions="", tiles="", pieces="", *, players=2, deck=None, slots=None, scores=None, **switches
    ):
        preset, revision = switches.pop("preset", "house"), switches.pop("revision", None)
        setup = make_setup(expansions.split(), preset, switches)
        state = self.state = new_state(replace(setup, revision=revision or setup.revision), players)
        for item in _items(tiles):
            name, _, place = item.partition(" ")
            move = parse_move(f"tile {place}")
            way = (move.cell, move.turns or 0)
            assert move.cell not in state.board.tiles, item
            assert move.cell not in state.board.frontier or way in state.board.ways(design(name)), item
            state.board.lay(move.cell, design(name), move.turns or 0)
        for item in _items(pieces):
            state.board.segment(piece(item).spot)
            state.put(piece(item))
        if deck is not None:
            keep = [design(name) for name in deck.split()]
            for unseen, count in list(state.deck.unseen.items()):
                for _ in range(count - keep.count(unseen)):
                    state.deck.take(unseen)
        for slot, value in (slots or {}).items():
            state[slot] = value
        state.scores = list(scores or state.scores)
        state.events, state.tasks = [], [] if HANDS in state.slots else state.tasks
        state.go_to(0)
        state.advance()
        self.events = list(state.events)

    def do(self, *moves):
        for text in moves:
            self.events += self.state.apply(parse_move(text))
        return self

    def draw(self, name):
        return self.do(f"draw {design(name).id}")

    def lay(self, tile):
        """Draws and places, from "CFFF 0,-1 r2"."""
        name, _, place = tile.partition(" ")
        return self.draw(name).do(f"tile {place}" if " r" in place else f"tile {place} r0")

    def turn(self, tile, *moves):
        """Lays a tile and makes the moves; with none, it passes the action."""
        self.lay(tile)
        return self.do(*moves) if moves or self.asks != "action" else self.do("pass")

    def decline_until(self, kind):
        while self.asks != kind:
            self.do("pass")
        return self

    @property
    def asks(self):
        return self.state.decision and self.state.decision.kind

    @property
    def who(self):
        return self.state.decision.player

    @property
    def moves(self):
        return [str(move) for move in self.state.decision.moves]

    def offers(self, start):
        return [move for move in self.moves if move.startswith(start)]

    @property
    def pieces(self):
        return sorted(map(str, self.state.pieces))

    @property
    def scores(self):
        return self.state.scores

    @property
    def final(self):
        return scores_if_ended(self.state)

    @property
    def awards(self):
        return [event.award for event in self.events if isinstance(event, Scored)]
