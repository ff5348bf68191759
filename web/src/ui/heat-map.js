// Goals or themes by columns, each row in its goal's colour. It is a table, so its numbers can be read and reached by keyboard.
import { el, unseen } from "../core/dom.js";
import { countOf, FACETS, parts } from "../core/facets.js";
import { count } from "../core/format.js";
import { evidenceLink } from "../core/scope.js";
import { goalLabel } from "./sentence.js";
import { scroller } from "./table.js";

/** @typedef {{title: string, counts: Schema["Breakdown"], evidence: Params}} HeatColumn */

/** @type {(columns: HeatColumn[], facet?: "goal" | "theme") => HTMLElement} */
export function heatMap(columns, facet = "goal") {
  const rows = parts(facet)
    .map((part) => ({ part, values: columns.map(({ counts }) => countOf(counts, facet, part)) }))
    // Most companies speak of few of the 41 themes.
    .filter(({ values }) => facet === "goal" || values.some(Boolean));
  const most = Math.max(...rows.flatMap((row) => row.values));

  /** @type {(part: import("../core/facets.js").Part, value: number, column: HeatColumn) => HTMLElement} */
  const cell = (part, value, { title, evidence }) => {
    if (value === 0) return el("td", "", el("span", "", unseen("0")));
    const href = evidenceLink({ ...evidence, [facet]: part.key });
    // The root keeps small counts visible beside a large one.
    const heat = Math.sqrt(value / most);
    return el(
      "td",
      "",
      el("a", { href, tabindex: -1, title: `${title}, ${facet} ${part.name}`, "--heat": heat }, count(value)),
    );
  };
  const body = rows.map(({ part, values }) =>
    el(
      "tr",
      { "--color": part.color },
      el("th", { scope: "row" }, facet === "goal" ? goalLabel(part.key) : part.name),
      values.map((value, at) => cell(part, value, columns[at])),
    ),
  );
  const head = [FACETS[facet], ...columns.map((column) => column.title)].map((title) =>
    el("th", { scope: "col" }, title),
  );
  const props = { class: "heat-map", "--columns": columns.length, onkeydown: step };
  const grid = el("table", props, el("thead", "", el("tr", "", head)), el("tbody", "", body));
  grid.querySelector("a")?.removeAttribute("tabindex");

  const frame = scroller(`Disclosures by ${facet}. The arrow keys move between counts`, grid);
  // The latest years matter most.
  new ResizeObserver(() => frame.scrollTo(frame.scrollWidth, 0)).observe(frame);
  return frame;
}

/** @type {Record<string, [down: number, right: number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** The map is one tab stop, and arrows move to the next count. @param {KeyboardEvent & {target: HTMLElement}} event */
function step(event) {
  const [row, cell, grid] = [event.target.closest("tr"), event.target.closest("td"), event.target.closest("table")];
  if (!(event.key in STEPS && row && cell && grid)) return;
  event.preventDefault();
  const [down, right] = STEPS[event.key];
  for (let distance = 1; ; distance++) {
    const next = grid.rows[row.rowIndex + down * distance]?.cells[cell.cellIndex + right * distance];
    const link = next?.querySelector("a");
    if (!next || link) return link?.focus();
  }
}
