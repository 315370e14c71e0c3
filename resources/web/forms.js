/** Draws a form of `views/forms.py`: its groups, notes and buttons. */

import { classes, h } from "./dom.js";
import { checkboxField, choiceField, idOf, numberField, textField } from "./fields.js";
import { oddsBar, oddsChart, pressable, prose, words } from "./pieces.js";

/** @import {Shape} from "./dom.js" */
/** @import {Place} from "./fields.js" */
/** @import {Controls, Form, FormBlock, Group, Note, Part} from "./wire.js" */

/**
 * @param {FormBlock} block
 * @param {Controls} controls
 */
export function form({ key, form: shown }, controls) {
  const place = { form: key, controls };
  const buttons = shown.buttons.map((each) => pressable(each, controls, { form: key }));
  const hasPages = partsIn(shown.body).some((each) => each.kind === "Group" && each.layout === "pages");
  return h(
    "div",
    {
      class: "form",
      "data-focus": shown.focus && idOf({ key: shown.focus }, place),
      "data-select": shown.select,
      onkeydown(/** @type {KeyboardEvent} */ event) {
        const isInField = event.target instanceof HTMLInputElement;
        if (event.key !== "Enter" || !isInField || event.isComposing || event.repeat) return;
        event.preventDefault();
        submit(shown, place);
      },
    },
    words("intro", shown.intro),
    group(shown.body, place),
    topics(shown, controls),
    // The field that is refused may be on a page that is folded.
    hasPages && words("problem", shown.problem),
    buttons.length > 0 && h("div", { class: "buttons as-row form-foot" }, ...buttons),
  );
}

/**
 * Links to the rules that a form rests on, and to any others that its parts do.
 *
 * @param {Form} shown
 * @param {Controls} controls
 */
function topics(shown, controls) {
  const names = new Map(shown.topic ? [[shown.topic, "Read the rules"]] : []);
  for (const { topic, label } of partsIn(shown.body)) {
    if (topic && !names.has(topic)) names.set(topic, `Rules: ${label || topic}`);
  }
  const links = [...names].map(([topic, name]) =>
    pressable({ kind: "Button", key: `topic ${topic}`, name, style: "link" }, controls),
  );
  return links.length > 0 && h("div", { class: "buttons as-chips" }, ...links);
}

/**
 * @param {Group} parent
 * @returns {Part[]}
 */
function partsIn(parent) {
  return parent.parts.flatMap((each) => (each.kind === "Group" ? [each, ...partsIn(each)] : [each]));
}

/**
 * Press the primary button. The host refuses it if the form is not ready.
 *
 * @param {Form} shown
 * @param {Place} place
 */
function submit(shown, { form: key, controls }) {
  const primaries = [...shown.buttons, ...partsIn(shown.body)].filter(
    (each) => each.kind === "Button" && each.style === "primary",
  );
  // What has just been typed may enable it, before the host has said so.
  const primary = primaries.find((each) => each.enabled !== false) ?? primaries[0];
  if (primary) controls.press(key, primary.key);
}

/**
 * @param {Part} shown
 * @param {Place} place
 * @returns {Shape}
 */
function part(shown, place) {
  switch (shown.kind) {
    case "TextField":
      return textField(shown, place);
    case "NumberField":
      return numberField(shown, place);
    case "CheckboxField":
      return checkboxField(shown, place);
    case "ChoiceField":
      return choiceField(shown, place);
    case "Picture":
    case "PictureField":
      return h("p", { class: "text muted" }, "This picture is seen and chosen on a laptop.");
    case "Note":
      return note(shown, place.controls);
    case "Odds":
      return shown.chart ? oddsChart(shown.shares) : oddsBar(shown.shares);
    case "Button":
      return pressable(shown, place.controls, { form: place.form });
    case "Group":
      return group(shown, place);
  }
}

/**
 * A finger cannot hover, so a tap shows a note's help.
 *
 * @param {Note} shown
 * @param {Controls} controls
 */
function note(shown, controls) {
  if (shown.paragraphs) return prose(shown.paragraphs);
  const props = {
    class: classes("text", shown.style),
    "data-tone": shown.tone,
    title: shown.help,
    onclick: () => shown.help && controls.say(shown.help),
  };
  return h(shown.style === "heading" && shown.text ? "h3" : "p", props, words("words", shown.text));
}

/** @param {Part} shown @returns {boolean} */
function isBlank(shown) {
  if (shown.kind === "Group") return shown.parts.every(isBlank);
  if (shown.kind === "Odds") return !shown.shares.length;
  return shown.kind === "Note" ? !shown.text : shown.kind === "Picture" && !shown.value;
}

