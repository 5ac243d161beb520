"""What single seats are given, in words."""

from collections.abc import Sequence

from carcanet.engine import Setup
from carcanet.engine.teams import TEAM_TABLES, has_teams
from carcanet.expansions.seats import HEAD_START, PARTNER, absent_colours
from gui.expansions.look import Look
from gui.expansions.vocabulary import name_of
from gui.i18n import listed, phrase, tr

KIND_WORDS = {
    HEAD_START: phrase("Head start"),
    PARTNER: phrase("Partner"),
    "aids": phrase("Aids"),
    "hints": phrase("Hints"),
}
LOOK = Look(icon="follower", names={"head-start": KIND_WORDS[HEAD_START]})


def why_not_start(setup: Setup, colours: Sequence[str]) -> str:
    """Why players of these colours cannot play the set-up, if anything."""
    if has_teams(setup) and len(colours) not in TEAM_TABLES:
        return tr("Teams need four or six players.")
    if absent := [name_of(colour) for colour in absent_colours(setup, colours)]:
        return tr(
            "Nobody plays {who}. Clear what is set for that colour, under Variants.", who=listed(absent)
        )
    return ""
