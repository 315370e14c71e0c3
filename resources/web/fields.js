/** Draws the fields of `views/forms.py`. */

import { classes, h } from "./dom.js";
import { words } from "./pieces.js";

/** @import {Props} from "./dom.js" */
/** @import {BasePart, CheckboxField, ChoiceField, Controls, NumberField, TextField} from "./wire.js" */
/** @typedef {{form: string, controls: Controls}} Place The form that a part is in. */

/** @type {WeakSet<EventTarget>} Fields in which an input method is still composing a word. */
const composing = new WeakSet();

/**
 * An id that no other part on the page has.
 *
 * @param {{key: string}} part
 * @param {Place} place
 */
export function idOf(part, place) {
  return encodeURIComponent(JSON.stringify([place.form, part.key]));
}

/**
 * @param {BasePart} part
 * @param {Place} place
 * @returns {Props}
 */
function common(part, place) {
  return {
    id: idOf(part, place),
    "aria-label": part.name || part.label,
    title: part.help,
    disabled: part.enabled === false,
  };
}

/** @param {Event} event */
function inputOf(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget);
}

/** @param {string} text */
function tidy(text) {
  return text.trim().replace(/\s+/g, " ");
}

/**
 * What every field that is typed in has. The host's text never replaces newer typing.
 *
 * @param {BasePart} part
 * @param {string} text
 * @param {Place} place
 * @returns {Props}
 */
function typed(part, text, place) {
  const { form, controls } = place;
  const shown = String(controls.entered(form, part.key) ?? text);
  return {
    ...common(part, place),
    autocomplete: "off",
    oninput: (/** @type {Event} */ event) => controls.enter(form, part.key, inputOf(event).value),
    oncompositionstart: (/** @type {Event} */ event) => composing.add(inputOf(event)),
    oncompositionend: (/** @type {Event} */ event) => composing.delete(inputOf(event)),
    sync(element) {
      const input = /** @type {HTMLInputElement} */ (element);
      // A phone's keyboard composes every word, so a field that has been sent must still empty.
      if (composing.has(input) && shown) return;
      if (tidy(input.value) !== tidy(shown)) input.value = shown;
    },
  };
}

/**
 * @param {TextField} part
 * @param {Place} place
 */
export function textField(part, place) {
  const props = { ...typed(part, part.value, place), dir: "auto", placeholder: part.placeholder };
  if (part.lines) return h("textarea", { ...props, rows: Math.min(part.lines, 6) });
  const literal = { class: "short", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };
  return h("input", { ...props, type: "text", enterkeyhint: "go", ...(part.short ? literal : {}) });
}

/**
 * @param {NumberField} part
 * @param {Place} place
 */
export function numberField(part, place) {
  const { form, controls } = place;
  const entered = controls.entered(form, part.key);
  const value = typeof entered === "number" ? entered : (part.value ?? 0);
  const problemId = `${idOf(part, place)}-problem`;
  /**
   * @param {number} by
   * @param {string} sign
   * @param {string} word
   */
  const step = (by, sign, word) => {
    const stepped = Math.max(part.low, Math.min(part.high, value + by));
    const props = {
      type: "button",
      class: "button step",
      "aria-label": `${word}: ${part.name || part.label}`,
      disabled: part.enabled === false,
      "aria-disabled": stepped === value && part.value !== null && "true",
      onclick: () => controls.enter(form, part.key, stepped),
    };
    return h("button", props, sign);
  };
  const input = h("input", {
    ...typed(part, part.text, place),
    type: "text",
    // A phone's keypad has no signs, which negative numbers and sums of large ones need.
    inputmode: part.low >= 0 && part.high <= 100 ? "numeric" : "text",
    enterkeyhint: "go",
    "aria-invalid": Boolean(part.problem) && "true",
    "aria-describedby": Boolean(part.problem) && problemId,
    onfocus: (/** @type {Event} */ event) => inputOf(event).select(),
  });
  return h(
    "div",
    { class: classes("number-field", part.high > 999 && "long") },
    h("div", { class: "stepper" }, step(-1, "−", "Less"), input, step(1, "+", "More")),
    part.problem && h("p", { id: problemId, class: "problem", role: "alert" }, part.problem),
  );
}

/**
 * @param {"checkbox" | "radio"} type
 * @param {boolean} isChecked
 * @param {(isChecked: boolean) => void} changed
 * @param {Props} props
 */
function tick(type, isChecked, changed, props) {
  return h("input", {
    ...props,
    type,
    class: "tick",
    onchange: (/** @type {Event} */ event) => changed(inputOf(event).checked),
    sync(element) {
      /** @type {HTMLInputElement} */ (element).checked = isChecked;
    },
  });
}

/**
 * @param {CheckboxField} part
 * @param {Place} place
 */
export function checkboxField(part, place) {
  const { form, controls } = place;
  const isChecked = Boolean(controls.entered(form, part.key) ?? part.value);
  const changed = (/** @type {boolean} */ now) => controls.enter(form, part.key, now);
  return h(
    "label",
    { class: part.toggle ? "toggle" : "check" },
    tick("checkbox", isChecked, changed, common(part, place)),
    h("span", { class: "lines" }, words("name", part.text), !part.toggle && words("detail", part.help)),
  );
}

/**
 * @param {ChoiceField} part
 * @param {Place} place
 */
export function choiceField(part, place) {
  const { form, controls } = place;
  const chosen = String(controls.entered(form, part.key) ?? part.value);
  if (part.style === "toggles" || part.style === "list") return options(part, chosen, place);
  return h(
    "select",
    {
      ...common(part, place),
      onchange: (/** @type {Event} */ event) => controls.enter(form, part.key, inputOf(event).value),
      sync(element) {
        const select = /** @type {HTMLSelectElement} */ (element);
        if (select.value !== chosen) select.value = chosen;
      },
    },
    ...part.options.map(({ key, label }) => h("option", { key, value: key }, label)),
  );
}

/**
 * A choice whose options are all in view.
 *
 * @param {ChoiceField} part
 * @param {string} chosen
 * @param {Place} place
 */
function options(part, chosen, place) {
  const { form, controls } = place;
  const disabled = part.enabled === false;
  const drawn = part.options.map(({ key, label, detail, ticked }) => {
    const choose = () => controls.enter(form, part.key, key);
    const radio = tick("radio", key === chosen, choose, { name: idOf(part, place), disabled });
    if (part.style === "toggles") {
      radio.props["aria-label"] = detail || label;
      return h("label", { key, class: "toggle" }, radio, words("name", label));
    }
    const tickKey = `${part.key}: tick ${key}`;
    const isTicked = Boolean(controls.entered(form, tickKey) ?? ticked);
    const ticks = (/** @type {boolean} */ now) => controls.enter(form, tickKey, now);
    const box = tick("checkbox", isTicked, ticks, { "aria-label": label, disabled });
    const lines = h("span", { class: "lines" }, words("title", label), words("detail", detail));
    return h(
      "div",
      { key, class: "option" },
      typeof ticked === "boolean" && h("label", { class: "check" }, box),
      h("label", { class: "choice" }, radio, lines),
    );
  });
  const className = part.style === "toggles" ? "toggles" : "options";
  const label = part.name || part.label;
  return h("div", { class: className, role: "radiogroup", "aria-label": label }, ...drawn);
}
