"""Kill real peers with SIGKILL in mid-game, on the loopback interface, and check that no move is lost.

in-turn   each peer in turn, the creator too, is killed and resumed
at-once   all are killed together and resumed
mid-draw  peers are killed and resumed until some have been as the witness of a draw
takeover  the creator is killed for good, and the others finish with --takeover
reclaim   the same, but it comes back and gets its seat again
"""

import argparse
import secrets
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random

from net_peers import Failed, Player, finish, require, stop, until

KINDS = ("in-turn", "at-once", "mid-draw", "takeover", "reclaim")
NAMES = ("Ann", "Bob", "Cat")
# A base game has more moves than this, so each kill falls in the middle of one.
LAST_MOMENT = 60
PACE_MS = 25
WITNESSES_KILLED = 3


def begin(players: list[Player], setup: list[str]) -> None:
    players[0].start("host", "--players", str(len(players)), "--name", secrets.token_hex(4), *setup)
    address = players[0].address()
    for guest in players[1:]:
        guest.start("join", str(address))
    for player in players:
        player.reach(0)


def kill_and_resume(
    players: list[Player], random: Random, kills: int, *, together: bool, by_address: bool
) -> str:
    """Always at a new port, to be found by discovery or else `by_address` of the peer started before."""
    held: list[list[bytes]] = []
    landed, first = 0, random.randrange(len(players))
    for turn, moment in enumerate(sorted(random.sample(range(LAST_MOMENT), kills))):
        watched = players[(first + turn) % len(players)]
        victims = players if together else [watched]
        for victim in victims:
            victim.address()
        watched.reach(moment)
        time.sleep(random.random() * PACE_MS / 1000)
        landed += all(victim.running for victim in victims)
        stop(victims)
        held += [player.hashes() for player in players]
        last = None if together else players[(first + turn - 1) % len(players)]
        for victim in victims:
            address = last.address() if last and by_address else None
            victim.resume(*(["--peer", address] if address else []))
            last = victim
    ending = finish(players)
    final = players[0].hashes()
    require(all(log == final[: len(log)] for log in held), "a move that a peer held was lost")
    require(landed, "the game was over before the first kill")
    return f"{landed} kills, no move lost, {ending}"


def kill_witnesses(players: list[Player], random: Random, wanted: int) -> str:
    kills = witnesses = 0
    while witnesses < wanted:
        victim, other = random.sample(players, 2)
        victim.reach(victim.moves() + random.randrange(3, 12))
        stop([victim])
        kills += 1
        until(partial(_is_waited_for, victim, other), f"the game to wait for {victim.name}")
        witnesses += other.log().draw_due is not None
        victim.resume("--peer", str(other.address()))
    return f"{kills} kills, {witnesses} of them in a draw that waited for the victim, {finish(players)}"


def _is_waited_for(victim: Player, other: Player) -> bool:
    log = other.log()
    return log.next_author is not None and log.terms.names_of(log.next_author) == victim.name


def take_over(players: list[Player], random: Random, *, returns: bool) -> str:
    creator, *others = players
    creator.reach(random.randrange(5, 20))
    stop([creator])
    held = [player.hashes() for player in others]
    until(lambda: all("A bot plays for Ann" in other.output for other in others), "the takeover")
    if returns:
        # Until the bot has moved for it.
        others[0].reach(others[0].moves() + 2 * len(players))
        creator.resume()
    ending = finish(players if returns else others)
    log = others[0].log()
    require(all(hashes == log.hashes[: len(hashes)] for hashes in held), "a move was lost")
    seat = next(place for place, seat in enumerate(log.seats) if seat.name == creator.name)
    made = zip(log.entries, log.authors, log.match.history, strict=True)
    own = [
        author == log.seats[seat].key for entry, author, turn in made if turn.seat == seat and entry.chapter
    ]
    require(not all(own), "no bot moved for the creator")
    require(own[-1] == returns, "the wrong peer made the creator's last move")
    return f"then a bot made {own.count(False)} of its moves and the creator {own.count(True)}, {ending}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", choices=KINDS)
    parser.add_argument("--games", type=int, default=3, help="of each kind (default: 3)")
    parser.add_argument("--kills", type=int, default=20, choices=range(1, LAST_MOMENT), metavar="N")
    parser.add_argument(
        "--seed", type=int, default=0, help="chooses the moments; odd games go without discovery"
    )
    parser.add_argument("--expansions", default="grand", help="for mid-draw (default: %(default)s)")
    args = parser.parse_args()
    outcomes = []
    for kind in [args.only] if args.only else KINDS:
        for seed in range(args.seed, args.seed + args.games):
            by_address = seed % 2 == 1 and kind in ("in-turn", "at-once")
            flags = ["--bind", "127.0.0.1", "--port", "0", *(["--no-discovery"] if by_address else [])]
            # Slow enough, in a reclaim, for a new process to start before the game is over.
            flags += ["--pace", "120" if kind == "reclaim" else str(PACE_MS)]
            flags += ["--takeover", "1"] if kind in ("takeover", "reclaim") else []
            with tempfile.TemporaryDirectory() as folder:
                players = [Player(name, Path(folder), flags) for name in NAMES]
                try:
                    begin(players, ["--expansions", args.expansions] if kind == "mid-draw" else [])
                    if kind in ("takeover", "reclaim"):
                        story = take_over(players, Random(seed), returns=kind == "reclaim")
                    elif kind == "mid-draw":
                        story = kill_witnesses(players, Random(seed), min(args.kills, WITNESSES_KILLED))
                    else:
                        story = kill_and_resume(
                            players,
                            Random(seed),
                            args.kills,
                            together=kind == "at-once",
                            by_address=by_address,
                        )
                    print(f"{kind}, seed {seed}: {story}", flush=True)
                    outcomes.append(True)
                except Failed as error:
                    print(f"{kind}, seed {seed}: FAILED: {error}", flush=True)
                    outcomes.append(False)
                finally:
                    stop(players)
    print(f"{outcomes.count(True)} passed, {outcomes.count(False)} failed")
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
