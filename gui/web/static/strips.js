// Fetches the board's pictures many at a time, one under another, as a request costs a phone more than its bytes.

import { address } from "./dom.js";

/** As in `gui/web/showing/pictures.py`. */
const MAX_PICTURES = 48;
const MAX_PIXELS = 524288;

/** @typedef {{url: string, position: string}} Cut Where in a strip a picture is, as CSS's object-position. */

/** @type {Map<string, Promise<Cut>>} By name and size. */
const cuts = new Map();
/** @type {Map<string, {names: string[], strip: Promise<string>}>} Those that still take names, by size and kind. */
const filling = new Map();

/**
 * Once it has arrived. If it fails to, the next call asks again.
 * @param {string} name
 * @param {number} size
 */
export function cutOf(name, size) {
  const key = `${name}/${size}`;
  let cut = cuts.get(key);
  if (!cut) {
    cuts.set(key, (cut = order(name, size)));
    cut.catch(() => cuts.delete(key));
  }
  return cut;
}

/** @param {string} name @param {number} size */
async function order(name, size) {
  // A name begins with whether it is opaque, and a strip is all of one kind.
  const kind = `${name[0]}${size}`;
  const { names, strip } = filling.get(kind) ?? begin(kind, size);
  const index = names.push(name) - 1;
  if (names.length >= Math.min(MAX_PICTURES, Math.floor(MAX_PIXELS / size ** 2))) filling.delete(kind);
  const url = await strip;
  return { url, position: `0 ${(100 * index) / Math.max(1, names.length - 1)}%` };
}

/** @param {string} kind @param {number} size */
function begin(kind, size) {
  /** @type {string[]} */
  const names = [];
  // It goes once the present script has named all that it needs.
  const strip = Promise.resolve().then(() => {
    filling.delete(kind);
    return load(address(names.join(), size));
  });
  filling.set(kind, { names, strip });
  return { names, strip };
}

/** @param {string} url @returns {Promise<string>} */
function load(url) {
  return new Promise((resolve, reject) => {
    Object.assign(new Image(), { onload: () => resolve(url), onerror: reject, src: url });
  });
}
