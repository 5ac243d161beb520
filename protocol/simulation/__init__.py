"""A whole table of real peers on a simulated clock, network and disk, all from one seed."""

from protocol.simulation.run import Outcome, simulate
from protocol.subject import Dice, Subject

__all__ = ["Dice", "Outcome", "Subject", "simulate"]
