// One disclosure that a filing added, reworded or removed.
import { el, unseen } from "../core/dom.js";
import { badge } from "./layout.js";
import { beforeAndAfter, passage } from "./passage.js";
import { tags } from "./sentence.js";
import { placeName, sourceLinks } from "./source.js";

/** @type {Record<Schema["ChangeStatus"], {name: string, tone: string, symbol: import("../core/icons.js").IconName}>} */
export const STATUSES = {
  added: { name: "Added", tone: "good", symbol: "plus" },
  reworded: { name: "Reworded", tone: "info", symbol: "pen" },
  removed: { name: "Removed", tone: "bad", symbol: "minus" },
  unclear: { name: "Unclear", tone: "", symbol: "text" },
  unchanged: { name: "Unchanged", tone: "", symbol: "equal" },
};

export const ABOUT_CHANGES =
  "A disclosure that only moved is unchanged. An unclear pair may be a rewrite, or two statements";

/**
 * @param {Schema["ChangedSentence"]} item
 * @param {Record<"earlier" | "later", (sentence: Schema["ScoredSentence"]) => import("./source.js").Origin>} origins
 * @param {Child} [heading]
 */
export function changedSentence(item, { earlier, later }, heading) {
  const { status, before, after, successor, predecessor, diff, numbers_changed } = item;
  // Of a pair, one may be no disclosure.
  const [sentence, originOf] = after?.disclosure || !before ? [after, later] : [before, earlier];
  if (!sentence) return null;
  const { name, tone, symbol } = STATUSES[status];
  const origin = originOf(sentence);
  const pair =
    status === "unclear" &&
    before &&
    after &&
    beforeAndAfter(passage(earlier(before), before, before.text), passage(later(after), after, after.text));
  const facts = [
    heading,
    badge(name, tone, symbol),
    numbers_changed && badge("Numbers changed", "warn"),
    !pair && [placeName(origin.filing, sentence), sourceLinks(origin, sentence)],
  ];
  /** @type {(near: Schema["ScoredSentence"] | null | undefined, of: typeof later) => Child} */
  const closest = (near, of) => near && el("p", "muted", `The closest sentence in ${of(near).year}: ${near.text}`);
  return el(
    "li",
    "",
    el("div", "source", facts),
    pair || el("blockquote", status, status === "reworded" ? diff.map(segment) : sentence.text),
    closest(successor, later),
    closest(predecessor, earlier),
    tags(sentence),
  );
}

/** Few screen readers tell of `ins` and `del` by themselves. @param {Schema["Segment"]} segment */
function segment({ op, text }) {
  if (op === "equal") return text;
  return el(
    op === "insert" ? "ins" : "del",
    "",
    unseen(op === "insert" ? "[added: " : "[removed: "),
    text,
    unseen("]"),
  );
}
