"""Counts the tiles of many sealed draws between two signers, and compares their frequencies with the deck's.

Each game is cut off after a few tiles, since a whole game draws the whole deck whatever the odds were.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice

from carcanet.engine.events import Drew
from carcanet.expansions import make_setup, new_state, setup_fingerprint
from carcanet.records.match import COLOURS, rules
from protocol.replication.log import Log
from protocol.wire.keys import Identity, hash_of
from protocol.wire.terms import Opening, Seat, Terms, opening_hash

SETUP = make_setup()
DECK = {design.id: many for design, many in new_state(SETUP, 2).deck.unseen.items()}
TILES_A_GAME = 4
# With the deck's 23 degrees of freedom, fair draws give more than this once in a thousand runs.
MOST_BY_LUCK = 49.7


def draws(seed: bytes) -> Iterator[str]:
    """Without each game's first tile, which comes from the opening."""
    players = [Identity(hash_of("player", seed, number)) for number in range(2)]
    by_key = {player.key: player for player in players}
    seats = tuple(Seat(n, player.key, COLOURS[n], COLOURS[n], None) for n, player in enumerate(players))
    terms = Terms(bytes(16), "Odds", setup_fingerprint(SETUP), dict(SETUP.to_data()), seats, sealed=True)
    for game in count():
        secrets = tuple(hash_of("secret", seed, game, number) for number in range(2))
        seals = tuple(player.sign("seal", opening_hash(terms, secrets)) for player in players)
        log, drawn = Log(rules(), Opening(terms, secrets, seals)), list[str]()
        while len(drawn) < TILES_A_GAME:
            assert log.next_author
            author, fresh = by_key[log.next_author], hash_of("fresh", seed, log.head)
            if log.draw_due:
                log.sign_draw(author, fresh)
            else:
                assert log.match.game.decision
                log.sign(author, str(log.match.game.decision.moves[0]), secret=fresh)
            events = (event for turn in log.match.history for event in turn.events)
            drawn = [event.design.id for event in events if isinstance(event, Drew)]
        yield from drawn[:TILES_A_GAME]


def chi_squared(found: Counter[str]) -> float:
    each = found.total() / sum(DECK.values())
    return sum((found[tile] - many * each) ** 2 / (many * each) for tile, many in DECK.items())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=100_000, help="default: %(default)s")
    parser.add_argument("--seed", default="odds", help="default: %(default)s")
    args = parser.parse_args()
    found = Counter(islice(draws(args.seed.encode()), max(args.draws, 1)))
    for tile, many in DECK.items():
        print(f"{tile:14}{found[tile]:8}{many * found.total() / sum(DECK.values()):10.0f} expected")
    misfit = chi_squared(found)
    print(f"{found.total()} draws. Chi-squared: {misfit:.1f}, with {len(DECK) - 1} degrees of freedom")
    return int(misfit > MOST_BY_LUCK)


if __name__ == "__main__":
    sys.exit(main())
