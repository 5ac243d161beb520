"""Every problem that a table can report."""

from carcanet.records.format import SENTENCES as RECORD_SENTENCES
from protocol.problems import SENTENCES as PROTOCOL_SENTENCES
from protocol.problems import Problem

# From each code to its English sentence, whose {fields} are the problem's `params`.
PROBLEMS = {
    **PROTOCOL_SENTENCES,
    **RECORD_SENTENCES,
    "not-your-turn": "It is not your turn.",
    "move-refused": "The move '{move}' is not allowed: {reason}.",
    "needs-discovery": "Finding a game by its name needs discovery. Join by address instead.",
}


def problem(code: str, **params: object) -> Problem:
    return Problem.of(PROBLEMS, code, **params)
