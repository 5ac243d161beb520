"""Rating the board's roads, cities, monasteries and fields. Nothing here knows of any expansion.

`profiles` describes each feature, and `layout` gathers those of a board. `odds` and `threats` say how likely
a gap is to be filled. From that, `prospects` rates one feature and `joins` two that could meet. `sums` adds
the ratings up for each player, and `estimates` redoes only those that one more tile would change.
"""
