/** The player's page: it keeps what the host last said to show, draws it, and sends taps back. */

import { Back } from "./back.js";
import { blocks, drawBlocks } from "./blocks.js";
import { Connection } from "./connection.js";
import { Dialogs } from "./dialogs.js";
import { byId, draw, h, textOf } from "./dom.js";
import { deviceName, door, statusLine } from "./door.js";
import { bar, colourChoices, header } from "./frame.js";
import { chooseTheme, chosenTheme, followKeyboard, wearGame } from "./look.js";
import { announce, say, shieldElement, shieldFinger } from "./overlay.js";
import { keep, recall } from "./storage.js";
import { Taps } from "./taps.js";

/** @import {Block, Controls, Header, Screen, Tab} from "./wire.js" */

const IDLE_MS = 1500;
const SLOW_ANSWER_MS = 120;

const shown = {
  /** @type {Header | null} */ header: null,
  /** @type {Block[]} */ notices: [],
  /** @type {Tab[]} */ tabs: [],
  /** @type {Map<string, Block[]>} */ pages: new Map(),
  /** @type {Block[]} */ result: [],
};
let page = String(recall("page") ?? "");
/** @type {string[]} The tabs that Back returns to, the latest last. */
let trail = [];
/** @type {Map<string, number>} */
const scrolled = new Map();
let isResultHidden = false;
/** @type {Set<string>} The other pages that were asked for since the character's state changed. */
const fetched = new Set();
let fetchTimer = 0;
let pressedTimer = 0;

const main = byId("main");
const connection = new Connection({
  role: "player",
  name: deviceName(),
  onMessage: (message) => take(/** @type {Screen} */ (message)),
  onState: connectionChanged,
});
const taps = new Taps((message) => connection.send(message));
const isInReach = () => connection.state === "in";

/** @type {Controls} */
const controls = {
  press(form, key) {
    if (!isInReach()) {
      say("That was not done: the table is out of reach.");
      return;
    }
    say("");
    shieldFinger();
    taps.press(form, key);
    document.body.toggleAttribute("data-busy", taps.isWaiting);
    // Drawing the button as pressed would hold up a quick answer, so only a slow one gets that.
    pressedTimer ||= window.setTimeout(drawPage, SLOW_ANSWER_MS);
  },
  enter(form, key, value) {
    // Another tab may own the kept taps by now.
    if (connection.state !== "refused") taps.enter(form, key, value);
    drawPage();
  },
  isPressed: (form, key) => taps.isPressed(form, key),
  entered: (form, key) => taps.entered(form, key),
  say,
  enlarge({ url, description }) {
    const picture = h("img", { class: "enlarged", src: url, alt: description });
    dialogs.openOwn(description || "Picture", () => [picture]);
  },
};
const dialogs = new Dialogs(controls, isInReach, drawPage);
const back = new Back(() => {
  const top = dialogs.modals.at(-1);
  if (top) dialogs.dismiss(top);
  else open(trail.pop() ?? page);
});

function connectionChanged() {
  if (isInReach()) taps.resume(connection.table.id, page);
  fetched.clear();
  if (connection.state === "uninvited") {
    Object.assign(shown, { header: null, notices: [], tabs: [], pages: new Map(), result: [] });
    dialogs.take([]);
    trail = [];
  }
  drawPage();
}

/** @param {Screen} screen */
function take(screen) {
  const wasAsked = taps.hasPress;
  taps.settle(screen.done);
  // Measuring lays the page out, so it is done only when notices may move it.
  const top = screen.notices ? byId("pages").offsetTop : 0;
  const before = { ...shown, text: byId("result").textContent, top };
  if (screen.game) wearGame(screen.game);
  shown.header = screen.header ?? shown.header;
  shown.notices = screen.notices ?? shown.notices;
  shown.tabs = screen.tabs ?? shown.tabs;
  shown.result = screen.result ?? shown.result;
  takePages(screen);
  if (screen.dialogs) dialogs.take(screen.dialogs);
  if (!taps.isWaiting) dialogs.settle();
  const isNewResult = JSON.stringify(shown.result) !== JSON.stringify(before.result);
  if (isNewResult) isResultHidden = false;
  drawPage();

  if (shown.header?.detail !== before.header?.detail) fetched.clear();
  for (const { key, news } of shown.tabs) {
    if (news !== before.tabs.find((tab) => tab.key === key)?.news) fetched.delete(key);
  }
  fetchOtherPages();
  if (screen.message) say(screen.message);
  if (shown.header?.badge && shown.header.badge !== before.header?.badge) announce(shown.header.badge);
  if (!before.header) return;
  if (isNewResult && byId("result").textContent !== before.text) {
    announce(textOf(byId("result")));
    if (!wasAsked && !dialogs.modals.length && !before.result.length) shieldElement(byId("result"));
  }
  if (screen.notices) holdStill(byId("pages").offsetTop - before.top, wasAsked);
}

