// Buttons and rows of words, of which every list on the page is made.

import { sharpen, spriteImage } from "./sprites.js";
import { make, picture } from "./dom.js";

/** @typedef {import("./types.js").Button} Button */
/** @typedef {import("./types.js").Figure} Figure */
/** @typedef {import("./types.js").Row} Row */
/** @typedef {(button: Pick<Button, "id" | "label" | "question">) => void} Press */

const FIGURE_WIDTH = 280;

/** @param {Button} button @param {Press} press */
export function buttonOf(button, press) {
  const note = button.note && make("small", "", button.note);
  const made = make("button", button.role, picture(button.picture, 48), make("span", "", button.label, note));
  made.type = "button";
  made.disabled = !button.id;
  made.dataset.id = button.id;
  if (button.selected) made.setAttribute("aria-pressed", "true");
  made.onclick = () => press(button);
  return made;
}

/** @param {Row} row @param {Press} press */
export function rowOf(row, press) {
  const words = make("span", "words", row.text, row.note && make("small", "", row.note));
  const parts = [picture(row.picture, 32), words, row.value && make("b", "value", row.value)];
  const line = make(row.id ? "button" : "div", "line", ...parts);
  if (row.id) {
    line.dataset.id = row.id;
    line.onclick = () => press({ id: row.id, label: row.text, question: "" });
  }
  const buttons = row.buttons.map((button) => buttonOf(button, press));
  return make(
    "div",
    `row ${row.role}`,
    row.figure ? figureOf(row.figure) : "",
    row.text ? line : "",
    buttons.length ? make("div", "buttons", ...buttons) : "",
  );
}

/** @param {Figure} figure */
function figureOf({ sprites, box: [left, top, right, bottom] }) {
  const scale = Math.min(0.9, FIGURE_WIDTH / (right - left));
  const images = sprites.map(spriteImage);
  for (const image of images) sharpen(image, scale);
  const land = make("div", "land", ...images);
  land.style.transform = `scale(${scale}) translate(${-left}px, ${-top}px)`;
  const frame = make("div", "figure", land);
  [frame.style.width, frame.style.height] = [`${(right - left) * scale}px`, `${(bottom - top) * scale}px`];
  return frame;
}
