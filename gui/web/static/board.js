// The board: pictures on one layer that the browser moves as a whole, and the targets among them.

import { Camera } from "./camera.js";
import { byId, fill, make } from "./dom.js";
import { listen } from "./gestures.js";
import { spriteImage, suit, TILE } from "./sprites.js";

/** @typedef {import("./types.js").Aim} Aim */
/** @typedef {import("./types.js").Board} Board */
/** @typedef {import("./types.js").Box} Box */

/** The least size of a target, in pixels. */
const THUMB = 44;
/** The view comes no closer for crowded targets, and none by itself for anything else. */
const CLOSEST = 4;
const AT_EASE = 1.1;
const REST_MS = 120;

export class BoardView {
  /** @param {{choose: (id: string) => void, look: (x: number, y: number) => void}} on */
  constructor(on) {
    this.on = on;
    this.element = byId("board");
    this.land = byId("land");
    this.aims = byId("aims");
    /** @type {?Board} */
    this.board = null;
    this.camera = new Camera(() => this.draw());
    /** Whether the player has moved the view, which then stays until it is their turn. */
    this.isHeld = false;
    /** @type {?{x: number, y: number, scale: number}} The view before it came closer by itself. */
    this.before = null;
    this.resting = 0;
    /** The scale at which the browser last painted the layer. */
    this.paintedAt = 0;
    const hold = () => ([this.isHeld, this.before] = [true, null]);
    listen(this.element, {
      tap: (x, y) => this.tap(...this.camera.toBoard(x, y)),
      pan: (dx, dy) => hold() && this.camera.pan(dx, dy),
      zoom: (factor, x, y) => hold() && this.camera.zoom(factor, x, y),
    });
    new ResizeObserver(() => this.measure()).observe(this.element);
  }

  /** @param {?Board} board */
  show(board) {
    const old = this.board;
    this.board = board;
    this.element.hidden = !board;
    document.body.classList.toggle("has-board", Boolean(board));
    const added = fill(this.land, board?.sprites ?? [], spriteImage);
    fill(this.aims, board?.aims ?? [], (aim) => this.aimButton(aim));
    if (!board) return;
    this.camera.limits = board.box;
    if (!old) this.camera.width = 0;
    const aiming = (/** @type {Board} */ each) => JSON.stringify([each.focus, each.aims.length, each.focus ? 0 : each.box]);
    if (!this.camera.width) this.measure();
    else if (old && aiming(old) !== aiming(board)) this.follow();
    this.suit(added);
  }

  /**
   * For a keyboard or a screen reader. A finger is judged by `tap`.
   * @param {Aim} aim
   */
  aimButton(aim) {
    const button = make("button", aim.is_cell ? "cell" : "spot");
    [button.style.left, button.style.top] = [`${aim.x}px`, `${aim.y}px`];
    button.setAttribute("aria-label", aim.label);
    button.dataset.id = aim.id;
    button.onclick = () => this.on.choose(aim.id);
    return button;
  }

  measure() {
    const { camera, element, board } = this;
    const isFirst = !camera.width;
    [camera.width, camera.height] = [element.clientWidth, element.clientHeight];
    if (!board || !camera.width) return;
    if (isFirst) {
      const [left, top, right, bottom] = board.box;
      camera.jump((left + right) / 2, (top + bottom) / 2, this.wholeScale(board));
    }
    this.draw();
    if (!this.isHeld || isFirst) this.follow();
  }

  /** @param {Board} board */
  wholeScale(board) {
    return Math.min(this.camera.scaleToFit(board.box), Math.max(AT_EASE, this.camera.height / 700));
  }

  /** All of the board, until the next turn of one's own. */
  fit() {
    if (!this.board) return;
    [this.isHeld, this.before] = [false, null];
    const [left, top, right, bottom] = this.board.box;
    this.camera.glide((left + right) / 2, (top + bottom) / 2, this.wholeScale(this.board));
  }

