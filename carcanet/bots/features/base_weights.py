"""The judge's weights for the base game's features and followers: what each stands for, and a guess at it.

Shares and points are in thousandths. A weight named `half_...` is the amount at which something that levels
off has half of its full effect. "Being next" is being the next player to draw a tile.
The guesses are rounded from a fit to about 3,400 games.
"""

from carcanet.bots.weights import Group, guess, timed
from carcanet.engine.tiles import CITY, FIELD, MONASTERY, ROAD


class GapWeights(Group, names=("city gap", "road gap", "monastery gap")):
    closes = guess(900, 1550, 1300, spread=400)
    """What each tile that would close it does for the chance that one comes."""
    fills = guess(150, 250, 100, spread=150)
    """The same for each tile that fits."""
    extends = guess(950, 400, 300, spread=300)
    """What a tile that leaves another open end counts for, against one that closes the gap."""
    at_best = guess(timed(600, 950), timed(700, 800), timed(650, 900), spread=120)
    """The chance that it is closed, however many tiles would do."""
    risk = guess(timed(30, 40), timed(0), timed(0), spread=20)
    """For each turn of waiting, the risk that it is spoilt."""
    frail = guess(60, 70, 40, spread=40)
    """More risk of being spoilt, where a tile beside it would leave few that fit."""
    strung_out = guess(600, 100, 0, spread=200)
    """More risk again, by the share of the fitting tiles that would leave another open end."""
    walled = guess(timed(350, 600), timed(400, 650), timed(600, 500), spread=250)
    """The share that rivals manage, before it is filled, of the most harm that a tile beside it could do."""
    half_walled = guess(300, 800, 500, spread=400)
    """With this many chances to do that harm, they manage half of that share."""
    in_reach = guess(60, 40, 10, spread=60)
    """The share that is lost besides, for each side that a tile can be laid at."""
    open_side = guess(50, 50, 300, spread=150)
    """How open it is to rivals, for each free side."""
    way_in = guess(1600, 100, 0, spread=800)
    """How open it is to rivals, for the chance that their next tile would start a way in."""


class BuildingWeights(Group, names=(CITY, ROAD, MONASTERY)):
    growth = guess(timed(600, 1300), timed(600, 1100), timed(350, 900), spread=400, signed=True)
    """Points for each gap that is likely to be filled."""
    growth_if_completed = guess(timed(1350), timed(-200), timed(-600), spread=400, signed=True)
    sprawl = guess(400, 500, 150, spread=300)
    """Each further gap adds less."""
    alive = guess(timed(200, 1400), timed(100, 1000), timed(600, 1100), spread=600, signed=True)
    """Points for being able to grow at all."""
    invaded = guess(timed(50, 150), timed(150), timed(100), spread=150, signed=True)
    """The share of its worth that is lost to rivals if it is wide open."""
    invaded_if_strong = guess(150, 50, 0, spread=150, signed=True)
    """The same where one more follower would not be enough for them."""
    lure = guess(timed(10, 120), timed(60, 110), timed(-10), spread=100, signed=True)
    """The share of it that is then there for whoever has followers to spare."""
    behind = guess(50, 50, 0, spread=200, signed=True)
    """The same for a player who is on it and outnumbered."""
    slowness = guess(timed(100), timed(1100, 500), timed(350, 250), spread=1000)
    """How much of the rest of the game a follower misses, for the share of it that the gaps stay open."""
    impatience = guess(timed(50), timed(550, 700), timed(160), spread=150)
    """How much less a follower counts as available soon, for each turn that the gaps stay open."""
    near = guess(timed(500, 400), timed(0, 250), timed(-50, 250), spread=200, signed=True)
    """What the next tile may complete counts for this much more if its owner is the one to draw."""
    guard = guess(timed(350, 150), timed(50), timed(150), spread=200, signed=True)
    """The same for what a rival's next tile may spoil."""
    near_invaded = guess(-20, 10, 10, spread=100, signed=True)
    """The same for the way in that a rival's next tile may start."""
    keeps = guess(timed(2600, 4400), timed(3000), timed(4800, 5900), spread=2500)
    """What is at stake in the follower's return."""
    snatch = guess(timed(700, 1500), timed(150, 500), timed(0), spread=300, signed=True)
    """Without a follower: the share of its points that go to whoever's next tile would complete it."""
    claim = guess(timed(300, 150), timed(300, 150), timed(0), spread=150, signed=True)
    """And the share of its worth, beyond `trifle`, for whoever's next tile would extend it."""
    trifle = guess(1400, 1900, 0, spread=1000)
    """A feature worth less than this is not worth a follower."""


