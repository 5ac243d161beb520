"""What is played and said in the guided game, step by step.

The learner and the tutor take turns, so a step's `tutor` comes between two steps' `task`s. The words hold
no figure about the game: `GuideProgress.facts` fills their fields from the engine.
"""

from typing import NamedTuple

from carcanet.engine import Spot
from gui.i18n import phrase


class Step(NamedTuple):
    text: str
    tutor: str = ""
    """The tutor's turn, made as the step begins."""
    task: str = ""
    """The learner's turn. Without one, the step waits for Next."""
    about: Spot | None = None
    """The feature that is lit, and that the words' figures are about."""
    follower: str = ""
    """What is said once the tile lies right, if the task places a follower."""
    unaided: bool = False
    """The learner looks for the move, and is shown it only on request or after missing twice."""


class Lesson(NamedTuple):
    title: str
    steps: tuple[Step, ...]


_ROAD, _CITY, _MONASTERY = Spot((0, 0), 1), Spot((0, 0), 0), Spot((0, 1), 0)
_TUTORS_ROAD, _TUTORS_CITY, _TUTORS_FIELD = Spot((-1, 1), 1), Spot((2, -1), 0), Spot((-2, 0), 2)
_FIELD = Spot((0, 0), 2)

LESSONS = (
    Lesson(
        phrase("Laying tiles"),
        (
            Step(
                phrase(
                    "Welcome! In Carcassonne you build a landscape together, one tile at a time, and score "
                    "for the parts that you claim.\n\nYou are red, and I am blue. This tile starts the map."
                )
            ),
            Step(
                phrase(
                    "Each turn you draw a tile. Yours is above the board.\n\nSides that touch must match: "
                    "road to road, city to city, grass to grass. Let's make the road longer."
                ),
                task="FFRR 1,0 r0",
            ),
            Step(
                phrase(
                    "That was a whole turn! Then I laid my tile, the one with the blue corners.\n\n"
                    "It is a crossing, and a road ends at a crossing."
                ),
                tutor="FRRR -1,0 r0",
            ),
        ),
    ),
    Lesson(
        phrase("Roads"),
        (
            Step(
                phrase(
                    "Points come from followers, and you have {followers}. After laying a tile, you may "
                    "put one on that tile.\n\nAdd to the road, and claim it."
                ),
                task="FFRR 1,1 r2; place follower 1,1:0",
                follower=phrase("Click the dot on the road, to put a follower there."),
            ),
            Step(
                phrase(
                    "The whole lit road is yours. I have claimed another one.\n\n"
                    "A road scores when both its ends are closed. Close yours with this crossing."
                ),
                tutor="CRFR -1,1 r3; place follower -1,1:1",
                task="RRRR 2,1 r0",
                about=_ROAD,
            ),
            Step(
                phrase(
                    "Your first points! A completed road pays {each} for each tile. Yours has {tiles} "
                    "tiles, so you score {points}.\n\nYour follower comes back, ready to be used again."
                ),
                about=_ROAD,
            ),
        ),
    ),
    Lesson(
        phrase("Cities"),
        (
            Step(
                phrase(
                    "Cities pay more than roads. You have drawn a piece of city with a shield.\n\n"
                    "Join it to the lit city."
                ),
                tutor="FFRR -1,2 r2",
                task="CFFC.2 0,-1 r2; place follower 0,-1:0",
                about=_CITY,
                follower=phrase("Click the dot in the city. A follower there is called a knight."),
            ),
            Step(
                phrase(
                    "A city is completed when its wall has no gap.\n\n"
                    "This time, find the place yourself: where does your tile close your city?"
                ),
                tutor="FRFR 1,2 r0",
                task="CFFF 1,-1 r3",
                about=_CITY,
                unaided=True,
            ),
            Step(
                phrase(
                    "Well done! A completed city pays {each} for each tile and {each} for each shield. "
                    "That makes {points}."
                ),
                about=_CITY,
            ),
            Step(
                phrase(
                    "Here is a trick. Nobody had claimed this little city, so I closed it and put a knight "
                    "in it in the same turn.\n\nI scored {points}, and he came straight back."
                ),
                tutor="CRFR -2,1 r1; place follower -2,1:0",
                about=Spot((-2, 1), 0),
            ),
        ),
    ),
    Lesson(
        phrase("Monasteries"),
        (
            Step(
                phrase(
                    "You have drawn a monastery. It is completed when tiles surround it on every side and "
                    "corner, so a gap is a fine place for it."
                ),
                task="FFFF 0,1 r0; place follower 0,1:0",
                follower=phrase("Click the dot on the monastery. A follower there is called a monk."),
            ),
            Step(
                phrase(
                    "I have a monk too, now. But yours is almost done: anybody's tiles count.\n\n"
                    "Can you complete your monastery?"
                ),
                tutor="FFRF 2,0 r0; place follower 2,0:1",
                task="FRFR 0,2 r0",
                about=_MONASTERY,
                unaided=True,
            ),
            Step(
                phrase(
                    "Surrounded! A monastery pays {each} for its own tile and for each one around it: "
                    "{points} points."
                ),
                about=_MONASTERY,
            ),
        ),
    ),
    Lesson(
        phrase("Sharing"),
        (
            Step(
                phrase(
                    "I have claimed a new city. You may never put a follower in a city, or on a road, that "
                    "already has one.\n\nBut there is a way in. Start a separate city close to mine."
                ),
                tutor="CFFF 2,-1 r1; place follower 2,-1:0",
                task="CFFF 3,0 r0; place follower 3,0:0",
                about=_TUTORS_CITY,
                follower=phrase("This city does not touch mine, so it is free. Put a knight in it."),
            ),
            Step(
                phrase("Meanwhile, I have completed my long road, for {points} points."),
                tutor="FFRR 2,2 r1",
                about=_TUTORS_ROAD,
            ),
            Step(
                phrase("Now for your way in. Can you join your city and mine into one?"),
                task="CFFC.1 3,-1 r3",
                unaided=True,
            ),
            Step(
                phrase(
                    "We had one knight each, so we both score the full {points}.\n\n"
                    "Whoever has the most followers takes the points. With one more, you would have left "
                    "me nothing!"
                ),
                about=_TUTORS_CITY,
            ),
        ),
    ),
    Lesson(
        phrase("Farmers"),
        (
            Step(
                phrase(
                    "I have laid a follower down in the grass: a farmer. His field is lit. It reaches as "
                    "far as roads and walls let it.\n\nA farmer never comes back. When the game ends, his "
                    "field pays {each} for each completed city beside it."
                ),
                tutor="FFRR -2,0 r3; place follower -2,0:2",
                about=_TUTORS_FIELD,
            ),
            Step(
                phrase(
                    "This field is better than mine. It touches {cities} completed cities, and it has no "
                    "farmer yet: that is my monk by the monastery.\n\nAdd your tile to the field."
                ),
                task="FFRR -1,-1 r1; place follower -1,-1:1",
                about=_FIELD,
                follower=phrase("The diamonds are for farmers. Click the one in the lit field."),
            ),
            Step(
                phrase(
                    "The last tile! Your field is worth {points} so far.\n\n"
                    "Can you complete one more city beside it, and score that city too?"
                ),
                tutor="CRRF 4,0 r0; place follower 4,0:1",
                task="CFFF 4,-1 r2; place follower 4,-1:0",
                about=_FIELD,
                follower=phrase("That is the place. Now remember my trick: nobody has claimed this city."),
                unaided=True,
            ),
            Step(
                phrase(
                    "You scored {points} for the city, and it makes your field worth more too.\n\n"
                    "The tiles have run out. Now comes the final count: whatever is unfinished still pays "
                    "a little, and then the farmers are paid."
                ),
                about=Spot((4, 0), 0),
            ),
        ),
    ),
)
