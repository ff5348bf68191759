import { el } from "../../core/dom.js";
import { action } from "../../ui/controls.js";
import { card } from "../../ui/layout.js";

/** @param {string} path As the API gives it, from the server's root. */
export function feedCard(path) {
  // Relative, so that it works under a proxy's prefix.
  const address = new URL(`.${path}`, location.href);
  const field = el("input", { readonly: true, value: address.href, "aria-label": "The feed’s address" });
  field.addEventListener("focus", () => field.select());
  // Only a secure page has a clipboard.
  const copy =
    isSecureContext &&
    action("button", "Copy", async () => {
      await navigator.clipboard.writeText(address.href);
      if (copy) copy.textContent = "Copied";
    });
  const head = {
    title: "Feed",
    about: "Give this address to a feed reader, to hear of new filings, targets and retreats",
    notes: [address.searchParams.has("token") && "Anyone who has it can read this feed without the API key."],
  };
  return card(head, el("div", "search", field, copy));
}
