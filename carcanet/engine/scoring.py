"""Who owns a feature, and what it is worth."""

from collections.abc import Sequence

from carcanet.engine.awards import COMPLETED, FINAL, Award, Reason
from carcanet.engine.board import Feature
from carcanet.engine.expansion import Expansion
from carcanet.engine.figures import Piece
from carcanet.engine.state import UNMOVED, State
from carcanet.engine.tiles import CITY, ENCIRCLED, FIELD, MONASTERY, ROAD, SITES


def owners(state: State, followers: Sequence[Piece]) -> list[int]:
    """The players with the majority, given all the followers on a feature."""
    rules = state.rules
    if len(followers) < 2 and rules.plain:
        return [piece.owner for piece in followers]
    strength, weighers = [0] * state.players, rules.having[Expansion.weigh]
    for piece in followers:
        own = rules.strengths[piece.figure]
        for part in weighers:
            own = part.weigh(state, piece, own)
        strength[piece.owner] += own
    if not (most := max(strength)):
        return []
    tied = [player for player in range(state.players) if strength[player] == most]
    for part in state.rules.having[Expansion.break_tie]:
        tied = part.break_tie(state, tied, followers)
    return tied


def cities_beside(state: State, field: Feature) -> int:
    """How many completed cities a field borders."""
    count = len(state.board.completed_cities(field))
    for part in state.rules.having[Expansion.more_cities]:
        count += part.more_cities(state, field)
    return count


def is_for_building(award: Award) -> bool:
    """Whether it is for a road, city or monastery, or for completing what is scored like a monastery."""
    source = award.source
    return source in (ROAD, CITY, MONASTERY) or (source in ENCIRCLED and award.occasion == COMPLETED)


def worth(state: State, feature: Feature, player: int, completed: bool) -> tuple[Reason, ...]:
    """What a feature pays an owner: as a completed one, or as it would at the end."""
    board = state.board
    if feature.kind == ROAD:
        reasons = [Reason("tiles", len(feature.cells), 1)]
    elif feature.kind == CITY:
        each = 2 if completed else 1
        reasons = [Reason("tiles", len(feature.cells), each)]
        if shields := board.count_marks(feature, "shield"):
            reasons.append(Reason("shields", shields, each))
    elif feature.kind == FIELD:
        reasons = [Reason("cities", cities_beside(state, feature), 3)]
    elif feature.kind in ENCIRCLED:
        reasons = [Reason("tiles", 9 if completed else 1 + len(board.around(feature.spots[0].cell)), 1)]
    else:
        reasons = []
    for part in state.rules.having[Expansion.revalue]:
        part.revalue(state, feature, player, completed, reasons)
    return tuple(reasons)


def feature_awards(state: State, feature: Feature, followers: Sequence[Piece], occasion: str) -> list[Award]:
    spot, completed = min(feature.spots), state.board.is_complete(feature)
    paid = owners(state, followers)
    for part in state.rules.having[Expansion.pays_for]:
        if part.pays_for(state, feature):
            paid = []
    awards = [
        Award(player, feature.kind, worth(state, feature, player, completed), occasion, spot)
        for player in paid
    ]
    for part in state.rules.having[Expansion.bonuses]:
        awards.extend(part.bonuses(state, followers, Award(0, feature.kind, (), occasion, spot)))
    return awards


def just_completed(state: State) -> list[Feature]:
    """The features that the new tile, or a changed link, has completed, by their lowest spots."""
    board, cell = state.board, state.new_cell
    if cell is None:
        return []
    completed = board.completed_by(cell)
    for other in state.relinked:
        roads = [board.feature(spot) for spot in board.spots(other) if spot not in state[UNMOVED]]
        completed += [road for road in roads if road.kind == ROAD and board.is_complete(road)]
    if not completed:
        return []
    return sorted({f for f in completed if f.kind not in SITES}, key=lambda feature: min(feature.spots))


def about_to_be_scored(state: State) -> list[Feature]:
    """What the new tile has completed, and whatever is scored along with that."""
    completed, adding = just_completed(state), state.rules.having[Expansion.also_scored]
    return [*completed, *(feature for part in adding for feature in part.also_scored(state, completed))]


def score_completed(state: State) -> list[Award]:
    """Settles this turn's completed features, sends their figures home, and returns what is to be paid."""
    rules = state.rules
    completed = just_completed(state) if rules.plain else about_to_be_scored(state)
    if not completed:
        return []
    occupied = state.occupied(sites=True)
    awards = [
        award
        for feature in completed
        if feature in occupied
        for award in feature_awards(state, feature, occupied[feature], COMPLETED)
    ]
    for part in state.rules.having[Expansion.on_completed]:
        part.on_completed(state, {feature: owners(state, occupied.get(feature, ())) for feature in completed})
    standing = zip(state.pieces, state.board.features_under(state.pieces), strict=True)
    # A field goes on after it is scored, so only its followers have to leave.
    done = [p for p, f in standing if f in completed and (f.kind != FIELD or p.figure in rules.strengths)]
    state.send_home(done, "scored")
    for part in rules.having[Expansion.on_scored]:
        part.on_scored(state, awards)
    return awards


def final_awards(state: State) -> list[Award]:
    """What the final scoring would pay if the game ended now."""
    awards = [
        award
        for feature, followers in state.occupied().items()
        for award in feature_awards(state, feature, followers, FINAL)
    ]
    for part in state.rules.having[Expansion.final_awards]:
        awards.extend(part.final_awards(state))
    return awards


def scores_if_ended(state: State) -> list[int]:
    scores = state.scores.copy()
    if state.decision is not None:
        for award in final_awards(state):
            scores[award.player] += award.points
    return scores
