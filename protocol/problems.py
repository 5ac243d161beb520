"""Things that went wrong, as data that a window can translate."""

import errno
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass

from protocol.wire.text import plain

# Why a connection failed, for the causes that players commonly meet. Each is also a problem's code.
CAUSES = ("no-listener", "no-answer", "unknown-host", "no-route", "no-permission")
REFUSED, TIMED_OUT, UNKNOWN_HOST, NO_ROUTE, NO_PERMISSION = CAUSES
# Windows numbers its socket errors from here up, and `os.strerror` knows none of them.
_WINSOCK = 10000
_WINSOCK_WORDS = {
    10013: "Permission denied",
    10022: "Invalid argument",
    10024: "Too many open sockets",
    10047: "Address family not supported",
    10048: "Address already in use",
    10049: "Cannot assign requested address",
    10050: "Network is down",
    10051: "Network is unreachable",
    10053: "Connection aborted",
    10054: "Connection reset by peer",
    10055: "No buffer space available",
    10057: "Socket is not connected",
    10060: "Connection timed out",
    10061: "Connection refused",
    10064: "Host is down",
    10065: "No route to host",
    11001: "No such host is known",
}

SENTENCES = {
    REFUSED: "No game is open at {address}. Check the address, and that the host has opened the game.",
    TIMED_OUT: "Nothing answers at {address}. A firewall or a guest Wi-Fi may be in the way.",
    UNKNOWN_HOST: "No computer on this network has the name in {address}. Try its numeric address.",
    NO_ROUTE: "{address} cannot be reached from here. Check that both computers are on one network.",
    NO_PERMISSION: "{address} cannot be reached from here. Allow this program, or the terminal that started "
    "it, under System Settings, Privacy & Security, Local Network. If it is allowed, check that both "
    "computers are on one network.",
    "game-unanswered": "'{name}' is announced, but does not answer at {address}. {host} should allow "
    "{program} through the firewall (on Windows, with the Wi-Fi marked Private; on Linux, TCP port {port}), "
    "or let someone else host.",
    "passphrase-needed": "That game needs a passphrase.",
    "passphrase-wrong": "That is not the game's passphrase.",
    "chat-too-long": "A chat line can have at most {most} characters.",
    "chat-too-fast": "That line was not sent. Wait a moment, and say it again.",
    "moves-set-aside": "The others went on from move {number} without you. "
    "Moves of yours that were set aside: {count}.",
    "branch-set-aside": "The game went on differently from move {number}. Moves set aside: {count}.",
    "agreement-set-aside": "The game went on differently from move {number}, so what was agreed here since "
    "then no longer holds.",
    "draw-set-aside": "The draw after move {number} was made again, because the seats had changed.",
    "draw-withheld": "The computer of {who} is connected, and has not given its part of the draw.",
    "taken-for-absent": "After move {number}, {who} took you to be absent, and gave your seat to a bot.",
    "seat-given": "{who} has been given your seat, so you are watching now.",
    "key-mismatch": "The game is stopped: move {number} in this computer's key file does not fit it.",
    "bad-address": "'{text}' is not an address. Write it like 192.168.1.20:27183.",
    "bad-bind": "'{text}' is not an IP address to listen on.",
    "port-in-use": "Port {port} is already in use. Choose another, or leave the port out.",
    "cannot-listen": "Cannot listen on {address}: {reason}.",
    "no-discovery": "Games cannot be announced or found on this network ({reason}). Join by address instead.",
    "unreachable": "No game answers at {address}: {reason}.",
    "other-version": "{who} runs {theirs}, and this is {ours}. Everyone needs the same version.",
    "they-must-update": "{who} must update to play with you: they run {theirs}, and this is {ours}.",
    "we-must-update": "This computer must update to play with {who}: they run {theirs}, and this is {ours}.",
    "other-game": "Another game is now being played at {who}.",
    "not-host": "{who} is a guest in that game. Join its host instead.",
    "full": "That game is full.",
    "started": "That game has already started.",
    "crowded": "That game has no room for another spectator.",
    "removed": "The host removed you from the game.",
    "sent-out": "A player has sent you out of the game.",
    "sent-out-by": "{who} says that your seat has gone to someone else, and has sent you out of the game.",
    "not-let-in": "The players did not let you in.",
    "refused": "{who} closed the connection ({reason}).",
    "host-left": "The host has left, or the connection to it was lost.",
    "colour-taken": "That colour is not available.",
    "not-yours": "Only the host can change that.",
    "too-few": "A game needs at least {least} players.",
    "cannot-start": "The game cannot start: {reason}.",
    "bad-capacity": "This table can have {least} to {most} seats.",
    "start-aborted": "The game did not start, because {who} did not help to draw the seed.",
    "start-missed": "The game did not start, because this computer was asleep or cut off while the seed "
    "was drawn.",
    "started-without-you": "The game started while this computer was asleep or cut off.",
    "not-recovered": "This computer's record of that game is lost, and no other player answered to send it "
    "again. Resume once one of them has.",
    "request-open": "You have asked for something already. Wait for the answer, or cancel it.",
    "request-waits": "Another request is being decided. Ask again after that.",
    "request-impossible": "That cannot be asked for now.",
    "no-take-backs": "This game is played without take-backs.",
    "take-back-needs": "That would undo moves by {who}, who is not here to agree.",
    "take-back-too-far": "One take-back can undo at most {most} moves.",
    "too-many-changes": "A game can have at most {most} take-backs and other changes, and this one has.",
    "request-too-soon": "Wait a moment before you ask again.",
    "request-declined": "{who} said no.",
    "request-unanswered": "{who} did not answer, so nothing has changed.",
    "nudge-too-soon": "The table was nudged only a moment ago.",
    "time-understated": "{who}'s computer counted {theirs} seconds for a move that took {ours} here.",
    "position-fixed": "A game that is carried on keeps its rules and its number of seats.",
    "position-too-long": "That game has too many moves to be carried on.",
    "position-over": "The game is over after move {number}. Choose an earlier move to carry on from.",
    "we-lack": "This computer cannot play that game: {reason}. Update it to the host's release, {theirs}.",
    "they-lack": "{who} cannot play this game: {reason}. They must update from {theirs} to your release.",
    "rules-differ": "{who} has other rules or tiles for this game. The older release must be updated: "
    "they run {theirs}, and this is {ours}.",
    "bad-message": "Dropped the connection to {who}, who sent {detail}.",
    "illegal-move": "Dropped the connection to {who}, who sent the illegal move '{move}': {reason}.",
    "desync": "The game is stopped: after move {number}, {who} and {author} disagree about its state.",
    "stopped-elsewhere": "The game is stopped, because of move {number} in a game that parted from this one.",
    "spectator-desync": "A spectator at {who} disagrees about the state after move {number}. Play goes on.",
    "two-moves": "The game is stopped: {who} signed two different moves as move {number}. "
    "An old copy of a saved game and its key can cause that.",
}


