// The one place that talks to plotly.js. It loads aside, and only charts wait for it. As served, it draws only bars and
// scatters: see src/api/routes/dashboard.rs.
import { followFrom, linkHere } from "../core/address.js";
import { el, fill } from "../core/dom.js";
import { attempt } from "../ui/states.js";

/** @typedef {Record<"ink" | "muted" | "line" | "surface" | "accent", string>} Colors */
/** @typedef {{data: object[], layout: Record<string, any>}} Drawing A mark's `customdata` is the address that it opens. */

/**
 * @typedef {object} Chart
 * @property {(width: number) => number} height
 * @property {(width: number, colors: Colors) => Drawing} draw
 * @property {() => HTMLElement} table The same numbers and links, for a keyboard or screen reader.
 */

/** @type {Promise<Window["Plotly"]> | undefined} */
let library;

export function loadLibrary() {
  library ??= new Promise((resolve, reject) => {
    const onerror = () => {
      library = undefined;
      reject(new Error("the chart library did not load; the table has the same numbers"));
    };
    const src = new URL("../plotly.js", import.meta.url).href;
    document.head.append(el("script", { src, fetchpriority: "low", onload: () => resolve(window.Plotly), onerror }));
  });
  return library;
}

/** plotly.js reads tags and entities in every label. @param {string} text */
export const literal = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** @param {(string | false | null | undefined)[]} lines */
export const hoverText = (...lines) => lines.flatMap((line) => (line ? [literal(line)] : [])).join("<br>");

/**
 * An element that draws the chart whenever it is given a new width.
 * @param {Chart} chart
 * @param {string} label
 */
export function plot(chart, label) {
  const canvas = el("div", {
    class: "plot waiting",
    role: "img",
    "aria-label": `${label}. Its table has the numbers.`,
  });
  const frame = el("div", "plot-frame", canvas);
  const madeAt = linkHere();
  let drawnWidth = 0;

  async function draw() {
    const plotly = await loadLibrary();
    // A task each, so that the page answers between charts.
    await new Promise((resolve) => setTimeout(resolve));
    if (!canvas.isConnected) return;
    const colors = colorsAt(canvas);
    const { data, layout } = chart.draw(drawnWidth, colors);
    const whole = { ...styled(layout, colors), width: drawnWidth, height: chart.height(drawnWidth) };
    const drawn = await plotly.react(canvas, data, whole, { displayModeBar: false, showTips: false });
    drawn.removeAllListeners("plotly_click");
    drawn.on("plotly_click", ({ points: [point] }) => {
      // plotly.js leaves the focus where it was, and a field applies its text only when it is left.
      if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
      if (point.customdata) followFrom(String(point.customdata), madeAt);
    });
    canvas.classList.remove("waiting");
  }

  new ResizeObserver(() => {
    const width = frame.clientWidth;
    if (width === 0 || width === drawnWidth) return;
    drawnWidth = width;
    canvas.style.height = `${chart.height(width)}px`;
    attempt(async () => void (await draw())).then((failure) => failure && fill(frame, failure));
  }).observe(frame);

  async function picture() {
    const plotly = await loadLibrary();
    const [width, colors] = [1100, colorsAt(frame)];
    const { data, layout } = chart.draw(width, colors);
    const title = { text: literal(label), x: 0.01, y: 0.96, font: { size: 16, color: colors.ink } };
    const whole = { ...styled(layout, colors), title, margin: { l: 16, r: 48, t: 64, b: 16 } };
    return plotly.toImage(
      { data, layout: whole },
      { format: "png", width, height: chart.height(width) + 72, scale: 2 },
    );
  }
  return { frame, picture };
}

/** The theme's colours as values, which a saved picture needs. @param {HTMLElement} element */
function colorsAt(element) {
  const probe = element.appendChild(el("span"));
  const colors = ["ink", "muted", "line", "surface", "accent"].map((name) => {
    probe.style.color = `var(--${name})`;
    return [name, getComputedStyle(probe).color];
  });
  probe.remove();
  return /** @type {Colors} */ (Object.fromEntries(colors));
}

/** @type {(layout: Drawing["layout"], colors: Colors) => Drawing["layout"]} */
function styled(layout, { ink, muted, line, surface }) {
  const axis = { fixedrange: true, automargin: true, zeroline: false, gridcolor: line, ticklabelstandoff: 6 };
  const family = getComputedStyle(document.body).fontFamily;
  return {
    font: { family, size: 12, color: muted },
    paper_bgcolor: surface,
    plot_bgcolor: surface,
    margin: { l: 8, r: 8, t: 8, b: 8 },
    dragmode: false,
    hovermode: "closest",
    hoverlabel: { bgcolor: ink, bordercolor: ink, align: "left", font: { family, size: 13, color: surface } },
    showlegend: true,
    legend: {
      orientation: "h",
      traceorder: "normal",
      x: 0,
      xref: "container",
      y: 0,
      yref: "container",
      yanchor: "bottom",
      // Hiding a part of a stack would leave its total in the air.
      ...(layout.barmode === "stack" && { itemclick: false, itemdoubleclick: false }),
    },
    ...layout,
    xaxis: { ...axis, ...layout.xaxis },
    yaxis: { ...axis, ...layout.yaxis },
  };
}
