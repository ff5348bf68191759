import { el } from "./dom.js";

/**
 * A question over the page. It is removed when it closes.
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const body = el("div", "stack", el("h2", "", title), content);
  const dialog = el("dialog", { class: "prompt", "aria-label": title }, body);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function cancelButton() {
  const button = el("button", { class: "button", type: "button" }, "Cancel");
  button.addEventListener("click", () => button.closest("dialog")?.close());
  return button;
}

/**
 * Asks before a step that cannot be undone.
 * @param {string} question
 * @param {string} consequence
 * @param {string} verb
 * @returns {Promise<boolean>}
 */
export function confirmed(question, consequence, verb) {
  const buttons = [cancelButton(), el("button", { class: "button danger", value: "yes" }, verb)];
  const form = el("form", { method: "dialog", class: "row end" }, buttons);
  const dialog = openDialog(question, el("p", "muted", consequence), form);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}
