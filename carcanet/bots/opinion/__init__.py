"""A second opinion for two players: by how much the judge is likely to be wrong about a position.

The judge rates each feature by formulas that leave much out, such as whether the rival has a follower to
break in with. `facts` lists what is known of each feature, gap and join, and a small `network` says what
that adds. It costs as much as ten steps, so it is asked only about the turns that are about to be searched.
"""
