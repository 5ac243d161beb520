"""Robbers on screen."""

from collections.abc import Iterator, Sequence

from carcanet.engine import Move, Setup, State
from carcanet.engine.awards import TRACK_SPACES
from carcanet.engine.events import Happened
from carcanet.expansions.catalogue import rules_for
from carcanet.expansions.robbers import ROBBERS, Robbers
from gui.expansions.look import Button, Look, Telling
from gui.expansions.vocabulary import name_of
from gui.i18n import phrase, tr
from gui.words.names import Player


class _Look(Look):
    def explain(self, state: State, move: Move, players: Sequence[Player]) -> str:
        if move.verb != "robber" or move.player is None:
            return ""
        rules = state.rules.part(Robbers)
        if rules.on_spaces:
            return tr(
                "Stands on this piece's space. You get half as much, rounded up, as the next opponent "
                "who scores from there."
            )
        if rules.house:
            words = phrase(
                "You get half, rounded up, of the next road, city or monastery that moves this piece. "
                "{who} loses nothing."
            )
        else:
            words = phrase("You get half, rounded up, of this piece's next points. {who} loses nothing.")
        return tr(words, who=players[move.player].name)

    def button(self, state: State, move: Move, players: Sequence[Player]) -> Button | None:
        if move.verb != "robber":
            return None
        assert move.player is not None
        victim = players[move.player]
        text = victim.name if len(victim.name) <= 8 else victim.name[:7] + "…"
        text += f" · {name_of(move.what)}" if len(state.rules.counters) > 1 else ""
        if state.rules.part(Robbers).on_spaces:
            text = tr(
                "{move} · space {space}",
                move=text,
                space=state.position(move.player, move.what) % TRACK_SPACES,
            )
        return Button(text, move.what, victim.colour)

    def telling(self, event: Happened, players: Sequence[Player]) -> Telling | None:
        return Telling(*self.happenings[event.what], players[int(event.detail)].name)

    def table_rules(self, setup: Setup) -> Iterator[str]:
        rules = rules_for(setup).part(Robbers)
        if rules.on_spaces:
            yield tr(
                "A robber stands on its counter's space, and robs whichever opponent leaves that space next."
            )
        if rules.robs_messages and "messages" in setup.expansions:
            yield tr("What a message pays for a road, city or monastery can be robbed too.")

    def by_counter(self, state: State, player: int, counter: str) -> Iterator[tuple[str, int]]:
        for robber in state[ROBBERS]:
            if (robber.victim, robber.counter) == (player, counter):
                yield "robber", robber.owner


LOOK = _Look(
    title=phrase("Robbers"),
    summary=phrase("Score half of an opponent's next award."),
    icon="robber",
    rules=(
        phrase(
            "A robber tile lets you set your robber by an opponent's counter. When that counter next scores, "
            "you get half as much, rounded up. Your opponent keeps every point."
        ),
    ),
    names={"robber": phrase("Robber")},
    prompts={"robber": (phrase("{who}, you may set your robber"), phrase("{who} may set a robber"))},
    declining={"robber": phrase("Leave the robber")},
    reasons={
        "robbed": phrase("the victim's award"),
        "halved": phrase("halved"),
        "still out": phrase("still out"),
    },
    happenings={
        "robber": (phrase("{who} set a robber on {what}"), "robber"),
        "robbed": (phrase("{who}'s robber robbed {what}"), "robber"),
    },
    switches={
        "robbers": (
            phrase("Robbers"),
            {
                "house": phrase("Everyone may set one. Only roads, cities and monasteries can be robbed."),
                "published": phrase("Two players set one. Any award can be robbed; one left out scores 3."),
            },
        )
    },
    marks={"robber": phrase("Robber: robbers may be set.")},
    told_by_events=["robber"],
    shows_track=True,
    declined={"robber": (phrase("{who} left the robber where it was"), "robber")},
    occasions={"robber": phrase("A robber tile was laid. Pick whoever is about to score the most.")},
    passing={"robber": phrase("It stays where it is. In your supply it earns nothing.")},
    asked_outright=["robber"],
)
