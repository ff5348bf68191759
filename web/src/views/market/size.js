// The largest companies against the smallest.
import { figure } from "../../charts/figure.js";
import { lines } from "../../charts/lines.js";
import { here } from "../../core/address.js";
import { get } from "../../core/api.js";
import { PALETTE } from "../../core/facets.js";
import { asSentence, count, decimal, percent } from "../../core/format.js";
import { evidenceLink, sampleScope, scope } from "../../core/scope.js";
import { basisNote, noFilings } from "../../ui/basis.js";
import { segments, select } from "../../ui/controls.js";
import { csvButton } from "../../ui/download.js";
import { card } from "../../ui/layout.js";
import { state } from "../../ui/states.js";
import { basedOn } from "./totals.js";

export async function size() {
  const { share, groups } = here().params;
  const params = { ...sampleScope(), share, groups };
  const answer = await get("/size/trend", params);
  const { years } = answer;
  if (years.length === 0) return noFilings(answer);

  /** @type {(end: "top" | "bottom", name: string, cue: number) => import("../../charts/series.js").Series} */
  const seriesOf = (end, name, cue) => ({
    name: `${name} ${percent(answer.share)}`,
    color: PALETTE[cue],
    cue,
    points: years.flatMap(({ year, [end]: group }) => {
      if (!group) return [];
      const href = evidenceLink({ ...scope(), companies: group.companies.join(), year });
      return [{ x: year, label: String(year), y: group.mean.disclosures, note: basedOn(group), href }];
    }),
  });
  const series = [seriesOf("top", "Largest", 0), seriesOf("bottom", "Smallest", 1)].filter(
    ({ points }) => points.length > 0,
  );
  const head = {
    title: "The largest companies and the smallest",
    about: "Disclosures per filing, with companies ranked by market value",
    controls: [
      select("share", "Groups of", [
        ["", "5%"],
        [0.1, "10%"],
        [0.25, "25%"],
      ]),
      segments("groups", "Ranking", { once: "Ranked once", yearly: "Ranked each year" }),
    ],
    notes: [marketValuesNote(answer.market_values)],
  };
  const content =
    series.length > 0
      ? figure(
          { ...head, tools: csvButton("size", "/size/trend", params) },
          lines({ series, format: decimal, rowTitle: "Year" }),
        )
      : card(
          head,
          state(
            "chart",
            "Too few filings",
            `${asSentence(years[years.length - 1].reason)} Choose larger groups, or add companies.`,
          ),
        );
  return [content, basisNote(answer)];
}

/** @param {Schema["Sources"]} sources */
export const marketValuesNote = ({ public_float, user, missing }) =>
  `Market values: ${count(public_float)} from the cover page’s public float, ${count(user)} supplied, ${count(missing)} missing.`;
