"""What a choice would do here, why one is not open, and which rule says so."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from carcanet.engine import Move, State
from carcanet.engine.figures import FOLLOWER
from carcanet.engine.moves import PASS
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD, SITES
from gui.board.targets import Tool
from gui.expansions import Gathered, looks, looks_by
from gui.expansions.look import Look
from gui.expansions.vocabulary import name_of, noun, plain_move
from gui.i18n import listed, phrase, tr
from gui.turn.allowed import has_aids
from gui.turn.choices import Choice
from gui.words.names import Player
from gui.words.rules import BASE_RULES

EXPLANATIONS = Gathered(
    lambda look: look.explanations,
    {
        "tile": phrase("Tries the tile here. Nothing is final until you confirm."),
        FOLLOWER.name: phrase("Claims a feature, to score it."),
    },
)
PASSING = Gathered(lambda look: look.passing, {"action": phrase("Lays the tile, and keeps your figures.")})
ALSO_BUTTONS = looks_by(lambda look: look.also_buttons)
# More moves than this are taken to differ.
_COMPARED = 12
_ANSWERS = Gathered(lambda look: look.answers)
_NEEDS = Gathered(lambda look: look.needs)
_CLAIMS = {
    CITY: phrase("Claims this city. It scores and comes home when the city is completed."),
    ROAD: phrase("Claims this road. It scores and comes home when the road is completed."),
    MONASTERY: phrase("Claims this monastery. It scores and comes home when eight tiles surround it."),
    FIELD: phrase("Farms this field to the end of the game, and then scores for its completed cities."),
}
# The paragraph of the base game's rules for each decision, and its picture.
_BASE_PARAGRAPHS = {"tile": (0, "tile-back"), "action": (1, FOLLOWER.name)}


@dataclass(frozen=True)
class Rule:
    """The paragraph of the rules that a decision comes from."""

    id: str
    """The kind of decision, or the figure or verb. A screen makes much of each the first time."""
    title: str
    text: str
    picture: str
    chapter: str
    paragraph: int
    """With `chapter`, it finds the worked examples in `gui.rulebook`."""


def explain(state: State, move: Move, players: Sequence[Player]) -> str:
    """For any move of the pending decision."""
    assert state.decision is not None
    if own := _in_a_looks_words(state, move, players):
        return own
    if state.rules.decisions[state.decision.kind].picks_tile:
        return tr("Lets you try this tile on the board.")
    if move == PASS:
        return tr(PASSING.get(state.decision.kind, phrase("Goes on without it.")))
    if move.verb == "place" and move.what in state.rules.strengths and (claim := _claim(state, move)):
        return claim
    return _in_general(state, move) or plain_move(move, players)


def _in_general(state: State, move: Move) -> str:
    """Several kinds of decision may share a verb or a figure, so the kind's line comes first."""
    assert state.decision is not None
    line = _ANSWERS.get(state.decision.kind) or EXPLANATIONS.get(_subject((move.verb, move.what)))
    return tr(line) if line else ""


def _in_a_looks_words(state: State, move: Move, players: Sequence[Player]) -> str:
    assert state.decision is not None
    subject = move.what if move.verb == "place" else move.verb
    for look in _explaining(looks(state)):
        may_count = subject not in look.counted_in_words or has_aids(state, state.decision.player)
        if may_count and (own := look.explain(state, move, players)):
            return own
    return ""


@lru_cache(maxsize=8)
def _explaining(in_play: tuple[Look, ...]) -> list[Look]:
    """A board can have hundreds of targets, so the looks that never answer are not asked."""
    return [look for look in in_play if type(look).explain is not Look.explain]


def _claim(state: State, move: Move) -> str:
    feature = state.board.feature(move.spot)
    if feature.kind not in _CLAIMS:
        return ""
    if feature in state.held():
        return tr("Joins the followers here. Whoever has the most takes the points.")
    if state.board.is_complete(feature):
        return tr("This is completed, so it scores at once and comes home.")
    return tr(_CLAIMS[feature.kind])


