// Lists that grow on request, and parts of a page that keep themselves up to date.

import { Problem, getPage } from "./api.js";
import { fill, h } from "./dom.js";
import { actionButton, notice } from "./parts.js";

/** @import { Item, Known, QueryOf } from "./routes.js" */
/** @typedef {import("./dom.js").Child} Child */

const POLL_MS = 10_000;

/**
 * A list's first page, with a button for the next.
 * @template {string} Path
 * @param {Known<"GET", Path>} path
 * @param {QueryOf<Path>} query
 * @param {(items: Item<Path>[]) => Child} draw Is given all the items loaded so far.
 */
export async function paged(path, query, draw) {
  const element = h("div", { class: "stack" });
  /** @type {Item<Path>[]} */
  const items = [];
  const load = async (/** @type {string | null} */ after) => {
    const page = await getPage(path, { limit: 10, ...query, after });
    items.push(...page.items);
    const more =
      page.next &&
      h(
        "div",
        {},
        actionButton("Show more", () => load(page.next)),
      );
    fill(element, draw(items), more);
  };
  await load(null);
  return element;
}

/**
 * Draws what `load` gives, now and whenever that changes while the page is in sight. A control with
 * a `data-key` keeps the keyboard's focus.
 * @template Data
 * @param {() => Promise<Data>} load
 * @param {(data: Data, refresh: () => Promise<void>) => unknown} draw
 * @param {(refresh: () => Promise<void>) => unknown} [follow] Calls `refresh` after each change.
 */
export async function watch(load, draw, follow = poll) {
  const stale = notice("warn");
  let [shown, asked, answered, retry] = ["", 0, 0, 0];
  const update = async () => {
    const turn = ++asked;
    const data = await load();
    stale.remove();
    // Only an outdated answer is dropped, since a caller counts on seeing what it has just saved.
    if (turn < answered) return;
    answered = turn;
    const text = JSON.stringify(data);
    if (text === shown) return;
    shown = text;
    const focused = document.activeElement?.getAttribute("data-key");
    draw(data, refresh);
    const successor = focused && document.querySelector(`[data-key="${CSS.escape(focused)}"]`);
    if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  };
  // A failed refresh only shows a notice. Callers refresh after saving a change, and an error
  // here would make that change look refused.
  /** @type {() => Promise<void>} */
  const refresh = () =>
    update().catch((error) => {
      if (!(error instanceof Problem)) throw error;
      clearTimeout(retry);
      if (error.isTransient) retry = setTimeout(refresh, POLL_MS);
      if (error.status === 401) location.reload();
      else
        document
          .getElementById("toasts")
          ?.append(fill(stale, `${error.message} This page may be out of date.`));
    });
  await update();
  follow(refresh);
}

/** @param {() => unknown} refresh */
function poll(refresh) {
  const ask = () => document.hidden || refresh();
  setInterval(ask, POLL_MS);
  document.addEventListener("visibilitychange", ask);
}

/**
 * Fills `element` with the answer to the latest request. A late answer to an earlier one is ignored.
 * @param {HTMLElement} element
 * @param {() => Promise<Child>} load
 */
export function latestInto(element, load) {
  let asked = 0;
  return async () => {
    const turn = ++asked;
    const content = await load().catch((error) => {
      if (!(error instanceof Problem)) throw error;
      return notice("bad", error.message);
    });
    if (turn === asked) fill(element, content);
  };
}

/**
 * Things with a title and details, and perhaps something to do about each.
 * @param {{title: Child, details?: Child, actions?: Child}[]} items
 */
export function itemList(items) {
  const lines = items.map(({ title, details, actions }) =>
    h(
      "li",
      {},
      h("div", {}, h("div", {}, title), details && h("small", {}, details)),
      actions && h("div", { class: "row" }, actions),
    ),
  );
  return h("ul", { class: "items" }, lines);
}

/** @param {[label: string, value: Child][]} pairs */
export function figures(pairs) {
  const figure = (/** @type {[string, Child]} */ [label, value]) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, value));
  return h("dl", { class: "figures" }, pairs.map(figure));
}
