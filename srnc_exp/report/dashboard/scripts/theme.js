// Light or dark: the system's choice, until the reader makes another.

import { button } from "parts.js";
import { stored } from "storage.js";

const { document, matchMedia } = globalThis;
const system = matchMedia("(prefers-color-scheme: dark)");
const { dataset } = document.documentElement;

function apply(theme) {
  dataset.theme = theme ?? (system.matches ? "dark" : "light");
  dispatchEvent(new Event("stale"));
}

export function followTheme() {
  const follow = () => apply(stored((storage) => storage.getItem("srnc-exp theme")));
  system.addEventListener("change", follow);
  follow();
}

export function themeButton() {
  const other = dataset.theme === "dark" ? "light" : "dark";
  return button(other === "dark" ? "Dark" : "Light", () => {
    stored((storage) => storage.setItem("srnc-exp theme", other));
    apply(other);
  });
}
