import { h, svg } from "./dom.js";

/** @typedef {{name: string, points: [x: number, y: number][]}} Series */

const [WIDTH, HEIGHT, LEFT, EDGE] = [480, 150, 34, 10];

/**
 * A line for each series, in the seats' colours.
 * @param {string} label What the chart shows, for those who cannot see it.
 * @param {Series[]} series
 * @param {{range?: [number, number], mark?: number, pick?: (x: number) => void}} [options]
 */
export function lineChart(label, series, { range, mark, pick } = {}) {
  const points = series.flatMap((one) => one.points);
  const [left, right] = extent(points.map(([x]) => x));
  const [low, high] = range ?? extent(points.map(([, y]) => y));
  const across = (/** @type {number} */ x) =>
    LEFT + ((x - left) / (right - left)) * (WIDTH - LEFT - EDGE);
  const up = (/** @type {number} */ y) =>
    HEIGHT - EDGE - ((y - low) / (high - low)) * (HEIGHT - 2 * EDGE);

  const grid = [low, (low + high) / 2, high].map((y) => [
    svg("line", { class: "grid", x1: LEFT, x2: WIDTH - EDGE, y1: up(y), y2: up(y) }),
    svg("text", { x: LEFT - 5, y: up(y) + 4 }, Math.round(y)),
  ]);
  const lines = series.map((one, seat) => {
    const path = one.points.map(([x, y]) => `${across(x)},${up(y)}`);
    // Repeating the first point makes a lone one show as a dot.
    return svg("polyline", { class: `line seat-${seat}`, points: [path[0], ...path].join(" ") });
  });
  const at = mark === undefined ? null : across(Math.min(Math.max(mark, left), right));
  const cursor = at !== null && svg("line", { class: "cursor", x1: at, x2: at, y1: 0, y2: HEIGHT });
  const onclick = (/** @type {MouseEvent} */ event) => {
    const box = picture.getBoundingClientRect();
    const share = (((event.clientX - box.left) / box.width) * WIDTH - LEFT) / (WIDTH - LEFT - EDGE);
    pick?.(Math.round(left + share * (right - left)));
  };
  const attributes = {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": label,
    onclick,
  };
  const picture = svg("svg", attributes, grid, lines, cursor);
  const legend = series.map((one, seat) => h("span", { class: `seat seat-${seat}` }, one.name));
  return h("figure", { class: "chart" }, picture, h("figcaption", { class: "row" }, legend));
}

/**
 * @param {number[]} values
 * @returns {[number, number]}
 */
function extent(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  return least < most ? [least, most] : [least - 1, least + 1];
}
