"""Writing a game as text."""

from collections.abc import Iterator

from carcanet.engine import Game, parse_move
from carcanet.engine.events import Scored
from carcanet.expansions.catalogue import rules_for
from carcanet.records.dictation import Dictation, from_seed
from carcanet.records.position import GamePosition
from carcanet.records.text.lines import FIRST_LINE, TEXT_FORMAT

_COMMENT_COLUMN = 30
_FINISH = "finish: this round"


def game_to_text(position: GamePosition, *, draws: bool = False) -> str:
    """With `draws`, all that chance gave is written out, and so no longer depends on the seed."""
    return "".join(f"{line}\n" for line in (*_header(position), "", *_moves(position, draws)))


def _header(position: GamePosition) -> Iterator[str]:
    setup = position.setup
    yield f"{FIRST_LINE} {TEXT_FORMAT}"
    yield f"name: {position.name}"
    if setup.expansions:
        yield f"expansions: {', '.join(setup.expansions)}"
    yield f"rules: {setup.preset}"
    yield from (f"set: {name}={value}" for name, value in setup.switches)
    if setup.tiles:
        yield f"tiles: {setup.tiles}"
    yield f"revision: {setup.revision}"
    yield f"seed: {position.seed.hex()}"
    for seat in position.seats:
        # The name of a bot of one's own may have a colon, which would end the word.
        level = "".join(each if each.isalnum() else "-" for each in seat.bot or "")
        yield f"{' '.join(filter(None, ('player', seat.colour, level)))}: {seat.name}"


def _moves(position: GamePosition, draws: bool) -> Iterator[str]:
    names, game, number = [seat.name for seat in position.seats], None, 0

    def chance(dictation: Dictation) -> list[str]:
        return list(map(str, dictation.outcomes)) if draws or dictation.overruled else []

    for deal in position.played.deals:
        seed, answers = from_seed(deal.seed)
        dictation = Dictation(answers)
        if game is None:
            game = Game(rules_for(position.setup), len(names), position.seed, dictation)
            yield from chance(dictation)
            dictation = Dictation()
        elif seed is not None:
            game.reshuffle(seed)
            yield f"shuffle: {seed.hex()}"
        for move in deal.moves:
            if number == position.played.last_round:
                game.call_last_round()
                yield _FINISH
            assert game.decision
            assert game.decision.player is not None
            number, who, tile = number + 1, names[game.decision.player], game.state.drawn
            awards = [
                each.award for each in game.apply(parse_move(move), dictation) if isinstance(each, Scored)
            ]
            notes = [f"{number}. {who}", *([tile.id] if tile else ())]
            notes += [f"{names[award.player]} {award.points:+}" for award in awards[:6]]
            yield f"{move:{_COMMENT_COLUMN}} # {', '.join(notes)}{', ...' if len(awards) > 6 else ''}"
            yield from chance(dictation)
            dictation = Dictation()
    assert game
    if number == position.played.last_round:
        yield _FINISH
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, game.scores, strict=True))
    yield f"\n# {'Final scores' if game.decision is None else 'Scores'}: {scores}"
    yield f"# Digest: {game.digest().hex()}"
