import { el, fill } from "../core/dom.js";
import { inWords } from "../core/facets.js";
import { icon } from "../core/icons.js";
import { sampleScope } from "../core/scope.js";
import { downloadButton } from "../ui/download.js";
import { card } from "../ui/layout.js";
import { plot } from "./plot.js";

/** The titles of those that show as a table. They still do after a change of filter. */
const asTable = new Set();

/**
 * A chart in a card, which can also show as a table or be saved.
 * @param {import("../ui/layout.js").CardHead & {subject?: string}} head `subject` goes into a saved picture's title.
 * @param {import("./plot.js").Chart} chart
 * @param {Child} [below]
 */
export function figure(head, chart, below) {
  const name = [head.subject, head.title].filter(Boolean).join(": ");
  const label = [name, ...inWords(sampleScope())].join(" · ");
  const { frame, picture } = plot(chart, label);
  const [numbers, toggle] = [el("div", "figure-table"), el("button", "button small")];
  const show = () => {
    frame.hidden = asTable.has(head.title);
    fill(numbers, frame.hidden && chart.table());
    fill(toggle, frame.hidden ? [icon("chart"), "Chart"] : [icon("table"), "Table"]);
  };
  toggle.addEventListener("click", () => {
    if (!asTable.delete(head.title)) asTable.add(head.title);
    show();
  });
  show();
  return card(
    { ...head, tools: [toggle, downloadButton(`${name}.png`, "PNG", picture), head.tools] },
    frame,
    numbers,
    below,
  );
}
