"""Crop circles on screen."""

from collections.abc import Mapping, Sequence

from carcanet.engine import Decision, Move, State
from carcanet.engine.events import Happened
from carcanet.expansions.circles import Circle
from gui.expansions.look import Button, Look, Telling
from gui.expansions.vocabulary import noun
from gui.i18n import listed, phrase, tr
from gui.words.names import Player

_CHOICES = {"add": phrase("Everyone adds a follower"), "remove": phrase("Everyone removes a follower")}


class _Look(Look):
    def explain(self, state: State, move: Move, players: Sequence[Player]) -> str:
        decision = state.decision
        if decision is None or not isinstance(decision.about, Circle):
            return ""
        owners = sorted({piece.owner for piece in state.followers(kind=decision.about.kind)})
        if not owners:
            return tr("Nobody has a follower on such a feature, so nothing happens.")
        who = listed([players[owner].name for owner in owners])
        if move.what == "add":
            return tr("One more follower goes beside one of their own, for: {who}.", who=who)
        return tr("One follower goes home unscored, for: {who}.", who=who)

    def prompt_fields(self, decision: Decision) -> Mapping[str, object]:
        return {"what": noun(decision.about.kind)} if isinstance(decision.about, Circle) else {}

    def button(self, state: State, move: Move, players: Sequence[Player]) -> Button | None:
        circle = state.decision and state.decision.about
        return (
            Button(tr(_CHOICES[move.what]), f"circle-{circle.kind}") if isinstance(circle, Circle) else None
        )

    def telling(self, event: Happened, players: Sequence[Player]) -> Telling | None:
        text, _ = self.happenings[event.what]
        return Telling(text, f"circle-{event.detail}", noun(event.detail))


LOOK = _Look(
    title=phrase("Crop circles"),
    summary=phrase("Everyone adds a follower, or takes one home."),
    icon="circle-road",
    rules=(
        phrase(
            "A crop circle stands for cities (shield), roads (ring) or fields (fork). Whoever lays it "
            "decides whether everyone adds a follower beside one of their own there, or takes one home."
        ),
    ),
    prompts={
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
    },
    declining={"circle-add": phrase("Add none")},
    happenings={
        "circle-add": (phrase("{who} had everyone add a follower to a {what}"), ""),
        "circle-remove": (phrase("{who} had everyone take a follower from a {what}"), ""),
    },
    switches={
        "circles": (
            phrase("Crop circles"),
            {
                "house": phrase("The active player goes first, and adding is compulsory."),
                "published": phrase("The active player goes last, and adding is optional."),
            },
        )
    },
    marks=dict.fromkeys(
        ("circle-city", "circle-road", "circle-field"),
        phrase("Crop circle: you decide whether all add or remove a follower."),
    ),
    told_by_events=["circle"],
    cards=["circle-add", "circle-remove"],
    about_the_card=["circle-add", "circle-remove"],
    declined={"circle-add": (phrase("{who} added no follower for the crop circle"), "follower")},
    losses={"circle-remove": phrase("The crop circle sent {who}'s {what} home")},
    occasions={
        "circle-add": phrase("A crop circle was laid, and everyone adds a follower on that kind of feature."),
        "circle-remove": phrase(
            "A crop circle was laid, and everyone takes a follower from that kind of feature."
        ),
        "circle": phrase("You have laid a crop circle. It touches only followers on that kind of feature."),
    },
    accepting={
        "circle-add": (phrase("Add a follower"), "follower"),
        "circle-remove": (phrase("Take one home"), "follower"),
    },
    passing={"circle-add": phrase("Your followers stay in your supply.")},
    asked_outright=["circle-add"],
    answers={
        "circle-remove": phrase("That follower comes home, and scores nothing."),
        "circle-add": phrase("Joins the followers here. Whoever has the most takes the points."),
    },
)
