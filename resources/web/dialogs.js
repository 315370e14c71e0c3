/**
 * The sheets that rise over the page. One that the player opened is modal. One that someone else
 * brought about waits above the bar, and takes neither the keyboard nor a tap meant for the page.
 */

import { blocks } from "./blocks.js";
import { byId, classes, draw, h, textOf } from "./dom.js";
import { isTyping } from "./look.js";
import { announce, moveOverlay, shieldElement, shieldFinger } from "./overlay.js";
import { words } from "./pieces.js";

/** @import {Child} from "./dom.js" */
/** @import {Controls, Dialog} from "./wire.js" */

/**
 * @typedef {object} Sheet
 * @property {Dialog} dialog
 * @property {"modal" | "docked" | "tucked" | "closing"} place
 * @property {() => Child[]} [content] For one of the page's own, which the host knows nothing of.
 * @property {boolean} [hasWriting] Whether closing it would lose more than a line of typing.
 * @property {string} [scrolledFor] What it held when it was last scrolled for the player.
 * @property {HTMLDialogElement} [element]
 */

export class Dialogs {
  /** @type {Sheet[]} The last is on top. */
  #sheets = [];
  #controls;
  #isInReach;
  #changed;

  /**
   * @param {Controls} controls
   * @param {() => boolean} isInReach
   * @param {() => void} changed Draws the page again.
   */
  constructor(controls, isInReach, changed) {
    this.#controls = controls;
    this.#isInReach = isInReach;
    this.#changed = changed;
  }

  get modals() {
    return this.#sheets.filter((sheet) => sheet.place === "modal");
  }

  /** @param {Dialog[]} dialogs All that the host has open. */
  take(dialogs) {
    const own = this.#sheets.filter((sheet) => sheet.content);
    const hosted = dialogs.map((dialog) => {
      /** @type {Sheet | undefined} */
      const known = this.#sheets.find((each) => !each.content && each.dialog.key === dialog.key);
      if (known) {
        if (known.dialog.is_unasked && !dialog.is_unasked) known.place = "modal";
        return Object.assign(known, { dialog });
      }
      if (!dialog.is_unasked) return /** @type {Sheet} */ ({ dialog, place: "modal" });
      announce(`Waiting for you: ${dialog.title}`);
      return /** @type {Sheet} */ ({ dialog, place: isTyping() ? "tucked" : "docked" });
    });
    this.#sheets = [...hosted, ...own];
  }

  /** Every tap is done, so a dialog that the host has kept open comes back. */
  settle() {
    for (const sheet of this.#sheets) {
      if (sheet.place === "closing") sheet.place = "modal";
    }
  }

  /**
   * @param {string} title
   * @param {() => Child[]} content
   */
  openOwn(title, content) {
    shieldFinger();
    this.#sheets.push({ dialog: { key: title, title, blocks: [] }, place: "modal", content });
    this.#changed();
  }

  /**
   * @param {Sheet} sheet
   * @param {boolean} isMeant Whether by its own button, and not by Back or a tap outside.
   */
  dismiss(sheet, isMeant = false) {
    const { close } = sheet.dialog;
    shieldFinger();
    if (sheet.content) {
      this.#sheets = this.#sheets.filter((each) => each !== sheet);
    } else if (close && this.#isInReach() && (isMeant || !sheet.hasWriting)) {
      sheet.place = "closing";
      this.#controls.press("", close);
    } else {
      sheet.place = "tucked";
    }
    this.#changed();
  }

