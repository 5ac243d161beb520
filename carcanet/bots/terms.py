"""The judge's weights for the base game's features and followers: what each stands for, and a guess at it."""

from carcanet.bots.weights import Group, guess, timed
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD


class GapTerms(Group, names=("city gap", "road gap", "monastery gap")):
    closes = guess(450, 600, 500)
    """What each tile that would close it does for the chance that one comes."""
    fills = guess(350, 350, 470)
    """The same for each tile that fits."""
    extends = guess(500, 300, 300)
    """What a tile that leaves another open end counts for, against one that closes the gap."""
    at_best = guess(timed(850), timed(930), timed(960), spread=120)
    """The chance that it is closed, however many tiles would do."""
    risk = guess(timed(15), timed(10), timed(5), spread=20)
    """For each turn of waiting, the risk that it is spoilt."""
    frail = guess(20, 20, 20, spread=40)
    """More of that, where a tile beside it would leave few that fit."""


class BuildingTerms(Group, names=(CITY, ROAD, MONASTERY)):
    growth = guess(timed(400), timed(650), timed(450), spread=400, signed=True)
    """Points for each gap that is likely to be filled."""
    growth_if_completed = guess(timed(600), timed(200), timed(100), spread=400, signed=True)
    sprawl = guess(1000, 500, 20, spread=300)
    """Each further gap adds less."""
    alive = guess(timed(0), timed(0), timed(0), spread=600, signed=True)
    """Points for being able to grow at all."""
    invaded = guess(timed(250), timed(120), timed(0), spread=150, signed=True)
    """The share of its worth that is lost to rivals if it is wide open."""
    invaded_if_strong = guess(100, 50, 0, spread=150, signed=True)
    """The same where one more follower would not be enough for them."""
    lure = guess(timed(60), timed(30), timed(0), spread=100, signed=True)
    """The share of it that is then there for whoever has followers to spare."""
    behind = guess(200, 100, 0, spread=200, signed=True)
    """The same for a player who is on it and outnumbered."""
    slowness = guess(1500, 2000, 1000)
    """How much of the rest of the game a follower misses, for the share of it that the gaps stay open."""
    impatience = guess(250, 300, 150)
    """How far from hand it is, for each turn that they do."""
    near = guess(timed(100), timed(100), timed(100), spread=200, signed=True)
    """What the next tile may complete counts for this much more if its owner is the one to draw."""
    snatch = guess(timed(500), timed(500), timed(0), spread=300, signed=True)
    """Without a follower: the share of its points that go to whoever's next tile would complete it."""
    claim = guess(timed(150), timed(150), timed(0), spread=150, signed=True)
    """And the share of its worth, beyond `trifle`, for whoever's next tile would extend it."""
    trifle = guess(2000, 2000, 0, spread=1000)


class FieldTerms(Group, names=(FIELD,)):
    open_city = guess(timed(800), spread=300)
    """What an open city's odds count for."""
    any_city = guess(timed(50), spread=200, signed=True)
    """And what it counts for whatever its odds."""
    half_open = guess(6000)
    """With so many gaps it is half open."""
    growth = guess((1500, 2000, 3000, 5000, 7000, 8000), spread=2500, signed=True)
    """What a wide open field may yet gain."""
    alive = guess(timed(0), spread=1000, signed=True)
    invaded = guess((200, 250, 350, 500, 600, 600), spread=250, signed=True)
    invaded_if_strong = guess((50, 100, 150, 250, 300, 300), spread=250, signed=True)
    rich = guess(timed(0), spread=15, signed=True)
    """For each point of its worth, a greater share is lost."""
    lure = guess(timed(60), spread=100, signed=True)
    behind = guess(timed(200), spread=200, signed=True)
    shared = guess(timed(100), spread=200, signed=True)
    """The lure of a field that is shared, and that one more farmer would win."""


class JoinTerms(Group, names=("city join", "road join", "field join")):
    each = guess(350, 350, 350)
    """What each tile that would join two rivals' features does for the chance that one comes."""
    at_best = guess(timed(650), timed(650), timed(650), spread=250)
    near = guess(200, 200, 200, spread=250, signed=True)


class PrizeTerms(Group, names=("prize",)):
    bounty = guess(timed(300), spread=300, signed=True)
    """The share of a bounty that a feature's owner can expect, times the chance of completing it."""
    near_bounty = guess(500, signed=True)
    """The share for whoever's next tile would complete it."""
    extra_tile = guess(timed(4000), signed=True)
    """For a figure that earns extra tiles, times the chance that the next tile would."""
    extra_tiles = guess(timed(1500), spread=1500, signed=True)
    """And for each gap that is likely to be filled."""
    away = guess(timed(3000), spread=3000, signed=True)
    """Its cost, for the share of the game that it spends there."""


class HandTerms(Group, names=("hand",)):
    rent = guess(timed(3000), spread=1200)
    """Followers without limit would earn this much a turn."""
    half_rent = guess(1900)
    """So many earn half of it."""
    ready = guess(timed(16000), spread=6000)
    """The same for having followers at hand shortly."""
    half_ready = guess(timed(2000), spread=700)
    first = guess(timed(500), spread=1200, signed=True)
    """More for the first follower that is at home now."""
    second = guess(timed(0), spread=800, signed=True)
    usable = guess(timed(0), spread=500, signed=True)
    """And for each that there is still a turn to place."""
    turn = guess((2500, 2000, 1500, 800, 300, 0), spread=1500, signed=True)
    """For having a turn more than the others."""
    next = guess((-500, -500, -300, 0, 400, 600), spread=1500, signed=True)
    """For being next to draw."""
    next_with_none = guess(timed(0), spread=800, signed=True)
    """More for that, with no follower at home."""
    grasp_none = guess(100, spread=300, signed=True)
    """The share of what lies loose that goes to the next player, with no follower at home, one, or more."""
    grasp_one = guess(900, spread=300, signed=True)
    grasp_more = guess(1000, spread=200, signed=True)
    later_none = guess(50, spread=300, signed=True)
    """The same for the other players."""
    later_one = guess(350, spread=300, signed=True)
    later_more = guess(400, spread=300, signed=True)
