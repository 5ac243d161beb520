"""Making the moves of a person at this computer."""

from collections.abc import Sequence

from carcanet.engine import IllegalMove, Move
from carcanet.records.match import Match
from carcanet.table.problems import problem
from carcanet.table.running.seats import SeatView
from protocol.peer import Peer
from protocol.problems import Problem
from protocol.replication.sync import Pause

_PAUSES = {
    Pause.CHOOSING: "choose-first",
    Pause.VOTING: "seats-changing",
    Pause.LISTENING: "listening",
    Pause.FORFEIT: "giving-up",
    Pause.BREAK: "on-break",
    Pause.ASKING: "answer-first",
}


def last_move(peer: Peer[Match]) -> bytes | None:
    return peer.log.last_move if peer.log else None


def play_all(
    peer: Peer[Match],
    seats: Sequence[SeatView],
    moves: Sequence[Move],
    after: bytes | None,
    seat_id: int | None,
) -> Problem | None:
    """Make all of `moves`, chosen `after` that move, or none. Returns any refusal worth telling."""
    log = peer.log
    if after != last_move(peer):
        return None
    if peer.time_is_up:
        return problem("time-is-up")
    if peer.pause:
        return problem(_PAUSES[peer.pause])
    if not log or not peer.may_move:
        return problem("not-your-turn")
    trial = log.match.game.copy()
    for move in moves:
        player = trial.decision.player if trial.decision else None
        seat = None if player is None else seats[player]
        is_theirs = seat and (seat.at_keyboard if seat_id is None else seat.id == seat_id and seat.mine)
        if not seat or not is_theirs or seat.bot:
            return problem("not-your-turn")
        try:
            trial.apply(move)
        except IllegalMove as error:
            return problem("move-refused", move=move, reason=error)
    for move in moves:
        if peer.may_move:
            peer.play(str(move))
    return None
