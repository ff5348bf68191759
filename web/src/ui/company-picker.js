// Finds a company as the user types: an ARIA combobox.
import { get } from "../core/api.js";
import { el, fill } from "../core/dom.js";
import { nameOf, span } from "../core/format.js";
import { icon } from "../core/icons.js";
import { causeOf, toast } from "./states.js";

/** @typedef {Schema["CompanyOverview"]} Company */

const NO_MATCH = "No stored company matches.";

/** Keeps picks in the order in which they were typed. @type {Promise<unknown>} */
let picks = Promise.resolve();

/** @param {string} q */
const lookUp = async (q) => (await get("/companies", { q, limit: 8 })).items;

/** @param {{label: string, id: string, onPick: (company: Company) => void}} settings */
export function companyPicker({ label, id, onPick }) {
  /** @type {Company[]} */
  let found = [];
  let active = 0;
  /** The text that `found` is for. */
  let foundFor = "";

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
    lookUp(q).then(
      (items) => isWanted() && show(items, items.length ? "" : NO_MATCH),
      (error) => isWanted() && show([], causeOf(error)),
    );
  }

  /** @param {Company[]} companies */
  function show(companies, text = "") {
    [found, foundFor] = [companies, companies.length > 0 ? input.value.trim() : ""];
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
      event.preventDefault();
      if (input.value.trim() !== foundFor) await pickAhead(input.value);
      else if (found[active]) pick(found[active]);
    }
  }

  /** A quick typist is ahead of the list, and may be typing the next name before it comes. @param {string} typed */
  async function pickAhead(typed) {
    input.value = "";
    show([]);
    const best = lookUp(typed.trim()).then(([first]) => first, toast);
    picks = picks.then(async () => {
      const company = await best;
      if (company) return onPick(company);
      input.value ||= typed;
      look();
    });
    await picks;
  }

  /** @param {Company} company */
  function pick(company) {
    input.value = "";
    show([]);
    onPick(company);
  }

  return el("div", "picker", icon("search"), input, popup);
}