class FieldWeights(Group, names=(FIELD,)):
    open_city = guess(timed(850, 1100), spread=300)
    """What an open city's odds count for."""
    any_city = guess(timed(0, -150), spread=200, signed=True)
    """And what it counts for whatever its odds."""
    half_open = guess(1200, spread=1000)
    """With so many gaps it is half open."""
    growth = guess((0, 100, 500, 2400, 5000, 5000), spread=2500, signed=True)
    """What a wide open field may yet gain."""
    alive = guess(timed(200, -400), spread=1000, signed=True)
    invaded = guess((100, 200, 200, 200, 550, 550), spread=250, signed=True)
    invaded_if_strong = guess((100, 100, -100, -100, 50, 50), spread=250, signed=True)
    rich = guess(timed(-10, 30), spread=15, signed=True)
    """For each point of its worth, a greater share is lost."""
    lure = guess(timed(80, 40), spread=100, signed=True)
    behind = guess(timed(0), spread=200, signed=True)
    shared = guess(timed(250, 50), spread=200, signed=True)
    """The lure of a field that is shared, and that one more farmer would win."""
    way_in = guess((650, 650, 600, 450, 100, 100), spread=300)
    """How much of what is at risk goes by the ways in that a rival's next tile could start."""
    half_way_in = guess(2200, spread=750)
    near_invaded = guess(-20, spread=100, signed=True)
    """The share of what is at risk that its owner keeps by being next to draw."""
    near_city = guess(timed(400), spread=300, signed=True)
    """And of what a city would add that the next tile may complete."""
    new_city = guess(timed(200, 4100), spread=1500, signed=True)
    """Points for the chance that the next tile could bring it another city."""
    claim = guess(timed(350, 150), spread=150, signed=True)
    """Without a farmer: the share of its worth, beyond `trifle`, for whoever's next tile would extend it."""
    trifle = guess(timed(3100), spread=2000)


class JoinOddsWeights(Group, names=("city link", "road link", "field link")):
    each = guess(450, 350, 500, spread=250)
    """What each tile that would join two features does for the chance that one comes."""
    walled = guess(timed(250), timed(500, 400), timed(300, 550), spread=250)
    """How much it counts against that if the next tile could wall the cell in."""
    filled = guess(timed(200, 700), timed(250), timed(100, 950), spread=300)
    """Or fill it without joining them."""
    head_start = guess(100, 120, 140, spread=60)


class JoinWeights(Group, names=("city join", "road join", "field join")):
    at_best = guess(timed(1150, 400), timed(700, 600), timed(1150, 500), spread=250)
    """The chance that two rivals' features are joined, however easy it is."""
    hope = guess(1700, 300, 0, spread=300, signed=True)
    """How much the completion of each is at stake too, since completing it probably needs the join."""
    near = guess(timed(450, -100), timed(100), timed(550, -100), spread=250, signed=True)
    """What being next counts for, to whoever could make the join."""
    near_spoilt = guess(timed(200), timed(150), timed(400, 200), spread=250, signed=True)
    """And to whoever could spoil it."""
    adds = guess(timed(1650, 1450), timed(1100, 1700), timed(400), spread=300, signed=True)
    """Where the other has no follower: the share of its worth that the owners can expect."""
    delays = guess(timed(600, 350), timed(250), timed(0), spread=150, signed=True)
    """What each of its other gaps takes of their hope of completing."""
    lets_in = guess(timed(180, 70), timed(130, 190), timed(10), spread=100, signed=True)
    """The share of their own that they may lose to a rival who takes it first."""
    lure = guess(30, 40, 10, spread=60, signed=True)
    """And the share that is there for whoever has followers to spare."""


class NeighbourWeights(Group, names=("neighbours",)):
    unites = guess(timed(250, 150), spread=200, signed=True)
    """Two fields of the same owners: the share of their worth that is gained if they become one."""
    overlap = guess(timed(700), spread=400, signed=True)
    """And the share that is lost of the cities that pay them twice."""
    doubles = guess(timed(450), spread=400, signed=True)
    """Two features of the same owners at one gap: how much more it matters that a rival may spoil it."""
    shields = guess(timed(350), spread=400, signed=True)
    """Two of rivals: how much less it does."""
    helps = guess(timed(250), spread=400, signed=True)
    """And how much less it matters who may fill it, since that helps both."""


class PrizeWeights(Group, names=("prize",)):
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


class SupplyWeights(Group, names=("supply",)):
    rent = guess(timed(4700, 4200), spread=1200)
    """Followers without limit would earn this much a turn."""
    half_rent = guess(7000, spread=950)
    """This many followers earn half of `rent`."""
    ready = guess((34000, 38000, 41000, 40000, 32000, 32000), spread=6000)
    """The same for having followers at hand shortly."""
    half_ready = guess((3100, 3000, 2800, 3100, 3600, 3600), spread=700)
    first = guess(timed(-200), spread=1200, signed=True)
    """More for the first follower that is at home now."""
    second = guess(timed(-1900, -800), spread=800, signed=True)
    usable = guess(timed(500, -350), spread=500, signed=True)
    """And for each that there is still a turn to place."""
    turn = guess(timed(1700), spread=1500, signed=True)
    """For having a turn more than the others."""
    next = guess(timed(-2000, -500), spread=1500, signed=True)
    """For being next to draw."""
    next_with_none = guess(timed(300, 800), spread=800, signed=True)
    """More for that, with no follower at home."""
    grasp_none = guess(-50, spread=300, signed=True)
    """The next player's share of the unclaimed points, with no follower at home, with one, and with more."""
    grasp_one = guess(750, spread=300, signed=True)
    grasp_more = guess(1150, spread=200, signed=True)
    later_none = guess(-100, spread=300, signed=True)
    """The same for the other players."""
    later_one = guess(500, spread=300, signed=True)
    later_more = guess(900, spread=300, signed=True)
    half_near = guess(34000, spread=7500)
    """One tile cannot take every chance. If being next offers this much in all, half of it is counted."""
    half_loose = guess(timed(15000), spread=6000)
    """The same for the points on offer in unclaimed features."""
