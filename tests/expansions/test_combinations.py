"""Seeded random games over each expansion, every pair and all together, under both presets."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from carcanet.engine import Chooses, IllegalMove, Move, parse_move
from carcanet.engine.awards import PAYMENT
from carcanet.engine.chance import Generator
from carcanet.engine.describe import describe
from carcanet.engine.events import Discarded, Happened, Scored
from carcanet.engine.flow import HANDS
from carcanet.engine.tiles import SITES
from carcanet.expansions import (
    EXPANSIONS,
    PRESETS,
    blank,
    bridges,
    bridges_bazaars,
    bridges_castles,
    gold,
    make_setup,
    mayor_abbeys,
    new_game,
    sheep,
    tower,
    traders,
    wheel,
)
from carcanet.expansions.catalogue import ALL
from carcanet.expansions.messages import MESSAGES, USED
from carcanet.expansions.robbers import ROBBERS
from scripts import soak
from tests.reference import CLASSIC

PAIRS = [
    (one, other)
    for one, other in combinations(EXPANSIONS, 2)
    if one not in EXPANSIONS[other].excludes and other not in EXPANSIONS[one].excludes
]
SETUPS = [
    make_setup(names, preset)
    for names in [(), *((name,) for name in EXPANSIONS), *PAIRS, ALL]
    for preset in PRESETS
] + [make_setup(ALL, switches={"farmers": "off", "messenger": "off", "message_seal": "on"})]
SETUPS += soak.SETUPS.values()
SETUPS += [replace(make_setup(ALL, preset), revision=1) for preset in PRESETS]
VARIED = [soak.varied(large, seed) for seed, large in enumerate(soak.SETUPS.values(), 6)]
SETUPS += VARIED
# The fields of a move that each choice fills.
FIELDS = {
    Chooses.WORD: {"what"},
    Chooses.NUMBER: {"what"},
    Chooses.FIGURE: {"what"},
    Chooses.CELL: {"cell"},
    Chooses.TURNS: {"turns"},
    Chooses.SPOT: {"cell", "segment"},
    Chooses.PIECE: {"what", "cell", "segment", "player"},
    Chooses.PLACE: {"where"},
    Chooses.PLAYER: {"player"},
}
# The costly checks run at every rarer kind of decision, and at one in so many of these two.
COMMON, ONE_IN = ("tile", "action"), 12
# The later expansions make hundreds of pairs and long games. There they run at the first decision of each
# kind and at one in so many of the rest, and try only so many of its moves.
ONE_IN_LATER, FEW_MOVES = 60, 5
CLOCKWISE = ["N", "E", "S", "W"], ["NNW", "NNE", "ENE", "ESE", "SSE", "SSW", "WSW", "WNW"]
STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


def flood_fill(board):
    """Each feature's spots and whether it is closed, from the tiles' data alone."""
    reaching, edges = {}, {}
    for (x, y), tile in board.tiles.items():
        for index, segment in enumerate(tile.design.segments):
            spot = ((x, y), index)
            edges[spot] = []
            for touch in segment.touches:
                names = CLOCKWISE[len(touch) > 1]
                touch = names[(names.index(touch) + tile.turns * len(names) // 4) % len(names)]
                dx, dy = STEPS[touch[0]]
                # Both tiles name an edge by its middle, and a half of it by the direction along it.
                edge = (2 * x + dx, 2 * y + dy, touch[1:].replace(touch[0], ""))
                edges[spot].append((edge, (x + dx, y + dy)))
                reaching.setdefault(edge, []).append(spot)
    features, seen = set(), set()
    for start in edges:
        if start in seen:
            continue
        spots, waiting, closed = {start}, [start], True
        while waiting:
            cell, index = spot = waiting.pop()
            near = [other for edge, _ in edges[spot] for other in reaching[edge] if other[0] != cell]
            if index in board.links.get(cell, ()):
                near += [(cell, end) for end in board.links[cell]]
            closed &= all(beyond in board.tiles for _, beyond in edges[spot])
            waiting += set(near) - spots
            spots.update(near)
        seen |= spots
        features.add((frozenset(spots), closed))
    return features


def check_features(board):
    assert {(frozenset(f.spots), not f.open_ends) for f in board.features()} == flood_fill(board)
    assert all(board.feature(spot) is feature for feature in board.features() for spot in feature.spots)


def check_ways(board, design):
    """The ways to lay a tile, from the sides of the tiles on the board alone."""
    sides = {cell: tile.design.turned_sides(tile.turns) for cell, tile in board.tiles.items()}
    empty = {(x + dx, y + dy) for x, y in sides for dx, dy in STEPS.values()} - set(sides)
    ways = [
        ((x, y), turns)
        for x, y in sorted(empty)
        for turns in range(4)
        if all(
            (x + dx, y + dy) not in sides
            or sides[x + dx, y + dy][side - 2] == design.turned_sides(turns)[side]
            for side, (dx, dy) in enumerate(STEPS.values())
        )
    ]
    assert set(board.frontier) == empty
    assert board.ways(design) == [(move.cell, move.turns) for move in board.tile_moves(design)] == ways


def check_conserved(state, events):
    rules, board = state.rules, state.board
    figures = Counter(state.supply)
    figures.update(
        (piece.owner, piece.figure)
        for piece in (*state.pieces, *state[wheel.CROWNED], *state[tower.PRISONERS])
    )
    assert figures == {(p, f.name): f.each for p in range(state.players) for f in rules.figures.values()}
    assert min(state.supply.values()) >= 0

    laid = [tile.design.printed for cell, tile in board.tiles.items() if cell not in rules.start_tiles]
    tiles = Counter(state.deck.unseen) + Counter(laid) + Counter([state.drawn] if state.drawn else [])
    tiles.update(event.design for event in events if isinstance(event, Discarded))
    assert tiles.pop(blank.BLANK, 0) == len(set(state[blank.PLAYED]))
    assert tiles.pop(mayor_abbeys.ABBEY, 0) == len(set(state[mayor_abbeys.PLAYED]))
    bought = [tile for _, tile in state[bridges_bazaars.WON]]
    tiles.update(rules.designs[tile] for tile in (*state[bridges_bazaars.LOTS], *bought))
    held = [state.hand(player) for player in range(state.players)]
    tiles.update(design for hand in held for design in hand)
    assert max(map(len, held)) <= int(dict(rules.setup.switches).get("hand", 0))
    assert tiles == rules.deck.unseen
    happened = Counter(event.what for event in events if isinstance(event, Happened))
    assert sum(state.deck.unseen.values()) - len(state.deck) == happened["hill"]

    shepherds = {piece.owner for piece in state.pieces if piece.figure == "shepherd"}
    assert {owner for owner, _ in state[sheep.FLOCKS]} <= shepherds
    assert Counter(str(number) for _, number in state[sheep.FLOCKS]) <= Counter(sheep.BAG)
    placing = state.decision is not None and state.decision.kind == "gold"
    ingots = 2 * sum("gold" in design.marks for design in laid) - placing
    assert len(state[gold.ON_BOARD]) + len(state[gold.HELD]) == ingots
    assert Counter(state[USED]) <= Counter(MESSAGES)
    assert len({robber.owner for robber in state[ROBBERS]}) == len(state[ROBBERS])
    if state.decision is None:
        cities = [feature for feature in board.features() if board.is_complete(feature)]
        for goods in traders.KINDS_OF_GOODS:
            held = sum(kind == goods for _, kind in state[traders.GOODS])
            assert held == sum(board.count_marks(city, goods) for city in cities)

    check_buildings(state, events)

    points = Counter()
    for event in events:
        if isinstance(event, Scored):
            points[event.award.player, event.award.counter] += sum(r.points for r in event.award.reasons)
    for player, score in enumerate(state.scores):
        assert sum(points[player, counter] for counter in rules.counters) == score
        assert all(state.position(player, counter) == points[player, counter] for counter in rules.counters)


def check_buildings(state, events):
    """Prisoners, floors, bridges, castles, who stands where, and the points paid."""
    board, prisoners, players = state.board, state[tower.PRISONERS], range(state.players)
    holds = {(prisoner.holder, prisoner.owner) for prisoner in prisoners}
    exchanging = state.decision is not None and state.decision.kind == "exchange"
    assert exchanging or not any((owner, holder) in holds for holder, owner in holds)
    for cell in tower.heights(state):
        assert tower.TOWER in [segment.kind for segment in board.tiles[cell].design.segments]
    bridged = sorted(cell for cell, tile in board.tiles.items() if tile.design is not tile.design.printed)
    assert [cell for cell, _, _ in state[bridges.BRIDGES]] == bridged
    castles = [feature for feature in board.features() if feature.kind == bridges_castles.CASTLE]
    assert len(castles) == len(state[bridges_castles.CASTLES])
    for left in (tower.floors_left, bridges.bridges_left, bridges_castles.castles_left):
        assert min(left(state, player) for player in players) >= 0
    for feature, followers in state.occupied(sites=True).items():
        if feature.kind in SITES:
            assert len(followers) <= {"acrobats": 3, "quarter": 99}.get(feature.kind, 1)
        else:
            assert all(state.rules.takes(feature.kind, piece.figure) for piece in followers)

    paid = Counter()
    for event in events:
        if isinstance(event, Scored) and event.award.occasion == PAYMENT:
            paid[event.award.source] += event.award.points
    # Only an unopposed bid leaves the players' hands.
    assert paid["ransom"] == 0 >= paid["bazaar"]
    if state.decision is None:
        assert state[bridges_bazaars.WON] == state[bridges_bazaars.LOTS] == state[HANDS] == ()


def check_declared(state):
    decision, rules = state.decision, state.rules
    (kind,) = (kind for part in rules.parts for kind in part.decisions if kind.name == decision.kind)
    assert type(decision.about) is kind.about
    for move in {move.verb: move for move in decision.moves if move.verb != "pass"}.values():
        assert move.verb in (kind.verbs or rules.actors)
        filled = {name for name, value in move._asdict().items() if value not in (None, "")}
        assert filled == {"verb", *(name for what in rules.chooses[move.verb] for name in FIELDS[what])}


def check_offers(state, earlier, most):
    check_declared(state)
    offered, before = state.decision.moves, describe(state)
    assert len(set(offered)) == len(offered)
    for move in offered[:: -(-len(offered) // most) if most else 1]:
        assert parse_move(str(move)) == move
        after = state.copy()
        after.apply(move)
    if after.decision is not None:
        # This may be chance, which a game never shows.
        check_declared(after)
    one = offered[-1]
    near = [one._replace(cell=(99, 99)), one._replace(segment=19), one._replace(player=7), Move("pass")]
    for move in (*near, *earlier):
        if move not in offered:
            with pytest.raises(IllegalMove):
                state.apply(move)
    assert describe(state) == before


def test_the_varied_setups_have_every_variant():
    wanted = {switch for ways in soak.VARIANTS for switches in ways for switch in switches.items()}
    assert {switch for setup in VARIED for switch in setup.switches} == wanted


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_a_random_game_keeps_every_invariant(setup):
    seed = str(setup).encode()
    generator = Generator.from_seed(b"players" + seed)
    players = soak.player_count(setup, generator.below(5))
    game = new_game(setup, players, seed)
    events, moves, halfway = list(game.opening), [], None
    later, met = not {*setup.expansions} <= CLASSIC, set()
    while game.decision is not None:
        kind = game.decision.kind
        rare = kind not in (met if later else COMMON)
        met.add(kind)
        if rare or generator.below(ONE_IN_LATER if later else ONE_IN) == 0:
            check_conserved(game.state, events)
            check_offers(game.state, moves[-4:], FEW_MOVES if later else None)
        if kind == "tile" and len(moves) % (90 if later else 30) == 4:
            check_ways(game.state.board, game.state.drawn)
        moves.append(generator.choice(game.decision.moves))
        events += game.apply(moves[-1])
        if (
            moves[-1].verb in ("ferry", "blank", "abbey", "bridge")
            or len(moves) % (120 if later else 40) == 0
        ):
            check_features(game.state.board)
        if len(moves) == 50:
            halfway = game.copy()
    check_conserved(game.state, events)
    check_features(game.state.board)

    replayed = new_game(setup, players, seed)
    for move in moves:
        replayed.apply(parse_move(str(move)))
    for move in moves[50:]:
        halfway.apply(move)
    assert replayed.digest() == halfway.digest() == game.digest()
