import { change, chosen, here, linkHere } from "../../core/address.js";
import { el } from "../../core/dom.js";
import { icon } from "../../core/icons.js";
import { loadWatchlists } from "../../core/watchlists.js";
import { applyWhenDone, segments } from "../../ui/controls.js";
import { filters } from "../../ui/filters.js";
import { pageHead } from "../../ui/layout.js";
import { attempt, state } from "../../ui/states.js";
import { results } from "./results.js";

const MATCHES = { meaning: "Meaning", words: "Words" };

const GUIDES = {
  meaning: {
    placeholder: "A subject, in your own words",
    help: "Describe a subject, and the closest disclosures come first, whichever words they use.",
    examples: [
      "drought threatens our plants",
      "equal pay for women",
      "forced labour among suppliers",
      "carbon offsets",
    ],
  },
  words: {
    placeholder: "Words or a “phrase”",
    help: "All words must occur, in any inflection. Quotes make a phrase, “or” gives a choice, and a minus excludes a word.",
    examples: ['"net zero"', "water scarcity", "pay equity", "solar or wind", "emissions -regulation"],
  },
};

export async function search() {
  const { q, like } = here().params;
  const match = chosen("match", MATCHES);
  const { placeholder, help, examples } = GUIDES[match];
  const words = el("input", {
    id: "words",
    type: "search",
    value: q,
    "aria-label": "Words to find",
    placeholder,
  });
  // A phone's keyboard curls its quotes.
  const find = () => change({ q: words.value.trim().replace(/[“”]/g, '"'), like: null });
  applyWhenDone(words, find);
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    find();
  };
  const chips = examples.map((example) =>
    el("a", { class: "chip", href: linkHere({ q: example, like: null }) }, example),
  );
  const hasQuery = q || (like && match === "meaning");
  const [content] = await Promise.all([
    hasQuery ? attempt(() => results(match)) : state("search", "Who says what?", help, chips),
    loadWatchlists(),
  ]);
  return [
    pageHead("Search", "Find disclosures in all stored filings", segments("match", "Match by", MATCHES)),
    el(
      "form",
      { class: "search", role: "search", onsubmit },
      el("div", "picker", icon("search"), words),
      el("button", { id: "find", class: "button primary" }, "Search"),
    ),
    filters({ manyCompanies: true, isList: true }),
    content,
  ];
}