@dataclass(frozen=True)
class Problem:
    """A stable `code`, the `params` that its sentence mentions, and that `sentence` in English."""

    code: str
    params: Mapping[str, str | int]
    sentence: str

    @classmethod
    def of(cls, sentences: Mapping[str, str], code: str, **params: object) -> "Problem":
        safe = {
            name: value if isinstance(value, int) else plain(str(value)) for name, value in params.items()
        }
        if "reason" in safe:
            safe["reason"] = str(safe["reason"]).rstrip(".")
        return cls(code, safe, sentences[code].format(**safe))

    def __str__(self) -> str:
        return self.sentence


class ProblemError(Exception):
    """Raised where a problem ends what was asked for."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem.sentence)
        self.problem = problem


def problem(code: str, **params: object) -> Problem:
    return Problem.of(SENTENCES, code, **params)


def _root(error: BaseException) -> BaseException:
    while cause := error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__:
        error = cause
    return error


def cause_of(error: BaseException) -> str:
    """One of `CAUSES` for a connection that failed, or else the system's words."""
    # Not at the top, as the window's start needs the rest of this module and no sockets.
    from socket import gaierror

    root = _root(error)
    if isinstance(root, gaierror | UnicodeError):
        return UNKNOWN_HOST
    known = {
        errno.ECONNREFUSED: REFUSED,
        errno.ETIMEDOUT: TIMED_OUT,
        # That is all macOS says when the player has not allowed the local network.
        errno.EHOSTUNREACH: NO_PERMISSION if sys.platform == "darwin" else NO_ROUTE,
        errno.ENETUNREACH: NO_ROUTE,
    }
    known = {10051: NO_ROUTE, 10060: TIMED_OUT, 10061: REFUSED, 10065: NO_ROUTE} | known
    return known.get(getattr(root, "errno", 0)) or reason_for(root)


def reason_for(error: BaseException) -> str:
    """The system's words for an error, without its number."""
    error = _root(error)
    number = error.errno or 0 if isinstance(error, OSError) else 0
    if number >= _WINSOCK:
        # Not the error's own words, into which trio has put those of `os.strerror`.
        return _WINSOCK_WORDS.get(number, f"Windows socket error {number}")
    if number > 0 and not getattr(error, "winerror", None):
        return os.strerror(number)
    return getattr(error, "strerror", None) or str(error) or type(error).__name__
