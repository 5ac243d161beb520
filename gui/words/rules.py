"""The rules, as the window explains them."""

from gui.i18n import phrase

RULES = {
    "base": (
        phrase(
            "On your turn, lay the tile so that every side it shares with another tile matches. Then you may "
            "put one follower on it, provided that the road, city, monastery or field has none yet."
        ),
        phrase(
            "A completed road pays 1 a tile, a city 2 a tile and 2 a shield, and a monastery with all eight "
            "neighbours 9. The points go to whoever has the most followers there, in full to each in a tie, "
            "and the followers come back."
        ),
        phrase(
            "When the tiles run out, unfinished features pay 1 for each tile and shield, and each field pays "
            "3 for every completed city beside it."
        ),
    ),
    "inns": (
        phrase(
            "Your big follower counts as two. An inn makes a completed road pay 2 a tile, and a cathedral "
            "makes a completed city pay 3 a tile and shield. Left unfinished, they pay nothing."
        ),
    ),
    "traders": (
        phrase(
            "Put your builder on a road or city where you have a follower: extending it later gives you one "
            "more tile that turn. Put your pig in a field where you have a farmer: its cities pay you 4."
        ),
        phrase(
            "Completing a city wins you its goods. The most wine, grain and cloth each pay 10 at the end."
        ),
    ),
    "dragon": (
        phrase(
            "A volcano calls the dragon. After a dragon tile the players take turns to move it six steps, "
            "and it sends home every figure in its way. It cannot enter the fairy's tile."
        ),
        phrase(
            "Instead of placing a figure you may move the fairy. A follower beside her earns 1 at the start "
            "of your turn, and 3 when its feature is scored."
        ),
        phrase(
            "A portal lets your follower go on any free, unfinished feature. A princess lets you send a "
            "knight home from her city."
        ),
    ),
    "flier": (
        phrase(
            "A follower may fly 1 to 3 tiles along the arrow, as a die decides. It lands on an unfinished "
            "road, city or monastery, occupied or not, or else comes home."
        ),
    ),
    "messages": (
        phrase(
            "With a messenger, you choose which of your two counters moves, and your score is their sum. "
            "Stopping on a multiple of 5 brings one of these messages:"
        ),
    ),
    "ferries": (
        phrase(
            "On a lake, you join two road ends with a ferry. Whoever later extends that road may turn the "
            "nearest ferry, which can cut roads and complete them."
        ),
    ),
    "gold": (
        phrase(
            "A gold tile and one of its neighbours each get an ingot, which goes to the owner of a feature "
            "completed there. Each ingot pays 1 at the end; 2 if you have four, 3 for seven and 4 for ten."
        ),
    ),
    "mage": (
        phrase(
            "A mage tile moves the mage or the witch to an unfinished road or city. The mage adds 1 a tile; "
            "the witch halves the points, rounding up. The two may not share a feature."
        ),
    ),
    "robbers": (
        phrase(
            "A robber tile lets you set your robber by an opponent's counter. When that counter next scores, "
            "you get half as much, rounded up. Your opponent keeps every point."
        ),
    ),
    "circles": (
        phrase(
            "A crop circle stands for cities (shield), roads (ring) or fields (fork). Whoever lays it "
            "decides whether everyone adds a follower beside one of their own there, or takes one home."
        ),
    ),
    "blank": (
        phrase(
            "Once a game, instead of drawing, you may fill a hole that has tiles on all four sides. The "
            "blank ends the roads and cities around it, but is worth nothing itself."
        ),
    ),
    "sheep": (
        phrase(
            "A shepherd goes in a field and draws sheep. Each time you extend that field, either draw again "
            "or stable the flock for 1 a sheep. A wolf ends it with nothing."
        ),
        phrase(
            "A follower on a hill wins ties, and each hill hides a tile. A vineyard adds 3 to a completed "
            "monastery next to it."
        ),
    ),
    "wheel": (
        phrase(
            "A numbered tile moves the pig round the wheel. Instead of placing a follower on your tile, you "
            "may put it on a crown: when the pig stops there it earns 3, or 6 alone on two crowns."
        ),
    ),
    "river": (
        phrase("The river is laid first. Each river tile continues it, and it may not turn back on itself."),
    ),
}
EFFECTS = {
    "shields": phrase("2 for each shield in the cities where you have a knight."),
    "knights": phrase("2 for each of your followers in a city."),
    "farmers": phrase("2 for each of your followers in a field."),
    "smallest-road": phrase("Your cheapest road pays as it would at the end. The follower stays."),
    "smallest-city": phrase("Your cheapest city pays as it would at the end. The follower stays."),
    "smallest-monastery": phrase("Your cheapest monastery pays as it would at the end. The follower stays."),
    "another-tile": phrase("Play one more tile at the end of this turn."),
    "score-and-return": phrase(
        "Take a follower home. With the majority, its feature pays you as at the end."
    ),
    "fortune": phrase("The active player scores 3."),
    "tax": phrase("Each knight earns 1 for every shield and every knight of its colour in its city."),
    "famine": phrase("Each farmer earns 1 for every completed city beside its field."),
    "storm": phrase("Everyone scores 1 for each follower in their supply."),
    "inquisition": phrase("Everyone scores 2 for each of their monks."),
    "plague": phrase("Everyone takes a follower home from the board."),
}
_CIRCLE = phrase("Crop circle: you decide whether all add or remove a follower.")
_GOODS = phrase("Goods: whoever completes this city takes them.")
# What the marks on a drawn tile mean.
MARKS = {
    "shield": phrase("Shield: counts as one more tile of its city."),
    "inn": phrase("Inn: this road pays double, or nothing if unfinished."),
    "cathedral": phrase("Cathedral: this city pays 3 a tile, or nothing if unfinished."),
    **dict.fromkeys(("wine", "grain", "cloth"), _GOODS),
    "princess": phrase("Princess: may send a knight home from her city."),
    "volcano": phrase("Volcano: the dragon comes here, and no figure may."),
    "dragon": phrase("Dragon: it hunts after your action."),
    "portal": phrase("Portal: your follower may go on any free, unfinished feature."),
    "flight": phrase("Flying machine: a follower may fly along the arrow."),
    "lake": phrase("Lake: you will join two roads with a ferry."),
    "gold": phrase("Gold: one ingot goes here and one next to it."),
    "mage": phrase("Mage: you will move the mage or the witch."),
    "robber": phrase("Robber: robbers may be set."),
    **dict.fromkeys(("circle-city", "circle-road", "circle-field"), _CIRCLE),
    "hill": phrase("Hill: a follower here wins ties."),
    "vineyard": phrase("Vineyard: adds 3 to a completed monastery next to it."),
}
SHORTCUTS = (
    ("← ↑ → ↓", phrase("Go to the nearest choice on the board")),
    ("N, P", phrase("Go to the next or previous choice")),
    ("Space", phrase("Take that choice")),
    ("R", phrase("Rotate the tile")),
    ("1 … 9, 0", phrase("Press one of the buttons above the board")),
    ("Enter", phrase("Confirm")),
    ("Esc", phrase("Take back")),
    ("Shift + ← ↑ → ↓", phrase("Move the board")),
    ("+, −", phrase("Zoom")),
    ("F", phrase("Show the whole board")),
    ("O", phrase("Show or hide the farms")),
    ("H", phrase("Ask for a hint")),
    ("Tab", phrase("Go to the next control")),
    ("F1", phrase("Rules")),
    ("F2", phrase("Keyboard shortcuts")),
    ("F3", phrase("Sync panel")),
)
