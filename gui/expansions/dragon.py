"""Princess & Dragon on screen."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from carcanet.engine import Decision, Move, Piece, Setup, State
from carcanet.engine.awards import IN_PLAY, Award
from carcanet.engine.events import Event, Put
from carcanet.engine.grid import Cell
from carcanet.engine.tiles import SITES
from carcanet.expansions.catalogue import rules_for
from carcanet.expansions.dragon import DRAGON, FAIRY, FAVOURITE, HUNT_STEPS, Dragon, Hunt
from carcanet.expansions.dragon_portals import has_portal
from gui.board.curves import CENTRE, TILE
from gui.board.drawings import Drawing, Stamp
from gui.board.light import Light
from gui.board.places import between, middle_of
from gui.board.tokens import Token, beside
from gui.expansions.look import BIG_BOX, Look, Telling
from gui.expansions.vocabulary import name_of, noun
from gui.expansions.whose import whose
from gui.i18n import phrase, tr
from gui.words.moment import Moment
from gui.words.names import Player

_CLAW = "#c22a1a #fff3d6 1.4 | M -8 0 Q -8 -4 -3 -4 L 5 -9 2 -2.6 10 0 2 2.6 5 9 -3 4 Q -8 4 -8 0 Z"


class _Look(Look):
    def explain(self, state: State, move: Move, players: Sequence[Player]) -> str:
        if move.verb == "princess":
            knight = whose([Piece.of_move(move)], state.active, players)
            return tr("Sends {figures} home from this city, unscored.", figures=knight)
        if move.verb != "dragon" or move.cell is None or state.decision is None:
            return ""
        if eaten := state.exposed(state.pieces_on(move.cell)):
            return tr(
                "The dragon goes here, and eats {figures}.",
                figures=whose(eaten, state.decision.player, players),
            )
        return tr("The dragon goes here, and finds nobody to eat.")

    def not_open(self, state: State) -> Iterator[tuple[str, str]]:
        assert state.decision is not None
        assert state.new_cell is not None
        verbs, left_out = {move.verb for move in state.decision.moves}, state.rules.left_out
        if "pass" not in verbs:
            yield (
                "follower",
                tr("At this table the princess must send a knight home, in place of any other action."),
            )
            return
        segments = state.board.tiles[state.new_cell].design.segments
        if any("princess" in part.marks for part in segments) and "princess" not in (*verbs, *left_out):
            yield "princess", tr("Her city has no knight to send home.")
        if "fairy" not in (*verbs, *left_out):
            yield "fairy", tr("She needs a follower of yours to go to.")

    def retelling(self, news: Move | Event, moment: Moment, players: Sequence[Player]) -> Telling | None:
        before = moment.before
        if isinstance(news, Move) and (trail := self.trail(news, before)):
            return Telling(*self.moves["dragon"], light=Light(cells=frozenset(trail)))
        if not isinstance(news, Put) or moment.asked not in ("action", "phantom") or not has_portal(before):
            return None
        spot, _, figure = news.piece
        kind = before.board.feature(spot).kind
        if spot.cell == before.new_cell or kind in SITES or figure not in before.rules.strengths:
            return None
        text = phrase("{who}'s {what} went through the portal · {other}")
        return Telling(text, figure, noun(figure), name_of(kind))

    def light(self, light: Light, award: Award, moment: Moment) -> Light:
        cell = moment.after[FAIRY]
        if award.source != "fairy" or award.spot or cell is None:
            return light
        near = [piece for piece in moment.after.followers(award.player) if piece.spot.cell == cell]
        return light._replace(cells=frozenset([cell]), pieces=tuple(near))

    def trail(self, move: Move, before: State) -> Sequence[Cell]:
        hunt = before.decision and before.decision.about
        return (*hunt.trail, move.cell) if isinstance(hunt, Hunt) and move.cell else ()

    def traces(self, state: State, trail: Sequence[Cell]) -> Iterator[Drawing]:
        hunt = state.decision and state.decision.about
        trail = hunt.trail if isinstance(hunt, Hunt) else trail
        # It may have flown to a volcano since.
        if len(trail) > 1 and trail[-1] == state[DRAGON]:
            for cell, onward in pairwise(trail):
                yield Drawing(between(cell, onward), TILE, _tracks(complex(*onward) - complex(*cell)))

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
            yield Token("fairy", "fairy", beside(standing, cell, favourite), 32, layer=-1)
        if (cell := state[DRAGON]) is not None:
            yield Token("dragon", "dragon", middle_of(cell), 72, layer=1)


def _tracks(way: complex) -> tuple[Stamp, ...]:
    degrees = math.degrees(math.atan2(way.imag, way.real))
    return tuple(Stamp(_CLAW, CENTRE + at * way, 13, degrees) for at in (-33 - 7j, 7j, 33 - 7j))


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
        ),
        "princess": (
            phrase("Princess"),
            {
                "may": phrase("She may send a knight home."),
                "must": phrase("If her city has a knight, your action must be to send one home."),
            },
        ),
        "dragon_moves": (
            phrase("The dragon moves"),
            {
                "before": phrase(
                    "It hunts before the tile is scored, and can eat a follower about to score."
                ),
                "after": phrase("It hunts once the tile has been scored."),
            },
        ),
    },
    marks={
        "princess": phrase("Princess: may send a knight home from her city."),
        "volcano": phrase("Volcano: the dragon comes here, and no figure may."),
        "dragon": phrase("Dragon: it hunts after your action."),
        "portal": phrase("Portal: your follower may go on any free, unfinished feature."),
    },
    marks_of={"dragon": ("dragon", "volcano")},
    told_by_events=["fairy", "princess"],
    waiting_tools=["fairy", "princess"],
    occasions={
        "dragon": phrase(
            "Players take turns to step it. It sends home every figure on the tile that it enters, yours too."
        )
    },
    explanations={
        "fairy": phrase(
            "Keeps the dragon off her tile. A follower with her there earns its owner 1 a turn, "
            "and 3 when scored."
        ),
        "princess": phrase("Sends a knight of your choice home from this city, unscored."),
    },
    tool_prompts={
        "fairy": phrase("{who}, choose where the fairy goes"),
        "princess": phrase("{who}, choose the knight whom the princess sends home"),
    },
    paragraphs={"fairy": 1, "princess": 2},
)
