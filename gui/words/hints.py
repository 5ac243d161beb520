"""Why a move is suggested."""

from gui.i18n import phrase

HINT_WORDS = {
    "scores-now": phrase("Hint: this scores {points} at once."),
    "joins": phrase("Hint: this gets you into an opponent's feature worth {points}."),
    "farm": phrase("Hint: this adds {points} to your fields."),
    "claims": phrase("Hint: this claims a feature worth {points} so far."),
    "builds": phrase("Hint: this adds {points} to what you are building."),
    "sets-back": phrase("Hint: this costs an opponent {points}."),
    "blocks": phrase("Hint: this makes an opponent's feature worth {points} hard to complete."),
    "keeps-follower": phrase("Hint: nothing here is worth a follower, so keep it."),
    "best-of-the-rest": phrase("Hint: this leaves you best placed."),
}
