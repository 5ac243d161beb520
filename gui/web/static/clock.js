// The time left, counted down here between two words from the computer.

import { byId } from "./dom.js";

const LAST_SECONDS = 10;
let timer = 0;

/** @param {?import("./types.js").Clock} clock */
export function showClock(clock) {
  const [element, since] = [byId("clock"), performance.now()];
  clearInterval(timer);
  element.hidden = !clock;
  if (!clock) return;
  const tick = () => {
    const left = Math.max(0, Math.ceil(clock.seconds - (clock.running ? (performance.now() - since) / 1000 : 0)));
    element.textContent = `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}`;
    element.classList.toggle("urgent", left <= LAST_SECONDS);
  };
  tick();
  timer = setInterval(tick, 250);
}
