"""Paying a step's awards: expansions may route each to a counter, answer them, and watch the result."""

from collections.abc import Iterable
from typing import NamedTuple

from carcanet.engine.awards import MAIN_COUNTER, PAYMENT, Award, Reason
from carcanet.engine.events import Scored
from carcanet.engine.expansion import Expansion
from carcanet.engine.flow import Decision, DecisionKind, Task
from carcanet.engine.moves import Chooses, Move
from carcanet.engine.state import State

Awards = tuple[Award, ...]


class Payout(NamedTuple):
    """A step's awards, part-way through being paid."""

    due: Awards
    paid: Awards
    answered: int
    """How many of those paid the expansions have had their chance to answer."""


CHOOSE_COUNTER = DecisionKind("counter", {"advance": Chooses.WORD}, Payout)


def pay(state: State, awards: Iterable[Award]) -> None:
    """Pays these as one step, before anything else happens."""
    if due := _in_order(state, awards):
        state.do_next(Task("pay", _pay, (due, (), 0)))


def credit(state: State, award: Award) -> None:
    """Moves the award's counter, with no choice and no consequences."""
    state.scores[award.player] += award.points
    if award.counter != MAIN_COUNTER:
        state.track[award.player, award.counter] = state.position(award.player, award.counter) + award.points
    state.events.append(Scored(award))


def hand_over(state: State, payer: int, payee: int | None, points: int, source: str) -> None:
    """A payment, to another player or to nobody. It may take a score below zero."""
    for player, change in ((payer, -points), (payee, points)):
        if player is not None and change:
            payment = Award(player, source, (Reason(source, None, change),), PAYMENT)
            credit(state, payment)
            for part in state.rules.having[Expansion.after_payment]:
                part.after_payment(state, payment)


def unpaid(decision: Decision | None) -> Awards:
    """The awards that wait on a choice of counter, the one in question first. Empty for other decisions."""
    return decision.about.due if decision is not None and isinstance(decision.about, Payout) else ()


def _in_order(state: State, awards: Iterable[Award]) -> Awards:
    """Player by player from the active one, each player's by the feature's lowest spot."""
    return tuple(
        sorted(
            (award for award in awards if award.points),
            key=lambda a: ((a.player - state.active) % state.players, a.spot is None, a.spot or ()),
        )
    )


def _pay(state: State, due: Awards, paid: Awards, answered: int) -> Decision | None:
    having = state.rules.having
    if due:
        award = due[0]
        moves = tuple(
            Move("advance", counter)
            for counter in state.rules.counters
            if all(
                part.may_move_counter(state, award, counter) for part in having[Expansion.may_move_counter]
            )
        )
        if len(moves) > 1:
            return CHOOSE_COUNTER.ask(award.player, moves, _advance, Payout(due, paid, answered))
        _advance(state, moves[0], due, paid, answered)
        return None
    answers = [
        a for part in having[Expansion.answer_awards] for a in part.answer_awards(state, paid[answered:])
    ]
    if due := _in_order(state, answers):
        state.do_next(Task("pay", _pay, (due, paid, len(paid))))
    else:
        for part in having[Expansion.after_awards]:
            part.after_awards(state, paid)
    return None


def _advance(state: State, move: Move, due: Awards, paid: Awards, answered: int) -> None:
    award = due[0]._replace(counter=move.what)
    credit(state, award)
    state.do_next(Task("pay", _pay, (due[1:], (*paid, award), answered)))
