// All companies together: the article's analyses, the screener, and their targets and changes.
import { el } from "../../core/dom.js";
import { countScope, isOfReports, sampleScope } from "../../core/scope.js";
import { loadWatchlists } from "../../core/watchlists.js";
import { tabs } from "../../ui/controls.js";
import { downloadButton, fetched, fileName } from "../../ui/download.js";
import { filters } from "../../ui/filters.js";
import { pageHead } from "../../ui/layout.js";
import { attempt } from "../../ui/states.js";
import { changes, changesControls } from "./changes.js";
import { correlation, correlationControls } from "./correlation.js";
import { industries } from "./industries.js";
import { screener, screenerControls } from "./screener.js";
import { size } from "./size.js";
import { targets, targetsControls } from "./targets.js";
import { years } from "./years.js";

/** @type {Record<string, {title: string, view: () => Promise<Child>, controls?: () => Child, isList?: boolean}>} */
const TABS = {
  years: { title: "Years", view: years },
  targets: { title: "Targets", view: targets, controls: targetsControls, isList: true },
  changes: { title: "Changes", view: changes, controls: changesControls },
  industries: { title: "Industries", view: industries },
  size: { title: "Size", view: size },
  correlation: { title: "Correlation", view: correlation, controls: correlationControls },
  screener: { title: "Screener", view: screener, controls: screenerControls },
};

const PANEL_FORMATS = { xlsx: "Excel", csv: "CSV", parquet: "Parquet" };

export async function market() {
  const params = { ...sampleScope(), ...countScope() };
  const { current, bar } = tabs(["market"], TABS, params);
  const isFiltered = Object.entries(params).some(([name, value]) => value && !["method", "year_basis"].includes(name));
  const exports = Object.entries(PANEL_FORMATS).map(([format, name]) =>
    downloadButton(`${fileName("panel", params)}.${format}`, name, () =>
      fetched("/export/panel", { ...params, format }),
    ),
  );
  const { view, controls, isList } = TABS[current];
  const [content] = await Promise.all([attempt(view, controls), loadWatchlists()]);
  const who = params.watchlist ? `The companies of “${params.watchlist}”` : "All stored companies";
  return [
    pageHead(
      "Market",
      isList ? who : `${who}, with ${isOfReports() ? "each year’s reports added up" : "one annual report a year each"}`,
      el("span", "muted", isFiltered ? "Export under these filters" : "Export all annual reports"),
      exports,
    ),
    bar,
    filters({ manyCompanies: true, isList }),
    content,
  ];
}
