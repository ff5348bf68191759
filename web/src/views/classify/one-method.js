// The text, with its disclosures highlighted by class.
import { el } from "../../core/dom.js";
import { allParts } from "../../core/facets.js";
import { count, decimal, percent } from "../../core/format.js";
import { marked, runningText } from "../../ui/document.js";
import { card, meter, tile, tiles } from "../../ui/layout.js";
import { classBadge, goalLabel, slicer } from "../../ui/sentence.js";
import { droppedPageLink } from "../../ui/source.js";
import { state } from "../../ui/states.js";
import { resultsButton, sentenceChoice } from "./shown.js";

/** @type {(source: import("./index.js").Source, answer: Schema["Classification"]) => [totals: Child, text: Child]} */
export function oneMethod(source, answer) {
  const { method, model, summary, sentences } = answer;
  const { showsAll, control } = sentenceChoice(answer);
  const head = {
    title: source.name,
    about: `Method ${method}, model ${model}. After each disclosure: its class, goals${method === "paper" ? "" : ", kind"} and score`,
    controls: control,
    tools: resultsButton(source, method, showsAll),
  };
  const shown = showsAll ? sentences : sentences.filter((sentence) => sentence.disclosure);
  const isVerbatim = showsAll && source.text && typeof sentences[0]?.start === "number";
  const pageName = droppedPageLink.bind(null, source.name, source.body);
  const text = isVerbatim ? verbatim(source.text ?? "", shown) : runningText(shown, { isWhole: showsAll, pageName });
  return [
    tiles(
      tile({ label: "Sentences", value: count(summary.sentences), detail: `${count(summary.words)} words` }),
      tile({ label: "Disclosures", value: count(summary.disclosures), detail: "sentences that bear on a goal" }),
      tile({
        label: "Per 1,000 sentences",
        value: decimal(summary.per_1000_sentences),
        detail: "comparable across lengths",
      }),
      method !== "paper" &&
        tile({
          label: "Substance",
          value: percent(summary.substance_share),
          detail: "are actions, targets or results",
        }),
    ),
    el(
      "div",
      "with-aside top",
      card(
        head,
        shown.length > 0 ? text : state("text", "No disclosures", "No sentence of this text bears on a goal."),
      ),
      summary.disclosures > 0 &&
        el("div", "aside", tally("By goal", "goal", summary), tally("By class", "class", summary)),
    ),
  ];
}

/** With the line breaks and headings between the sentences. @type {(text: string, sentences: Schema["ScoredSentence"][]) => Child} */
function verbatim(text, sentences) {
  const slice = slicer(text);
  const parts = sentences.map((sentence, at) => [
    slice(sentences[at - 1]?.end ?? 0, sentence.start ?? 0),
    marked(sentence),
  ]);
  return el("div", "document", el("p", "verbatim", parts, slice(sentences.at(-1)?.end ?? 0)));
}

/** @type {(title: string, facet: "goal" | "class", summary: Schema["Summary"]) => HTMLElement} */
function tally(title, facet, summary) {
  const amounts = allParts(facet).map((part) => ({ ...part, amount: summary[`by_${facet}`][part.key] }));
  const most = Math.max(...amounts.map(({ amount }) => amount));
  const lines = amounts
    .filter(({ amount }) => amount > 0)
    .sort((a, b) => b.amount - a.amount)
    .map(({ key, color, amount }) => {
      const name =
        facet === "goal"
          ? goalLabel(key)
          : [classBadge(/** @type {Schema["Class"]} */ (key)), meter(amount / most, color)];
      return el("li", "", el("div", "", name, el("b", "", count(amount))));
    });
  return card({ title }, el("ul", "tally", lines));
}
