"""Who must do what, and why a choice was refused."""

from collections.abc import Sequence

from carcanet.engine import Decision, State
from carcanet.engine.aids import claims, sides_match, why_no_follower
from carcanet.engine.grid import SIDES, Cell, Spot
from carcanet.engine.payout import unpaid
from carcanet.engine.tiles import Design
from gui.board.targets import Tool
from gui.expansions import Gathered, all_looks, looks
from gui.expansions.vocabulary import MARKS, name_of, noun
from gui.i18n import listed, phrase, tr
from gui.words.names import Player

# For each kind of decision: what the decider is told, and what everyone else is.
PROMPTS = Gathered(
    lambda look: look.prompts,
    {
        "tile": (phrase("{who}, place your tile"), phrase("{who} is placing a tile")),
        "action": (phrase("{who}, place a figure or leave it"), phrase("{who} is choosing an action")),
        "counter": (
            phrase("{who}, choose a counter for +{points} ({what})"),
            phrase("{who} is choosing a counter for +{points} ({what})"),
        ),
    },
)
# What declining is called.
DECLINING = Gathered(lambda look: look.declining, {"action": phrase("No figure")})
ACCEPTING = Gathered(lambda look: look.accepting)
_OCCASIONS = Gathered(lambda look: look.occasions)
_TOOL_PROMPTS = Gathered(lambda look: look.tool_prompts)
_TIPS = Gathered(
    lambda look: look.tips,
    {
        "tile": phrase(
            "Click a marked cell to try the tile there, and click the tile to rotate it. "
            "Drag to look around. Nobody sees anything until you confirm."
        ),
        "action": phrase(
            "A follower comes back when its road, city or monastery is completed. "
            "A farmer stays to the end, so keep some in hand."
        ),
    },
)
_PURISTS_TIP = phrase(
    "Turn the tile with Rotate, and click the cell where you think it fits. "
    "Drag to look around. Nobody sees anything until you confirm."
)
_MARKS_OF = Gathered(lambda look: look.marks_of)
_PLAIN_PROMPT = (phrase("{who}, choose: {what}"), phrase("{who} is choosing: {what}"))
_REFUSALS = {
    "barred": phrase("No figure may stand on this tile."),
    "no farmers": phrase("This game is played without farmers."),
    "occupied": phrase("This feature already has a follower."),
    "none left": phrase("You have no follower left."),
}
_SIDE_KINDS = {"C": "city", "R": "road", "F": "field", "W": "water"}


def prompt(decision: Decision, players: Sequence[Player], mine: bool) -> str:
    assert decision.player is not None
    words = PROMPTS.get(decision.kind, _PLAIN_PROMPT)
    fields: dict[str, object] = {"who": players[decision.player].name, "what": noun(decision.kind)}
    if awards := unpaid(decision):
        fields |= {"points": awards[0].points, "what": noun(awards[0].source)}
    for look in all_looks():
        words = look.prompt(decision) or words
        fields.update(look.prompt_fields(decision))
    return tr(words[not mine], **fields)


def tip(kind: str, *, marks_cells: bool) -> str:
    """How to answer that kind of decision, if there is a tip for it."""
    words = _PURISTS_TIP if kind == "tile" and not marks_cells else _TIPS.get(kind)
    return tr(words) if words else ""


def tool_prompt(tool: Tool, who: str) -> str:
    """In place of the action's prompt, for one that places no follower."""
    verb, what = tool
    words = _TOOL_PROMPTS.get(what if verb == "place" else verb)
    return tr(words, who=who) if words else ""


def occasion(decision: Decision) -> str:
    return tr(_OCCASIONS[decision.kind]) if decision.kind in _OCCASIONS else ""


def declining(decision: Decision) -> str:
    return tr(DECLINING.get(decision.kind, phrase("Pass")))


def about_tile(state: State, design: Design) -> str:
    """What its marks mean, for those that mean anything at this table."""
    marks = [*(mark for part in design.segments for mark in (part.kind, *part.marks)), *design.marks]
    in_play = [look.name for look in looks(state)]
    idle = {mark for look in all_looks() for mark in look.marks if look.name not in in_play}
    for part in state.rules.left_out:
        idle.update(_MARKS_OF.get(part, [part]))
    idle.update(mark for look in looks(state) for mark in look.idle_marks(state))
    said = dict.fromkeys(tr(MARKS[mark]) for mark in marks if mark in MARKS and mark not in idle)
    return " ".join(filter(None, [*said, *(look.remark(state, design) for look in looks(state))]))


def why_not_cell(state: State, cell: Cell) -> str:
    """Why the drawn tile cannot go on an empty cell."""
    if cell not in state.board.frontier:
        return tr("A tile must touch another along a side.")
    if sides_match(state, cell):
        assert state.drawn is not None
        reasons = (look.why_not_cell(state, state.drawn) for look in looks(state))
        return next(filter(None, reasons), tr("An expansion's rules do not allow this tile here."))
    needs = [
        tr("{what} to the {side}", what=noun(_SIDE_KINDS[letter]), side=name_of(side))
        for side, letter in zip(SIDES, state.board.frontier[cell], strict=True)
        if letter in _SIDE_KINDS
    ]
    return tr("This tile does not fit. The cell needs: {sides}.", sides=listed(needs))


def why_not_this_way(state: State, cell: Cell, turns: int) -> str:
    """Why the drawn tile cannot go on an empty cell as it is held, without hinting at another way."""
    assert state.drawn is not None
    if cell not in state.board.frontier:
        return why_not_cell(state, cell)
    for side, shown, needed in zip(
        SIDES, state.drawn.turned_sides(turns), state.board.frontier[cell], strict=True
    ):
        if needed in _SIDE_KINDS and shown != needed:
            return tr(
                "It does not fit this way: to the {side}, its {what} would meet a {other}.",
                side=name_of(side),
                what=noun(_SIDE_KINDS[shown]),
                other=noun(_SIDE_KINDS[needed]),
            )
    return why_not_cell(state, cell)


def why_not_spot(state: State, spot: Spot) -> str | None:
    reason = why_no_follower(state, spot)
    if reason == "claimed":
        figure = claims(state)[state.board.feature(spot)][0].source
        return tr("No follower may join a feature that has a {what}.", what=noun(figure))
    return reason and tr(_REFUSALS[reason])
