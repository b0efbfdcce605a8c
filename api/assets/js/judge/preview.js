import { newKey, send, url } from "../core/api.js";
import { h } from "../core/dom.js";
import { form, formSheet, sheet, toast } from "../core/parts.js";
import { withNames } from "../core/words.js";
import { beforeAndAfter } from "./changes.js";

/** @import { Match, MatchEvent } from "../core/types.js" */
/** @import { BodyOf } from "../core/routes.js" */
/** @typedef {"corrections" | "rulings" | `rulings/${number}/review`} PreviewRoute */

/**
 * What the parts of the judging page share.
 * @typedef {object} Bench
 * @property {Match} match
 * @property {MatchEvent[]} events
 * @property {boolean} isJudge
 * @property {(dispute?: number) => Promise<void>} show Loads the page again, at this dispute.
 */

/**
 * A form that first sends its request as a dry run and shows the outcome. The request is sent for
 * real once the judge confirms.
 * @template {PreviewRoute} Route
 * @param {Bench} bench
 * @param {{title: string, confirm: string, route: Route, body: () => BodyOf<"POST", `/v1/matches/${string}/${Route}`>}} request
 * @param {import("../core/dom.js").Child[]} fields
 */
export function previewSheet({ match, show }, { title, confirm, route, body }, ...fields) {
  const path = /** @type {const} */ (
    `/v1/matches/${match.id}/${/** @type {PreviewRoute} */ (route)}`
  );
  const preview = async (/** @type {() => void} */ closeForm) => {
    const asked = /** @type {BodyOf<"POST", typeof path>} */ (body());
    const dryRun = /** @type {typeof path} */ (url(path, { dry_run: true }));
    const { id, events, table } = await send("POST", dryRun, asked);
    const key = newKey();
    const commit = async () => {
      // If play has gone on since the preview, the server refuses.
      await send("POST", path, { ...asked, expected_seq: id - 1 }, key);
      closeForm();
      toast("Recorded.");
      await show();
    };
    const sentences = events.map((event) => h("li", {}, withNames(match, event.text)));
    formSheet(
      "Preview",
      confirm,
      commit,
      h("p", { class: "muted" }, "Nothing is recorded yet."),
      h("ul", { class: "sentences" }, sentences),
      table ? beforeAndAfter(match, table) : h("p", {}, "The table does not change."),
    ).classList.add("wide");
  };
  sheet(title, (close) => form("Preview", () => preview(close), fields));
}
