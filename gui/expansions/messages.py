"""Messages on screen."""

from collections.abc import Sequence

from carcanet.engine import Move, Piece, State
from carcanet.engine.awards import IN_PLAY, Award
from carcanet.engine.events import Event, Happened, Scored
from carcanet.engine.payout import unpaid
from carcanet.engine.tiles import CITY, FIELD, KINDS
from carcanet.expansions.messages import ANOTHER_TILE, Drawn, message_points, message_prospects, return_awards
from gui.board.light import Light, light_features, light_figures
from gui.expansions.look import Button, Look
from gui.expansions.vocabulary import name_of
from gui.i18n import phrase, tr
from gui.words.moment import Moment
from gui.words.names import Player

_ABOUT_THE_CARD = ("seal", "counter", "score-and-return")


class _Look(Look):
    def explain(self, state: State, move: Move, players: Sequence[Player]) -> str:
        decision = state.decision
        assert decision is not None
        if move.verb == "obey" and isinstance(decision.about, Drawn):
            return tr(self.effects[decision.about.message])
        if move.verb == "recall" and decision.kind == "score-and-return":
            points = sum(award.points for award in return_awards(state, Piece.of_move(move)))
            return tr("That follower comes home, and scores {points}.", points=points)
        return ""

    def light(self, light: Light, award: Award, moment: Moment) -> Light:
        if award.source != "message":
            return light
        state, counted = moment.after, award.reasons[0].what
        if counted == "shields":
            cities = [
                city for city in state.occupied(award.player) if state.board.count_marks(city, "shield")
            ]
            return light_features(state, cities, award.player)
        kind = {"knights": CITY, "farmers": FIELD}.get(counted)
        return light_figures(state.followers(award.player, kind), award.player) if kind else light

    def button(self, state: State, move: Move, players: Sequence[Player]) -> Button | None:
        decision = state.decision
        assert decision is not None
        assert decision.player is not None
        colour = players[decision.player].colour
        if move.verb == "advance":
            return _counter_button(state, move.what, colour)
        if move.verb == "read":
            return Button(tr("Draw a message"), "message")
        if not isinstance(drawn := decision.about, Drawn):
            return None
        if move.verb == "seal":
            return Button(tr("Take 2 points"), "counter", colour)
        if drawn.message == ANOTHER_TILE:
            return Button(tr("Play another tile"), "tile-back")
        points = message_points(state, drawn.player, drawn.message)
        return Button(tr("Carry it out: +{points}", points=points), "message")

    def card_text(self, event: Happened, later: Sequence[Event], state: State) -> str:
        text = super().card_text(event, later, state)
        if event.detail == ANOTHER_TILE:
            return text
        return text + "\n" + tr("Worth {points}", points=_worth(event, later, state))


def _counter_button(state: State, counter: str, colour: str) -> Button:
    award = unpaid(state.decision)[0]
    start = state.position(award.player, counter)
    text = f"{name_of(counter)} {start} → {start + award.points}"
    prospects = message_prospects(state, counter)
    if True not in prospects:
        return Button(text, counter, colour)
    words = (
        phrase("{move} · may earn a message") if False in prospects else phrase("{move} · earns a message")
    )
    return Button(tr(words, move=text), "message")


def _worth(drawn: Happened, later: Sequence[Event], state: State) -> int:
    if not later and state.decision is not None and state.decision.kind in _ABOUT_THE_CARD:
        return message_points(state, drawn.player, drawn.detail)
    # It has been carried out, and the board may have changed since.
    award = later[0].award if later and isinstance(later[0], Scored) else None
    return award.points if award and award.occasion == IN_PLAY and award.source in ("message", *KINDS) else 0


