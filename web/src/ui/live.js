import { el, fill } from "../core/dom.js";
import { attempt } from "./states.js";

const EVERY_MS = 5000;

/**
 * A place that stays up to date for as long as it is on the page. It is drawn again only if the answer has changed.
 * @template Answer
 * @param {() => Promise<Answer>} ask
 * @param {(answer: Answer) => Child} draw
 */
export async function live(ask, draw) {
  const node = el("div", "stack");
  let shown = "";
  async function update() {
    const failure = await attempt(async () => {
      const answer = await ask();
      if (JSON.stringify(answer) !== shown) fill(node, draw(answer));
      shown = JSON.stringify(answer);
      return null;
    });
    if (!failure) return;
    shown = "";
    fill(node, failure);
  }
  async function poll() {
    if (!node.isConnected) return;
    if (!document.hidden) await update();
    setTimeout(poll, EVERY_MS);
  }
  await update();
  setTimeout(poll, EVERY_MS);
  return { node, update };
}
