"""What to light on the board for a score."""

from carcanet.engine.awards import COMPLETED, FINAL, Award
from carcanet.engine.tiles import FIELD
from gui.board.light import Light, light_feature
from gui.expansions import looks
from gui.words.moment import SCORED, Moment


def light_award(award: Award, moment: Moment) -> Light | None:
    """What an award was for, if that is on the board."""
    light = Light(player=award.player)
    if award.spot is not None:
        gone = [] if award.occasion == FINAL else moment.gone(SCORED if award.occasion == COMPLETED else None)
        light = light_feature(moment.after, award.spot, award.player, gone)
        if award.source != FIELD and all(reason.what != "cities" for reason in award.reasons):
            light = light._replace(beside=frozenset())
    for look in looks(moment.after):
        light = look.light(light, award, moment)
    return light._replace(points=((award.player, award.points),)) if light.extent else None