LOOK = _Look(
    title=phrase("Messages"),
    summary=phrase("Land a counter on a multiple of 5 to draw a message."),
    icon="message",
    rules=(
        phrase(
            "With a messenger, you choose which of your two counters moves, and your score is their sum. "
            "Stopping on a multiple of 5 brings one of these messages:"
        ),
    ),
    names={
        "messenger": phrase("Messenger"),
        "message": phrase("Message"),
        "shields": phrase("Shields"),
        "knights": phrase("Knights"),
        "farmers": phrase("Farmers"),
        "smallest-road": phrase("Smallest road"),
        "smallest-city": phrase("Smallest city"),
        "smallest-monastery": phrase("Smallest monastery"),
        "another-tile": phrase("Another tile"),
        "score-and-return": phrase("Score and return"),
    },
    prompts={
        "read-message": (phrase("{who}, you may draw a message"), phrase("{who} may draw a message")),
        "seal": (
            phrase("{who}, carry out the message or take 2 points"),
            phrase("{who} is reading a message"),
        ),
        "score-and-return": (
            phrase("{who}, choose a follower to score and take home"),
            phrase("{who} is choosing a follower to score"),
        ),
    },
    declining={"read-message": phrase("No message")},
    passing={"read-message": phrase("You draw no message, and gain nothing by that.")},
    counted={
        "knights": (phrase("1 knight"), phrase("{count} knights")),
        "farmers": (phrase("1 farmer"), phrase("{count} farmers")),
    },
    reasons={"seal": phrase("in place of the message")},
    moves={"obey": (phrase("{who} carried out the message"), "message")},
    happenings={"message": (phrase("{who} drew a message: {what}"), "message")},
    switches={
        "messages": (
            phrase("Messages"),
            {
                "house": phrase("Anyone may draw. Only roads, cities and monasteries move the messenger."),
                "published": phrase(
                    "Only the active player draws. Any award moves the messenger. "
                    "Score and return needs the majority."
                ),
            },
        ),
        "message_seal": (
            phrase("Message seal"),
            {
                "on": phrase("You may take 2 points instead of a message."),
                "off": phrase("A drawn message must be carried out."),
            },
        ),
        "messenger": (
            phrase("Messenger"),
            {"on": phrase("Everyone has two counters."), "off": phrase("Everyone has one counter.")},
        ),
    },
    effects={
        "shields": phrase("2 for each shield in the cities where you have a knight."),
        "knights": phrase("2 for each of your followers in a city."),
        "farmers": phrase("2 for each of your followers in a field."),
        "smallest-road": phrase("Your cheapest road pays as it would at the end. The follower stays."),
        "smallest-city": phrase("Your cheapest city pays as it would at the end. The follower stays."),
        "smallest-monastery": phrase(
            "Your cheapest monastery pays as it would at the end. The follower stays."
        ),
        "another-tile": phrase("Play one more tile at the end of this turn."),
        "score-and-return": phrase(
            "Take a follower home. With the majority, its feature pays you as at the end."
        ),
    },
    told_by_events=["read", "seal"],
    # So that one Enter too many does not throw a message away.
    asked_outright=["read-message"],
    with_the_counter=["read-message"],
    cards=["message"],
    about_the_card=_ABOUT_THE_CARD,
    shows_track=True,
    declined={"read-message": (phrase("{who} chose not to draw a message"), "message")},
    losses={"message": phrase("The message brought {who}'s {what} home")},
    occasions={
        "counter": phrase(
            "Your score is the sum of your two pieces on the track. Either earns a bonus message "
            "by stopping on a multiple of 5."
        ),
        "read-message": phrase("Your counter has stopped on a multiple of 5."),
        "score-and-return": phrase("Your message scores one follower's feature as at the end."),
    },
    accepting={"score-and-return": (phrase("Score a follower"), "follower")},
    explanations={
        "advance": phrase("The points go on this counter."),
        "read": phrase("A message brings points or another tile, and never costs you points."),
        "seal": phrase("You score 2, and the message does nothing else."),
    },
    paragraphs={"counter": 0},
    answers={
        "score-and-return": phrase(
            "That follower comes home. With the majority, its feature pays you as at the end."
        )
    },
    counted_in_words=["recall"],
)
