// Which part of the board is in view.

/** @typedef {import("./types.js").Box} Box */

/** In pixels to a unit of the board, on which a tile is 100. */
const NEAREST = 4;
const FURTHEST = 0.1;
const GLIDE_MS = 220;

export class Camera {
  /** @param {() => void} moved */
  constructor(moved) {
    this.moved = moved;
    /** The point of the board in the middle of the view, and the scale. */
    this.now = { x: 50, y: 50, scale: 1 };
    this.goal = this.now;
    this.width = this.height = 0;
    /** @type {Box} The middle of the view stays on it, so that the board cannot be lost. */
    this.limits = [0, 0, 100, 100];
  }

  get isGliding() {
    return this.now !== this.goal;
  }

  /** @param {number} x @param {number} y @returns {[number, number]} */
  toBoard(x, y) {
    const { now } = this;
    return [now.x + (x - this.width / 2) / now.scale, now.y + (y - this.height / 2) / now.scale];
  }

  /** @param {Box} box */
  scaleToFit([left, top, right, bottom]) {
    return Math.min(this.width / (right - left), this.height / (bottom - top));
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    const { x, y, scale } = this.now;
    this.jump(x - dx / scale, y - dy / scale, scale);
  }

  /**
   * The point under `x`, `y` stays there.
   * @param {number} factor
   * @param {number} x
   * @param {number} y
   */
  zoom(factor, x, y) {
    const [atX, atY] = this.toBoard(x, y);
    const scale = clamp(this.now.scale * factor, FURTHEST, NEAREST);
    this.jump(atX - (x - this.width / 2) / scale, atY - (y - this.height / 2) / scale, scale);
  }

  /** @param {number} x @param {number} y @param {number} scale */
  jump(x, y, scale) {
    const [left, top, right, bottom] = this.limits;
    this.now = this.goal = { x: clamp(x, left, right), y: clamp(y, top, bottom), scale };
    this.moved();
  }

  /**
   * Moves no further than it must to have `box`, which fits, in view.
   * @param {Box} box
   */
  reveal([left, top, right, bottom]) {
    const { scale } = this.goal;
    const [across, down] = [this.width / 2 / scale, this.height / 2 / scale];
    const x = clamp(this.goal.x, right - across, left + across);
    const y = clamp(this.goal.y, bottom - down, top + down);
    this.glide(x, y, scale);
  }

  /** @param {number} x @param {number} y @param {number} scale */
  glide(x, y, scale) {
    const [from, began] = [this.now, performance.now()];
    const goal = (this.goal = { x, y, scale: clamp(scale, FURTHEST, NEAREST) });
    const isThere = x === from.x && y === from.y && goal.scale === from.scale;
    const atOnce = isThere || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
    const step = () => {
      if (this.goal !== goal) return;
      const left = atOnce ? 0 : Math.max(0, 1 - (performance.now() - began) / GLIDE_MS) ** 2;
      const between = (/** @type {"x" | "y" | "scale"} */ key) => goal[key] + (from[key] - goal[key]) * left;
      this.now = left ? { x: between("x"), y: between("y"), scale: between("scale") } : goal;
      this.moved();
      if (left) requestAnimationFrame(step);
    };
    step();
  }
}

/** @param {number} value @param {number} least @param {number} most */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
