"""A whole table of real peers on a simulated clock, network and disk, all from one seed."""

from protocol.simulation.dice import Dice
from protocol.simulation.run import Outcome, simulate
from protocol.simulation.world import Subject

__all__ = ["Dice", "Outcome", "Subject", "simulate"]
