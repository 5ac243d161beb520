"""Games that stand at a decision of some kind, with a phone in the deciding seat."""

from carcanet.engine import PASS, Generator
from carcanet.expansions import make_setup, new_game
from carcanet.records import read_position, save_game
from carcanet.table import Table, home
from gui.turn.targets import tool_of
from tests.gui.hands import until
from tests.gui.phones.thumb import WITH_PHONES

NAMES = ("Ann", "Mei")
MAX_SEEDS = 5000


def any_move(decision, generator):
    """Any tool but a pass is as likely as any other."""
    moves = [move for move in decision.moves if move != PASS] or decision.moves
    tool = generator.choice(list(dict.fromkeys(map(tool_of, moves))))
    return generator.choice([move for move in moves if tool_of(move) == tool])


def random_game(setup, seed):
    """The game before each of its moves, and the moves until then."""
    game, generator, moves = new_game(setup, len(NAMES), seed), Generator.from_seed(seed), []
    while game.decision:
        yield game, moves
        moves.append(any_move(game.decision, generator))
        game.apply(moves[-1])


def saved_at(kind, words="", first_seed=0, after=0):
    """The record of the first seed's game that comes to `kind`. `words` are expansions and switches."""
    switches = dict(word.split("=") for word in words.split() if "=" in word)
    setup = make_setup([word for word in words.split() if "=" not in word], switches=switches)
    for seed in (b"%d" % number for number in range(first_seed, first_seed + MAX_SEEDS)):
        for game, moves in random_game(setup, seed):
            if game.decision.kind == kind and len(moves) >= after:
                save_game(path := home() / f"{kind}.carcanet", setup, NAMES, seed, moves)
                return path, NAMES[game.decision.player]
    raise AssertionError(f"no game comes to {kind}")


def phone_asked(run, new_phone, kind, words="", first_seed=0, after=0, **how):
    path, decider = saved_at(kind, words, first_seed, after)
    table = run(Table.local(NAMES[0], position=read_position(path), options=WITH_PHONES))
    table.lobby.add_seat(NAMES[1])
    table.lobby.start()
    until(lambda: table.deciding_seat)
    assert table.deciding_seat.name == decider
    phone = new_phone(table.phones.links(table.phones.invite(table.deciding_seat.id))[0], **how)
    phone.await_turn()
    return table, phone
