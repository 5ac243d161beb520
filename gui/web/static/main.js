// Shows each part of the page as the computer describes it, and sends back what was tapped.

import { call } from "./alarm.js";
import { BoardView } from "./board.js";
import { showClock } from "./clock.js";
import { address, byId, fill, make, picture, sizeFor } from "./dom.js";
import { Link, stored } from "./link.js";
import { buttonOf, rowOf } from "./rows.js";

/** @typedef {import("./types.js").Page} Page */
/** @typedef {import("./types.js").Button} Button */
/** @typedef {import("./types.js").Row} Row */

/** A button that sends something takes no tap for this long after it has come: that tap was meant for another. */
const STRAY_MS = 350;
const TOAST_MS = 5000;
const MAX_TOASTS = 3;
const HANDLES = ["back", "rotate", "confirm"];
/** @type {Record<string, string>} The tools' pictures, as strokes in a square of 24. */
const GLYPHS = {
  hint: "M9 17v-2a6.5 6.5 0 1 1 6 0v2zM10 21h4",
  fit: "M3 9V3h6M15 3h6v6M21 15v6h-6M9 21H3v-6",
  history: "M3 12a9 9 0 1 0 2.6-6.4L3 8.5M3 3v5.5h5.5M12 7v5l3.5 2",
  menu: "M3 6h18M3 12h18M3 18h18",
};
const SVG = "http://www.w3.org/2000/svg";

/** @type {Record<string, string>} The page's own, kept for when the computer cannot be reached. */
let words = JSON.parse(stored("words") || "{}");
/** @type {Partial<Page>} */
let page = {};
let colour = "";
let answers = 0;

const link = new Link(hear, showWaiting);
const board = new BoardView({
  choose: (id) => link.ask({ choose: id }),
  look: (x, y) => link.ask({ look: [Math.round(x), Math.round(y)] }),
});

/** @type {import("./rows.js").Press} */
function press({ id, label, question }) {
  if (!question) return link.ask({ choose: id });
  const [dialog, yes] = [byId("question"), byId("yes")];
  byId("question-text").textContent = question;
  yes.textContent = label;
  yes.dataset.id = id;
  guard(yes);
  yes.onclick = () => {
    dialog.hidden = true;
    link.ask({ choose: id });
  };
  dialog.hidden = false;
}

/** @param {HTMLElement} element */
function guard(element) {
  const button = /** @type {HTMLButtonElement} */ (element);
  button.disabled = true;
  button.classList.add("guarded");
  setTimeout(() => {
    button.disabled = false;
    button.classList.remove("guarded");
  }, STRAY_MS);
}

/** @param {string} id @param {Row[]} rows */
function showRows(id, rows) {
  fill(byId(id), rows, (row) => rowOf(row, press));
  byId(id).hidden = !rows.length;
}

/** @param {Record<string, Button>} buttons @param {string[]} places @returns {[string, Button][]} */
function inOrder(buttons, places) {
  return places.filter((place) => place in buttons).map((place) => [place, buttons[place]]);
}

/** @param {[string, Button]} entry */
function handle([place, button]) {
  const made = buttonOf(button, press);
  made.className = place === "confirm" ? "confirm primary" : place;
  if (place === "confirm" && button.id) guard(made);
  return made;
}

/** @param {[string, Button]} entry */
function tool([place, button]) {
  const [glyph, stroke] = [document.createElementNS(SVG, "svg"), document.createElementNS(SVG, "path")];
  stroke.setAttribute("d", GLYPHS[place]);
  glyph.setAttribute("viewBox", "0 0 24 24");
  glyph.append(stroke);
  const made = make("button", `round ${place}`, glyph);
  made.setAttribute("aria-label", button.label);
  made.dataset.id = button.id;
  made.onclick = () => (place === "fit" ? board.fit() : press(button));
  return made;
}

/** @param {import("./types.js").Player} player */
function playerChip(player) {
  const supply = make("span", "supply", picture(player.picture, 18), `${player.followers}`);
  const name = make("span", "name", player.name);
  const chip = make("button", "player", name, make("b", "", `${player.score}`), supply);
  chip.classList.toggle("deciding", player.deciding);
  chip.classList.toggle("absent", Boolean(player.status));
  chip.classList.toggle("you", player.is_you);
  chip.style.setProperty("--colour", player.colour);
  if (player.team) {
    chip.append(make("span", "team", `${player.team.score}`));
    chip.style.setProperty("--partner", player.team.colour);
  }
  chip.onclick = () => page.tools?.players && press(page.tools.players);
  return chip;
}