/**
 * Whether a note says only what a checkbox beside it shows already, as its help.
 *
 * @param {Part} shown
 * @param {Group} parent
 */
function repeatsHelp(shown, parent) {
  return (
    shown.kind === "Note" &&
    parent.parts.some((each) => each.kind === "CheckboxField" && !each.toggle && each.help === shown.text)
  );
}

/**
 * Whether a part takes the spare width of a row.
 *
 * @param {Part} shown
 */
function stretches(shown) {
  if (shown.kind === "TextField") return !shown.short;
  if (shown.kind === "Note") return shown.wrap !== false;
  return ["ChoiceField", "Odds", "Picture"].includes(shown.kind);
}

/**
 * A part with its label, in its place in a group.
 *
 * @param {Part} shown
 * @param {Group} parent
 * @param {number} share
 * @param {Place} place
 */
function cell(shown, parent, share, place) {
  const isLabelled =
    parent.layout === "fields" || (parent.layout === "tiles" && shown.kind === "NumberField");
  const label = isLabelled && shown.label;
  return h(
    "div",
    {
      key: `${shown.kind} ${shown.key}`,
      class: classes("cell", label && "labelled", share > 0 && "stretches"),
      "data-kind": shown.kind,
      hidden: parent.layout !== "table" && (isBlank(shown) || repeatsHelp(shown, parent)),
      vars: { share },
    },
    label && h("label", { class: "label", for: idOf(shown, place), dir: "auto" }, label),
    part(shown, place),
  );
}

/**
 * @param {Group} shown
 * @param {Place} place
 * @returns {Shape}
 */
function group(shown, place) {
  if (shown.layout === "pages") return pages(shown, place);
  const { parts, layout, shares = [] } = shown;
  const cells = parts.map((each, at) =>
    cell(each, shown, shares[at] ?? (stretches(each) ? 1 : 0), place),
  );
  const placed = layout === "row" ? paired(parts, cells) : cells;
  const body =
    layout === "table" ? table(shown, cells) : h("div", { class: `group as-${layout}` }, ...placed);
  if (layout === "menu") {
    return h("details", { class: "menu" }, h("summary", { class: "button" }, shown.name), body);
  }
  if (!shown.framed) return body;
  return h("section", { class: "panel" }, shown.name && h("h3", {}, shown.name), body);
}

/**
 * A phone has no room for columns, so there each row wraps, and its fields repeat their headings.
 *
 * @param {Group} shown
 * @param {Shape[]} cells
 */
function table({ parts, shares = [1] }, cells) {
  const count = shares.length;
  const headings = parts
    .slice(0, count)
    .flatMap((each) => (each.kind === "Group" ? each.parts.slice(0, 1) : [each]))
    .flatMap((each) => (each.kind === "Note" && each.style === "heading" ? [each.text] : []));
  const isHeaded = headings.length === count;
  const isAllText = parts.every((each) => each.kind === "Note");
  const lines = [];
  for (let start = 0; start < cells.length; start += count) {
    const line = cells.slice(start, start + count);
    line.forEach((each, at) => {
      const needsHeading = isHeaded && (at > 0 || isAllText);
      each.props["data-heading"] = needsHeading && !isBlank(parts[start + at]) && headings[at];
    });
    const className = classes("line", isHeaded && start === 0 && "headings");
    lines.push(h("div", { key: line[0].props.key, class: className }, ...line));
  }
  const columns = shares.map((share) => (share ? `minmax(0, ${share}fr)` : "auto")).join(" ");
  return h("div", { class: classes("group as-table", count > 2 && "wide"), vars: { columns } }, ...lines);
}

/**
 * A row wraps on a phone, and a word that names the field after it must stay beside that field.
 *
 * @param {Part[]} parts
 * @param {Shape[]} cells
 */
function paired(parts, cells) {
  const namesNext = parts.map(
    (each, at) => each.kind === "Note" && !stretches(each) && parts[at + 1]?.kind.endsWith("Field"),
  );
  return cells.map((each, at) => {
    if (namesNext[at]) return null;
    if (!namesNext[at - 1]) return each;
    return h("div", { key: each.props.key, class: "pair" }, cells[at - 1], each);
  });
}

/**
 * A phone has no room for a row of tabs, so each page folds under its title.
 *
 * @param {Group} shown
 * @param {Place} place
 */
function pages(shown, place) {
  const drawn = shown.parts.map((each, at) =>
    h(
      "details",
      { key: each.key, class: "panel", name: idOf(shown, place), open: at === 0 },
      h("summary", {}, h("h3", {}, each.label)),
      part(each, place),
    ),
  );
  return h("div", { class: "blocks" }, ...drawn);
}
