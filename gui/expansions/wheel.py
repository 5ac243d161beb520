"""The Wheel of Fortune on screen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from carcanet.engine import Move, Setup, State
from carcanet.engine.awards import Award
from carcanet.engine.tiles import CITY, FIELD, MONASTERY
from carcanet.expansions.wheel import CROWNED, PIG, SECTORS, Wheel
from gui.board.curves import TILE
from gui.board.drawings import Drawing
from gui.board.light import Light, light_features
from gui.board.places import Place, Pointer, corner_of, place_at
from gui.board.targets import SPOT, Tool
from gui.board.tokens import Token
from gui.expansions import wheel_picture as picture
from gui.expansions.look import OPENING, Button, Look
from gui.expansions.vocabulary import name_of
from gui.i18n import phrase, tr
from gui.words.moment import Moment

_CENTRE = corner_of((2, 2))
_SECTORS = list(SECTORS)
_EARNERS = {"tax": CITY, "famine": FIELD, "inquisition": MONASTERY}


class _Look(Look):
    def table_rules(self, setup: Setup) -> Iterator[str]:
        if setup.revision >= 3 and "flier" in setup.expansions:
            yield tr("A flier may land on the tiles around the wheel.")

    def light(self, light: Light, award: Award, moment: Moment) -> Light:
        if award.source != Wheel.name:
            return light
        state, sector = moment.after, award.reasons[0].what
        if sector not in _EARNERS:
            # The wheel is on the four tiles around its centre.
            x, y = place_at(_CENTRE).cell
            return light._replace(cells=frozenset(product((x - 1, x), (y - 1, y))))
        held = [feature for feature in state.occupied(award.player) if feature.kind == _EARNERS[sector]]
        return light_features(state, held, award.player)._replace(cells=frozenset())

    def tool_button(self, tool: Tool, colour: str) -> Button:
        _, figure = tool
        return Button(tr("Crown: {what}", what=name_of(figure)), "crown")

    def target(self, state: State, move: Move) -> tuple[str, Place]:
        return SPOT, crown_place(move.where, sum(taken.sector == move.where for taken in state[CROWNED]))

    def land(self, state: State) -> Iterator[Drawing]:
        yield Drawing(place_at(_CENTRE), picture.WIDTH * TILE, picture.LAYERS)

    def tokens(self, state: State, colours: Sequence[str], standing: Sequence[Token]) -> Iterator[Token]:
        taken: Counter[str] = Counter()
        for follower in state[CROWNED]:
            crown = taken[follower.sector]
            place = crown_place(follower.sector, crown)
            yield Token((follower, crown), follower.figure, place, 26, colours[follower.owner])
            taken[follower.sector] += 1
        place = place_at(_CENTRE + picture.pig_point(_SECTORS.index(state[PIG])))
        yield Token("wheel-pig", "wheel-pig", place, 34, slow=True)

    def caption(self, state: State, pointer: Pointer) -> str:
        inside = pointer.at - _CENTRE
        if abs(inside) > TILE:
            return ""
        _, sector = min((abs(picture.pig_point(n) - inside), name) for n, name in enumerate(SECTORS))
        return f"{name_of(sector)} · {tr(self.effects[sector])}"


def crown_place(sector: str, crown: int) -> Place:
    return place_at(_CENTRE + picture.crown_point(_SECTORS.index(sector), crown))


LOOK = _Look(
    title=phrase("Wheel of Fortune"),
    summary=phrase("Numbered tiles bring events that touch everyone."),
    icon="wheel-pig",
    shelf=OPENING,
    rules=(
        phrase(
            "A numbered tile moves the pig round the wheel. Instead of placing a follower on your tile, you "
            "may put it on a crown: when the pig stops there it earns 3, or 6 alone on two crowns."
        ),
    ),
    names={
        "wheel": phrase("Wheel of Fortune"),
        "fortune": phrase("Fortune"),
        "tax": phrase("Tax"),
        "famine": phrase("Famine"),
        "storm": phrase("Storm"),
        "inquisition": phrase("Inquisition"),
        "plague": phrase("Plague"),
    },
    prompts={
        "plague": (
            phrase("{who}, the plague takes a follower: choose which"),
            phrase("{who} is giving up a follower to the plague"),
        )
    },
    reasons={"crown": phrase("follower back from a crown")},
    moves={"crown": (phrase("{who} took a crown on {what}"), "crown")},
    happenings={"wheel": (phrase("The pig on the wheel stopped at {what}"), "wheel-pig")},
    effects={
        "fortune": phrase("The active player scores 3."),
        "tax": phrase("Each knight earns 1 for every shield and every knight of its colour in its city."),
        "famine": phrase("Each farmer earns 1 for every completed city beside its field."),
        "storm": phrase("Everyone scores 1 for each follower in their supply."),
        "inquisition": phrase("Everyone scores 2 for each of their monks."),
        "plague": phrase("Everyone takes a follower home from the board."),
    },
    clashes=dict.fromkeys(
        Wheel.excludes, phrase("{one} cannot be played with {other}: each replaces the start tile.")
    ),
    targeted=["crown"],
    cards=["wheel"],
    about_the_card=["plague"],
    losses={"plague": phrase("The plague sent {who}'s {what} home")},
    counted={
        "tax": (phrase("tax for 1 knight"), phrase("tax for {count} knights")),
        "famine": (phrase("famine for 1 farmer"), phrase("famine for {count} farmers")),
        "storm": (phrase("storm for 1 follower"), phrase("storm for {count} followers")),
        "inquisition": (phrase("inquisition for 1 monk"), phrase("inquisition for {count} monks")),
    },
    occasions={"plague": phrase("The pig on the wheel has stopped at the plague.")},
    accepting={"plague": (phrase("Take one home"), "follower")},
    explanations={
        "crown": phrase(
            "Waits on the wheel until a numbered tile brings the pig there: 3 points, or 6 alone "
            "on two crowns."
        )
    },
    tool_prompts={"crown": phrase("{who}, choose a crown on the wheel")},
    paragraphs={"crown": 0},
    answers={"plague": phrase("That follower comes home, and scores nothing.")},
)
