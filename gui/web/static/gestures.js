// Fingers and a mouse on the board: what is a tap, and what pans or zooms.

/** A finger that moves further is not tapping. */
const TAP_PIXELS = 10;

/**
 * Points are in pixels from the element's corner.
 * @param {HTMLElement} element
 * @param {{tap: (x: number, y: number) => void, pan: (dx: number, dy: number) => void,
 *   zoom: (factor: number, x: number, y: number) => void}} on
 */
export function listen(element, on) {
  /** @type {Map<number, {x: number, y: number}>} */
  const fingers = new Map();
  /** @type {?{x: number, y: number}} */
  let tap = null;
  let corner = element.getBoundingClientRect();

  function grip() {
    const [one, other = one] = fingers.values();
    const spread = Math.hypot(one.x - other.x, one.y - other.y);
    return { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2, spread };
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) fingers.clear();
    corner = element.getBoundingClientRect();
    const finger = { x: event.clientX, y: event.clientY };
    fingers.set(event.pointerId, finger);
    tap = fingers.size === 1 && event.button === 0 ? finger : null;
    element.setPointerCapture(event.pointerId);
  });

  element.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    if (tap && Math.hypot(event.clientX - tap.x, event.clientY - tap.y) < TAP_PIXELS) return;
    tap = null;
    const before = grip();
    fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    const now = grip();
    on.pan(now.x - before.x, now.y - before.y);
    if (before.spread && now.spread) on.zoom(now.spread / before.spread, now.x - corner.left, now.y - corner.top);
  });

  element.addEventListener("pointerup", (event) => {
    fingers.delete(event.pointerId);
    if (tap) on.tap(tap.x - corner.left, tap.y - corner.top);
    tap = null;
  });

  element.addEventListener("pointercancel", (event) => {
    fingers.delete(event.pointerId);
    tap = null;
  });

  element.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      corner = element.getBoundingClientRect();
      on.zoom(Math.exp(-event.deltaY / 500), event.clientX - corner.left, event.clientY - corner.top);
    },
    { passive: false },
  );
}
