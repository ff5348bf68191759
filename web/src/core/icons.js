const SVG = "http://www.w3.org/2000/svg";
const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18Z";

/** Strokes on a grid of 24. */
const PATHS = {
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13Zm4.8 11.3L20 20",
  download: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 19.5h14",
  upload: "M12 15V4M7.5 8.5 12 4l4.5 4.5M5 15v4.5h14V15",
  outside: "M8 16 17 7M9.5 7H17v7.5",
  table: "M4 5h16v14H4ZM4 10h16M4 14.5h16M10 10v9",
  chart: "M6 19v-6m6 6V5m6 14V9",
  filter: "M4 7h16M7 12h10m-7 5h4",
  text: "M5 6h14M5 10h14M5 14h14M5 18h8",
  close: "m6 6 12 12M18 6 6 18",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  equal: "M6 9h12M6 15h12",
  pen: "m5 19 1-4.5L16 4.5 19.5 8l-10 10Z",
  check: "m5 12.5 4.5 4.5L19 7.5",
  flag: "M6 20V4.5h12l-3 4 3 4H6",
  up: "M12 19V5m-6 6 6-6 6 6",
  down: "M12 5v14m-6-6 6 6 6-6",
  clock: `${RING}M12 7.5V12l3 2`,
  alert: `${RING}M12 7.5v5.5m0 3.4v.1`,
  info: `${RING}M12 16.5V11m0-3.4v-.1`,
  dark: "M19.5 14.5A8 8 0 0 1 9.5 4.5a8 8 0 1 0 10 10Z",
  light:
    "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8Zm0-5v1.5m0 15V21m9-9h-1.5m-15 0H3m15.4-6.4-1.1 1.1M6.7 17.3l-1.1 1.1m12.8 0-1.1-1.1M6.7 6.7 5.6 5.6",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS(SVG, tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.ariaHidden = "true";
  path.setAttribute("d", PATHS[name]);
  svg.append(path);
  return svg;
}
