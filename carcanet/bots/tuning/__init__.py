"""Fitting the judge's weights to games that it plays against itself. `scripts/tune_bots.py` runs it.

Only here are there floats. They are added, multiplied and divided in a fixed order, which gives the same
result on every computer, and the weights are rounded to integers before a bot plays by them.
"""