  /** Brings what matters into view, close enough for a thumb, and goes back afterwards. */
  follow() {
    const { board, camera } = this;
    if (!board) return;
    if (board.focus) {
      const [left, top, right, bottom] = board.focus;
      const within = board.aims.filter(({ x, y }) => left <= x && x <= right && top <= y && y <= bottom);
      const fitting = camera.scaleToFit(board.focus);
      // Targets that crowd all over the board are left for a tap to come closer to.
      const needed = Math.min(roomFor(within, within), fitting);
      const hasOneTile = Math.max(right - left, bottom - top) < 2 * TILE;
      const usual = Math.max((this.before ?? camera.goal).scale, hasOneTile || !board.aims.length ? AT_EASE : 0);
      const scale = Math.max(needed, Math.min(usual, fitting));
      if (scale === camera.goal.scale) return camera.reveal(board.focus);
      this.before ??= camera.goal;
      camera.glide((left + right) / 2, (top + bottom) / 2, scale);
    } else if (!this.isHeld) {
      this.fit();
    } else if (this.before) {
      camera.glide(this.before.x, this.before.y, this.before.scale);
      this.before = null;
    }
  }

  /** @param {number} x @param {number} y */
  tap(x, y) {
    const { board, camera } = this;
    if (!board || camera.isGliding) return;
    const { scale } = camera.now;
    const away = (/** @type {Aim} */ aim) => Math.hypot(aim.x - x, aim.y - y);
    const isOn = (/** @type {Aim} */ aim) => Math.max(Math.abs(aim.x - x), Math.abs(aim.y - y)) <= TILE / 2;
    const near = board.aims.filter((aim) => !aim.is_cell && away(aim) <= Math.max(THUMB / 2 / scale, 13));
    const [aim] = [...near.sort((a, b) => away(a) - away(b)), ...board.aims.filter((a) => a.is_cell && isOn(a))];
    const needed = aim ? roomFor([aim], board.aims) : 0;
    if (aim && needed > scale * 1.01) {
      this.before ??= camera.goal;
      camera.glide(aim.x, aim.y, Math.max(needed, scale * 1.5));
    } else if (aim) {
      this.on.choose(aim.id);
    } else if (board.turning && isOn(board.turning)) {
      this.on.choose(board.turning.id);
    } else {
      this.on.look(x, y);
    }
  }

  draw() {
    const { now, width, height } = this.camera;
    const [x, y] = [width / 2 - now.x * now.scale, height / 2 - now.y * now.scale];
    this.land.style.transform = this.aims.style.transform = `translate(${x}px, ${y}px) scale(${now.scale})`;
    this.element.dataset.moving = "";
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.rest(), REST_MS);
  }

  /** @param {Iterable<Element>} images */
  suit(images) {
    const { goal, width, height } = this.camera;
    const [across, down] = [width / 2 / goal.scale, height / 2 / goal.scale];
    /** @type {Box} */
    const view = [goal.x - across, goal.y - down, goal.x + across, goal.y + down];
    for (const image of width ? images : []) suit(image, goal.scale, view);
  }

  rest() {
    if (this.camera.isGliding) return;
    this.suit(this.land.children);
    delete this.element.dataset.moving;
    // A layer that will change is only ever stretched, so for a moment it must be one that will not.
    if (this.paintedAt !== this.camera.now.scale) {
      this.paintedAt = this.camera.now.scale;
      this.land.style.willChange = "auto";
      requestAnimationFrame(() => requestAnimationFrame(() => (this.land.style.willChange = "")));
    }
  }
}

/**
 * The least scale at which each of `aims` has a thumb's room among `all`.
 * @param {Aim[]} aims
 * @param {Aim[]} all
 */
function roomFor(aims, all) {
  let gap = TILE;
  for (const aim of aims.filter((each) => !each.is_cell)) {
    for (const other of all) {
      if (other !== aim && !other.is_cell) gap = Math.min(gap, Math.hypot(aim.x - other.x, aim.y - other.y));
    }
  }
  return Math.min(THUMB / gap, CLOSEST);
}
