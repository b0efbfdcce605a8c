import { Problem, all, newKey, send, url } from "../core/api.js";
import { h } from "../core/dom.js";
import { badge, form, formSheet, sheet, toast } from "../core/parts.js";
import { counted, withNames } from "../core/words.js";
import { beforeAndAfter, resultChange } from "./changes.js";

/** @import { Call, DisputeFile, Json, Match, MatchEvent, PenaltyRecord } from "../core/types.js" */
/** @import { BodyOf } from "../core/routes.js" */
/** @typedef {"amendments" | "corrections" | "rulings" | `rulings/${number}/review`} PreviewRoute */

/**
 * What the parts of the judging page share.
 * @typedef {object} Bench
 * @property {Match} match
 * @property {MatchEvent[]} events
 * @property {boolean} isJudge
 * @property {DisputeFile | null} [file] The dispute on screen.
 * @property {Call[]} [calls] The match's open calls.
 * @property {PenaltyRecord[]} [earlier] The players' penalties that would make another a repeat.
 * @property {(dispute?: number) => Promise<void>} show Loads the page again, at this dispute.
 */

/**
 * A form that first sends its request as a dry run and shows the outcome. The request is sent for
 * real once the judge confirms. `settles` is a dispute that a correction deals with.
 * @template {PreviewRoute} Route
 * @param {Bench} bench
 * @param {{title: string, confirm: string, route: Route, settles?: number, body: () => BodyOf<"POST", `/v1/matches/${string}/${Route}`>}} request
 * @param {import("../core/dom.js").Child[]} fields
 */
export function previewSheet(
  { match, events: played, show },
  { title, confirm, route, settles, body },
  ...fields
) {
  const path = /** @type {const} */ (
    `/v1/matches/${match.id}/${/** @type {PreviewRoute} */ (route)}`
  );
  const preview = async (/** @type {() => void} */ closeForm) => {
    const asked = /** @type {BodyOf<"POST", typeof path>} */ (body());
    const dryRun = /** @type {typeof path} */ (url(path, { dry_run: true, state: true }));
    const { id, events, table, state } = await send("POST", dryRun, asked).catch((error) => {
      throw explained(error, played);
    });
    const [key, rulingKey] = [newKey(), newKey()];
    // Settling the dispute would also clear a flag that the correction raises or leaves.
    const isClean = events.every(({ violations }) => violations.length === 0);
    const commit = async () => {
      // If play has gone on since the preview, the server refuses.
      await send("POST", path, { ...asked, expected_seq: id - 1 }, key);
      if (settles && isClean)
        await settle(match, settles, /** @type {Json} */ (asked).reason, rulingKey);
      closeForm();
      toast("Recorded.");
      await show();
    };
    const { type, seq } = /** @type {Json} */ (asked);
    const isKept = (/** @type {MatchEvent} */ { replaces, violations }) =>
      replaces !== undefined &&
      replaces !== null &&
      violations.length === 0 &&
      !(type === "replace" && replaces === seq);
    const isBookkeeping = (/** @type {MatchEvent} */ event) =>
      route === "corrections" && event.action_seq === id;
    const kept = new Set(events.filter(isKept).map((event) => event.action_seq)).size;
    const sentences = events
      .filter((event) => !isKept(event) && !isBookkeeping(event))
      .map((event) =>
        h(
          "li",
          {},
          withNames(match, event.text),
          event.violations.map(({ message }) =>
            h(
              "span",
              { class: "violation" },
              badge("Violation", "bad"),
              ` ${withNames(match, message)}`,
            ),
          ),
        ),
      );
    formSheet(
      "Preview",
      confirm,
      commit,
      h("p", { class: "muted" }, "Nothing is recorded yet."),
      sentences.length > 0 && h("ul", { class: "sentences" }, sentences),
      kept > 0 && h("p", {}, `${counted(kept, "later entry is", "later entries are")} kept.`),
      settles &&
        h(
          "p",
          {},
          isClean
            ? "This settles the dispute."
            : "A play still breaks a rule, and is left for a ruling.",
        ),
      resultChange(match, table?.result ?? null, state),
      table ? beforeAndAfter(match, table) : h("p", { class: "muted" }, "No card moves."),
    ).classList.add("wide");
  };
  sheet(title, (close) => form("Preview", () => preview(close), fields));
}

/**
 * A dispute closes by itself only when its plays are struck. After any other correction it follows
 * the new plays, until a ruling names it.
 * @param {Match} match
 * @param {number} dispute
 * @param {string | undefined} reason
 * @param {string} key
 */
async function settle({ id }, dispute, reason, key) {
  const calls = await all("/v1/calls", { match: id });
  if (!calls.some(({ type, seq }) => type === "dispute" && seq === dispute)) return;
  const ruling = { dispute, reason: reason ?? "The record was corrected." };
  await send("POST", `/v1/matches/${id}/rulings`, ruling, key);
}

/**
 * Names the later play that a correction would make impossible. The API gives only its number.
 * @param {unknown} error
 * @param {MatchEvent[]} events
 */
function explained(error, events) {
  if (!(error instanceof Problem) || error.code !== "match.correction") return error;
  const later = events.find(({ seq }) => seq === error.body.seq);
  if (!later) return error;
  const why = error.message.replace(/^.*?\)\. ?/, "");
  // A rule that quotes fields is written for programs.
  const reason = why.includes("`") ? "" : `${why} `;
  const play = later.text.replace(/\.$/, "");
  const detail = `A later play would become impossible: “${play}”. ${reason}Mend that play first.`;
  return new Problem({ ...error.body, detail });
}
