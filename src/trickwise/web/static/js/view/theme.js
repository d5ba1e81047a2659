// Light or dark: the device's own choice, until the player makes one.

import { changed } from "../state/changes.js";
import { browserStore } from "../state/storage.js";
import { button } from "./elements.js";

const deviceIsDark = matchMedia("(prefers-color-scheme: dark)");
const { style } = document.documentElement;

style.colorScheme = String(browserStore.recall("theme") ?? "");
deviceIsDark.addEventListener("change", changed);

export function isDark() {
  return style.colorScheme ? style.colorScheme === "dark" : deviceIsDark.matches;
}

export function themeButton() {
  const click = () => {
    style.colorScheme = isDark() ? "light" : "dark";
    browserStore.remember("theme", style.colorScheme);
    changed();
  };
  return button("◐", click, { id: "theme", "aria-label": "Switch between light and dark" });
}
