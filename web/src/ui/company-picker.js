// Finds a company as the user types: an ARIA combobox.
import { get } from "../core/api.js";
import { el, fill } from "../core/dom.js";
import { nameOf, span } from "../core/format.js";
import { icon } from "../core/icons.js";
import { causeOf } from "./states.js";

/** @typedef {Schema["CompanyOverview"]} Company */

/** @param {{label: string, id: string, onPick: (company: Company) => void}} settings */
export function companyPicker({ label, id, onPick }) {
  /** @type {Company[]} */
  let found = [];
  let active = 0;
  /** The latest look-up. An earlier one that answers later is dropped. @type {Promise<unknown>} */
  let lookup = Promise.resolve();

  const list = el("ul", { id: `${id}-list`, role: "listbox", "aria-label": "Companies" });
  const message = el("p", { role: "status" });
  // A click must not take the focus away before it lands.
  const popup = el(
    "div",
    { class: "popup", hidden: true, onmousedown: (event) => event.preventDefault() },
    list,
    message,
  );
  const input = el("input", {
    id,
    role: "combobox",
    placeholder: label,
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": label,
    "aria-autocomplete": "list",
    "aria-controls": list.id,
    "aria-expanded": "false",
    oninput: look,
    onfocus: look,
    onkeydown: press,
    onblur: () => show([]),
  });

  function look() {
    const q = input.value.trim();
    const isWanted = () => input.value.trim() === q && document.activeElement === input;
    if (!q) return show([]);
    lookup = get("/companies", { q, limit: 8 }).then(
      ({ items }) => isWanted() && show(items, items.length ? "" : "No stored company matches. Add one under Jobs."),
      (error) => isWanted() && show([], causeOf(error)),
    );
  }

  /** @param {Company[]} companies */
  function show(companies, text = "") {
    found = companies;
    fill(list, found.map(option));
    message.textContent = text;
    list.hidden = found.length === 0;
    popup.hidden = list.hidden && !text;
    input.ariaExpanded = String(!list.hidden);
    activate(0);
  }

  /** @type {(company: Company, at: number) => HTMLElement} */
  const option = (company, at) =>
    el(
      "li",
      { id: `${id}-${at}`, role: "option", onclick: () => pick(company), onmousemove: () => activate(at) },
      el("span", "name", nameOf(company)),
      company.tickers[0] && el("span", "ticker", company.tickers[0]),
      el("span", "muted", company.first_year && company.last_year && span(company.first_year, company.last_year)),
    );

  /** @param {number} at */
  function activate(at) {
    active = at;
    for (const [index, item] of [...list.children].entries()) item.ariaSelected = String(index === at);
    input.setAttribute("aria-activedescendant", list.children[at]?.id ?? "");
  }

  /** @param {KeyboardEvent} event */
  async function press(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && found.length > 0) {
      event.preventDefault();
      activate((active + step + found.length) % found.length);
    } else if (event.key === "Escape") {
      show([]);
    } else if (event.key === "Enter") {
      // A quick typist is ahead of the list.
      await lookup;
      if (found[active]) pick(found[active]);
    }
  }

  /** @param {Company} company */
  function pick(company) {
    input.value = "";
    show([]);
    onPick(company);
  }

  return el("div", "picker", icon("search"), input, popup);
}
