// Controls that change the address, and buttons that do work. Each has an id, so that it keeps the focus in a redraw.
import { change, chosen, here, link, linkHere } from "../core/address.js";
import { el } from "../core/dom.js";
import { toast } from "./states.js";

/** @typedef {[value: string | number, name: string | number]} Option */

/**
 * One of a few options; the first is the default.
 * @param {string} name
 * @param {string} label
 * @param {Record<string, Child>} options
 * @param {Params} [also] What changes with it.
 */
export function segments(name, label, options, also) {
  const current = chosen(name, options);
  const links = Object.entries(options).map(([key, text], at) => {
    const href = linkHere({ ...also, [name]: at > 0 && key });
    return el("a", { id: `${name}-${key}`, href, "aria-current": key === current }, text);
  });
  return el("div", { class: "segments", role: "group", "aria-label": label }, links);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {Option[]} options
 * @param {{value?: string | number | null, also?: Params}} [settings] `also` changes with it.
 */
export function select(name, label, options, { value = here().params[name], also } = {}) {
  const current = String(value ?? "");
  // An address can hold what no option does, such as a list.
  /** @type {Option[]} */
  const all = options.some(([key]) => String(key) === current) ? options : [...options, [current, current]];
  /** @type {HTMLSelectElement} */
  const control = el(
    "select",
    { id: `choose-${name}`, onchange: () => change({ ...also, [name]: control.value }) },
    all.map(([key, text]) => el("option", { value: key, selected: String(key) === current }, text)),
  );
  return pill(name, label, control);
}

/**
 * @param {string} name
 * @param {string} label
 * @param {import("../core/dom.js").Props} props
 */
export function input(name, label, props) {
  const control = el("input", { id: `choose-${name}`, value: here().params[name], ...props });
  applyWhenDone(control, () => change({ [name]: control.value }));
  return pill(name, label, control);
}

/**
 * Applies a field's new value when the user leaves it, presses Enter or picks from its calendar. A date that is being
 * typed passes through other valid dates, and reports each as a change.
 * @type {(field: HTMLInputElement, apply: () => void) => void}
 */
export function applyWhenDone(field, apply) {
  let isTyping = false;
  function finish() {
    if (field.value === field.defaultValue || !field.validity.valid) return;
    // The next view keeps only what is typed after this.
    field.defaultValue = field.value;
    apply();
  }
  field.addEventListener("keydown", ({ key }) => {
    isTyping = key !== "Enter";
    if (key === "Enter" && field.reportValidity()) finish();
  });
  field.addEventListener("pointerdown", () => {
    isTyping = false;
  });
  field.addEventListener("change", () => isTyping || finish());
  field.addEventListener("blur", finish);
}

/** @type {(name: string, label: string, control: HTMLElement) => HTMLElement} */
const pill = (name, label, control) =>
  el("div", here().params[name] ? "pill set" : "pill", el("label", { for: control.id }, label), control);

/**
 * The first tab is at `base` itself.
 * @param {string[]} base
 * @param {Record<string, {title: string}>} all
 * @param {Params} params
 */
export function tabs(base, all, params) {
  const keys = Object.keys(all);
  const current = keys.find((key) => key === here().path[base.length]) ?? keys[0];
  const links = keys.map((key, at) => {
    const href = link(at > 0 ? [...base, key] : base, params);
    return el("a", { id: `tab-${key}`, href, "aria-current": key === current && "page" }, all[key].title);
  });
  return { current, bar: el("nav", { class: "tabs", "aria-label": "Sections" }, links) };
}

/**
 * It ignores clicks while it works, and reports a failure.
 * @param {string | import("../core/dom.js").Props} props
 * @param {Child} content
 * @param {() => Promise<unknown>} work
 */
export function action(props, content, work) {
  const button = el("button", props, content);
  button.type = "button";
  button.addEventListener("click", async () => {
    if (button.ariaDisabled) return;
    button.ariaDisabled = "true";
    await work().catch(toast);
    button.ariaDisabled = null;
  });
  return button;
}
