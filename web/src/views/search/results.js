// What a search found: sentences, or each company's best one.
import { chosen, here, linkHere } from "../../core/address.js";
import { get } from "../../core/api.js";
import { el } from "../../core/dom.js";
import { counted, ranges } from "../../core/format.js";
import { filingLink, sampleScope } from "../../core/scope.js";
import { basisNote, noFilings } from "../../ui/basis.js";
import { segments } from "../../ui/controls.js";
import { csvButton } from "../../ui/download.js";
import { card, notice } from "../../ui/layout.js";
import { pagedList } from "../../ui/more.js";
import { quotation } from "../../ui/sentence.js";
import { state } from "../../ui/states.js";

const GROUPS = { sentence: "Sentences", company: "Companies" };

/** @param {"meaning" | "words"} match */
export async function results(match) {
  const { q, like } = here().params;
  const isByMeaning = match === "meaning";
  const group = isByMeaning && chosen("group", GROUPS) === "company" && "company";
  const params = { ...sampleScope(), ...(like && isByMeaning ? { like } : { q }), match, group };
  const fetchPage = (cursor = "") => get("/search", { ...params, limit: 25, cursor });
  const answer = await fetchPage();
  const waiting = "without_vectors" in answer ? answer.without_vectors : 0;
  const unsearched =
    waiting > 0 && notice(`Not yet searched by meaning: ${counted(waiting, "filing")}. Words finds them.`);
  if (answer.items.length === 0) {
    if (answer.models.length === 0) return noFilings(answer);
    const advice = "Try other words or fewer filters. Only disclosures are searched, not all of a filing.";
    return [unsearched, state("search", "No disclosure matches", advice), basisNote(answer)];
  }
  const head = {
    title: "Matches",
    about: isByMeaning ? [closestTo(like), ". A close sentence can also say the opposite"] : "The latest year first",
    controls: isByMeaning && segments("group", "List", GROUPS),
    tools: csvButton("search", "/search", params),
  };
  return [unsearched, card(head, await pagedList(answer, fetchPage, found)), basisNote(answer)];
}

/** @param {string | undefined} like */
function closestTo(like) {
  if (!like) return "The closest in meaning first";
  const [id, index] = like.split(":").map(Number);
  return ["The closest in meaning to ", el("a", { href: filingLink({ id }, index) }, "the sentence that you chose")];
}

/** @param {Answer<"get", "/search">["items"][number]} item */
function found(item) {
  const sentence = "best" in item ? item.best : item;
  const years = "years" in item ? item.years : [];
  const remark =
    "best" in item && item.sentences > 1
      ? `The closest of its ${item.sentences} matches, in ${ranges(years)}`
      : years.length > 1 && `Said in ${ranges(years)}`;
  const href = linkHere({ q: null, match: null, like: `${sentence.filing.id}:${sentence.index}` });
  return quotation(
    { highlights: [], ...sentence },
    { withCompany: true, below: el("div", "source", remark, el("a", { href }, "Find similar")) },
  );
}
