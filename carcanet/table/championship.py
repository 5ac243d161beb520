"""How the world championship is played."""

from carcanet.engine import Setup
from carcanet.engine.setup import OFF
from carcanet.expansions.catalogue import AIDS, HINTS, TAKE_BACKS, make_setup
from protocol.wire.terms import TimeBank

CHAMPIONSHIP_BANK = TimeBank(15 * 60, loses=True)


def championship_setup() -> Setup:
    return make_setup(switches={switch.name: OFF for switch in (AIDS, HINTS, TAKE_BACKS)})
