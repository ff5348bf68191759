// Goals by columns, each row in its goal's colour. It is a table, so its numbers can be read and reached by keyboard.
import { el, unseen } from "../core/dom.js";
import { countOf, parts } from "../core/facets.js";
import { count } from "../core/format.js";
import { evidenceLink } from "../core/scope.js";
import { goalLabel } from "./sentence.js";
import { scroller } from "./table.js";

/** @typedef {{title: string, counts: Schema["Breakdown"], evidence: Params}} HeatColumn */

/** @param {HeatColumn[]} columns */
export function heatMap(columns) {
  const rows = parts("goal").map((goal) => ({
    goal,
    values: columns.map(({ counts }) => countOf(counts, "goal", goal)),
  }));
  const most = Math.max(...rows.flatMap((row) => row.values));

  /** @type {(goal: import("../core/facets.js").Part, value: number, column: HeatColumn) => HTMLElement} */
  const cell = (goal, value, { title, evidence }) => {
    if (value === 0) return el("td", "", el("span", "", unseen("0")));
    const href = evidenceLink({ ...evidence, goal: goal.key });
    // The root keeps small counts visible beside a large one.
    const heat = Math.sqrt(value / most);
    return el(
      "td",
      "",
      el("a", { href, tabindex: -1, title: `${title}, goal ${goal.name}`, "--heat": heat }, count(value)),
    );
  };
  const body = rows.map(({ goal, values }) =>
    el(
      "tr",
      { "--color": goal.color },
      el("th", { scope: "row" }, goalLabel(goal.key)),
      values.map((value, at) => cell(goal, value, columns[at])),
    ),
  );
  const head = ["Goal", ...columns.map((column) => column.title)].map((title) => el("th", { scope: "col" }, title));
  const props = { class: "heat-map", "--columns": columns.length, onkeydown: step };
  const grid = el("table", props, el("thead", "", el("tr", "", head)), el("tbody", "", body));
  grid.querySelector("a")?.removeAttribute("tabindex");

  const frame = scroller("Disclosures by goal. The arrow keys move between counts", grid);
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
