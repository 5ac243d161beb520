"""A guest for the tests, who looks at the page in a real browser and acts on it only by touch."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from PySide6.QtCore import QCoreApplication, QEvent
from selenium.webdriver import ActionChains

from carcanet.cli.phones import serve_phones
from scripts.browsers import touch
from tests.gui.hands import LOOPBACK, until

WITH_PHONES = replace(LOOPBACK, serve_phones=serve_phones)
# Waits inside the page, which costs far less than asking it again and again.
_WAIT = """
const done = [...arguments].pop(), given = arguments, began = Date.now();
(function look() {
  const found = (function () { %s }).apply(null, given);
  found || Date.now() - began > 2000 ? done(found || null) : setTimeout(look, 15);
})();
"""
_TEXT = "const it = document.querySelector(arguments[0]), text = it?.offsetHeight ? it.innerText : '';"
_ANSWERED = "return document.body.dataset.answers !== arguments[0]"
_BUTTONS = """
const shown = [...document.querySelectorAll(arguments[0])].filter((each) => each.getClientRects().length);
return shown.map((each) => ({ id: each.dataset.id ?? "", text: each.innerText }));
"""
# Its middle, once that is where a finger would hit it.
_MIDDLE = """
const button = document.querySelector(arguments[0]);
if (!button || button.disabled) return null;
button.scrollIntoView({ block: "nearest", inline: "nearest" });
const { x, y, width, height } = button.getBoundingClientRect();
const middle = [x + width / 2, y + height / 2];
const isHit = button.contains(document.elementFromPoint(...middle));
return isHit && [...middle, Math.min(width, height), document.body.dataset.answers];
"""
_AIM = """
const board = document.getElementById("board");
if ("moving" in board.dataset) return null;
const middle = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
const at = middle(document.querySelector(arguments[0]).getBoundingClientRect());
const isBoard = (dx, dy) => document.elementFromPoint(at[0] + dx, at[1] + dy) === board;
const isClear = [-15, 15].every((dx) => isBoard(dx, -15) && isBoard(dx, 15));
return [at, isClear, middle(board.getBoundingClientRect()), document.getElementById("land").style.transform];
"""


def serving_meanwhile(driver):
    """The tables run on this thread, and must go on while it waits for the browser."""
    execute, worker = driver.execute, ThreadPoolExecutor(1)

    def pumping(*arguments):
        future = worker.submit(execute, *arguments)
        future.add_done_callback(
            lambda _: QCoreApplication.postEvent(QCoreApplication.instance(), QEvent(QEvent.Type.User))
        )
        until(future.done)
        return future.result()

    driver.execute = pumping
    return driver


def by_id(id_):
    return f'[data-id="{id_}"]'


class Thumb:
    def __init__(self, driver, seed=0, become=lambda: None):
        """`become` gives the present tab a phone's screen."""
        self.driver, self.random, self.become = driver, random.Random(seed), become
        self._has_touch = driver.name == "chrome"

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def wait(self, script, *arguments):
        return until(lambda: self.driver.execute_async_script(_WAIT % script, *arguments))

    def text(self, selector="body"):
        return self.run(f"{_TEXT} return text", selector)

    def sees(self, words, selector="body"):
        self.wait(f"{_TEXT} return text.includes(arguments[1])", selector, words)

    def buttons(self, selector):
        return self.run(_BUTTONS, selector)

    def ids(self, selector):
        return [each["id"] for each in self.buttons(selector) if each["id"]]

    def scores(self):
        return [int(each["text"]) for each in self.buttons(".player b")]

    @property
    def is_called(self):
        return self.run("return document.body.classList.contains('your-turn')")

    def await_turn(self):
        self.wait("return document.querySelector('.your-turn:has(#waiting[hidden]) #handles button')")

    def open(self, link):
        self.driver.get(link)
        self.wait("return heading.innerText || !waiting.hidden")

    def change_tab(self):
        """Closes this one for a new one."""
        driver, old = self.driver, self.driver.current_window_handle
        driver.switch_to.new_window("tab")
        new = driver.current_window_handle
        driver.switch_to.window(old)
        driver.close()
        driver.switch_to.window(new)

    def sit(self, name, colour=None):
        until(lambda: self.buttons("#sit"))
        field = self.driver.find_element("id", "name")
        field.clear()
        field.send_keys(name)
        if colour:
            self.tap(f"#colours {by_id(colour)}", answered=False)
        self.tap("#sit")

    # Touching

    def tap_at(self, x, y):
        if self._has_touch:
            touch(self.driver, "Start", (x, y))
            touch(self.driver, "End")
        else:
            mouse = ActionChains(self.driver, duration=0)
            mouse.w3c_actions.pointer_action.move_to_location(x, y).click()
            mouse.perform()

    def drag(self, start, end):
        if self._has_touch:
            for kind, *points in (("Start", start), ("Move", end), ("End",)):
                touch(self.driver, kind, *points)
        else:
            mouse = ActionChains(self.driver, duration=0)
            mouse.w3c_actions.pointer_action.move_to_location(*start).pointer_down().move_to_location(
                *end
            ).pointer_up()
            mouse.perform()

    def answers(self):
        return self.run("return document.body.dataset.answers")

    def tap(self, selector, *, answered=True):
        """A button, which must be large enough for a thumb."""
        x, y, side, before = self.wait(_MIDDLE, selector)
        assert side >= 43.9, selector
        self.tap_at(x, y)
        if answered:
            self.wait(_ANSWERED, before)

    def tap_labelled(self, label, where="body", *, then_yes=False):
        def find():
            return next(
                (b["id"] for b in self.buttons(f"{where} button") if b["id"] and label in b["text"]), None
            )

        self.tap(f"{where} {by_id(until(find))}", answered=not then_yes)
        if then_yes:
            self.tap("#yes")

    def from_menu(self, label, **how):
        self.tap("#tools .menu")
        self.tap_labelled(label, "#sheet", **how)

    def aim_at(self, id_):
        """Pans to a target and taps it: twice, if the first tap only brings the view closer."""
        before, selector = self.answers(), f"#aims {by_id(id_)}"
        self.taps_to_aim = 0
        for _ in range(20):
            at, is_clear, middle, view = self.wait(_AIM, selector)
            if not is_clear:
                way = [max(-90, min(90, to - now)) for to, now in zip(middle, at, strict=True)]
                self.drag(middle, (middle[0] + way[0], middle[1] + way[1]))
                continue
            self.tap_at(*at)
            self.taps_to_aim += 1
            self.wait(f"{_ANSWERED} || land.style.transform !== arguments[1]", before, view)
            if self.answers() != before:
                return
        raise AssertionError(f"{id_} cannot be reached")

    def aim_box(self, id_):
        self.wait("return !('moving' in board.dataset)")
        return self.run("return document.querySelector(arguments[0]).getBoundingClientRect()", by_id(id_))

    # Playing

    def confirm(self):
        self.tap("#handles .confirm")

    def can_confirm(self):
        return bool(self.ids("#handles .confirm"))

    def lay_tile(self):
        """On trial, at any cell."""
        self.aim_at(self.random.choice(self.ids("#aims .cell")))

    def take_turn(self, table):
        """Any move, and perhaps a figure with it."""
        moves = len(table.history)
        if not self.can_confirm() and self.ids("#aims .cell"):
            self.lay_tile()
            if self.ids("#handles .rotate") and self.random.random() < 0.3:
                self.tap("#handles .rotate")
            if (spots := self.ids("#aims .spot")) and self.random.random() < 0.4:
                self.aim_at(self.random.choice(spots))
        self.finish_move(table, moves)

    def finish_move(self, table, moves):
        """Confirms as soon as it can."""
        for _ in range(12):
            if len(table.history) > moves:
                break
            if self.can_confirm():
                self.confirm()
            elif aims := self.ids("#aims button"):
                self.aim_at(aims[-1])
            elif picks := [id_ for id_ in self.ids("#choices button") if " mark " in id_ or " move " in id_]:
                self.tap(f"#choices {by_id(picks[-1])}")
        until(lambda: len(table.history) > moves)
        self.wait("return !document.querySelector(arguments[0])", f'footer [data-id*=".{moves} "]')
