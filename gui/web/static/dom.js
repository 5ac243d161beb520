// Making elements. Words only ever go in as text, never as markup.

/** The sizes at which the computer paints pictures. */
const SIZES = [32, 64, 96, 128, 192, 256, 384, 512, 1024];
/** A finer screen than this is not worth the bytes. */
const MAX_DENSITY = 2;

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...(Node | string)} children Empty strings are left out.
 */
export function make(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children.filter(Boolean));
  return made;
}

/** @param {number} cssPixels */
export function sizeFor(cssPixels) {
  const wanted = cssPixels * Math.min(devicePixelRatio, MAX_DENSITY);
  return SIZES.find((size) => size >= wanted * 0.9) ?? Math.max(...SIZES);
}

/** @param {string} name @param {number} size One of SIZES. */
export function address(name, size) {
  return `/pictures/${name}/${size}`;
}

/** @param {string} name @param {number} cssPixels */
export function picture(name, cssPixels) {
  if (!name) return "";
  const image = make("img", "");
  image.alt = "";
  image.src = address(name, sizeFor(cssPixels));
  return image;
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Fills `parent` with an element for each item. One that has not changed stays, and so does a tap on it.
 * Returns the new ones.
 * @template Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} build
 */
export function fill(parent, items, build) {
  const keys = items.map((item) => JSON.stringify(item));
  const wanted = new Set(keys);
  /** @type {Map<string, Element>} */
  const kept = new Map();
  for (const child of [...parent.children]) {
    const key = shown.get(child) ?? "";
    if (wanted.has(key) && !kept.has(key)) kept.set(key, child);
    else child.remove();
  }
  /** @type {Element[]} */
  const added = [];
  let next = parent.firstElementChild;
  keys.forEach((key, index) => {
    const child = kept.get(key) ?? build(items[index]);
    if (!kept.delete(key)) added.push(child);
    shown.set(child, key);
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  });
  return added;
}
