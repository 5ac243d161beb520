"""A module for each expansion that the bots need advice on, named after it, with an `ADVICE`."""
