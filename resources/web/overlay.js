/** What lies over everything: passing messages, words for a screen reader, and shields. */

import { byId, draw, h } from "./dom.js";

const DOUBLE_TAP_MS = 350;
const NOTICING_MS = 600;
const FINGER = 28;

const overlay = byId("overlay");
const toast = byId("toast");
const spoken = byId("spoken");
let toastTimer = 0;
/** @type {MouseEvent | null} */
let lastClick = null;

addEventListener(
  "click",
  (event) => {
    lastClick = event;
  },
  { capture: true },
);

/**
 * A modal dialog covers and silences all that is outside it, so the overlay moves into the top one.
 *
 * @param {Element} parent
 */
export function moveOverlay(parent) {
  if (overlay.parentNode !== parent) parent.append(overlay);
}

/** @param {string} text Shown for as long as it takes to read. With none, what was said goes. */
export function say(text) {
  clearTimeout(toastTimer);
  draw(toast, [text && h("p", { dir: "auto" }, text)]);
  if (text) toastTimer = window.setTimeout(() => say(""), 3500 + 60 * text.length);
}

/** @param {string} text For a screen reader only. */
export function announce(text) {
  const line = document.createElement("p");
  line.textContent = text;
  // A region that has only just moved is not yet listened to.
  setTimeout(() => spoken.append(line), 150);
  setTimeout(() => line.remove(), 5000);
}

/** The second half of a double tap must not land on whatever the first half brings up. */
export function shieldFinger() {
  if (!lastClick?.detail || lastClick.eventPhase === Event.NONE) return;
  const { clientX, clientY } = lastClick;
  shield(new DOMRect(clientX - FINGER, clientY - FINGER, 2 * FINGER, 2 * FINGER), DOUBLE_TAP_MS);
}

/** @param {Element} element It has come or moved unasked, so a tap on it now was meant elsewhere. */
export function shieldElement(element) {
  shield(element.getBoundingClientRect(), NOTICING_MS);
}

/**
 * @param {DOMRect} area
 * @param {number} duration
 */
function shield({ x, y, width, height }, duration) {
  const cover = document.createElement("div");
  cover.className = "shield";
  Object.assign(cover.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  cover.onmousedown = (event) => event.preventDefault(); // The focus stays where it is.
  overlay.append(cover);
  setTimeout(() => cover.remove(), duration);
}
