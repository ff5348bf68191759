// All companies' targets, and who retreated from one.
import { chosen, here } from "../../core/address.js";
import { get } from "../../core/api.js";
import { counted } from "../../core/format.js";
import { sampleScope } from "../../core/scope.js";
import { cautions, RETREATS, TOPICS, WHAT_IS_A_TARGET } from "../../core/targets.js";
import { basisNote, noFilings } from "../../ui/basis.js";
import { segments, select } from "../../ui/controls.js";
import { csvButton } from "../../ui/download.js";
import { ALL, yearInput } from "../../ui/filters.js";
import { card } from "../../ui/layout.js";
import { pagedList } from "../../ui/more.js";
import { clearFilters, state } from "../../ui/states.js";
import { targetHistory } from "../../ui/target-history.js";

const SHOWN = { retreats: "Retreats", new: "New", no_interim: "Net zero, no interim", all: "All" };

/** @type {Record<keyof SHOWN, {about: string, query: Params}>} */
const GROUPS = {
  retreats: { about: "Withdrawn, no longer stated or weakened; the gravest first", query: { retreat: true } },
  new: { about: "The year before is stored, and no earlier filing has anything like them", query: { new: true } },
  no_interim: {
    about: "The latest filing pledges net zero, and no earlier target on emissions was found in it",
    query: { interim: "absent" },
  },
  all: { about: "Select a year to read what its filing says", query: {} },
};

const isOfRetreats = () => chosen("status", SHOWN) === "retreats";

export const targetsControls = () => [
  segments("status", "Targets", SHOWN),
  isOfRetreats() && select("retreat", "Retreat", [ALL, ...Object.entries(RETREATS)]),
  select("topic", "Topic", [ALL, ...Object.entries(TOPICS)]),
  yearInput("year", "Year", "any"),
];

export async function targets() {
  const { year, topic, retreat } = here().params;
  const { about, query } = GROUPS[chosen("status", SHOWN)];
  const kind = isOfRetreats() && retreat;
  const params = { ...sampleScope(), year, topic, ...query, ...(kind && { retreat: kind }) };
  const fetchPage = (cursor = "") => get("/targets", { ...params, limit: 20, cursor });
  const answer = await fetchPage();
  if (answer.models.length === 0 && !year) return noFilings(answer);

  const head = {
    title: counted(answer.total, "target"),
    about,
    controls: targetsControls(),
    tools: csvButton("targets", "/targets", params),
    notes: cautions(answer.items),
  };
  const content =
    answer.total > 0
      ? await pagedList(answer, fetchPage, (target) => targetHistory(target, target, { withCompany: true, kind }))
      : state("flag", "No such targets", WHAT_IS_A_TARGET, clearFilters());
  return [card(head, content), basisNote(answer)];
}
