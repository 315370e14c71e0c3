/** What both blocks and forms are drawn with: buttons, marks, odds and formatted text. */

import { classes, h } from "./dom.js";

/** @import {Child, Props} from "./dom.js" */
/** @import {Button, Controls, Paragraph, Share, Span} from "./wire.js" */

/** @type {Record<string, string>} */
const MARK_NAMES = {
  fall: "Falls",
  secondary: "Secondary effect",
  affliction: "Affliction",
  spill: "Spills over",
  out: "Out",
  hit: "Harm",
  good: "Good",
  die: "Roll",
};

/**
 * Text that someone may have written, in its own direction.
 *
 * @param {string} className
 * @param {string | undefined} text
 * @param {string} [tone]
 */
export function words(className, text, tone) {
  return text && h("span", { class: className, dir: "auto", "data-tone": tone }, text);
}

/** @param {string | undefined} name */
export function mark(name) {
  if (!name || name === "none") return null;
  return h("span", { class: "mark", "data-mark": name, role: "img", "aria-label": MARK_NAMES[name] });
}

/**
 * A button that presses `button`. One that is not enabled says why when it is tapped.
 *
 * @param {Button} button
 * @param {Controls} controls
 * @param {Props & {form?: string}} [props] `form` is the key of the form that it is in.
 * @param {...Child} content What it shows, if not its name.
 */
export function pressable(button, controls, { form = "", ...props } = {}, ...content) {
  const isEnabled = button.enabled !== false;
  return h(
    "button",
    {
      key: button.key,
      type: "button",
      class: classes("button", button.style),
      title: button.help,
      "aria-disabled": !isEnabled && "true",
      "data-pressed": controls.isPressed(form, button.key),
      onclick: () => {
        if (isEnabled) controls.press(form, button.key);
        else if (button.help) controls.say(button.help);
      },
      ...props,
    },
    ...(content.length ? content : [words("name", button.name)]),
  );
}

/** @param {number} chance */
function percent(chance) {
  if (chance > 0 && chance < 0.005) return "<1%";
  if (chance < 1 && chance >= 0.995) return ">99%";
  return `${Math.round(100 * chance)}%`;
}

/** @param {Share[]} shares */
export function oddsBar(shares) {
  const possible = shares.filter(([chance]) => chance > 0);
  const parts = possible.map(([chance, , tone]) => h("i", { "data-tone": tone, vars: { chance } }));
  const legend = possible.map(([chance, label, tone]) =>
    h("span", {}, h("b", { "data-tone": tone }, percent(chance)), ` ${label} `),
  );
  return h(
    "div",
    { class: "odds", hidden: !possible.length },
    h("div", { class: "odds-bar" }, ...parts),
    h("div", { class: "odds-legend" }, ...legend),
  );
}

/** @param {Share[]} shares */
export function oddsChart(shares) {
  // Words do not fit under a phone's columns.
  if (shares.some(([, label]) => label.length > 4)) return oddsBar(shares);
  const most = Math.max(...shares.map(([chance]) => chance));
  const labelEvery = Math.ceil(shares.length / 10);
  const columns = shares.map(([chance, label, tone], at) =>
    h(
      "div",
      {},
      h("i", { "data-tone": tone, vars: { chance: chance / most } }),
      h("span", {}, at % labelEvery === 0 && label),
    ),
  );
  const spoken = shares.map(([chance, label]) => `${label}: ${percent(chance)}`).join(", ");
  const props = { class: "chart", role: "img", "aria-label": spoken, hidden: !shares.length };
  return h("div", props, ...columns);
}

/** @param {Paragraph[]} paragraphs */
export function prose(paragraphs) {
  const drawn = paragraphs.map(({ spans, kind, marker, depth = 0 }) => {
    if (kind === "heading") return h("h3", { dir: "auto" }, ...spans.map(span));
    const text = h("span", {}, ...spans.map(span));
    return h("p", { dir: "auto", class: kind, vars: { depth } }, words("marker", marker), text);
  });
  return h("div", { class: "prose" }, ...drawn);
}

/** @param {Span} span */
function span({ text, bold, italic }) {
  const inner = italic ? h("em", {}, text) : text;
  return bold ? h("strong", {}, inner) : inner;
}

/**
 * @param {{url: string, description: string}} shown
 * @param {Controls} controls
 */
export function picture(shown, controls) {
  return h(
    "button",
    { type: "button", class: "picture", title: "Enlarge", onclick: () => controls.enlarge(shown) },
    h("img", { src: shown.url, alt: shown.description || "A picture", loading: "lazy" }),
  );
}
