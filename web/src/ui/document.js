// A document's sentences as running text, with its disclosures highlighted by class.
import { el } from "../core/dom.js";
import { sectionName } from "../core/facets.js";
import { capitalised, precise } from "../core/format.js";
import { classBadge, goalBadge, highlighted } from "./sentence.js";

/** The API gives no paragraphs, and a whole section would be a wall of text. */
const PARAGRAPH = 8;

/**
 * @param {Schema["ScoredSentence"][]} sentences
 * @param {object} settings
 * @param {boolean} settings.isWhole No sentence is left out between them.
 * @param {(page: number) => Child} settings.pageName
 * @param {number} [settings.sought] The index of a sentence to point out.
 */
export function runningText(sentences, { isWhole, pageName, sought }) {
  const text = el("div", "document");
  let paragraph = el("p");
  for (const [at, sentence] of sentences.entries()) {
    const [before, section, { page }] = [sentences[at - 1], sectionName(sentence), sentence];
    const [opensSection, opensPage] = [!before || section !== sectionName(before), page !== before?.page];
    if (opensSection && section) text.append(el("h3", "", section));
    if (opensPage && page) text.append(el("div", "page-mark", pageName(page)));
    if (opensSection || opensPage || !isWhole || at % PARAGRAPH === 0) paragraph = text.appendChild(el("p"));
    const content = marked(sentence);
    paragraph.append(sentence.index === sought ? el("span", { id: "sought", tabindex: -1 }, content) : content, " ");
  }
  return text;
}

/** @param {Schema["ScoredSentence"]} sentence */
export function marked(sentence) {
  const { text, class: name, goals, kind, score } = sentence;
  if (!name) return text;
  const facts = [kind && capitalised(kind), precise(score)].filter(Boolean).join(" · ");
  const verdict = el(
    "span",
    "verdict",
    classBadge(name),
    goals.map(({ goal }) => goalBadge(goal)),
    facts,
  );
  return el("span", "", highlighted(sentence, text), " ", verdict);
}
