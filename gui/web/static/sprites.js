// The square pictures of which a board is made, each as fine as the view needs.

import { make, sizeFor } from "./dom.js";
import { cutOf } from "./strips.js";

/** @typedef {import("./types.js").Sprite} Sprite */

export const TILE = 100;
/** On a distant board a figure, which is 33 units, stays 21 pixels for as long as it may grow. */
const FIGURE_SCALE = 21 / 33;
/** What is out of view gets a picture for this scale, to be there when a finger brings it in. */
const ROUGH = 0.3;

/** @type {WeakMap<Element, {sprite: Sprite, size: number, grown: number}>} */
const shown = new WeakMap();

/**
 * In the board's own units. It has no picture until `sharpen`.
 * @param {Sprite} sprite
 */
export function spriteImage(sprite) {
  const [, x, y, side, opacity] = sprite;
  const image = make("img", "");
  // Neighbours overlap a little, or the table would show between them.
  const drawn = side === TILE ? side + 0.6 : side;
  const { style } = image;
  [style.left, style.top] = [`${x - drawn / 2}px`, `${y - drawn / 2}px`];
  style.width = style.height = `${drawn}px`;
  style.objectFit = "cover";
  if (opacity < 1) style.opacity = `${opacity}`;
  image.alt = "";
  shown.set(image, { sprite, size: 0, grown: 1 });
  return image;
}

/**
 * Gives an image a finer picture if it needs one.
 * @param {Element} element
 * @param {number} scale
 */
export function sharpen(element, scale) {
  const [now, image] = [shown.get(element), /** @type {HTMLImageElement} */ (element)];
  if (!now) return;
  const [name, , , side] = now.sprite;
  const size = sizeFor(side * scale);
  if (size <= now.size) return;
  now.size = size;
  cutOf(name, size).then(
    ({ url, position }) => {
      if (image.src && now.size !== size) return;
      image.style.objectPosition = position;
      image.src = url;
    },
    () => (now.size = 0),
  );
}

/**
 * Grows and sharpens an image for a view of the board.
 * @param {Element} element
 * @param {number} scale
 * @param {import("./types.js").Box} view
 */
export function suit(element, scale, [left, top, right, bottom]) {
  const now = shown.get(element);
  if (!now) return;
  const [, x, y, side, , growth] = now.sprite;
  const grown = Math.min(Math.max(FIGURE_SCALE / scale, 1), growth);
  if (grown !== now.grown) /** @type {HTMLElement} */ (element).style.transform = `scale(${(now.grown = grown)})`;
  const isNear = left - side < x && x < right + side && top - side < y && y < bottom + side;
  sharpen(element, isNear ? scale * grown : Math.min(scale, ROUGH));
}
