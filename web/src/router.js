// Draws the view that the address names. A view is built whole and then put in, so nothing jumps.
import { here, linkHere } from "./core/address.js";
import { el } from "./core/dom.js";
import { loadGoals } from "./core/goals.js";
import { showEvidence } from "./ui/evidence.js";
import { attempt, loading, state } from "./ui/states.js";
import { classify } from "./views/classify/index.js";
import { company } from "./views/company/index.js";
import { compare } from "./views/compare.js";
import { home } from "./views/home.js";
import { jobs } from "./views/jobs/index.js";
import { market } from "./views/market/index.js";
import { search } from "./views/search.js";

/** @type {Map<string, () => Promise<Child>>} */
const VIEWS = new Map(Object.entries({ market, compare, search, classify, jobs }));
/** A quicker view comes with no skeleton flashing before it. */
const PATIENCE_MS = 200;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/** The address that is drawn, less its evidence; and its page, which tabs and filters stay within. */
const drawn = { address: "", page: "", turn: 0 };

export function startRouter() {
  addEventListener("hashchange", follow);
  addEventListener("redraw", redraw);
  follow();
}

function follow() {
  if (linkHere() !== drawn.address) redraw();
  showEvidence(here().params.evidence);
}

export async function redraw() {
  const [name = "companies", id] = here().path;
  const page = name === "companies" ? `${name}/${id}` : name;
  const view = name === "companies" ? (id ? company : home) : (VIEWS.get(name) ?? notFound);
  const [previous, turn] = [drawn.page, ++drawn.turn];
  drawn.address = linkHere();
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#/${name}` ? "page" : null;
  }

  main.ariaBusy = "true";
  const skeleton = setTimeout(() => {
    if (page !== previous && turn === drawn.turn) main.replaceChildren(loading());
  }, PATIENCE_MS);
  const content = await attempt(() => loadGoals().then(view));
  clearTimeout(skeleton);
  if (turn !== drawn.turn) return;

  drawn.page = page;
  keepingFocus(() => main.replaceChildren(el("div", "view", content)));
  main.ariaBusy = null;
  document.title = [main.querySelector("h1")?.textContent, "sdglens"].filter(Boolean).join(" · ");
  if (previous && page !== previous) {
    scrollTo(0, 0);
    main.focus({ preventScroll: true });
  }
}

/** Hands the focus, and what is being typed, to the new control of the same id. @param {() => void} replace */
function keepingFocus(replace) {
  const before = document.activeElement;
  const typed = before instanceof HTMLInputElement && before.value !== before.defaultValue ? before.value : null;
  const wasInView = main.contains(before);
  replace();
  if (!wasInView) return;
  const after = document.getElementById(before?.id ?? "") ?? main;
  // A sorted column may lie far to the right.
  after.focus({ preventScroll: !after.closest(".scroller") });
  if (typed !== null && after instanceof HTMLInputElement) after.value = typed;
}

async function notFound() {
  return state("search", "There is no such page", "The address may be mistyped.", [
    el("a", { class: "button", href: "#/" }, "Go to the companies"),
  ]);
}