/** @param {Screen} screen */
function takePages(screen) {
  const sent = Object.entries(screen.pages ?? {});
  const keys = shown.tabs.map((tab) => tab.key);
  for (const key of shown.pages.keys()) {
    if (screen.tabs && !keys.includes(key)) shown.pages.delete(key);
  }
  for (const [key, list] of sent) shown.pages.set(key, list);
  trail = trail.filter((key) => keys.includes(key));
  const first = keys[0] ?? sent[0]?.[0];
  if (first !== undefined && first !== page && !keys.includes(page)) {
    page = first;
    main.scrollTop = 0;
    connection.send({ kind: "Turn", page });
  }
}

/** While nothing happens, ask for the other pages one by one, to have them when out of reach. */
function fetchOtherPages() {
  clearTimeout(fetchTimer);
  fetchTimer = window.setTimeout(() => {
    const other = shown.tabs.find(({ key }) => key !== page && !fetched.has(key));
    if (!other || taps.isWaiting) return;
    fetched.add(other.key);
    connection.send({ kind: "Turn", page: other.key });
    connection.send({ kind: "Turn", page });
  }, IDLE_MS);
}

/**
 * Notices have come or gone above the page. What was under the finger stays there if it can.
 *
 * @param {number} moved
 * @param {boolean} wasAsked
 */
function holdStill(moved, wasAsked) {
  if (!moved) return;
  if (main.scrollTop > 0) main.scrollTop += moved;
  else if (!wasAsked && !dialogs.modals.length) shieldElement(main);
}

/** @param {string} key */
function turn(key) {
  if (key === page) {
    main.scrollTop = 0;
    return;
  }
  trail = [...trail.filter((each) => each !== page), page];
  open(key);
}

/** @param {string} key */
function open(key) {
  scrolled.set(page, main.scrollTop);
  page = key;
  isResultHidden = true;
  keep("page", page);
  connection.send({ kind: "Turn", page });
  drawPage();
  main.scrollTop = scrolled.get(page) ?? 0;
}

function drawPage() {
  clearTimeout(pressedTimer);
  pressedTimer = 0;
  const hasSheet = shown.header !== null || shown.pages.size > 0;
  const top = shown.header ?? { title: connection.table.name || "MM Desktop" };
  const status = hasSheet && statusLine(connection);
  if (document.title !== top.title) document.title = top.title;
  document.body.setAttribute("data-state", connection.state);
  document.body.toggleAttribute("data-busy", taps.isWaiting);
  draw(byId("header"), header(top, controls, () => dialogs.openOwn("Colours", colourChoices)));
  drawBlocks(byId("notices"), shown.notices, controls);
  draw(byId("pages"), [hasSheet ? currentPage() : door(connection)]);
  draw(byId("status"), [status]);
  draw(byId("result"), result());
  byId("bar").hidden = shown.tabs.length < 2;
  draw(byId("bar"), bar(shown.tabs, page, turn));
  dialogs.draw(status);
  back.offer(trail.length + dialogs.modals.length);
}

function currentPage() {
  const list = shown.pages.get(page);
  const missing = isInReach() ? "" : "This page will come when the table is back in reach.";
  const content = list ? blocks(list, controls) : [h("p", { class: "text muted" }, missing)];
  return h("div", { key: page, class: "page", "data-page": page }, ...content);
}

function result() {
  if (!shown.result.length) return [];
  const toggle = h("button", {
    type: "button",
    class: "icon tuck",
    "aria-label": "Whole result",
    "aria-expanded": String(!isResultHidden),
    onclick() {
      isResultHidden = !isResultHidden;
      drawPage();
    },
  });
  const list = isResultHidden ? shown.result.slice(0, 1) : shown.result;
  return [toggle, h("div", { class: "blocks", tabindex: 0 }, ...blocks(list, controls))];
}

chooseTheme(chosenTheme());
followKeyboard();
// Without a listener for touches, iOS does not show a button as pressed.
document.addEventListener("touchstart", () => {}, { passive: true });
connection.connect();
drawPage();
