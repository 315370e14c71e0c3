/** What surrounds every page: the header, the bar of tabs, and the choice of colours. */

import { h } from "./dom.js";
import { chooseTheme, chosenTheme, THEMES } from "./look.js";
import { pressable, words } from "./pieces.js";

/** @import {Controls, Header, Tab} from "./wire.js" */

/**
 * @param {Header} shown
 * @param {Controls} controls
 * @param {() => void} openColours
 */
export function header(shown, controls, openColours) {
  const initial = /[\p{L}\p{N}]/u.exec(shown.title)?.[0].toUpperCase();
  return [
    h(
      "button",
      { type: "button", class: "portrait", "aria-label": "Colours", title: "Colours", onclick: openColours },
      shown.portrait ? h("img", { src: shown.portrait, alt: "" }) : h("span", { "data-initial": initial }),
    ),
    h(
      "div",
      { class: "lines" },
      h("h1", { dir: "auto" }, shown.title),
      h("p", {}, words("badge", shown.badge), words("detail", shown.detail, shown.tone)),
    ),
    ...(shown.buttons ?? []).map((each) => pressable(each, controls)),
  ];
}

/**
 * @param {Tab[]} tabs
 * @param {string} current
 * @param {(key: string) => void} turn
 */
export function bar(tabs, current, turn) {
  return tabs.map(({ key, title, news }) =>
    h(
      "button",
      {
        key,
        type: "button",
        "aria-current": key === current && "page",
        "aria-label": news ? `${title}, ${news} new` : undefined,
        onclick: () => turn(key),
      },
      h("i", { "data-icon": key }),
      title,
      " ",
      news ? h("span", { class: "news" }, news > 9 ? "9+" : String(news)) : null,
    ),
  );
}

export function colourChoices() {
  const choices = Object.entries(THEMES).map(([theme, name]) => {
    const checked = theme === chosenTheme();
    const onchange = () => chooseTheme(theme);
    const radio = { type: "radio", class: "tick", name: "theme", checked, onchange };
    return h("div", { class: "option" }, h("label", { class: "choice" }, h("input", radio), name));
  });
  return [h("div", { class: "options", role: "radiogroup", "aria-label": "Colours" }, ...choices)];
}
