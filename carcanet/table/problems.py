"""Every problem that a table can report."""

from carcanet.records.format import SENTENCES as RECORD_SENTENCES
from carcanet.table.doctor_words import SENTENCES as DOCTOR_SENTENCES
from protocol.problems import SENTENCES as PROTOCOL_SENTENCES
from protocol.problems import Problem

# From each code to its English sentence, whose {fields} are the problem's `params`.
PROBLEMS = {
    **PROTOCOL_SENTENCES,
    **RECORD_SENTENCES,
    **DOCTOR_SENTENCES,
    "not-your-turn": "It is not your turn.",
    "move-refused": "The move '{move}' is not allowed: {reason}.",
    "seats-changing": "The seats are changing hands. Make your move again in a moment.",
    "listening": "This computer has yet to hear from another player, who may have played on.",
    "choose-first": "The game went on in two places. Choose between them first.",
    "undelivered": "The last move may not have reached the other players. Resume {path} when one of them "
    "is there.",
    "key-unsaved": "The moves are saved, but this computer's key is not. So the game could be played on "
    "from its record, but not resumed.",
    "not-sealed": "An earlier release began this game, so its tiles can be foreseen from its record. "
    "To seal them, open it in Past games and play on from here.",
    "bot-failed": "{reason}. The {level} bot moves for it whenever it fails.",
    "bot-hung": "The bot '{bot}' has not answered in {seconds} seconds, so the {level} bot takes its place.",
    "bot-not-loaded": "The bot '{bot}' is not loaded, so the {level} bot plays for it. "
    "To load it, resume with --bots.",
    "giving-up": "A player has resigned or run out of time, so no move can be made just now.",
    "on-break": "The table is taking a break.",
    "answer-first": "Someone has asked to take a turn back. Make your move once that is settled.",
    "time-is-up": "Your time is up, so a bot finishes your turn.",
    "nothing-to-take-back": "You have no turn that can be taken back.",
    "nobody-to-hand-over": "No other player is connected, so no bot can take your seat.",
    "too-many-phones": "One computer serves at most {most} phones.",
    "phones-moved": "Another program has port {port}, so the phones cannot find this computer. "
    "Invite them again.",
    "phones-forgotten": "The phones must be invited again. {reason}",
    "phones-unsaved": "If this game is resumed, the phones must be invited again. {reason}",
    "no-rematch": "{who} did not open a rematch. Host a new game instead.",
    "needs-discovery": "Finding a game by its name needs discovery. Join by address instead.",
    "no-game-seen": "Still looking for '{name}'. If it is open, this network may block discovery: join by "
    "the address in its lobby, or run 'carcanet doctor'.",
    "other-games-seen": "Still looking for '{name}'. The games on this network are {others}.",
}
# These say why a search goes on, rather than that something has gone wrong.
STILL_LOOKING = ("no-game-seen", "other-games-seen", "game-unanswered")


def problem(code: str, **params: object) -> Problem:
    return Problem.of(PROBLEMS, code, **params)
