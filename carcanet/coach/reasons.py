"""Why one way to play a turn was better than another.

Every reason is a fact about the two positions. Of those that hold, the judge's values pick the weightiest.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from carcanet.bots.advice import adviser
from carcanet.bots.weights import ONE
from carcanet.coach.holdings import Holding, Holdings
from carcanet.coach.turns import decider, outcome_of
from carcanet.coach.words import Why
from carcanet.engine import Move, Spot, State
from carcanet.engine.aids import outlook
from carcanet.engine.scoring import owners
from carcanet.engine.tiles import CITY, FIELD

# Rough worths, in thousandths of a point. They only choose among reasons that are all true.
_FOLLOWER, _EXTRA_TILE = 2500, 4000
# A reason must explain at least an eighth of the cost, or it would mislead.
_LEAST_SHARE = 8

_Weighed = tuple[int, Why]


def explain(state: State, played: Sequence[Move], better: Sequence[Move], cost: int) -> Why:
    """`cost` is the difference between the two, in thousandths of a point."""
    assert state.decision is not None
    if appraise := adviser(state.rules).appraises.get(state.decision.kind):
        price, _, dear = appraise(state)
        # It is rounded away from the bid, which would otherwise seem to be the price.
        if played[0] in dear:
            return Why("overpays", points=price // ONE)
        return Why("undersells", points=(price + ONE - 1) // ONE)
    me = decider(state)
    ours = next(team for team in state.teams if me in team)
    bad, good = Holdings(outcome_of(state, played)), Holdings(outcome_of(state, better))
    found = [*_about_followers(me, state, bad, good), *_about_points(me, bad, good, cost)]
    for followers in state.occupied().values():
        holders, spot = owners(state, followers), followers[0].spot
        if bad.at(spot).feature.kind != good.at(spot).feature.kind:
            # An expansion has made something else of it.
            continue
        if me in holders:
            found += _about_own(me, spot, holders, bad, good)
        elif any(holder in ours for holder in holders):
            found += _about_partners(spot, ours, bad, good)
        elif holders:
            found += _about_rivals(me, spot, holders[0], bad, good)
    vague = (cost // _LEAST_SHARE, Why("outlook", points=max(1, (cost + ONE // 2) // ONE)))
    # What goes to a partner is no loss.
    found = [weighed for weighed in found if weighed[1].rival not in ours]
    return max([*found, vague], key=lambda weighed: weighed[0])[1]


def _about_own(me: int, spot: Spot, holders: list[int], bad: Holdings, good: Holdings) -> Iterator[_Weighed]:
    was, best = bad.at(spot), good.at(spot)
    why, gain = partial(Why, what=was.feature.kind, spot=spot), best.expected - was.expected
    if me not in best.owners:
        return
    sharers = [player for player in was.owners if player not in best.owners]
    if me not in was.owners:
        if sharers:
            yield best.expected + was.expected, why("hands-over", rival=sharers[0], points=was.points)
        elif not was.owners and not bad.paid_to(me):
            yield best.expected, why("gives-up", points=best.points)
        return
    if sharers and sharers[0] not in holders:
        yield was.expected, why("lets-in", rival=sharers[0], points=was.points)
    elif sharers and best.owners == [me]:
        yield was.expected, why("shuts-out", rival=sharers[0])
    # What is shared gains the others as much.
    sharing = len(best.owners)
    if best.complete and not was.complete:
        yield (gain + _FOLLOWER) // sharing, why("completes", points=best.points)
    elif best.points > was.points:
        yield gain // sharing**2, why("builds", points=best.points, other=was.points)
    # The judge counts the risk of a join, and a follower that is stuck, apart from the feature.
    besides = (
        max(0, good.value_in_hand(me) - bad.value_in_hand(me)) if good.at_home(me) == bad.at_home(me) else 0
    )
    for way_in in bad.ways_in(was)[:1]:
        other = max([each.tiles for each in good.ways_in(best)], default=0)
        if way_in.tiles >= 2 * other:
            exposes = why("exposes", gap=way_in.cell, rival=way_in.player, number=way_in.tiles, other=other)
            yield was.expected // 3 + besides // 2, exposes
    for weight, hindrance in _hindrances(bad, was, good, best, ("dead-end", "narrows", "sprawls")):
        yield min(weight + besides, 4 * weight) // sharing, hindrance._replace(spot=spot)


def _about_partners(spot: Spot, ours: Sequence[int], bad: Holdings, good: Holdings) -> Iterator[_Weighed]:
    was, best = bad.at(spot), good.at(spot)
    if best.complete and not was.complete and any(owner in ours for owner in best.owners):
        completes = Why("completes-partners", was.feature.kind, spot, points=best.points)
        yield best.expected - was.expected + _FOLLOWER, completes


def _about_rivals(me: int, spot: Spot, rival: int, bad: Holdings, good: Holdings) -> Iterator[_Weighed]:
    was, best = bad.at(spot), good.at(spot)
    why, gain = partial(Why, what=was.feature.kind, spot=spot, rival=rival), was.expected - best.expected
    if me in was.owners or rival not in was.owners:
        return
    if me in best.owners:
        yield best.expected * (1 if rival in best.owners else 2), why("joins", points=best.points)
        return
    if not best.owners and not good.paid_to(rival):
        yield was.expected, why("drives-off", points=was.points)
    if rival not in best.owners:
        return
    if was.complete and not best.complete:
        yield gain + _FOLLOWER, why("completes-theirs", points=was.points)
    elif was.points > best.points:
        yield gain, why("feeds", points=was.points, other=best.points)
    for way_in in [way_in for way_in in good.ways_in(best) if way_in.player == me][:1]:
        other = max([each.tiles for each in bad.ways_in(was) if each.player == me], default=0)
        if way_in.tiles >= 2 * other:
            yield best.expected // 2, why("attacks", gap=way_in.cell, number=way_in.tiles, other=other)
    besides = max(0, bad.value_in_hand(rival) - good.value_in_hand(rival))
    for weight, hindrance in _hindrances(good, best, bad, was, ("traps", "blocks", "eases")):
        weight += min(besides, 3 * weight)
        if hindrance.code == "eases":
            yield weight, why("eases", number=hindrance.other, other=hindrance.number)
        else:
            yield weight, hindrance._replace(spot=spot, rival=rival)


def _hindrances(
    after: Holdings, harder: Holding, otherwise: Holdings, easier: Holding, codes: tuple[str, str, str]
) -> Iterator[_Weighed]:
    """How one move makes a feature harder to complete than the other: for good, by a gap, or by more gaps."""
    kind, loss = harder.feature.kind, easier.expected - harder.expected
    tight, loose = after.tightest(harder), otherwise.tightest(easier)
    if kind == FIELD or tight is None or loose is None or not after.state.tiles_to_lay:
        return
    (fitting, gap), (could_fit, _) = tight, loose
    if could_fit and not fitting:
        yield loss + _FOLLOWER, Why(codes[0], kind, gap=gap)
    elif 0 < 3 * fitting <= 2 * could_fit:
        yield loss + _FOLLOWER // (1 + fitting), Why(codes[1], kind, gap=gap, number=fitting, other=could_fit)
    elif len(harder.gaps) > len(easier.gaps) and harder.points >= easier.points:
        yield loss + _FOLLOWER // 4, Why(codes[2], kind, number=len(harder.gaps), other=len(easier.gaps))


def _about_followers(me: int, before: State, bad: Holdings, good: Holdings) -> Iterator[_Weighed]:
    wasted, claimed = _new_claim(me, before, bad), _new_claim(me, before, good)
    if claimed:
        spot, best = claimed
        why = partial(Why, what=best.feature.kind, spot=spot, points=best.points)
        gain = best.expected - (wasted[1].expected if wasted else 0)
        # A farmer never comes back.
        farmer = ONE + 2 * _FOLLOWER * before.tiles_to_lay // (before.tiles_to_lay + 20)
        if best.complete:
            yield gain + (_FOLLOWER if wasted and not wasted[1].complete else 0), why("quick-points")
        elif best.feature.kind != FIELD:
            yield gain - (0 if wasted else ONE), why("claims")
        elif best.points:
            yield gain - (0 if wasted else farmer), why("farms")
        elif cities := _cities_beside(good.state, best):
            yield gain - (0 if wasted else farmer), why("farms-early", number=cities)
    if wasted and not wasted[1].complete and good.at_home(me) > bad.at_home(me) and bad.state.tiles_to_lay:
        spot, was = wasted
        why = partial(Why, what=was.feature.kind, spot=spot, points=was.points)
        missed = good.value_in_hand(me) - bad.value_in_hand(me)
        if not bad.at_home(me) and bad.state.tiles_to_lay >= bad.state.players:
            yield missed - was.expected, why("last-follower")
        elif was.feature.kind == FIELD:
            yield missed - was.expected, why("poor-farm")
        else:
            yield missed - was.expected, why("poor-claim")


def _new_claim(me: int, before: State, after: Holdings) -> tuple[Spot, Holding] | None:
    """A feature that held no follower until the player put one on it in this turn."""
    taken = {after.state.board.feature(piece.spot) for piece in before.followers()}
    for piece in after.put:
        holding = after.at(piece.spot)
        if piece.owner == me and holding.owners == [me] and holding.feature not in taken:
            return piece.spot, holding
    return None


def _cities_beside(state: State, field: Holding) -> int:
    board = state.board
    spots = [Spot(spot.cell, city) for spot in field.feature.spots for city in board.segment(spot).cities]
    return len({city for city in map(board.feature, spots) if city.kind == CITY and city.open_ends})


def _about_points(me: int, bad: Holdings, good: Holdings, cost: int) -> Iterator[_Weighed]:
    """These say less than a reason that names a feature, so they count for less."""
    # A tile that still waits on a die or a rival has not been paid for yet.
    if all(after.state.new_cell is None for after in (bad, good)):
        if (more := good.paid_to(me) - bad.paid_to(me)) > 0:
            yield ONE * more // 3, Why("scores", points=good.paid_to(me), other=bad.paid_to(me))
        for rival in range(bad.state.players):
            if rival != me and (more := bad.paid_to(rival) - good.paid_to(rival)) > 0:
                paid, otherwise = bad.paid_to(rival), good.paid_to(rival)
                yield ONE * more // 3, Why("pays-rival", rival=rival, points=paid, other=otherwise)
    if (more := outlook(good.state)[me] - outlook(bad.state)[me]) > 0:
        yield ONE * more // 3, Why("adds-up", points=more)
    used = {piece.figure for piece in bad.other_figures}
    for piece in good.other_figures:
        if piece.owner == me and piece.figure not in used:
            code = "brings-in-for" if more > 0 else "brings-in"
            yield max(cost // 2, ONE * more), Why(code, piece.figure, piece.spot, points=max(more, 0))
    if good.gives_another_tile(me) and not bad.gives_another_tile(me):
        yield _EXTRA_TILE, Why("extra-tile")
