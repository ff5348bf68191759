// A view is built from the address, and takes the place of the one before some time after the address has changed.
// All that the user does to the old view meanwhile is handed over to the new one here: clicks, typed text and the focus.
import { followFrom, linkHere, pathOf } from "./address.js";

const CONTROLS = "a[href^='#'], button";

/** @typedef {{key: string, place: number, href: string | null, madeAt: string}} Click */

/** @param {Element} control */
const keyOf = (control) => control.id || control.ariaLabel || String(control.textContent);

/**
 * @param {HTMLElement} main
 * @param {() => string} shownAddress That which the view shown was built from.
 */
export function handover(main, shownAddress) {
  const isOutdated = () => linkHere() !== shownAddress() && pathOf(linkHere()) === pathOf(shownAddress());
  /** @type {Click[]} */
  const held = [];
  const alike = (/** @type {string} */ key) => [...main.querySelectorAll(CONTROLS)].filter((one) => keyOf(one) === key);

  // An outdated link or download holds the old choices, and would undo the new one.
  main.addEventListener("click", hold, { capture: true });

  /** @param {MouseEvent} event */
  function hold(event) {
    const control = event.target instanceof Element && event.target.closest(CONTROLS);
    if (!control || !isOutdated() || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    event.stopPropagation();
    const [key, href, madeAt] = [keyOf(control), control.getAttribute("href"), shownAddress()];
    // A count stands for the sentences that it counted, whatever the new view has in its place.
    if (href?.includes("evidence=")) followFrom(href, madeAt);
    else held.push({ key, href, madeAt, place: alike(key).indexOf(control) });
  }

  /** A click that changes the address leaves the rest for the view after. */
  function replay() {
    while (held.length > 0 && !isOutdated()) {
      const { key, place, href, madeAt } = /** @type {Click} */ (held.shift());
      const control = alike(key)[place];
      if (control instanceof HTMLElement) control.click();
      else if (href) followFrom(href, madeAt);
    }
  }

  return {
    /** A control that is replaced between press and release gets no click, and an open list would close. */
    async released() {
      while (main.querySelector(":is(a:active, button:active, select:open)")) await new Promise(requestAnimationFrame);
    },

    /** @type {(view: HTMLElement, isSamePage: boolean) => void} */
    show(view, isSamePage) {
      const focused = main.contains(document.activeElement) && document.activeElement;
      const fields = isSamePage ? [...main.querySelectorAll("input")] : [];
      // The browser reports a focused field as changed when it is removed, although the user is still typing.
      for (const name of ["change", "blur"]) main.addEventListener(name, swallow, { capture: true });
      main.replaceChildren(view);
      for (const name of ["change", "blur"]) main.removeEventListener(name, swallow, { capture: true });
      fields.forEach(keepTyped);
      if (focused) refocus(focused, main);
      if (isSamePage) replay();
      else held.length = 0;
    },
  };
}

/** @param {Event} event */
const swallow = (event) => event.stopPropagation();

/** Text that has been applied comes back from the address instead. @param {HTMLInputElement} old */
function keepTyped(old) {
  const field = document.getElementById(old.id);
  if (field instanceof HTMLInputElement && old.value !== old.defaultValue) field.value = old.value;
}

/** @type {(old: Element, main: HTMLElement) => void} */
function refocus(old, main) {
  const control = document.getElementById(old.id) ?? main;
  // A sorted column may lie far to the right.
  control.focus({ preventScroll: !control.closest(".scroller") });
  if (old instanceof HTMLInputElement && control instanceof HTMLInputElement && old.selectionStart !== null) {
    control.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
}
