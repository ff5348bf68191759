// Light or dark: the system's choice, until the user makes one.
import { el } from "./dom.js";
import { icon } from "./icons.js";

const STORED = "sdglens.theme";

/** @param {() => void} onChange Charts hold their colours as values, and must be drawn again. */
export function themeButton(onChange) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");
  const current = () => localStorage.getItem(STORED) ?? systemTheme();
  const other = () => (current() === "dark" ? "light" : "dark");
  const button = el("button", "icon-button");
  const apply = () => {
    document.documentElement.dataset.theme = current();
    button.title = `Switch to the ${other()} theme`;
    button.replaceChildren(icon(other()));
  };
  const update = () => {
    apply();
    onChange();
  };
  button.addEventListener("click", () => {
    if (other() === systemTheme()) localStorage.removeItem(STORED);
    else localStorage.setItem(STORED, other());
    update();
  });
  system.addEventListener("change", update);
  apply();
  return button;
}
