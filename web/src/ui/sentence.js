// A filing's sentence, with what the method made of it.
import { el, unseen } from "../core/dom.js";
import { CLASS_COLORS, classMeaning } from "../core/facets.js";
import { capitalised, precise, yearOf } from "../core/format.js";
import { goalOf, themes } from "../core/goals.js";
import { badge } from "./layout.js";
import { placeName, sourceLinks } from "./source.js";
import { companyCell } from "./table.js";

/** @typedef {Schema["Page_Evidence"]["items"][number]} Evidence */
/** @typedef {Pick<Schema["ScoredSentence"], "class" | "kind" | "theme" | "goals" | "score">} Verdict */

/** @param {number | string} number */
export function goalBadge(number) {
  const { color, name } = goalOf(number);
  return el("span", { class: "goal", "--color": color, title: `Goal ${number}: ${name}` }, unseen("Goal "), number);
}

/** @param {number | string} number */
export const goalLabel = (number) =>
  el("span", "goal-label", goalBadge(number), " ", el("span", "", goalOf(number).name));

/** @param {Schema["Class"]} name */
export const classBadge = (name) =>
  el(
    "span",
    { class: "class", "--color": CLASS_COLORS[name], title: `Class ${name}: ${classMeaning(name)}` },
    unseen("Class "),
    name,
  );

/** Nothing for a sentence that is no disclosure. @param {Verdict} verdict */
export function tags({ class: name, kind, theme, goals, score }) {
  if (!name) return null;
  const [first, ...others] = goals.map(({ goal }) => goal);
  return el(
    "span",
    "tags",
    classBadge(name),
    first && goalLabel(first),
    others.map(goalBadge),
    themes.filter((one) => one.theme === theme).map((one) => badge(one.name)),
    el("span", "whole", kind && badge(capitalised(kind)), ` Score ${precise(score)}`),
  );
}

/** @type {(sentence: Pick<Verdict, "class">, text: Child) => HTMLElement} */
export const highlighted = (sentence, text) =>
  el("span", { class: "disclosure", "--color": sentence.class && CLASS_COLORS[sentence.class] }, text);

/**
 * @param {Evidence} evidence
 * @param {{withCompany: boolean, below?: Child}} settings
 */
export function quotation(evidence, { withCompany, below }) {
  const { company, before, after, highlights, year, filing } = evidence;
  const text = highlights
    ? withMatches(evidence.text, highlights)
    : [neighbours(before), " ", highlighted(evidence, evidence.text), " ", neighbours(after)];
  const source = [
    withCompany && companyCell(company, year, filing.document),
    el("b", "", yearOf(evidence)),
    placeName(filing, evidence),
  ];
  const links = sourceLinks(evidence, evidence, { withContext: Boolean(highlights) });
  return el("li", "", el("div", "source", source, links), el("blockquote", "", text), tags(evidence), below);
}

/** @param {string[]} sentences */
const neighbours = (sentences) => el("span", "neighbours", sentences.join(" "));

/** @type {(text: string, matches: Schema["Highlight"][]) => Child} */
function withMatches(text, matches) {
  const slice = slicer(text);
  const marked = matches.map(({ start, end }, at) => [
    slice(matches[at - 1]?.end ?? 0, start),
    el("mark", "", slice(start, end)),
  ]);
  return [marked, slice(matches.at(-1)?.end ?? 0)];
}

/** The API counts Unicode characters, where JavaScript counts UTF-16 units. @param {string} text */
export function slicer(text) {
  const characters = [...text];
  return (/** @type {number} */ start, end = characters.length) => characters.slice(start, end).join("");
}
