// The targets and figures of a text. Both methods read them alike.
import { el } from "../../core/dom.js";
import { capitalised, counted } from "../../core/format.js";
import { CHECK_FIGURES, seriesName, seriesOf, withUnit } from "../../core/metrics.js";
import { furtherTerms, TOPICS } from "../../core/targets.js";
import { badge, card } from "../../ui/layout.js";
import { firstOf } from "../../ui/more.js";
import { droppedPageLink } from "../../ui/source.js";

const PAGE = 5;

/** @type {(source: import("./index.js").Source, answer: Schema["Classification"]) => Promise<Child>} */
export async function findings({ name, body, text }, { sentences, figures }) {
  const targets = sentences.flatMap((sentence) => sentence.targets.map((target) => ({ target, sentence })));
  // Of a file, that none was found is worth saying.
  if (text && targets.length + figures.length === 0) return null;

  /** @type {(title: string, remarks: Child, quoted: {text: string, page?: number | null}) => HTMLElement} */
  const finding = (title, remarks, { text, page }) =>
    el(
      "li",
      "",
      el("div", "source", el("h3", "", title), remarks, page && el("span", "links", droppedPageLink(name, body, page))),
      el("blockquote", "", text),
    );
  const targetList = await firstOf(targets, PAGE, "targets", ({ target, sentence }) =>
    finding(
      titleOf(target),
      [furtherTerms(target), target.standing !== "pursued" && badge(`Says it is ${target.standing}`, "info")],
      sentence,
    ),
  );
  const figureList = await firstOf(seriesOf(figures).flat(), PAGE, "figures", (figure) =>
    finding(`${seriesName(figure)}: ${withUnit(figure.value, figure.unit)}`, figure.year, figure),
  );
  return el(
    "div",
    "columns wide top",
    card({ title: "Targets", about: `${counted(targets.length, "statement")} of a pledge` }, targetList),
    card(
      {
        title: "Figures",
        about: `${counted(figures.length, "value")} for emissions, renewable power, staff or safety`,
        notes: [figures.length > 0 && CHECK_FIGURES],
      },
      figureList,
    ),
  );
}

/** @param {Schema["Pledge"]} pledge */
function titleOf({ subject, topic, figure, deadline }) {
  const terms = [figure?.text, deadline && `by ${deadline}`].filter(Boolean).join(" ");
  // “Net zero” is its figure too.
  const name = subject ?? (topic !== "net_zero" && TOPICS[topic]);
  return capitalised([name, terms].filter(Boolean).join(": "));
}
