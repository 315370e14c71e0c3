/** What the page says while it is not at the table. */

import { h } from "./dom.js";

/** @import {Connection} from "./connection.js" */

/** What the GM sees this device called, unless its player has knocked under a name. */
export function deviceName() {
  const kind = /iPhone|iPad|Android/.exec(navigator.userAgent)?.[0];
  return kind ? `An ${kind === "Android" ? "Android device" : kind}` : "A browser";
}

/** @param {Connection} connection */
function tryAgain(connection) {
  const props = { type: "button", class: "button primary", onclick: () => connection.connect() };
  return h("button", props, "Join from here");
}

/**
 * A line for over the sheet, which stays in view when the table is lost.
 *
 * @param {Connection} connection
 */
export function statusLine(connection) {
  if (connection.state === "in") return null;
  const isRefused = connection.state === "refused";
  const detail = isRefused ? connection.reason : `${connection.reason} Trying again…`.trim();
  return h(
    "div",
    { key: "status", class: "status" },
    h("p", {}, h("b", {}, isRefused ? "Not at the table. " : "Table out of reach. "), detail),
    isRefused && tryAgain(connection),
  );
}

/**
 * The whole page, for a browser that has no sheet to show.
 *
 * @param {Connection} connection
 */
export function door(connection) {
  return h(
    "div",
    { key: "door", class: "door" },
    h("img", { class: "emblem", src: "/icon.svg", alt: "" }),
    ...doorWords(connection),
  );
}

/** @param {Connection} connection */
function doorWords(connection) {
  const lines = (/** @type {string} */ title, /** @type {string} */ text) => [
    h("h2", { class: "door-title" }, title),
    h("p", { role: "status" }, text),
  ];
  switch (connection.state) {
    case "uninvited":
      return [
        ...lines("Ask to join", "Scan the code on the GM’s laptop to come straight in, or knock."),
        knockForm(connection),
      ];
    case "waiting":
      return lines("Waiting to be let in", "The GM has your knock.");
    case "refused":
      return [...lines("Not at the table", connection.reason), tryAgain(connection)];
    case "away":
      return lines(
        "Table out of reach",
        `${connection.reason || "Check that this device is on the GM’s Wi-Fi."} Trying again…`,
      );
    default:
      return lines("Joining the table…", "");
  }
}

/** @param {Connection} connection */
function knockForm(connection) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const name = new FormData(/** @type {HTMLFormElement} */ (event.target)).get("name");
    connection.knock(String(name).trim() || deviceName());
  };
  return h(
    "form",
    { class: "blocks", onsubmit },
    h("label", { class: "label", for: "knocker" }, "Your name"),
    h("input", { id: "knocker", name: "name", type: "text", dir: "auto", maxlength: 60 }),
    h("button", { class: "button primary" }, "Knock"),
  );
}
