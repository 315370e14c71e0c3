/** The players' display. It draws the parts that the host sends, and sends nothing back. */

import { drawBlocks } from "./blocks.js";
import { Connection } from "./connection.js";
import { byId, draw, h } from "./dom.js";
import { wearGame } from "./look.js";

/** @import {Screen} from "./wire.js" */

/** Each part of the screen, with the largest that its type may be, in rem. */
const PARTS = { turns: 1.15, rolls: 1, party: 1.3, handout: 1.5 };
const SMALLEST = 0.2;
/** With more rows of numbers than this, the small print gives way to them. */
const MOST_AT_EASE = 5;

/** @type {Screen | null} */
let screen = null;

const connection = new Connection({
  role: "display",
  name: "A TV or tablet",
  onMessage(message) {
    screen = /** @type {Screen} */ (message);
    if (screen.game) wearGame(screen.game);
    drawDisplay();
  },
  onState() {
    if (connection.state !== "in" && connection.state !== "away") screen = null;
    // A television has no keyboard to spare for a name.
    if (connection.state === "uninvited") connection.knock("A TV or tablet");
    drawDisplay();
  },
});

function drawDisplay() {
  const away = screen && connection.state === "away" ? "Table out of reach. Trying again…" : "";
  draw(byId("header"), [
    h("h1", { dir: "auto" }, screen?.header?.title || connection.table.name || "MM Desktop"),
    h("p", { class: "away", role: "status" }, away),
    h("p", { class: "round" }, screen?.header?.badge),
  ]);
  byId("door").hidden = screen !== null;
  byId("stage").hidden = screen === null;
  draw(byId("door"), screen ? [] : door());
  for (const key of Object.keys(PARTS)) {
    const list = screen?.pages?.[key] ?? [];
    byId(key).hidden = !list.length;
    drawBlocks(byId(key), list);
  }
  const party = byId("party");
  party.classList.toggle("numbers", party.querySelector(".meter") !== null);
  document.body.classList.toggle("crowded", party.matches(".numbers") && party.children.length > MOST_AT_EASE);
  party.style.setProperty("--across", String(cardsAcross(party.children.length)));
  byId("handout").classList.toggle("both", byId("handout").children.length > 2);
  fitAll();
}

/** @param {number} count */
function cardsAcross(count) {
  return count <= 4 ? count : Math.min(Math.ceil(count / 2), 5);
}

function door() {
  const words = (/** @type {string} */ title, /** @type {string} */ text) => [
    h("img", { src: "/icon.svg", alt: "" }),
    h("h2", {}, title),
    h("p", { role: "status" }, text),
  ];
  const again = { type: "button", class: "button primary", onclick: () => connection.connect() };
  switch (connection.state) {
    case "waiting":
      return words("Waiting to be let in", "On the GM’s laptop, choose “Let in”.");
    case "refused":
      return [...words("Not showing the table", connection.reason), h("button", again, "Ask again")];
    case "away":
      return words("Table out of reach", `${connection.reason} Trying again…`);
    default:
      return words("Joining the table…", "");
  }
}

function fitAll() {
  for (const [key, largest] of Object.entries(PARTS)) fit(byId(key), largest);
}

/**
 * Give a part the largest type at which all of it is in view, since nobody scrolls a television.
 *
 * @param {HTMLElement} part
 * @param {number} largest
 */
function fit(part, largest) {
  const fitsAt = (/** @type {number} */ size) => {
    part.style.fontSize = `${size}rem`;
    return part.scrollHeight <= part.clientHeight + 1 && part.scrollWidth <= part.clientWidth + 1;
  };
  if (part.hidden || fitsAt(largest)) return;
  let [low, high] = [SMALLEST, largest];
  while (high - low > 0.02) {
    const middle = (low + high) / 2;
    if (fitsAt(middle)) low = middle;
    else high = middle;
  }
  fitsAt(low);
}

addEventListener("resize", fitAll);
document.addEventListener("load", fitAll, true);
document.fonts.addEventListener("loadingdone", fitAll);
document.addEventListener("dblclick", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
});
connection.connect();
drawDisplay();
