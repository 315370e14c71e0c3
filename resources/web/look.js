/** The page's look: which game's theme it wears, and whether it is light or dark. */

import { keep, recall } from "./storage.js";

/** The choices of colours. With none, the device's own setting holds. */
export const THEMES = { "": "Automatic", light: "Light", dark: "Dark", contrast: "High contrast" };

/** @param {string} game */
export function wearGame(game) {
  const link = document.querySelector("link#theme");
  const href = `/themes/${encodeURIComponent(game)}.css`;
  if (!link || link.getAttribute("href") === href) return;
  // The old colours stay until the new ones have loaded.
  const next = Object.assign(document.createElement("link"), { rel: "stylesheet", id: "theme", href });
  next.onload = () => link.remove();
  link.removeAttribute("id");
  link.after(next);
}

export function chosenTheme() {
  return String(recall("theme") ?? "");
}

/** @param {string} theme */
export function chooseTheme(theme) {
  keep("theme", theme);
  if (theme) document.documentElement.setAttribute("data-theme", theme);
  else document.documentElement.removeAttribute("data-theme");
}

/** Keep the page within what the on-screen keyboard leaves, which iOS does not do by itself. */
export function followKeyboard() {
  const viewport = window.visualViewport;
  if (!viewport) return;
  const { style } = document.documentElement;
  const fit = () => {
    const isCovered = viewport.scale < 1.01 && viewport.height < innerHeight - 1;
    style.setProperty("--view-height", isCovered ? `${viewport.height}px` : "");
    style.setProperty("--view-top", isCovered ? `${viewport.offsetTop}px` : "");
  };
  viewport.addEventListener("scroll", fit);
  viewport.addEventListener("resize", () => {
    fit();
    if (isTyping()) document.activeElement?.scrollIntoView({ block: "nearest" });
  });
}

export function isTyping() {
  return document.activeElement?.matches("textarea, input[type=text]") ?? false;
}
