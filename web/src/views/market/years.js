import { columns, HOW_TO_OPEN, profile } from "../../charts/bars.js";
import { figure } from "../../charts/figure.js";
import { strips } from "../../charts/lines.js";
import { linkHere } from "../../core/address.js";
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { FACET_NOTES } from "../../core/facets.js";
import { asSentence, count, precise } from "../../core/format.js";
import { sampleScope } from "../../core/scope.js";
import { basisNote, noDisclosures, noFilings } from "../../ui/basis.js";
import { csvButton } from "../../ui/download.js";
import { card, notice } from "../../ui/layout.js";
import { state } from "../../ui/states.js";
import { likeForLike } from "./like-for-like.js";
import { byClass, split } from "./totals.js";

export async function years() {
  const params = sampleScope();
  const answer = await get("/years", params);
  const { items } = answer;
  if (items.length === 0) return noFilings(answer);

  const place = (/** @type {Schema["Year"]} */ { year }) => ({
    x: year,
    label: String(year),
    evidence: { ...params, year },
  });
  const { title, values, controls, note } = split(items, place);
  if (values.series.length === 0) return noDisclosures();
  const csv = () => csvButton("years", "/years", params);
  const head = {
    title: `${title}, by year`,
    about: HOW_TO_OPEN,
    controls,
    tools: csv(),
    notes: [note],
  };
  const normalised = {
    title: "Normalised by class",
    about: "The mean per filing, from 0 in a class’s lowest year to 1 in its highest",
    notes: [FACET_NOTES.class],
  };
  const series = byClass(items, place, (year) => year.normalised.by_class);
  return [
    likeForLike(items, csv()),
    unevenSample(items),
    figure(head, (items.length > 1 ? columns : profile)({ ...values, rowTitle: "Year" })),
    items.length > 1
      ? figure({ ...normalised, tools: csv() }, strips({ series, format: precise, rowTitle: "Year" }))
      : card(normalised, state("chart", "Too few years", asSentence(items[0].normalised.reason))),
    basisNote(answer),
  ];
}

/** A changing sample can pass for a trend. @param {Schema["Year"][]} years */
function unevenSample(years) {
  const sizes = years.map((year) => year.filings);
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  const balance = el("a", { href: linkHere({ balanced: true }) }, "keep only companies that filed in every year");
  const text = `The years have from ${count(least)} to ${count(most)} filings, so a change in the charts below may come from the sample. Narrow the years, and `;
  return most > 2 * least && notice(text, balance, ".");
}
