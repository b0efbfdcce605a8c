import { classes, h, svg } from "./dom.js";

/** @typedef {{name: string, points: [x: number, y: number][]}} Series */

/**
 * @typedef {object} Options
 * @property {[number, number]} [range]
 * @property {[string, string]} [ends] What the left and right edges stand for.
 * @property {number} [mark]
 * @property {(x: number) => void} [pick]
 */

/**
 * A line for each series, in the seats' colours. Only the lines stretch with the page, so that the
 * labels can be read on a phone.
 * @param {string} label What the chart shows, for those who cannot see it.
 * @param {Series[]} series
 * @param {Options} [options]
 */
export function lineChart(label, series, { range, ends, mark, pick } = {}) {
  const points = series.flatMap((one) => one.points);
  const [left, right] = extent(points.map(([x]) => x));
  const [low, high] = range ?? extent(points.map(([, y]) => y));
  const across = (/** @type {number} */ x) => (100 * (x - left)) / (right - left);
  const up = (/** @type {number} */ y) => (100 * (high - y)) / (high - low);

  const levels = [high, (low + high) / 2, low];
  const grid = levels.map((y) => svg("line", { class: "grid", x2: 100, y1: up(y), y2: up(y) }));
  const lines = series.map((one, seat) => {
    const path = one.points.map(([x, y]) => `${across(x)},${up(y)}`);
    // The first point is repeated so that a series of one point still shows, as a dot.
    return svg("polyline", { class: `line seat-${seat}`, points: [path[0], ...path].join(" ") });
  });
  const at = mark === undefined ? null : across(Math.min(Math.max(mark, left), right));
  const cursor = at !== null && svg("line", { class: "cursor", x1: at, x2: at, y2: 100 });
  const onclick = (/** @type {MouseEvent} */ event) => {
    const box = picture.getBoundingClientRect();
    pick?.(Math.round(left + ((event.clientX - box.left) / box.width) * (right - left)));
  };
  const attributes = {
    class: classes(pick && "pickable"),
    viewBox: "0 0 100 100",
    preserveAspectRatio: "none",
    role: "img",
    "aria-label": label,
    onclick,
  };
  const picture = svg("svg", attributes, grid, lines, cursor);
  const scale = levels.map((y) => h("small", {}, Math.round(y)));
  const legend = series.map((one, seat) => h("span", { class: `seat seat-${seat}` }, one.name));
  const caption = [
    h("small", {}, ends?.[0]),
    series.length > 1 && h("span", { class: "row" }, legend),
    h("small", {}, ends?.[1]),
  ];
  return h(
    "figure",
    { class: "chart" },
    h("div", { class: "scale", "aria-hidden": true }, scale),
    picture,
    h("figcaption", {}, caption),
  );
}

/**
 * @param {number[]} values
 * @returns {[number, number]}
 */
function extent(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return least < most ? [least, most] : [least - 1, least + 1];
}
