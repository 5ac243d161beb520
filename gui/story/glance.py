"""A game or an event in a line or two, for the list of those on the network."""

from carcanet.table import FoundGame
from carcanet.table.nearby.glance import Glance
from gui.expansions.titles import EXPANSION_WORDS
from gui.i18n import listed, tr
from gui.story.evening import minutes_and_seconds

# More are only counted.
_MAX_NAMED = 2


def glance_words(glance: Glance) -> str:
    """Its expansions, length and clocks. Empty if they are not known."""
    if not glance.tiles:
        return ""
    if len(glance.expansions) > _MAX_NAMED:
        words = [tr("{count:# expansion|# expansions}", count=len(glance.expansions))]
    else:
        words = [listed([tr(EXPANSION_WORDS[name][0]) for name in glance.expansions]) or tr("The base game")]
    words.append(tr("{count} tiles", count=glance.tiles))
    if glance.bank:
        time = minutes_and_seconds(glance.bank) + (f" + {glance.gain}" if glance.gain else "")
        words.append(tr("{time} each", time=time))
    if glance.clock:
        words.append(tr("{time} a turn", time=minutes_and_seconds(glance.clock)))
    return " · ".join(words if glance.bank or glance.clock else [*words, tr("No clock")])


def progress_words(game: FoundGame) -> str:
    glance = Glance.read(game.details)
    if glance.percent >= 100:
        return tr("finished")
    if game.event and not game.started:
        return tr("an event, {count} entered", count=game.taken)
    if game.event and glance.round > glance.rounds:
        return tr("an event, in its knock-out")
    if game.event:
        return tr("an event, in round {number} of {count}", number=glance.round, count=glance.rounds)
    if game.started:
        return tr("in progress, {percent}% played", percent=glance.percent)
    return tr("{taken} of {seats} seats taken", taken=game.taken, seats=game.capacity)
