"""Fitting the judge's weights to games that it plays against itself. `scripts/tune_bots.py` runs it.

In each round, bots like `medium` play each other, `slopes` finds how each weight moves their judgements, and
`fitting` solves for better weights. A new weight needs no code here. Where the games say little, a weight
stays near its guess, as three of the Count's do. `doubts` fits the chance of winning to who won.

Only here are there floats. They are added, multiplied and divided in a fixed order, which gives the same
result on every computer, and the weights are rounded to integers before a bot plays by them.
"""
