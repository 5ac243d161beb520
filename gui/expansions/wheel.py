"""The Wheel of Fortune in the window."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter

from carcanet.engine import Move, State
from carcanet.engine.awards import Award
from carcanet.engine.tiles import CITY, FIELD, MONASTERY
from carcanet.expansions.wheel import CROWNED, PIG, SECTORS, Wheel
from gui.art import TILE, paint_wheel, wheel_crown_point, wheel_pig_point
from gui.board.light import Light, light_features
from gui.board.tokens import Token
from gui.expansions.look import OPENING, Button, Look
from gui.i18n import phrase, tr
from gui.turn.targets import SPOT, Tool
from gui.window.board.camera import cell_at
from gui.window.board.painting import Canvas
from gui.words.moment import Moment
from gui.words.names import name_of

WHEEL_CENTRE = QPointF(2 * TILE, 2 * TILE)
_SECTORS = list(SECTORS)
_EARNERS = {"tax": CITY, "famine": FIELD, "inquisition": MONASTERY}
# In tiles, with its rim.
_WIDTH = 2.1


class _Look(Look):
    def light(self, light: Light, award: Award, moment: Moment) -> Light:
        if award.source != Wheel.name:
            return light
        state, sector = moment.after, award.reasons[0].what
        if sector not in _EARNERS:
            # The wheel is on the four tiles around its centre.
            x, y = cell_at(WHEEL_CENTRE)
            return light._replace(cells=frozenset(product((x - 1, x), (y - 1, y))))
        held = [feature for feature in state.occupied(award.player) if feature.kind == _EARNERS[sector]]
        return light_features(state, held, award.player)._replace(cells=frozenset())

    def tool_button(self, tool: Tool, colour: str) -> Button:
        _, figure = tool
        return Button(tr("Crown: {what}", what=name_of(figure)), "crown")

    def target(self, state: State, move: Move) -> tuple[str, QPointF]:
        return SPOT, crown_point(move.where, sum(taken.sector == move.where for taken in state[CROWNED]))

    def paint_land(self, canvas: Canvas, state: State) -> None:
        canvas.square("wheel", WHEEL_CENTRE, _WIDTH * TILE, _wheel)

    def tokens(self, state: State, colours: Sequence[str], standing: Sequence[Token]) -> Iterator[Token]:
        taken: Counter[str] = Counter()
        for follower in state[CROWNED]:
            crown = taken[follower.sector]
            point = crown_point(follower.sector, crown)
            yield Token((follower, crown), follower.figure, point, 26, colours[follower.owner])
            taken[follower.sector] += 1
        point = WHEEL_CENTRE + wheel_pig_point(_SECTORS.index(state[PIG]))
        yield Token("wheel-pig", "wheel-pig", point, 34, slow=True)

    def caption(self, state: State, point: QPointF) -> str:
        return wheel_text(state, point)


def has_wheel(state: State) -> bool:
    return Wheel.name in state.rules.setup.expansions


def crown_point(sector: str, crown: int) -> QPointF:
    return WHEEL_CENTRE + wheel_crown_point(_SECTORS.index(sector), crown)


def wheel_text(state: State, point: QPointF) -> str:
    """The sector of the wheel under a point, and what it does."""
    if not has_wheel(state) or QLineF(WHEEL_CENTRE, point).length() > TILE:
        return ""
    inside = point - WHEEL_CENTRE
    _, sector = min((QLineF(wheel_pig_point(n), inside).length(), name) for n, name in enumerate(SECTORS))
    return f"{name_of(sector)} · {tr(LOOK.effects[sector])}"


def _wheel(painter: QPainter) -> None:
    painter.translate(TILE / 2, TILE / 2)
    painter.scale(1 / _WIDTH, 1 / _WIDTH)
    paint_wheel(painter)


LOOK: Look = _Look(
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
)
