import { change, here, linkHere } from "../core/address.js";
import { get } from "../core/api.js";
import { add, el } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { sampleScope } from "../core/scope.js";
import { basisNote, noFilings } from "../ui/basis.js";
import { applyWhenDone } from "../ui/controls.js";
import { csvButton } from "../ui/download.js";
import { filters } from "../ui/filters.js";
import { card, pageHead } from "../ui/layout.js";
import { moreButton } from "../ui/more.js";
import { quotation } from "../ui/sentence.js";
import { attempt, state } from "../ui/states.js";

const EXAMPLES = ['"net zero"', "water scarcity", "pay equity", "solar or wind", "emissions -regulation"];

export async function search() {
  const { q } = here().params;
  const words = el("input", {
    id: "words",
    type: "search",
    value: q,
    "aria-label": "Words to find",
    placeholder: "Words or a “phrase”",
  });
  // A phone's keyboard curls its quotes.
  const find = () => change({ q: words.value.trim().replace(/[“”]/g, '"') });
  applyWhenDone(words, find);
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    find();
  };
  const examples = EXAMPLES.map((example) => el("a", { class: "chip", href: linkHere({ q: example }) }, example));
  const help =
    "All words must occur, in any inflection. Quotes make a phrase, “or” gives a choice, and a minus excludes a word.";
  return [
    pageHead("Search", "Find disclosures in all stored filings"),
    el(
      "form",
      { class: "search", role: "search", onsubmit },
      el("div", "picker", icon("search"), words),
      el("button", { id: "find", class: "button primary" }, "Search"),
    ),
    filters({ manyCompanies: true, isList: true }),
    q ? await attempt(() => results(q)) : state("search", "Who says what?", help, examples),
  ];
}

/** @param {string} q */
async function results(q) {
  const params = { ...sampleScope(), q };
  const fetchPage = (cursor = "") => get("/search", { ...params, limit: 25, cursor });
  const answer = await fetchPage();
  if (answer.items.length === 0) {
    if (answer.models.length === 0) return noFilings(answer);
    const advice = "Try fewer words or fewer filters. Only disclosures are searched, not all of a filing.";
    return [state("search", "No disclosure matches", advice), basisNote(answer)];
  }
  const list = el("ol", "quotes");
  const append = (/** @type {typeof answer.items} */ items) =>
    add(
      list,
      items.map((item) => quotation(item, { withCompany: true })),
    );
  const head = { title: "Matches", about: "The latest year first", tools: csvButton("search", "/search", params) };
  return [card(head, append(answer.items), await moreButton(answer, fetchPage, append)), basisNote(answer)];
}