def explain_alike(state: State, moves: Sequence[Move], players: Sequence[Player]) -> str:
    """For moves that share a button: their own words if they agree, or else the general ones."""
    first = explain(state, moves[0], players)
    agree = (
        all(explain(state, move, players) == first for move in moves[1:_COMPARED]) and len(moves) <= _COMPARED
    )
    return first if agree else _in_general(state, moves[0]) or first


def explain_tool(state: State, tool: Tool, moves: Sequence[Move], players: Sequence[Player]) -> str:
    """`moves` are those that it offers."""
    subject = _subject(tool)
    if subject not in EXPLANATIONS or not tool[1] or tool[0] not in ("place", *ALSO_BUTTONS):
        return explain_alike(state, moves, players)
    if len(moves) == 1 and (own := _in_a_looks_words(state, moves[0], players)):
        return own
    text = tr(EXPLANATIONS[subject])
    if subject not in state.rules.strengths:
        return text
    kinds = dict.fromkeys(state.board.feature(move.spot).kind for move in moves)
    if not (places := [noun(kind) for kind in kinds if kind not in SITES]):
        return explain(state, moves[0], players)
    return tr("{explanation} Here: {places}.", explanation=text, places=listed(places))


def _subject(tool: Tool) -> str:
    """What a move or a tool is looked up by."""
    verb, what = tool
    return what if verb == "place" or (verb not in EXPLANATIONS and what in EXPLANATIONS) else verb


def not_open(state: State, colour: str) -> list[Choice]:
    """What the player could expect of the pending action, each with why it is not offered."""
    if state.decision is None or state.decision.kind != "action":
        return []
    reasons = [*_unplaceable(state), *(found for look in looks(state) for found in look.not_open(state))]
    return [Choice(f"not {thing}", name_of(thing), thing, colour, why) for thing, why in reasons]


def unfitting_tiles(state: State) -> list[Choice]:
    """Those of the hand that the pending choice of a tile leaves out."""
    assert state.decision is not None
    offered, why = {move.what for move in state.decision.moves}, tr("It fits nowhere just now.")
    held = dict.fromkeys(design.id for design in state.hand(state.active))
    # A bazaar's tiles are offered in place of the whole hand.
    left_out = [tile for tile in held if tile not in offered] if offered <= held.keys() else []
    return [Choice(f"not {tile}", tr("Tile"), tile, explanation=why) for tile in left_out]


def _unplaceable(state: State) -> Iterator[tuple[str, str]]:
    assert state.decision is not None
    assert state.new_cell is not None
    offered = {move.what for move in state.decision.moves if move.verb == "place"}
    if PASS not in state.decision.moves:
        # An action is compulsory, which its own look says.
        return
    if not state.places(state.new_cell):
        yield FOLLOWER.name, tr("No figure may stand on this tile.")
        return
    if not state.supply[state.active, FOLLOWER.name]:
        yield FOLLOWER.name, tr("You have no follower left.")
    elif FOLLOWER.name not in offered:
        yield FOLLOWER.name, tr("Nothing on this tile is free.")
    for figure in state.rules.figures:
        if figure in _NEEDS and figure not in offered and state.supply[state.active, figure]:
            yield figure, tr(_NEEDS[figure])


def rule_for(state: State, tool: Tool | None) -> Rule | None:
    """Of the pending decision, or of the action whose `tool` is picked."""
    assert state.decision is not None
    kind = state.decision.kind
    for subject in (_subject(tool), kind) if tool and kind == "action" else (kind,):
        for look in looks(state):
            if look.rules and (subject in look.paragraphs or subject in look.prompts):
                number = look.paragraphs.get(subject, 0)
                picture = look.rule_pictures[number] if look.rule_pictures else look.icon
                named = subject if kind == "action" and subject in look.names else picture
                title = name_of(named) if named in look.names else tr(look.title)
                return Rule(subject, title, tr(look.rules[number]), named, look.name, number)
    if kind not in _BASE_PARAGRAPHS:
        return None
    number, picture = _BASE_PARAGRAPHS[kind]
    title, text = BASE_RULES[number]
    return Rule(kind, tr(title), tr(text), picture, "base", number)
