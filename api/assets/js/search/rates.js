// Win rates, with what they rest on.

import { download, url } from "../core/api.js";
import { classes, h } from "../core/dom.js";
import { actionButton } from "../core/parts.js";
import { percent, recordText } from "../core/words.js";
import { asQuery } from "./filters.js";

/** @import { Schema } from "../core/types.js" */
/** @typedef {Schema<"MatchupRate">} Rate */

/** @param {Rate} rate */
export const rateText = ({ win_pct, small_sample }) =>
  `${percent(win_pct, 0)}${small_sample && win_pct !== null ? "*" : ""}`;

/** @param {Rate} rate */
export const intervalText = ({ interval }) =>
  interval && `${interval.low.toFixed(0)}–${percent(interval.high, 0)}`;

/** A win rate above its record. @param {Rate} rate */
export function rateWithRecord(rate) {
  if (rate.win_pct === null) return h("span", { class: "muted" }, "–");
  return h(
    "span",
    { class: classes("rate", rate.small_sample && "few") },
    h("span", {}, rateText(rate)),
    h("small", {}, recordText(rate)),
  );
}

/** The interval on a scale from 0 to 100%, with a dot at the win rate. @param {Rate} rate */
export function intervalBar(rate) {
  const { interval, win_pct } = rate;
  if (!interval) return null;
  const place = { "--low": interval.low, "--high": interval.high, "--at": win_pct };
  return h(
    "span",
    { class: "with-bar" },
    h("span", { class: "interval", ...place }),
    h("small", {}, intervalText(rate)),
  );
}

/**
 * @param {number} share In percent.
 * @param {number} [most] The share that fills the bar.
 */
export function shareBar(share, most = 100) {
  const bar = h("span", { class: "share", "--part": share / most });
  return h("span", { class: "with-bar" }, bar, h("span", {}, percent(share, 0)));
}

/** What a table's figures mean, and its asterisk. @param {string} [text] */
export const tableKey = (text) =>
  h("small", {}, text && [text, h("br")], "* Fewer than 30 results: too few to rely on.");

/**
 * @param {"matchups" | "matchups/field" | "matchups/cards"} table
 * @param {import("./filters.js").Filters} filters
 */
export function csvButton(table, filters) {
  const name = `${table.split("/").pop()}.csv`;
  const save = () => download(url(`/v1/${table}.csv`, asQuery(filters)), name);
  return actionButton("Download CSV", save, { class: "no-print" });
}
