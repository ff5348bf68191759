// Both methods' verdicts on each sentence.
import { el } from "../../core/dom.js";
import { capitalised, count } from "../../core/format.js";
import { card, tile, tiles } from "../../ui/layout.js";
import { tags } from "../../ui/sentence.js";
import { resultsButton, sentenceChoice } from "./shown.js";

/** Why the published method dropped a sentence. @type {Record<Schema["Stage"], string>} */
const STAGES = {
  length: "too short",
  lexicon: "no word from the list",
  grammar: "no noun or no verb",
  similarity: "close to no goal",
  class: "in no class",
  confidence: "class too uncertain",
};

/** @type {(source: import("./index.js").Source, answers: Schema["Classification"][]) => [totals: Child, text: Child]} */
export function sideBySide(source, answers) {
  const [standard, paper] = answers;
  const { showsAll, control } = sentenceChoice(standard);
  const pairs = standard.sentences.map((sentence, at) => [sentence, paper.sentences[at]]);
  const keptByBoth = pairs.filter((pair) => pair.every((sentence) => sentence.disclosure)).length;
  const rows = pairs
    .filter((pair) => showsAll || pair.some((sentence) => sentence.disclosure))
    .map((pair) =>
      el(
        "li",
        "",
        el("blockquote", "", pair[0].text),
        pair.map((sentence, at) => verdict(answers[at].method, sentence)),
      ),
    );
  const tools = answers.map(({ method }) => resultsButton(source, method, showsAll, `CSV, ${method}`));
  return [
    tiles(
      tile({ label: "Sentences", value: count(pairs.length), detail: `${count(standard.summary.words)} words` }),
      answers.map(({ method, model, summary }) =>
        tile({ label: `Kept by ${method}`, value: count(summary.disclosures), detail: `model ${model}` }),
      ),
      tile({ label: "Kept by both", value: count(keptByBoth), detail: "whatever their classes" }),
    ),
    card(
      { title: source.name, about: "Each method’s verdict on each sentence", controls: control, tools },
      el("ol", "quotes pairs", rows),
    ),
  ];
}

/** @type {(method: string, sentence: Schema["ScoredSentence"]) => HTMLElement} */
const verdict = (method, sentence) =>
  el(
    "div",
    "",
    el("span", "tile-label", capitalised(method)),
    tags(sentence) ?? el("span", "tags", sentence.stage ? `Dropped: ${STAGES[sentence.stage]}` : "No disclosure"),
  );
