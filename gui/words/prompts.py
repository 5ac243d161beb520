"""Who must do what, and why a choice was refused."""

from collections.abc import Sequence

from carcanet.engine import Decision, State
from carcanet.engine.aids import sides_match, why_no_follower
from carcanet.engine.grid import SIDES, Cell, Spot
from carcanet.engine.payout import unpaid
from carcanet.engine.tiles import Design
from carcanet.expansions.dragon import HUNT_STEPS
from gui.i18n import listed, phrase, tr
from gui.words.names import Player, name_of, noun
from gui.words.rules import MARKS

# For each kind of decision: what the decider is told, and what everyone else is.
PROMPTS = {
    "tile": (phrase("{who}, place your tile"), phrase("{who} is placing a tile")),
    "action": (phrase("{who}, place a figure or leave it"), phrase("{who} is choosing an action")),
    "blank": (
        phrase("{who}, draw a tile or fill a hole with your blank"),
        phrase("{who} may play the blank tile"),
    ),
    "gold": (phrase("{who}, choose a tile for the second ingot"), phrase("{who} is placing gold")),
    "wizard": (phrase("{who}, move the mage or the witch"), phrase("{who} is moving the mage or the witch")),
    "wizard-off": (
        phrase("{who}, take the mage or the witch off the board"),
        phrase("{who} is taking the mage or the witch off"),
    ),
    "robber": (phrase("{who}, you may set your robber"), phrase("{who} may set a robber")),
    "land": (phrase("{who}, choose where to land"), phrase("{who} is landing")),
    "ferry": (phrase("{who}, choose the ferry's route"), phrase("{who} is placing a ferry")),
    "turn-ferry": (phrase("{who}, you may turn a ferry"), phrase("{who} may turn a ferry")),
    "flock": (phrase("{who}, grow your flock or stable it"), phrase("{who} is tending a flock")),
    "dragon": (
        phrase("{who}, move the dragon (step {step} of {steps})"),
        phrase("{who} is moving the dragon (step {step} of {steps})"),
    ),
    "counter": (
        phrase("{who}, choose a counter for +{points} ({what})"),
        phrase("{who} is choosing a counter for +{points} ({what})"),
    ),
    "read-message": (phrase("{who}, you may draw a message"), phrase("{who} may draw a message")),
    "seal": (phrase("{who}, carry out the message or take 2 points"), phrase("{who} is reading a message")),
    "score-and-return": (
        phrase("{who}, choose a follower to score and take home"),
        phrase("{who} is choosing a follower to score"),
    ),
    "circle": (
        phrase("{who}, decide the crop circle for everyone ({what})"),
        phrase("{who} is deciding the crop circle ({what})"),
    ),
    "circle-add": (
        phrase("{who}, add a follower beside one of yours"),
        phrase("{who} is adding a follower for the crop circle"),
    ),
    "circle-remove": (
        phrase("{who}, the crop circle takes a follower: choose which"),
        phrase("{who} is giving up a follower to the crop circle"),
    ),
    "plague": (
        phrase("{who}, the plague takes a follower: choose which"),
        phrase("{who} is giving up a follower to the plague"),
    ),
}
# What declining is called.
DECLINING = {
    "action": phrase("No figure"),
    "blank": phrase("Draw a tile"),
    "robber": phrase("Leave the robber"),
    "turn-ferry": phrase("Leave the ferries"),
    "read-message": phrase("No message"),
    "circle-add": phrase("Add none"),
}
TIPS = {
    "tile": phrase(
        "Click a marked cell to try the tile there, and click the tile to rotate it. "
        "Drag to look around. Nobody sees anything until you confirm."
    ),
    "action": phrase(
        "A follower comes back when its road, city or monastery is completed. "
        "A farmer stays to the end, so keep some in hand."
    ),
    "dragon": phrase("The dragon eats every figure on the tiles it enters, yours too. It never steps back."),
    "counter": phrase(
        "Your score is the sum of both counters, so choose the one that lands on a multiple of 5."
    ),
    "flock": phrase("Two of the 18 tokens are wolves, and a wolf takes the whole flock."),
    "robber": phrase("A robber takes nothing from its victim. Pick whoever is about to score the most."),
}
_REFUSALS = {
    "barred": phrase("No figure may stand on this tile."),
    "no farmers": phrase("This game is played without farmers."),
    "occupied": phrase("This feature already has a follower."),
    "none left": phrase("You have no follower left."),
}
_SIDE_KINDS = {"C": "city", "R": "road", "F": "field", "W": "river"}


def prompt(decision: Decision, players: Sequence[Player], mine: bool) -> str:
    assert decision.player is not None
    fields: dict[str, object] = {"who": players[decision.player].name}
    if decision.kind == "dragon":
        fields |= {"step": len(decision.about[0]), "steps": HUNT_STEPS}
    elif decision.kind == "counter":
        award = unpaid(decision)[0]
        fields |= {"points": award.points, "what": noun(award.source)}
    elif decision.kind == "circle":
        fields["what"] = noun(decision.about[0])
    return tr(PROMPTS[decision.kind][not mine], **fields)


def about_tile(design: Design) -> str:
    marks = [*(mark for segment in design.segments for mark in segment.marks), *design.marks]
    return " ".join(dict.fromkeys(tr(MARKS[mark]) for mark in marks if mark in MARKS))


def why_not_cell(state: State, cell: Cell) -> str:
    """Why the drawn tile cannot go on an empty cell."""
    if cell not in state.board.frontier:
        return tr("A tile must touch another along a side.")
    if sides_match(state, cell):
        return tr("A river tile must continue the river and leave it room to flow on.")
    needs = [
        tr("{what} to the {side}", what=noun(_SIDE_KINDS[letter]), side=name_of(side))
        for side, letter in zip(SIDES, state.board.frontier[cell], strict=True)
        if letter in _SIDE_KINDS
    ]
    return tr("This tile does not fit. The cell needs: {sides}.", sides=listed(needs))


def why_not_spot(state: State, spot: Spot) -> str | None:
    reason = why_no_follower(state, spot)
    return reason and tr(_REFUSALS[reason])
