"""Princess & Dragon in the window."""

from collections.abc import Iterator, Mapping, Sequence

from PySide6.QtCore import QPointF

from carcanet.engine import Decision, Setup, State
from carcanet.engine.awards import IN_PLAY, Award
from carcanet.expansions.catalogue import rules_for
from carcanet.expansions.dragon import DRAGON, FAIRY, FAVOURITE, HUNT_STEPS, Dragon, Hunt
from gui.board.camera import cell_rect
from gui.board.tokens import Token
from gui.expansions.look import BIG_BOX, Look
from gui.i18n import phrase, tr


class _Look(Look):
    def prompt(self, decision: Decision) -> tuple[str, str] | None:
        if {move.verb for move in decision.moves} == {"pass", "fairy"}:
            return phrase("{who}, you may move the fairy"), phrase("{who} may move the fairy")
        return None

    def prompt_fields(self, decision: Decision) -> Mapping[str, object]:
        hunt = decision.about
        return {"step": len(hunt.trail), "steps": HUNT_STEPS} if isinstance(hunt, Hunt) else {}

    def opens_turn(self, award: Award) -> bool:
        return (award.source, award.occasion, award.spot) == ("fairy", IN_PLAY, None)

    def table_rules(self, setup: Setup) -> Iterator[str]:
        if rules_for(setup).part(Dragon).corrected_fairy:
            if "blank" in setup.expansions:
                yield tr("She may be moved after a blank tile.")
            if "messages" in setup.expansions:
                yield tr("Score and return on a follower beside her pays her 3 too.")

    def tokens(self, state: State, colours: Sequence[str], standing: Sequence[Token]) -> Iterator[Token]:
        if (cell := state[FAIRY]) is not None:
            favourite = next((token for token in standing if token.key == (state[FAVOURITE], 0)), None)
            corner = cell_rect(cell).topLeft() + QPointF(20, 20)
            yield Token("fairy", "fairy", favourite.point + QPointF(-19, -6) if favourite else corner, 36)
        if (cell := state[DRAGON]) is not None:
            yield Token("dragon", "dragon", cell_rect(cell).center(), 72, layer=1)


LOOK = _Look(
    title=phrase("Princess & Dragon"),
    summary=phrase("A dragon eats figures; the fairy guards and rewards them."),
    icon="dragon",
    shelf=BIG_BOX,
    rules=(
        phrase(
            "A volcano calls the dragon. After a dragon tile the players take turns to move it six steps, "
            "and it sends home every figure in its way. It cannot enter the fairy's tile."
        ),
        phrase(
            "Instead of placing a figure you may move the fairy. A follower beside her earns 1 at the start "
            "of your turn, and 3 when its feature is scored."
        ),
        phrase(
            "A portal lets your follower go on any free, unfinished feature. A princess lets you send a "
            "knight home from her city."
        ),
    ),
    rule_pictures=("dragon", "fairy", "portal"),
    names={
        "fairy": phrase("Fairy"),
        "princess": phrase("Princess"),
        "dragon": phrase("Dragon"),
        "portal": phrase("Portals"),
    },
    prompts={
        "dragon": (
            phrase("{who}, move the dragon (step {step} of {steps})"),
            phrase("{who} is moving the dragon (step {step} of {steps})"),
        )
    },
    tips={
        "dragon": phrase(
            "The dragon eats every figure on the tiles it enters, yours too. It never steps back."
        )
    },
    moves={"dragon": (phrase("{who} moved the dragon"), "dragon")},
    happenings={
        "volcano": (phrase("The dragon flew to the volcano"), "dragon"),
        "fairy": (phrase("{who} moved the fairy"), "fairy"),
    },
    losses={
        "dragon": phrase("The dragon ate {who}'s {what}"),
        "princess": phrase("The princess sent {who}'s {what} home"),
    },
    switches={
        "fairy": (
            phrase("Fairy"),
            {
                "house": phrase("She moves to any tile, and favours every follower on it."),
                "published": phrase("She moves beside one follower of yours, and favours only that one."),
            },
        )
    },
    marks={
        "princess": phrase("Princess: may send a knight home from her city."),
        "volcano": phrase("Volcano: the dragon comes here, and no figure may."),
        "dragon": phrase("Dragon: it hunts after your action."),
        "portal": phrase("Portal: your follower may go on any free, unfinished feature."),
    },
    marks_of={"dragon": ("dragon", "volcano")},
    told_by_events=["fairy", "princess"],
    # Her targets cover the whole board.
    waiting_tools=["fairy"],
)
