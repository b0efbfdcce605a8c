// The panels that list a match's rulings, violations, corrections and luck.

import { h } from "../core/dom.js";
import { figures, itemList } from "../core/lists.js";
import { badge, button, link, panel } from "../core/parts.js";
import { dotted, seatName, timeOfDay, withNames, words } from "../core/words.js";
import { changeList } from "./changes.js";
import { appeal, review } from "./ruling.js";

/** @import { Audit, Finding, Match, Remark, Ruling, Schema } from "../core/types.js" */

/** A handful of throws says nothing about luck. */
const LEAST_SAMPLE = 10;

/** @type {Record<string, import("../core/parts.js").Tone>} */
const TONES = { given: "info", appealed: "warn", upheld: "good", overturned: "plain" };

/**
 * @param {Match} match
 * @param {number} seq
 */
const eventLink = (match, seq) => link(`/matches/${match.id}?at=${seq}`, `Event ${seq}`);

/**
 * @param {import("./preview.js").Bench} bench
 * @param {Ruling[]} rulings
 */
export function rulingsPanel(bench, rulings) {
  const { match, isJudge } = bench;
  const items = rulings.toReversed().map((ruling) => {
    const { seq, status } = ruling;
    const said = (/** @type {string} */ what, /** @type {Remark | null} */ remark) =>
      remark?.reason && `${what}: ${remark.reason}`;
    const lines = [
      ruling.reason && ruling.text,
      ...ruling.repairs,
      said("Appeal", ruling.appeal),
      said("Review", ruling.review),
    ];
    const reviewing = status === "appealed" ? "Review" : "Overturn";
    return {
      title: [badge(words(status), TONES[status]), " ", ruling.reason ?? ruling.text],
      details: [
        lines.filter(Boolean).map((line) => h("div", {}, line)),
        eventLink(match, seq),
        ` · ${timeOfDay(ruling.at)}`,
      ],
      actions: [
        status === "given" && button("Appeal", () => appeal(bench, seq)),
        isJudge && status !== "overturned" && button(reviewing, () => review(bench, ruling)),
      ],
    };
  });
  return items.length > 0 && panel("Rulings", itemList(items));
}

/**
 * @param {Match} match
 * @param {Finding[]} violations
 */
export function findings(match, violations) {
  return itemList(
    violations.map(({ seq, code, message, hindsight, undone, after_correction: isLater }) => ({
      title: [
        `${withNames(match, message)} `,
        hindsight && badge("Shown by hidden cards", "warn"),
        undone && badge("Taken back"),
        isLater && badge("After a correction"),
      ],
      details: [eventLink(match, seq), " · ", h("code", {}, code)],
    })),
  );
}

/**
 * @param {Match} match
 * @param {Audit} audit
 */
export function auditPanel(match, audit) {
  const remarks = (
    /** @type {string} */ title,
    /** @type {(Remark & Partial<Schema<"Resync">>)[]} */ list,
  ) => {
    const items = list.map(({ seq, at, by, text, reason, changes }) => ({
      title: [text, changes && changeList(match, changes)],
      details: [eventLink(match, seq), " · ", dotted(words(by.role), timeOfDay(at), reason)],
    }));
    return list.length > 0 && [h("h3", {}, title), itemList(items)];
  };
  const trials = audit.luck.flatMap(({ seat, tests }) =>
    tests
      .filter(({ sample }) => sample >= LEAST_SAMPLE)
      .map(({ text }) => ({ title: seatName(match, seat), details: text })),
  );
  return panel(
    "Audit",
    h("h3", {}, "Violations"),
    audit.violations.length > 0
      ? findings(match, audit.violations)
      : h("p", { class: "muted" }, "None were found."),
    remarks("Corrections", audit.corrections),
    remarks("Gaps", audit.gaps),
    remarks("Amended results", audit.amendments),
    trials.length > 0 && h("details", {}, h("summary", {}, "Luck"), itemList(trials)),
    h(
      "details",
      {},
      h("summary", {}, "Events, by how far they were checked"),
      figures(Object.entries(audit.coverage).map(([basis, count]) => [words(basis), count])),
    ),
  );
}
