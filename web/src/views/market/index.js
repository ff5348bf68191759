// All companies together: the article's analyses, and the screener.
import { el } from "../../core/dom.js";
import { isOfReports, sampleScope } from "../../core/scope.js";
import { tabs } from "../../ui/controls.js";
import { downloadButton, fetched, fileName } from "../../ui/download.js";
import { filters } from "../../ui/filters.js";
import { pageHead } from "../../ui/layout.js";
import { attempt } from "../../ui/states.js";
import { correlation, correlationControls } from "./correlation.js";
import { industries } from "./industries.js";
import { screener, screenerControls } from "./screener.js";
import { size } from "./size.js";
import { years } from "./years.js";

/** @type {Record<string, {title: string, view: () => Promise<Child>, controls?: () => Child}>} */
const TABS = {
  years: { title: "Years", view: years },
  industries: { title: "Industries", view: industries },
  size: { title: "Size", view: size },
  correlation: { title: "Correlation", view: correlation, controls: correlationControls },
  screener: { title: "Screener", view: screener, controls: screenerControls },
};

const PANEL_FORMATS = { xlsx: "Excel", csv: "CSV", parquet: "Parquet" };

export async function market() {
  const params = sampleScope();
  const { current, bar } = tabs(["market"], TABS, params);
  const isFiltered = Object.entries(params).some(([name, value]) => value && !["method", "year_basis"].includes(name));
  const exports = Object.entries(PANEL_FORMATS).map(([format, name]) =>
    downloadButton(`${fileName("panel", params)}.${format}`, name, () =>
      fetched("/export/panel", { ...params, format }),
    ),
  );
  return [
    pageHead(
      "Market",
      isOfReports()
        ? "All stored companies, with each year’s reports added up"
        : "All stored companies, with one annual report a year each",
      el("span", "muted", isFiltered ? "Export under these filters" : "Export all annual reports"),
      exports,
    ),
    bar,
    filters({ manyCompanies: true }),
    await attempt(TABS[current].view, TABS[current].controls),
  ];
}
