"""Hills & Sheep on screen."""

from collections.abc import Iterator, Sequence

from carcanet.engine import Move, State
from carcanet.engine.events import Happened
from carcanet.engine.figures import Piece
from carcanet.expansions.sheep import WOLF, flock_size, in_the_bag, pastures
from gui.expansions.look import BIG_BOX, Button, Look, Telling
from gui.i18n import phrase, tr
from gui.words.names import Player


class _Look(Look):
    def forfeits(self, state: State) -> Iterator[tuple[Piece, Telling]]:
        text = phrase("{who}'s flock of {what} was never stabled, and scored nothing")
        for shepherd in (piece for shepherds in pastures(state).values() for piece in shepherds):
            yield shepherd, Telling(text, "sheep", str(flock_size(state, shepherd.owner)))

    def button(self, state: State, move: Move, players: Sequence[Player]) -> Button | None:
        if move.verb == "stable":
            return Button(tr("Stable: +{points}", points=flock_size(state, state.active)), "sheep")
        if move.verb != "grow":
            return None
        bag = in_the_bag(state)
        return Button(tr("Grow: wolf {wolves} in {tokens}", wolves=bag[WOLF], tokens=sum(bag.values())), WOLF)

    def telling(self, event: Happened, players: Sequence[Player]) -> Telling | None:
        return Telling(phrase("{who} drew a wolf"), WOLF) if event.detail == WOLF else None


LOOK = _Look(
    title=phrase("Hills & Sheep"),
    summary=phrase("Grow a flock and dodge the wolf; hills break ties."),
    icon="sheep",
    shelf=BIG_BOX,
    rules=(
        phrase(
            "A shepherd goes in a field and draws sheep. Each time you extend that field, either draw again "
            "or stable the flock for 1 a sheep. A wolf ends it with nothing."
        ),
        phrase(
            "A follower on a hill wins ties, and each hill hides a tile. A vineyard adds 3 to a completed "
            "monastery next to it."
        ),
    ),
    rule_pictures=("shepherd", "sheep/CFRR"),
    names={
        "shepherd": phrase("Shepherd"),
        "sheep": phrase("Sheep"),
        "flock": phrase("Flock"),
        "hill": phrase("Hills"),
        "vineyard": phrase("Vineyards"),
    },
    prompts={"flock": (phrase("{who}, grow your flock or stable it"), phrase("{who} is tending a flock"))},
    occasions={"flock": phrase("Your tile has extended your shepherd's field.")},
    needs={"shepherd": phrase("He needs a field with no shepherd.")},
    paragraphs={"shepherd": 0},
    explanations={
        "shepherd": phrase(
            "No farmer. Draws 1 to 4 sheep from a bag, worth 1 each, or a wolf that sends him home."
        ),
        "stable": phrase("Scores the flock, and your shepherd comes home."),
        "grow": phrase(
            "Draws again: 1 to 4 more sheep, or a wolf, which takes the flock and sends your shepherd home."
        ),
    },
    tips={"flock": phrase("Two of the 18 tokens are wolves, and a wolf takes the whole flock.")},
    counted={
        "sheep": (phrase("1 sheep"), phrase("{count} sheep")),
        "vineyards": (phrase("1 vineyard"), phrase("{count} vineyards")),
    },
    moves={
        "grow": (phrase("{who} grew the flock"), "sheep"),
        "stable": (phrase("{who} stabled the flock"), "sheep"),
    },
    happenings={
        "hill": (phrase("A tile went under the hill, unseen"), "tile-back"),
        "token": (phrase("{who} drew {what} sheep"), "sheep"),
    },
    marks={
        "hill": phrase("Hill: a follower here wins ties."),
        "vineyard": phrase("Vineyard: adds 3 to a completed monastery next to it."),
    },
    # Of a stabled flock, the score says all there is to say.
    losses={"stabled": "", WOLF: phrase("The wolf scattered {who}'s flock, and the {what} went home")},
    cards=["token"],
    tie_break=phrase("A hill broke the tie: {other} beat {who} · {what}"),
)
