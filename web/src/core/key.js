// The API key of a server that has one. It stays in this browser.
import { cancelButton, openDialog } from "./dialog.js";
import { el } from "./dom.js";

const STORED = "sdglens.key";

/** Requests that are refused together share one question. @type {Promise<boolean> | undefined} */
let question;

export const forgetKeyButton = el(
  "button",
  { class: "link", hidden: !localStorage.getItem(STORED), onclick: forget },
  "Forget the API key",
);

export const hasKey = () => Boolean(localStorage.getItem(STORED));

function forget() {
  localStorage.removeItem(STORED);
  location.reload();
}

/** @returns {HeadersInit} */
export function keyHeaders() {
  const key = localStorage.getItem(STORED);
  // A header holds bytes, and the server reads them as UTF-8.
  return key ? { "X-API-Key": String.fromCharCode(...new TextEncoder().encode(key)) } : {};
}

/** Resolves to whether one was given. */
export function askForKey() {
  question ??= new Promise((resolve) => {
    const input = el("input", { type: "password", required: true, autocomplete: "current-password" });
    const form = el(
      "form",
      { method: "dialog", class: "stack" },
      el("p", "muted", "It is the key that sdglens was started with. It is kept in this browser."),
      localStorage.getItem(STORED) && el("p", { class: "notice bad", role: "alert" }, "The server refused that key."),
      el("label", "field", "API key", input),
      el("div", "row end", cancelButton(), el("button", { class: "button primary", value: "given" }, "Continue")),
    );
    const dialog = openDialog("This server needs its API key", form);
    dialog.addEventListener("close", () => {
      const isGiven = dialog.returnValue === "given";
      if (isGiven) localStorage.setItem(STORED, input.value.trim());
      else localStorage.removeItem(STORED);
      forgetKeyButton.hidden = !isGiven;
      question = undefined;
      resolve(isGiven);
    });
  });
  return question;
}
