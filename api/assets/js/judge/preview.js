import { newKey, send } from "../core/api.js";
import { h } from "../core/dom.js";
import { form, formSheet, sheet, toast } from "../core/parts.js";
import { withNames } from "../core/words.js";
import { beforeAndAfter } from "./changes.js";

/** @typedef {import("../core/types.js").Json} Json */
/** @typedef {import("../core/types.js").MatchEvent} MatchEvent */

/**
 * What the parts of the judging page share.
 * @typedef {object} Bench
 * @property {import("../core/types.js").Match} match
 * @property {MatchEvent[]} events
 * @property {boolean} isJudge
 * @property {(dispute?: number) => Promise<void>} show Loads the page again, at this dispute.
 */

/**
 * A form whose request is tried as a dry run and shown, and only then made.
 * @param {Bench} bench
 * @param {{title: string, confirm: string, route: string, body: () => Json}} request
 * @param {import("../core/dom.js").Child[]} fields
 */
export function previewSheet({ match, show }, { title, confirm, route, body }, ...fields) {
  const path = `/v1/matches/${match.id}/${route}`;
  const preview = async (/** @type {() => void} */ closeForm) => {
    const asked = body();
    /** @type {{id: number, events: MatchEvent[], table?: Json}} */
    const { id, events, table } = await send("POST", `${path}?dry_run=true`, asked);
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
