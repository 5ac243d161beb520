"""The coach's reasons, as sentences. The command prints them, and the window translates them."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from carcanet.engine import Cell, Spot
from carcanet.languages import english

SENTENCES = {
    # About the player's own features.
    "completes": "The better move completes {who}'s {what}, for {points:# point|# points}.",
    "builds": "The better move makes {who}'s {what} worth {points:# point|# points} instead of {other}.",
    "lets-in": "This lets {rival} share {who}'s {what}, worth {points:# point|# points}.",
    "hands-over": "This hands {who}'s {what}, worth {points:# point|# points}, to {rival}.",
    "gives-up": "This takes {who}'s follower off a {what} worth {points:# point|# points}, for nothing.",
    "exposes": "This leaves a gap where {number:# tile|any of # tiles} "
    "would bring {rival} into {who}'s {what}.",
    "shuts-out": "The better move wins {who}'s {what} outright, and {rival} loses a share of it.",
    "dead-end": "No tile that is left fits the gap in {who}'s {what}, so it can never be completed.",
    "narrows": "After this, {number:only # tile fits|only # tiles fit} a gap in {who}'s {what}. "
    "After the better move, {other} would.",
    "sprawls": "This leaves {who}'s {what} with {number:# gap|# gaps} to fill instead of {other}.",
    # About a rival's, or a partner's.
    "joins": "The better move gets {who} into {rival}'s {what}, worth {points:# point|# points}.",
    "attacks": "The better move leaves a gap where {number:# tile|any of # tiles} "
    "would bring {who} into {rival}'s {what}.",
    "drives-off": "The better move takes {rival}'s follower off a {what} worth {points:# point|# points}.",
    "completes-theirs": "This completes {rival}'s {what}, and gives {rival} {points:# point|# points}.",
    "feeds": "This leaves {rival}'s {what} worth {points:# point|# points} instead of {other}.",
    "traps": "The better move leaves a gap in {rival}'s {what} that no tile fits, so it is never completed.",
    "blocks": "After the better move, {number:only # tile fits|only # tiles fit} a gap in {rival}'s {what}, "
    "instead of {other}.",
    "eases": "This leaves {rival}'s {what} with only {number:# gap|# gaps} to fill instead of {other}.",
    "completes-partners": "The better move completes a {what} for {who}'s partner, "
    "for {points:# point|# points}.",
    # About bids.
    "overpays": "The tile is worth a bid of about {points}, and this pays more.",
    "undersells": "The tile is worth a bid of about {points}, and this lets it go for less.",
    # About followers.
    "quick-points": "The better move claims a {what} as it is completed, "
    "for {points:# point|# points} at once.",
    "claims": "The better move claims a {what} that is worth {points:# point|# points} so far.",
    "farms": "The better move claims a field that already pays {points:# point|# points} at the end.",
    "farms-early": "The better move claims a field beside {number:# city|# cities} still being built.",
    "last-follower": "This ties up {who}'s last follower, and leaves none for the tiles to come.",
    "poor-farm": "This farmer stays until the end, in a field that pays {points:# point|# points} so far. "
    "The better move keeps a follower at home.",
    "poor-claim": "This ties up a follower on a {what} worth {points:# point|# points} so far. "
    "The better move keeps one at home.",
    # About anything else.
    "scores": "The better move scores {points:# point|# points} at once instead of {other}.",
    "pays-rival": "This gives {rival} {points:# point|# points} at once instead of {other}.",
    "brings-in": "The better move brings {who}'s {what} into play.",
    "brings-in-for": "The better move brings {who}'s {what} into play, "
    "and is worth {points:# point|# points} more as things stand.",
    "extra-tile": "The better move earns {who} another tile.",
    "adds-up": "If the game ended there, {who} "
    "would have {points:# point|# points} more after the better move.",
    "outlook": "Over all that could come next, "
    "the better move is worth about {points:# point|# points} more.",
}
PHRASES = list(SENTENCES.values())


class Why(NamedTuple):
    """The reason that one move was better than another."""

    code: str
    """A key of SENTENCES, which says what the numbers mean."""
    what: str = ""
    """The kind of feature, or the figure, that it is about."""
    spot: Spot | None = None
    """A spot of that feature. One on the new tile means nothing after the other move."""
    gap: Cell | None = None
    """The empty cell that it is about."""
    rival: int | None = None
    points: int = 0
    number: int = 0
    other: int = 0
    """What `points` or `number` comes to after the other move."""

    def fields(
        self, player: int, names: Sequence[str], noun: Callable[[str], str] = str
    ) -> dict[str, object]:
        """What fills in its sentence."""
        return {
            "who": names[player],
            "rival": "" if self.rival is None else names[self.rival],
            "what": self.what and noun(self.what),
            "points": self.points,
            "number": self.number,
            "other": self.other,
        }

    def sentence(self, player: int, names: Sequence[str]) -> str:
        """In English."""
        return english().say(SENTENCES[self.code], self.fields(player, names))
