// Making a watchlist or changing one: typed, or from a broker's file.
import { go, refresh } from "../../core/address.js";
import { write } from "../../core/api.js";
import { confirmed } from "../../core/dialog.js";
import { el } from "../../core/dom.js";
import { watchlists } from "../../core/watchlists.js";
import { dropZone } from "../../ui/drop-zone.js";
import { card } from "../../ui/layout.js";
import { causeOf } from "../../ui/states.js";
import { asLines, fromLines } from "./holdings.js";

/** @param {Schema["Watchlist"]} [list] The one to change. */
export function watchlistForm(list) {
  const name = el("input", {
    id: "watchlist-name",
    required: true,
    maxlength: 100,
    value: list?.name,
    autocomplete: "off",
  });
  const placeholder = "AAPL\nMSFT\nDelta Air Lines";
  const text = el("textarea", { class: "plain", rows: 6, required: true, placeholder }, list && asLines(list));
  const trouble = el("p", { class: "notice bad", role: "alert", hidden: true });

  /** @param {Blob} body */
  async function save(body) {
    const given = name.value.trim().toLowerCase();
    const isTaken = !list && watchlists.includes(given);
    if (isTaken && !(await confirmed(`Replace “${given}”?`, "A watchlist has that name already.", "Replace"))) return;
    try {
      await write("put", "/watchlists/{name}", { name: given }, body);
      if (list) refresh();
      else go(["watchlists", given]);
    } catch (error) {
      [trouble.textContent, trouble.hidden] = [causeOf(error), false];
    }
  }
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    save(list ? fromLines(text.value, list) : new Blob([text.value]));
  };
  const zone = dropZone({
    label: list ? "Or replace them with a broker’s file" : "Or drop a broker’s file",
    formats: "CSV, with a column of symbols or names. Amounts are not kept",
    async onFiles([file]) {
      const consequence = `The list will hold only what is in ${file.name}.`;
      if (list && !(await confirmed("Replace all the holdings?", consequence, "Replace"))) return;
      name.value ||= file.name.replace(/\.\w+$/, "");
      save(file);
    },
  });
  const form = el(
    "form",
    { class: "stack", onsubmit },
    !list && el("label", "field", "Name", name),
    el("label", "field", "Tickers, CIKs or whole names, one on a line", text),
    el("div", "", el("button", { id: "save", class: "button primary" }, list ? "Save" : "Make the watchlist")),
  );
  return card({ title: list ? "Edit the holdings" : "New watchlist" }, trouble, el("div", "with-aside", form, zone));
}
