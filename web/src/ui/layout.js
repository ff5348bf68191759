// The parts that pages are made of.
import { el, unseen } from "../core/dom.js";
import { icon } from "../core/icons.js";

/** @type {(title: string, about: Child, ...actions: Child[]) => HTMLElement} */
export const pageHead = (title, about, ...actions) =>
  el("div", "page-head", el("div", "", el("h1", "", title), el("p", "about", about)), el("div", "row", actions));

/**
 * @typedef {object} CardHead
 * @property {string} title
 * @property {Child} [about]
 * @property {Child} [controls] They choose what it shows.
 * @property {Child} [tools] They save it.
 * @property {(string | false | null | undefined)[]} [notes]
 */

/** @type {(head: CardHead, ...content: Child[]) => HTMLElement} */
export function card({ title, about, controls, tools, notes = [] }, ...content) {
  const heading = el("div", "", el("h2", "", title), about && el("p", "muted", about));
  const note = notes.filter(Boolean).join(" ");
  return el(
    "section",
    { class: "card", "aria-label": title },
    el("div", "card-head", heading, tools && el("div", "tools", tools)),
    controls && el("div", "row controls", controls),
    content,
    note && el("p", "footnote", note),
  );
}

/** @param {{label: string, value: string, detail?: Child, href?: string | false}} stat */
export const tile = ({ label, value, detail, href }) =>
  el(
    href ? "a" : "div",
    { class: "tile", href },
    el("span", "tile-label", label),
    el("strong", "", value),
    el("span", "tile-detail", detail),
  );

/** @type {(...tiles: Child[]) => HTMLElement} */
export const tiles = (...all) => el("div", "tiles", all);

/**
 * A change, in neutral colours: saying more is neither good nor bad.
 * @param {number | null | undefined} amount
 * @param {import("../core/format.js").Format} format
 */
export function delta(amount, format) {
  if (typeof amount !== "number") return el("span", "muted", "–");
  const size = format(Math.abs(amount));
  if (size === format(0)) return el("span", "delta", "±0");
  const direction = amount > 0 ? "up" : "down";
  return el("span", "delta", icon(direction), unseen(`${direction} `), size);
}

/** @type {(text: Child, tone?: string, symbol?: import("../core/icons.js").IconName) => HTMLElement} */
export const badge = (text, tone = "", symbol) => el("span", `badge ${tone}`, symbol && icon(symbol), text);

/** @type {(...content: Child[]) => HTMLElement} */
export const notice = (...content) => el("div", "notice", icon("info"), el("p", "", content));

/** @type {(...content: Child[]) => HTMLElement} */
export const warning = (...content) => el("div", "notice warn", icon("alert"), el("p", "", content));

/** A bar that is `share` full, beside a number that says the same. @type {(share: number, color?: string) => HTMLElement} */
export const meter = (share, color) => el("span", { class: "meter", "--share": share, "--color": color });
