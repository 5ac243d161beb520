"""Writing a game as text."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime

from carcanet.engine import Design
from carcanet.engine.events import Scored
from carcanet.records.dictation import from_seed
from carcanet.records.match import Turn
from carcanet.records.position import GamePosition
from carcanet.records.text.lines import FIRST_LINE, NO_SEED, TEXT_FORMAT

_COMMENT_COLUMN = 30
_MAX_AWARDS_NOTED = 6


def game_to_text(position: GamePosition, *, draws: bool = False) -> str:
    """With `draws`, all that chance gave is written out. It always is for a sealed game."""
    return "".join(f"{line}\n" for line in (*_header(position), "", *_moves(position, draws)))


def _header(position: GamePosition) -> Iterator[str]:
    setup = position.setup
    yield f"{FIRST_LINE} {TEXT_FORMAT}"
    yield f"name: {position.name}"
    if position.date is not None:
        yield f"date: {datetime.fromtimestamp(position.date, UTC).isoformat(' ')}"
    if setup.expansions:
        yield f"expansions: {', '.join(setup.expansions)}"
    yield f"rules: {setup.preset}"
    yield from (f"set: {name}={value}" for name, value in setup.switches)
    if setup.tiles:
        yield f"tiles: {setup.tiles}"
    yield f"revision: {setup.revision}"
    yield f"seed: {NO_SEED if position.seed is None else position.seed.hex()}"
    for seat in position.seats:
        # The name of a bot of one's own may have a colon, which would end the word.
        level = "".join(each if each.isalnum() else "-" for each in seat.bot or "")
        yield f"{' '.join(filter(None, ('player', seat.colour, level)))}: {seat.name}"


def _moves(position: GamePosition, draws: bool) -> Iterator[str]:
    names, shuffles, tile = [seat.name for seat in position.seats], _shuffles(position), None
    for number, match in enumerate(position.matches_with_chance()):
        if number:
            yield _move_line(number, match.history[-1], tile, names)
        if draws or position.seed is None or match.chance.overruled:
            yield from map(str, match.chance.outcomes)
        yield from (f"shuffle: {seed.hex()}" for seed in shuffles[number])
        if number == position.played.last_round:
            yield "finish: this round"
        tile = match.game.state.drawn
    game = match.game
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, game.scores, strict=True))
    yield f"\n# {'Final scores' if game.decision is None else 'Scores'}: {scores}"
    yield f"# Digest: {game.digest().hex()}"


def _shuffles(position: GamePosition) -> dict[int, list[bytes]]:
    """The new seeds, by the number of moves before each."""
    first, *later = position.played.deals
    found, made = defaultdict(list), len(first.moves)
    for deal in later:
        if (seed := from_seed(deal.seed)[0]) is not None:
            found[made].append(seed)
        made += len(deal.moves)
    return found


def _move_line(number: int, turn: Turn, tile: Design | None, names: list[str]) -> str:
    awards = [each.award for each in turn.events if isinstance(each, Scored)]
    notes = [f"{number}. {names[turn.seat]}", *([tile.id] if tile else ())]
    notes += [f"{names[award.player]} {award.points:+}" for award in awards[:_MAX_AWARDS_NOTED]]
    more = ", ..." if len(awards) > _MAX_AWARDS_NOTED else ""
    return f"{turn.move!s:{_COMMENT_COLUMN}} # {', '.join(notes)}{more}"
