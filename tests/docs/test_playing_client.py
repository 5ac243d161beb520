"""The vectors of docs/playing-client.md, by code written from that page alone, and then by the engine."""

import json
import re
from hashlib import sha256
from itertools import accumulate
from pathlib import Path

from carcanet.bots import play_out
from carcanet.engine import parse_move
from carcanet.expansions import make_setup, new_game
from carcanet.records.match import rules

PAGE = (Path(__file__).parents[2] / "docs" / "playing-client.md").read_text("utf-8")
START = re.search(r"```json\n(.*)\n", PAGE)[1]
DIGESTS = re.findall(r"`([0-9a-f]{64})`", PAGE)


class SplitMix:
    def __init__(self, seed):
        self.state = int.from_bytes(sha256(b"carcanet chance" + seed).digest()[:8], "big")

    def next(self):
        self.state = (self.state + 0x9E3779B97F4A7C15) % 2**64
        x = (self.state ^ (self.state >> 30)) * 0xBF58476D1CE4E5B9 % 2**64
        x = (x ^ (x >> 27)) * 0x94D049BB133111EB % 2**64
        return x ^ (x >> 31)

    def below(self, n):
        while (x := self.next()) - x % n > 2**64 - n:
            pass
        return x % n

    def draw(self, deck):
        designs, number = sorted(deck), self.below(sum(deck.values()))
        totals = accumulate(deck[design] for design in designs)
        design = next(design for design, total in zip(designs, totals, strict=True) if total > number)
        deck[design] -= 1
        if not deck[design]:
            del deck[design]
        return design


def digest(state):
    return sha256(json.dumps(state, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def full_deck():
    deck = json.loads(START)["deck"]
    deck["base/FFRR"] += 1
    return deck


def test_the_generators_vectors():
    one, other = SplitMix(b"example"), SplitMix(b"example")
    assert f"`{one.state:016x}`" in PAGE
    assert f"`{' '.join(f'{one.next():016x}' for _ in range(3))}`" in PAGE
    assert f"`{' '.join(str(other.below(n)) for n in (6, 71, 2**63 + 1, 2**63 + 1))}`" in PAGE


def test_a_turn_worked_out_from_the_page_gives_its_digests_and_the_engines():
    generator, state = SplitMix(b"example"), json.loads(START)
    assert (generator.draw(deck := full_deck()), deck) == (state["turn"]["drawn"], state["deck"])
    found = [digest(state)]
    state["tiles"]["1,0"], state["decision"] = "base/FFRR r0", ["action", 0]
    state["turn"] |= {"step": "action", "drawn": None, "new tile": [1, 0]}
    found.append(digest(state))
    state["supply"]["follower p0"] -= 1
    state["turn"] |= {
        "of": 1,
        "active": 1,
        "step": "tile",
        "drawn": generator.draw(state["deck"]),
        "new tile": None,
    }
    state |= {
        "figures": ["follower 1,0:1 p0"],
        "decision": ["tile", 1],
        "generator": f"{generator.state:016x}",
    }
    found.append(digest(state))
    game = new_game(make_setup(), 2, b"example")
    played = [game.digest().hex()]
    for move in ("tile 1,0 r0", "place follower 1,0:1"):
        game.apply(parse_move(move))
        played.append(game.digest().hex())
    assert found == DIGESTS == played


def test_the_page_draws_a_whole_games_tiles_as_the_engine_does():
    game, generator, deck = new_game(make_setup(), 2, b"whole"), SplitMix(b"whole"), full_deck()
    events = [
        *game.opening,
        *(e for move in play_out(make_setup(), ["random"] * 2, b"whole")[1] for e in game.apply(move)),
    ]
    drawn = [event.design.id for event in events if type(event).__name__ == "Drew"]
    assert drawn == [generator.draw(deck) for _ in range(71)]


def test_a_sealed_game_has_a_generator_for_each_draw_and_none_in_its_digest():
    match, state = rules().new_match(make_setup().to_data(), 2, b"\0sealed"), json.loads(START)
    assert (match.pending_chance(), match.describe()["decision"]) == ("draw", ["draw", None])
    del state["generator"]
    match.draw(b"example")
    assert match.digest().hex() == digest(state)
    match.apply("tile 1,0 r0")
    match.apply("pass")
    match.draw(b"another")
    assert match.game.state.drawn.id == SplitMix(b"another").draw(state["deck"])