/** @param {Page["form"]} form */
function showForm(form) {
  const [element, name] = [byId("form"), /** @type {HTMLInputElement} */ (byId("name"))];
  element.hidden = !form;
  if (!form) return;
  name.value ||= form.name || stored("name");
  name.maxLength = form.most_letters;
  name.placeholder = name.ariaLabel = words.name;
  byId("sit").textContent = form.submit;
  colour = (form.colours.find(({ id }) => id === colour) ?? form.colours[0])?.id ?? "";
  const colours = form.colours.map((each) => ({ ...each, selected: each.id === colour }));
  fill(byId("colours"), colours, (each) =>
    buttonOf(each, ({ id }) => {
      colour = id;
      showForm(form);
    }),
  );
  element.onsubmit = (event) => {
    event.preventDefault();
    name.blur();
    stored("name", name.value);
    link.ask({ name: name.value, colour });
  };
}

/** @type {{[Part in keyof Page]: (part: Page[Part]) => void}} */
const SHOW = {
  prompt({ heading, detail, picture: name, rule }) {
    const tile = /** @type {HTMLImageElement} */ (byId("tile"));
    byId("heading").textContent = heading;
    byId("detail").textContent = detail;
    byId("rule").hidden = !rule;
    byId("rule").ariaLabel = rule?.label ?? "";
    byId("rule").onclick = () => rule && press(rule);
    tile.hidden = !name;
    if (name) tile.src = address(name, sizeFor(64));
  },
  your_turn(isYours) {
    document.body.classList.toggle("your-turn", isYours);
    document.title = isYours ? `${words.your_turn} – Carcanet` : "Carcanet";
    const bar = getComputedStyle(document.body).getPropertyValue("--bar");
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", bar);
  },
  calls: (count) => count > (page.calls ?? 0) && call(),
  form: showForm,
  rows: (rows) => showRows("rows", rows),
  players: (players) => fill(byId("players"), players, playerChip),
  tiles_left: (text) => (byId("tiles-left").textContent = text),
  clock: showClock,
  notices: (rows) => showRows("notices", rows),
  stage: (row) => showRows("stage", row ? [row] : []),
  choices: (buttons) => fill(byId("choices"), buttons, (button) => buttonOf(button, press)),
  handles: (handles) => fill(byId("handles"), inOrder(handles, HANDLES), handle),
  tools: (tools) => fill(byId("tools"), inOrder(tools, Object.keys(GLYPHS)), tool),
  caption: (row) => showRows("caption", row ? [row] : []),
  sheet(sheet) {
    byId("sheet").hidden = !sheet;
    byId("sheet-title").textContent = sheet?.title ?? "";
    showRows("sheet-rows", sheet?.rows ?? []);
    if (sheet && !history.state) history.pushState("list", "");
    if (sheet?.title !== page.sheet?.title) byId("sheet-rows").scrollTop = 0;
  },
  // Last, as it takes the room that the others leave.
  board: (now) => board.show(now),
};

/** @param {import("./types.js").Message} message */
function hear(message) {
  if (message.words) {
    words = message.words;
    stored("words", JSON.stringify(words));
    document.documentElement.lang = words.language;
    byId("no").textContent = words.cancel;
    byId("sheet-close").ariaLabel = words.close;
  }
  const changes = message.page ?? {};
  for (const part of /** @type {(keyof Page)[]} */ (Object.keys(SHOW))) {
    if (part in changes) SHOW[part](/** @type {never} */ (changes[part]));
  }
  page = { ...page, ...changes };
  if (message.page) byId("waiting").hidden = true;
  // A picture may have failed to come while the computer was out of reach.
  if (message.own_token) board.rest();
  for (const row of message.toasts ?? []) toast(row);
  // Tells a test or a benchmark that its tap has had its answer.
  if (message.answers) document.body.dataset.answers = `${(answers += 1)}`;
}

/** @param {Row} row */
function toast(row) {
  const [toasts, made] = [byId("toasts"), rowOf(row, press)];
  toasts.append(made);
  if (toasts.children.length > MAX_TOASTS) toasts.firstElementChild?.remove();
  setTimeout(() => made.remove(), TOAST_MS + 40 * row.note.length);
}

/** @param {?import("./types.js").Refusal} why */
function showWaiting(why) {
  byId("waiting-text").textContent = why?.text ?? words.unreachable ?? "…";
  byId("retry").textContent = words.play_here;
  byId("retry").hidden = why?.until !== "tap";
  byId("question").hidden = true;
  byId("waiting").hidden = false;
  SHOW.your_turn(false);
}

const closeSheet = () => page.sheet && link.ask({ choose: page.sheet.close });
byId("sheet-close").onclick = closeSheet;
byId("sheet").onclick = (event) => event.target === event.currentTarget && closeSheet();
// The phone's own Back closes what is open, and leaves the game only when nothing is.
addEventListener("popstate", () => {
  byId("question").hidden = true;
  closeSheet();
});
byId("no").onclick = () => (byId("question").hidden = true);
byId("retry").onclick = () => link.connect();