  /** @param {Child} status Says that the table is out of reach, if it is. */
  draw(status) {
    const { modals } = this;
    for (const { element, place } of this.#sheets) {
      if (place !== "modal") element?.close();
    }
    const layer = byId("dialogs");
    // Closing gives the focus back to what opened it, which removing alone would not.
    for (const element of [...layer.querySelectorAll("dialog")].reverse()) {
      if (!modals.some((sheet) => sheet.element === element)) element.close();
    }
    const waiting = this.#sheets.filter(({ place }) => place === "tucked" || place === "docked");
    const unasked = waiting.filter((sheet) => sheet.dialog.is_unasked);
    const above = [status, ...unasked.map((sheet) => this.#reminder(sheet))];
    draw(layer, modals.map((sheet) => this.#modal(sheet, sheet === modals.at(-1) ? above : [])));
    const docked = modals.length ? undefined : waiting.filter(({ place }) => place === "docked").at(-1);
    draw(
      byId("waiting"),
      waiting.map((sheet) => (sheet === docked ? this.#docked(sheet) : this.#reminder(sheet))),
    );
    moveOverlay(modals.at(-1)?.element?.lastElementChild ?? document.body);
  }

  /** @param {Sheet} sheet */
  #reminder(sheet) {
    const onclick = () => {
      shieldFinger();
      sheet.place = "modal";
      sheet.scrolledFor = "";
      this.#sheets = [...this.#sheets.filter((each) => each !== sheet), sheet];
      this.#changed();
    };
    const props = { key: sheet.dialog.key, type: "button", class: "reminder", onclick };
    return h("button", props, words("title", sheet.dialog.title), words("quiet", "Open"));
  }

  /** @param {Sheet} sheet */
  #docked(sheet) {
    const { key, title } = sheet.dialog;
    const sync = (/** @type {HTMLElement} */ element, /** @type {boolean} */ isNew) => {
      scrollToNews(sheet, element);
      if (isNew) shieldElement(element);
    };
    return h("dialog", { key, open: true, "aria-label": title, sync }, this.#card(sheet));
  }

  /**
   * @param {Sheet} sheet
   * @param {Child[]} above
   */
  #modal(sheet, above) {
    return h(
      "dialog",
      {
        key: `${Boolean(sheet.content)} ${sheet.dialog.key}`,
        class: "modal",
        "aria-label": sheet.dialog.title,
        oncancel: () => this.dismiss(sheet),
        oninput(/** @type {Event} */ event) {
          if (event.target instanceof HTMLTextAreaElement) sheet.hasWriting = true;
        },
        sync(element) {
          sheet.element = /** @type {HTMLDialogElement} */ (element);
          if (!sheet.element.open) show(sheet.element);
          scrollToNews(sheet, element);
        },
      },
      h("div", { class: "outside", onclick: () => this.dismiss(sheet) }),
      h("div", { class: "above" }, ...above),
      this.#card(sheet),
      h("div"), // The overlay moves in here.
    );
  }

  /** @param {Sheet} sheet */
  #card(sheet) {
    const { title, close } = sheet.dialog;
    const closes = Boolean(close || sheet.content);
    return h(
      "div",
      { class: "sheet" },
      h(
        "div",
        { class: "sheet-head" },
        h("h2", { dir: "auto", tabindex: -1 }, title),
        h("button", {
          type: "button",
          class: classes("icon", closes ? "close" : "tuck"),
          "aria-label": closes ? "Close" : "Put aside",
          onclick: () => this.dismiss(sheet, true),
        }),
      ),
      h(
        "div",
        { class: "sheet-body blocks", tabindex: 0 },
        ...(sheet.content?.() ?? blocks(sheet.dialog.blocks, this.#controls)),
      ),
    );
  }
}

/**
 * A long receipt would otherwise hide the question under it.
 *
 * @param {Sheet} sheet
 * @param {Element} element
 */
function scrollToNews(sheet, element) {
  const { blocks: list, scroll_to: key } = sheet.dialog;
  const at = list.findIndex((each) => each.key === key);
  const held = JSON.stringify(list.slice(0, at + 1));
  const body = element.querySelector(".sheet-body");
  const target = body?.children[at];
  if (!target || held === sheet.scrolledFor) return;
  if (sheet.scrolledFor) announce(textOf(target));
  sheet.scrolledFor = held;
  const below = target.getBoundingClientRect().top - body.getBoundingClientRect().top;
  body.scrollTop += below - body.clientHeight / 4;
}

/**
 * Open a dialog, with the keyboard in its form's first field or else on its title. A field that
 * comes after the answers, or only searches a list, waits for a tap: the keyboard would hide them.
 *
 * @param {HTMLDialogElement} element
 */
function show(element) {
  element.showModal();
  const form = element.querySelector("[data-focus], .sheet-body > .buttons.as-stack");
  const field = document.getElementById(form?.getAttribute("data-focus") ?? "");
  if (field?.matches("textarea, input[type=text]") && !form?.querySelector(".options")) {
    field.focus({ preventScroll: true });
    if (form?.hasAttribute("data-select")) /** @type {HTMLInputElement} */ (field).select();
  } else {
    element.querySelector("h2")?.focus({ preventScroll: true });
  }
}
