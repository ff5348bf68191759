// Each year's change among the companies that also filed the year before. A changing sample cannot move it.
import { figure } from "../../charts/figure.js";
import { lines } from "../../charts/lines.js";
import { PALETTE } from "../../core/facets.js";
import { counted, decimal, signed } from "../../core/format.js";
import { tile, tiles } from "../../ui/layout.js";

/** The last years each get one. */
const TILES = 4;

/** @type {(years: Schema["Year"][], tools: Child) => Child} */
export function likeForLike(years, tools) {
  const compared = years.flatMap(({ year, like_for_like: same, mean }, at) =>
    same ? [{ year, same, mean, earlier: years[at - 1].mean }] : [],
  );
  if (compared.length === 0) return null;

  const companies = (/** @type {(typeof compared)[number]} */ { same }) =>
    counted(same.companies, "company", "companies");
  const place = (/** @type {number} */ year) => ({ x: year, label: String(year) });
  const series = [
    {
      name: "The same companies",
      color: PALETTE[0],
      cue: 0,
      points: compared.map((one) => ({ ...place(one.year), y: one.same.change, note: companies(one) })),
    },
    {
      name: "All filings, as the sample changes",
      color: PALETTE[6],
      cue: 1,
      points: compared.map(({ year, mean, earlier }) => ({
        ...place(year),
        y: mean.disclosures - earlier.disclosures,
        note: `${counted(earlier.n, "filing")}, then ${counted(mean.n, "filing")}`,
      })),
    },
  ];
  const latest = compared.filter(({ year }) => year > compared[compared.length - 1].year - TILES).toReversed();
  const head = {
    title: "Change from the year before",
    about: "In disclosures per filing. Where the two lines part, the sample changed and not the companies",
    tools,
  };
  return [
    tiles(
      latest.map((one) =>
        tile({
          label: `${one.year}, like for like`,
          value: signed(one.same.change),
          detail: `${decimal(one.same.before)} to ${decimal(one.same.after)} per filing, at ${companies(one)}`,
        }),
      ),
    ),
    compared.length > 1 && figure(head, lines({ series, format: signed, rowTitle: "Year", withZero: true })),
  ];
}
