"""Plays a whole game through two views, and prints what each person saw. `test_view.py` runs it."""

import json
import random
import sys
from dataclasses import asdict

sys.modules["PySide6"] = sys.modules["shiboken6"] = None

import trio  # noqa: E402

from carcanet.expansions import make_setup  # noqa: E402
from carcanet.languages import language  # noqa: E402
from carcanet.table import Phase, Table  # noqa: E402
from gui.board.curves import CENTRE  # noqa: E402
from gui.board.places import Pointer, corner_of  # noqa: E402
from gui.turn.viewer import Viewer  # noqa: E402


class Person:
    """Chooses at random among what the view offers, by id alone."""

    def __init__(self, table, player, code):
        self.viewer, self.luck = (
            Viewer(table, language(code), [table.seats[player].id]),
            random.Random(player),
        )
        self.said, self.asked, self.figures, self.lines = set(), set(), set(), []

    def look(self):
        self.lines += [line.text for line in self.viewer.update().lines]
        return self.see()

    def see(self):
        view = self.viewer.view(farms=True)
        scene = view.scene
        middle = Pointer(corner_of(self.luck.choice([*scene.state.board.frontier])) + CENTRE)
        self.said |= {view.prompt.heading, view.confirming, self.viewer.caption(scene, middle).text}
        self.said |= {text for choice in view.choices for text in (choice.label, choice.explanation)}
        self.figures |= {token.figure for token in scene.tokens}
        self.asked.add(view.asked)
        json.dumps([asdict(choice) for choice in view.choices])
        # Hashing fails on anything that could be changed.
        hash((view.prompt, view.choices, *scene.tokens, *scene.land, *scene.traces, *scene.targets))
        return view

    def move(self, view):
        while view.choices or view.handles or view.scene.targets:
            targets = view.scene.targets
            ids = [target.id for target in targets if target.depth == targets[-1].depth]
            ids = self.luck.sample(ids, min(len(ids), 3)) + [choice.id for choice in view.choices]
            ids += ["confirm"] * 8 if "confirm" in view.handles else []
            chosen = self.luck.choice([*ids, *view.handles])
            self.said |= {self.viewer.outcome(target).text for target in targets if target.id == chosen}
            assert self.viewer.choose(chosen)
            view = self.see()


async def main():
    table = Table.local("甲", setup=make_setup(["grand"]), seed=b"view")
    table.lobby.add_seat("乙")
    table.lobby.start()
    async with trio.open_nursery() as nursery:
        nursery.start_soon(table.run)
        while table.game is None:
            await trio.sleep(0.001)
        people = [Person(table, 0, "de"), Person(table, 1, "zh_TW")]
        while table.phase is not Phase.OVER:
            moves, mover = len(table.history), table.game.decision.player
            views = [person.look() for person in people]
            assert not views[1 - mover].asked
            assert not people[1 - mover].viewer.choose("confirm")
            people[mover].move(views[mover])
            while len(table.history) == moves:
                await trio.sleep(0.001)
        ends = [person.look().scene.state for person in people]
        assert all(end.decision is None and end.scores == table.game.scores for end in ends)
        seen = [{key: list(getattr(p, key)) for key in ("said", "asked", "figures", "lines")} for p in people]
        print(json.dumps({"tiles": len(ends[0].board.tiles), "people": seen}))
        table.leave()


trio.run(main)
