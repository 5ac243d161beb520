"""Every problem that an event can report."""

from protocol.problems import Problem, ProblemError

SENTENCES = {
    "name-entered": "Someone called {name} has entered already. Enter under another name.",
    "event-full": "An event has room for {most} entrants.",
    "entries-closed": "The rounds are over, so nobody else can enter.",
    "not-entered": "{name} has not entered this event.",
    "too-many-rounds": "{rounds} rounds are too many for {count} entrants: each has only {most} opponents.",
    "round-robin-too-long": "A round robin of {count} takes more than {most} rounds. Choose Swiss.",
    "cut-too-large": "A knock-out of {cut} is more than the {count} entrants.",
    "too-few-entrants": "A round needs at least two entrants.",
    "event-begun": "The event has begun, so its plan cannot change.",
    "event-over": "The event is over.",
    "round-unfinished": "Round {round} still has tables without a result.",
    "nothing-playing": "No table is playing.",
    "bad-pairings": "Those pairings do not seat every entrant once.",
    "no-such-table": "Round {round} has no game at table {table}.",
    "bad-result": "Table {table} needs a score and a place for each of its {count} players.",
    "result-repeated": "Table {table} of round {round} has a result already, which stands.",
    "result-final": "The knock-out has gone on from that result, so it cannot change.",
    "result-forged": "The record sent for table {table} of round {round} does not replay, so it was refused.",
    "result-elsewhere": "The record sent for table {table} of round {round} is of another game, so it was "
    "refused.",
    "result-unfinished": "The record sent for table {table} of round {round} stops before the game's end.",
    "result-differs": "The result given for table {table} of round {round} is not that of the game played "
    "here. Show the organiser your record.",
    "setup-not-for-events": "An event's players change tables, so it cannot have teams, head starts or other "
    "choices for one seat.",
    "event-crowded": "That event has no room for another computer.",
    "out-of-range": "That cannot be written in the event: it has {reason}.",
    "not-seated": "{name} is at no table that is still playing.",
    "table-begun": "The game at table {table} has begun. Its players can let a bot play, "
    "or you can type its result.",
    "event-too-long": "An event's log has room for {most} entries.",
    "not-organiser": "Only the organiser can do that.",
    "organiser-here": "{name} is connected, and still runs the event.",
    "organiser-changed": "{name} runs the event now.",
    "event-set-aside": "The event went on in two places, and this computer has followed the other. "
    "What it had is kept in {path}.",
    "not-an-event": "{path} is not a Carcanet event.",
    "event-format": "{path} is in event format {theirs}, and this version of Carcanet reads format {ours}.",
    "event-damaged": "{path} is damaged after entry {number}. Open another entrant's copy instead.",
    "event-mended": "{path} was damaged after entry {number}, and is kept as {kept}. It has been fetched "
    "again from another computer.",
    "event-torn": "{path} is cut off after entry {number}. Another computer's copy may have more.",
    "event-in-use": "That event is already open on this computer.",
    "other-event": "{path} holds another event, and was left alone.",
    "event-unsaved": "The event is not saved on this computer. {reason}.",
    "event-passphrase-needed": "That event needs a passphrase.",
    "event-passphrase-wrong": "That is not the event's passphrase.",
    "game-not-event": "{address} has a game, not an event.",
    "event-not-game": "{address} has an event, not a game. Enter it with 'carcanet event join'.",
    "no-event": "No event answers at {address}. Check the address, and that the organiser has opened it.",
}


def problem(code: str, **params: object) -> Problem:
    return Problem.of(SENTENCES, code, **params)


def is_an_event(refusal: Problem) -> bool:
    """Whether a table could not be joined because an event answered in its place."""
    return refusal.code == "other-version" and str(refusal.params["theirs"]).startswith("carcanet-event ")


class EventError(ProblemError):
    """Something that an event refuses. It has changed nothing."""

    def __init__(self, code: str, **params: object) -> None:
        super().__init__(problem(code, **params))
