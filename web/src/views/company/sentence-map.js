// The article's sentence map: for each year, a mark for each disclosure in order of appearance.
import { figure } from "../../charts/figure.js";
import { hoverText } from "../../charts/plot.js";
import { labelTrace, legendHeight, seriesTable, symbolOf } from "../../charts/series.js";
import { FACET_NOTES, itemName, parts } from "../../core/facets.js";
import { capitalised, count, filingName, incompleteNote, nameOf, yearOf } from "../../core/format.js";
import { goalOf } from "../../core/goals.js";
import { evidenceLink, scope } from "../../core/scope.js";
import { contextLink } from "../../ui/source.js";

/** Pixels from mark to mark. A year runs on to further lines, so that each mark keeps its shape and can be clicked. */
const PITCH = { least: 12, most: 18 };
const MARGIN = { l: 48, r: 44, t: 4 };
/** In lines. */
const YEAR_GAP = 0.6;
/** Marks grow while the map stays within this many pixels. */
const ROOM = 520;

/** @type {(map: Schema["SentenceMap"], csv: Child) => HTMLElement} */
export function sentenceMap({ company, years }, csv) {
  const classes = parts("class").filter(({ key }) =>
    years.some(({ marks }) => marks.some((mark) => mark.class === key)),
  );

  /** @param {number} width @param {number} pitch */
  function arrange(width, pitch) {
    const room = Math.floor((width - MARGIN.l - MARGIN.r) / pitch);
    // Short years spread out, to twice the pitch.
    const perLine = Math.min(room, Math.max(Math.ceil(room / 2), ...years.map(({ marks }) => marks.length)));
    let lines = 0;
    const blocks = years.toReversed().map((year) => {
      const top = lines;
      lines += Math.max(1, Math.ceil(year.marks.length / perLine)) + YEAR_GAP;
      return { year, top };
    });
    return { pitch, perLine, lines, blocks };
  }

  /** @param {number} width */
  function fit(width) {
    let layout = arrange(width, PITCH.most);
    while (layout.pitch > PITCH.least && layout.lines * layout.pitch > ROOM) {
      layout = arrange(width, layout.pitch - 2);
    }
    return layout;
  }

  /** @type {import("../../charts/plot.js").Chart["draw"]} */
  function draw(width, colors) {
    const { pitch, perLine, lines, blocks } = fit(width);
    const placed = blocks.flatMap(({ year, top }) =>
      year.marks.map((mark, at) => ({ ...mark, year, x: at % perLine, y: top + Math.floor(at / perLine) })),
    );
    const data = classes.map((part) => {
      const marks = placed.filter((mark) => mark.class === part.key);
      return {
        name: part.name,
        mode: "markers",
        x: marks.map((mark) => mark.x),
        y: marks.map((mark) => mark.y),
        marker: { color: part.color, symbol: symbolOf(part), size: 0.68 * pitch },
        hoverinfo: "text",
        hovertext: marks.map((mark) => describe(mark, mark.year)),
        customdata: marks.map((mark) => contextLink({ ...mark.year, company }, mark.index)),
      };
    });
    const totals = blocks.map(({ year, top }) => {
      const text = count(year.disclosures);
      const x = Math.min(year.marks.length, perLine) - 0.5;
      return { x, y: top, text };
    });
    const ticks = { tickvals: blocks.map(({ top }) => top), ticktext: blocks.map(({ year }) => yearOf(year)) };
    const xaxis = { visible: false, range: [-0.6, perLine - 0.4] };
    const yaxis = { ...ticks, range: [lines - 0.7, -0.7], showgrid: false };
    return {
      data: [...data, labelTrace(totals, "middle right", colors)],
      layout: { xaxis, yaxis, margin: { ...MARGIN, b: legendHeight(classes, width) } },
    };
  }

  function table() {
    const series = classes.map((part) => {
      const points = years.map((year) => {
        // A year can have several reports.
        const y = years
          .flatMap((one) => (one.year === year.year ? one.marks : []))
          .filter((mark) => mark.class === part.key).length;
        const href = y > 0 && evidenceLink({ ...scope(), companies: company.id, year: year.year, class: part.key });
        return { x: year.year, label: yearOf(year), y, href };
      });
      return { ...part, points };
    });
    return seriesTable({ series, format: count, rowTitle: "Year" });
  }

  /** @param {number} width */
  function height(width) {
    const { lines, pitch } = fit(width);
    return lines * pitch + MARGIN.t + legendHeight(classes, width);
  }

  const about = "A mark for each disclosure, in order of appearance";
  const notes = [FACET_NOTES.class, incompleteNote(years)];
  return figure({ title: "Sentence map", subject: nameOf(company), about, tools: csv, notes }, { height, draw, table });
}

/** @type {(mark: Schema["Mark"], year: Schema["MapYear"]) => string} */
const describe = (mark, year) =>
  hoverText(
    `${yearOf(year)} · ${mark.item ? itemName(mark.item) : filingName(year.filing)}`,
    [`Class ${mark.class}`, mark.kind && capitalised(mark.kind)].filter(Boolean).join(" · "),
    ...mark.goals.map((goal) => `Goal ${goal}: ${goalOf(goal).name}`),
  );
