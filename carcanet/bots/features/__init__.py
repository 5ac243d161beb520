"""Rating the board's roads, cities, monasteries and fields. Nothing here knows of any expansion.

    What is there     `profiles` describes each feature, `surroundings` each empty cell, `layout` a board
    What may come     `odds` and `threats` say how likely a gap is to be filled
    What it is worth  `prospects` rates one feature, and `joins` two that could meet
    Adding up         `sums` packs a rating into one number, `supplies` turns the total into each player's
                      value, and `leads` compares the players
    Doing it once     `ratings` remembers every rating, `rated_board` redoes only what a change disturbs, and
                      `estimates` judges a tile that is not really laid, from the profiles of `growth`

Profiles and ratings never change, and are shared. So most of a search is looking up what is already known:

    What             Is kept by       Under                                          For as long as
    A bare profile   `ProfileCache`   its feature                                    some thousands fit
    A grown profile  `Layout.grown`   the cell, the segments and what they meet      the decision lasts
    A gap's odds     `Threats`        its surroundings and ports                     the `Rater` lives
    A rating         `Rater`          its profile, and its part of the `Setting`     the same
    A join           a `Rating`       the other feature's prospect                   the same
    A `Patch`        `Plot`           the empty cell                                 the position lives
"""
