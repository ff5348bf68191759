// Draws the view that the address names. A view is built whole and then put in, so nothing jumps.
import { here, linkHere } from "./core/address.js";
import { el } from "./core/dom.js";
import { loadGoals } from "./core/goals.js";
import { handover } from "./core/handover.js";
import { arrive, forgetPlace, placeOf } from "./core/places.js";
import { showEvidence } from "./ui/evidence.js";
import { attempt, loading, state } from "./ui/states.js";
import { classify } from "./views/classify/index.js";
import { company } from "./views/company/index.js";
import { compare } from "./views/compare.js";
import { filing } from "./views/filing/index.js";
import { home } from "./views/home/index.js";
import { jobs } from "./views/jobs/index.js";
import { market } from "./views/market/index.js";
import { reference } from "./views/reference.js";
import { search } from "./views/search/index.js";
import { watchlistsPage } from "./views/watchlists/index.js";

/** @type {Map<string, () => Promise<Child>>} */
const VIEWS = new Map(
  Object.entries({
    market,
    compare,
    search,
    classify,
    jobs,
    watchlists: watchlistsPage,
    filings: filing,
    api: reference,
  }),
);
/** A quicker view comes with no skeleton flashing before it. */
const PATIENCE_MS = 200;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/** The address that is shown, less its evidence; and its page, which tabs and filters stay within. */
const shown = { address: "", page: "" };
/** The address that was last asked for. A view that an earlier turn builds is dropped. */
const wanted = { address: "", turn: 0 };
const { released, show } = handover(main, () => shown.address);

export function startRouter() {
  addEventListener("hashchange", follow);
  addEventListener("redraw", () => {
    redraw();
    showEvidence(here().params.evidence);
  });
  follow();
}

function follow() {
  const isReturn = arrive();
  if (linkHere() !== wanted.address) {
    if (shown.address === wanted.address) placeOf(shown.address).scroll = scrollY;
    if (!isReturn) forgetPlace();
    redraw(isReturn ? placeOf().scroll : undefined);
  }
  showEvidence(here().params.evidence);
}

/** @param {number} [scroll] Where the user had scrolled to, in a view that they come back to. */
export async function redraw(scroll) {
  const [name = "companies", id] = here().path;
  const page = ["companies", "filings", "watchlists"].includes(name) ? `${name}/${id}` : name;
  const view = name === "companies" ? (id ? company : home) : (VIEWS.get(name) ?? notFound);
  const [previous, turn, address] = [shown.page, ++wanted.turn, linkHere()];
  wanted.address = address;
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#/${name}` && view !== company ? "page" : null;
  }

  main.ariaBusy = "true";
  const skeleton = setTimeout(() => {
    if (page !== previous && turn === wanted.turn) main.replaceChildren(loading());
  }, PATIENCE_MS);
  const content = await attempt(() => loadGoals().then(view));
  clearTimeout(skeleton);
  await released();
  if (turn !== wanted.turn) return;

  Object.assign(shown, { address, page });
  main.ariaBusy = null;
  show(el("div", "view", content), page === previous);
  document.title = [main.querySelector("h1")?.textContent, "sdglens"].filter(Boolean).join(" · ");
  if (previous && page !== previous) {
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
  // Charts take their heights in the first frame.
  if (scroll) requestAnimationFrame(() => setTimeout(() => scrollTo(0, scroll)));
  else document.getElementById("sought")?.focus();
}

async function notFound() {
  return state("search", "There is no such page", "The address may be mistyped.", [
    el("a", { class: "button", href: "#/" }, "Go to the companies"),
  ]);
}
