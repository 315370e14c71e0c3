/** Draws the blocks of `views/blocks.py`. */

import { classes, draw, h } from "./dom.js";
import { form } from "./forms.js";
import { mark, oddsBar, picture, pressable, prose, words } from "./pieces.js";

/** @import {Shape} from "./dom.js" */
/** @import {Block, Box, Buttons, Controls, Meter, Panel, Row, TextBlock, Tile} from "./wire.js" */

/** @type {Controls} For a page that only shows. */
const NO_CONTROLS = {
  press() {},
  enter() {},
  isPressed: () => false,
  entered: () => undefined,
  say() {},
  enlarge() {},
};

/**
 * Make `list` the content of `parent`, changing only what differs.
 *
 * @param {Element} parent
 * @param {Block[]} list
 */
export function drawBlocks(parent, list, controls = NO_CONTROLS) {
  draw(parent, blocks(list, controls));
}

/** @param {Block[]} list */
export function blocks(list, controls = NO_CONTROLS) {
  return list.map((each) => {
    const shape = block(each, controls);
    shape.props.key = `${each.kind} ${each.key}`;
    shape.props["data-key"] = each.key;
    return shape;
  });
}

/**
 * @param {Block} shown
 * @param {Controls} controls
 * @returns {Shape}
 */
function block(shown, controls) {
  switch (shown.kind) {
    case "Text":
      return text(shown);
    case "Prose":
      return prose(shown.paragraphs);
    case "Picture":
      if (controls !== NO_CONTROLS) return picture(shown, controls);
      return h("div", { class: "picture" }, h("img", { src: shown.url, alt: shown.description }));
    case "Download":
      return h(
        "a",
        { class: "button download", href: shown.url, download: true },
        words("name", shown.name),
        words("detail", shown.detail),
      );
    case "Chances":
      return oddsBar(shown.shares);
    case "Buttons":
      return buttons(shown, controls);
    case "Row":
      return row(shown, controls);
    case "Meter":
      return meter(shown, controls);
    case "Tiles":
      return h(
        "div",
        { class: "tiles", vars: tileColumns(shown.tiles.length) },
        ...shown.tiles.map((each) => tile(each, controls)),
      );
    case "FormBlock":
      return form(shown, controls);
    case "Panel":
      return panel(shown, controls);
  }
}

/** @param {TextBlock} shown */
function text(shown) {
  return h(
    shown.style === "heading" ? "h2" : "p",
    { class: classes("text", shown.style), "data-tone": shown.tone },
    mark(shown.mark),
    words("words", shown.text),
    words("value", shown.value),
  );
}

/**
 * @param {Buttons} shown
 * @param {Controls} controls
 */
function buttons({ buttons: list, layout = "row" }, controls) {
  const drawn = list.map((each) => {
    if (layout !== "stack") return pressable(each, controls);
    const content = [words("name", each.name), words("detail", each.help)];
    return pressable(each, controls, { title: undefined }, ...content);
  });
  return h("div", { class: `buttons as-${layout}` }, ...drawn);
}

/**
 * @param {Row} shown
 * @param {Controls} controls
 */
function row(shown, controls) {
  const { button, opens } = shown;
  const about = [
    mark(shown.mark),
    h("span", { class: "lines" }, words("title", shown.title, shown.tone), words("detail", shown.detail)),
    !button && words("value", shown.value, shown.tone),
  ];
  // Alone, "≤ 8" or "Use" would not tell a screen reader which row it is in.
  const label = `${shown.title}, ${button?.name} ${shown.value ?? ""}`.trim();
  return h(
    "div",
    { class: "row" },
    opens
      ? pressable(opens, controls, { key: "about", class: "about opens" }, ...about)
      : h("div", { class: "about" }, ...about),
    button &&
      pressable(
        button,
        controls,
        { "aria-label": label },
        words("name", button.name),
        " ",
        words("quiet", shown.value),
      ),
  );
}

/**
 * @param {Meter} shown
 * @param {Controls} controls
 */
function meter(shown, controls) {
  const { boxes = [], pips = [], opens } = shown;
  // Boxes that are always inert need no new styles each time that a dialog opens or closes.
  const drawn = [
    pips.length > 0 && h("span", { class: "pips", inert: true }, ...pips.map(box)),
    words("note", shown.note),
    words("number", shown.number),
    boxes.length > 0 && h("span", { class: "boxes", inert: true }, ...boxes.map(box)),
  ];
  // A screen reader is given the title and the description, in place of the figures and boxes.
  for (const part of drawn) {
    if (part) part.props["aria-hidden"] = "true";
  }
  const { title, description } = shown;
  const spoken = description.startsWith(title) ? description.slice(title.length) : description;
  const content = [words("title", title), ...drawn, words("spoken", spoken)];
  const props = { class: classes("meter", !boxes.length && "brief"), "data-fill": shown.tone ?? "bad" };
  if (opens) return pressable(opens, controls, props, ...content);
  return h("div", props, ...content);
}

/** @type {Map<string, ReturnType<typeof h>>} A page has hundreds of boxes, of a few kinds. */
const boxShapes = new Map();

/** @param {Box} shown */
function box(shown) {
  const names = classes(shown.filled && "filled", shown.is_next && "next");
  const kind = `${names} ${shown.mark}`;
  const shape = boxShapes.get(kind) ?? h("i", { class: names }, mark(shown.mark));
  boxShapes.set(kind, shape);
  return shape;
}

/**
 * As many columns as leave the last row fullest, on a phone and on a tablet.
 *
 * @param {number} count
 */
function tileColumns(count) {
  const atMost = (/** @type {number} */ most) => Math.ceil(count / Math.ceil(count / most)) || 1;
  return { columns: atMost(4), "wide-columns": atMost(8) };
}

/**
 * @param {Tile} shown
 * @param {Controls} controls
 */
function tile(shown, controls) {
  return pressable(
    shown.button,
    controls,
    { class: "button tile" },
    words("label", shown.label),
    words("figure", shown.figure, shown.tone),
    words("detail", shown.detail),
  );
}

/**
 * @param {Panel} shown
 * @param {Controls} controls
 */
function panel(shown, controls) {
  const title = shown.title && h("h2", { dir: "auto" }, shown.title);
  const body = h("div", { class: "blocks" }, ...blocks(shown.blocks, controls));
  const props = { class: "panel", "data-edge": shown.tone };
  if (shown.folded) return h("details", props, h("summary", {}, title || "More"), body);
  return h("section", props, title, body);
}
