// An event's big screen. `gui/web/event/wall.py` describes each field.

import { sharpen, spriteImage } from "./sprites.js";
import { byId, fill, make, picture } from "./dom.js";
import { Link } from "./link.js";

/** @typedef {[name: string, colour: string, score: number, clock: string, lit: boolean]} ScoreLine */
/** @typedef {[title: string, progress: string, lines: ScoreLine[]]} Scoreboard */
/** @typedef {{number: number, players: [name: string, score: string, won: boolean][], status: string, by_hand: boolean}} TableLine */
/** @typedef {{place: string, name: string, figures: string[]}} StandingLine */
/**
 * @typedef {{name: string, stage: string, full_screen: string, figures: Record<string, string>,
 *   boards: import("./types.js").Figure[], scores: Scoreboard[], headings: string[], invitation: string[],
 *   tables: TableLine[], standings: StandingLine[], podium: [place: string, name: string, colour: string][]}} Wall
 */

/** With fewer names in a list, its lines grow no higher. */
const LEAST_LINES = 10;
/** One with more letters gets smaller ones. */
const LONG_NAME = 11;
/** In pixels to a unit of the board, so that the first tiles do not fill the screen. */
const NEAREST = 1.4;

let wall = /** @type {Wall} */ ({});
let unreachable = "";

const link = new Link(hear, (why) => {
  byId("waiting").textContent = why?.text ?? unreachable;
  byId("waiting").hidden = false;
});

/** @param {import("./types.js").Message} message */
function hear(message) {
  if (message.words) [unreachable, document.documentElement.lang] = [message.words.unreachable, message.words.language];
  if (!message.page) return;
  wall = { ...wall, .../** @type {Partial<Wall>} */ (message.page) };
  byId("waiting").hidden = true;
  byId("heading").textContent = wall.name;
  byId("stage").textContent = wall.stage;
  byId("full").textContent = wall.full_screen;
  offerFullScreen();
  byId("boards").hidden = !wall.boards.length;
  byId("lists").hidden = Boolean(wall.boards.length);
  showBoards();
  showLists();
}

function showBoards() {
  const [parent, count] = [byId("boards"), wall.boards.length];
  parent.dataset.count = `${count}`;
  fill(parent, [...wall.boards.keys()], () =>
    make("section", "table", make("div", "wood", make("div", "land")), make("div", "names")),
  );
  wall.boards.forEach((board, index) => {
    const [wood, names] = /** @type {HTMLCollectionOf<HTMLElement>} */ (parent.children[index].children);
    const [title, progress, lines] = wall.scores[index];
    names.replaceChildren(make("h3", "", title, make("small", "", progress)), ...lines.map(playerOf));
    names.dataset.many = `${lines.length > 3}`;
    showLand(wood, board);
  });
}

/** @param {string} name */
function nameOf(name) {
  return make("span", name.length > LONG_NAME ? "name long" : "name", name);
}

/** @param {ScoreLine} line */
function playerOf([name, colour, score, clock, lit]) {
  const who = make("span", "who", picture(wall.figures[colour], 64), nameOf(name));
  return make("div", lit ? "plate player lit" : "plate player", who, make("span", "clock", clock), make("b", "", `${score}`));
}

/** @param {HTMLElement} wood @param {import("./types.js").Figure} board */
function showLand(wood, { sprites, box: [left, top, right, bottom] }) {
  const [land, width, height] = [/** @type {HTMLElement} */ (wood.firstChild), wood.clientWidth, wood.clientHeight];
  const scale = Math.min(width / (right - left), height / (bottom - top), NEAREST);
  const [x, y] = [(width - scale * (left + right)) / 2, (height - scale * (top + bottom)) / 2];
  fill(land, sprites, spriteImage);
  for (const image of land.children) sharpen(image, scale);
  land.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
}

function showLists() {
  const [pairings, standings, ...figures] = wall.headings;
  const names = wall.tables.reduce((sum, table) => sum + Math.max(2, table.players.length), 0);
  byId("lists").style.setProperty("--lines", `${Math.max(LEAST_LINES, names, wall.standings.length)}`);
  if (wall.podium.length) byId("left").replaceChildren(make("div", "podium", ...wall.podium.map(stepOf)));
  else if (wall.tables.length) byId("left").replaceChildren(make("h3", "", pairings), ...wall.tables.map(tableOf));
  else byId("left").replaceChildren(...wall.invitation.map((line) => make("p", "", line)));
  const heading = make("h3", "", make("span", "name", standings ?? ""), ...figures.map((each) => make("small", "figure", each)));
  byId("standings").replaceChildren(heading, ...wall.standings.map(standingOf));
}

/** @param {TableLine} table */
function tableOf({ number, players, status, by_hand }) {
  const lines = players.map(([name, score, won]) =>
    make("div", score && !won ? "line faint" : "line", nameOf(name), score),
  );
  const parts = [make("b", "number", `${number}`), make("div", "name", ...lines), make("small", by_hand ? "amber" : "", status)];
  return make("div", "plate pairing", ...parts);
}

/** @param {StandingLine} line */
function standingOf({ place, name, figures }) {
  const numbers = figures.map((figure, index) => make("span", index ? "figure faint" : "figure", figure));
  return make("div", "plate line", make("b", "number", place), nameOf(name), ...numbers);
}

/** @param {Wall["podium"][number]} step */
function stepOf([place, name, colour]) {
  return make("div", `place-${place}`, make("span", "", name), picture(wall.figures[colour], 256), make("b", "", place));
}

function offerFullScreen() {
  byId("full").hidden = !document.fullscreenEnabled || Boolean(document.fullscreenElement);
}

byId("full").onclick = () => document.documentElement.requestFullscreen();
document.addEventListener("fullscreenchange", offerFullScreen);
addEventListener("resize", () => wall.boards && showBoards());
for (const id of ["boards", "lists"]) byId(id).onclick = () => link.ask({ choose: "next" });
